import fnmatch
import time

import click

from hood.cli import options
from hood.cli.status import Negative


@click.command("leakage")
@click.argument("names", nargs=-1, required=True)
@options.shares
@options.engine
@click.option("--traces", type=click.IntRange(min=128), default=10000)
@click.option("--order", type=click.Choice([1, 2]), default=1)
@click.option("--masks", type=click.Choice(["on", "off"]), default="on")
@click.option("--no-plots", is_flag=True)
def command(
    names: tuple[str, ...],
    shares: int,
    engine: str,
    traces: int,
    order: int,
    masks: str,
    no_plots: bool,
) -> None:
    """Test gadgets for leakage."""
    from hood import gadgets
    from hood.emulator import Library
    from hood.emulator.gadget_calls import first_error, mean_cost
    from hood.images import Config
    from hood.leakage.gadget import GadgetTest
    from hood.leakage.sources import describe

    bad = []
    for gadget in gadgets.select(shares, engine):
        if not any(fnmatch.fnmatch(gadget.name, name) for name in names):
            continue
        library = Library(Config(shares, engine, gadget.source))
        start = time.process_time()
        error, cost = first_error(library, gadget, 100), mean_cost(library, gadget)
        report = GadgetTest(library, gadget, masks=masks == "on").run(traces, order)
        click.echo(
            f"{gadget.name}: {error or 'correct'}; {cost.cycles} cycles, {cost.random_words} words; max |t| {report.largest:.1f} of {report.threshold:.1f}; {len(report.findings)} leaks; {time.process_time() - start:.1f} s"
        )
        if report.residue:
            click.echo(f"  left in: {', '.join(report.residue)}")
        for finding in report.findings[:30]:
            click.echo("  " + describe(library.image, library.config, finding))
        if error or report.leaks:
            bad.append(gadget.name)
    if bad:
        raise Negative(f"failed: {', '.join(bad)}")
