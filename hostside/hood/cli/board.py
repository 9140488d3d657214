"""`hood board`."""

from contextlib import suppress
from pathlib import Path

import click

from hood.board import BOARDS, BoardModel, Line, RngFailure, Terminal
from hood.cli import console, options
from hood.emulator import Fault
from hood.errors import HoodError
from hood.images import Config, checkout, firmware_image


@click.command("board", short_help="Run a model of a board, on a pseudo-terminal.")
@click.argument("name", type=click.Choice(list(BOARDS)))
@options.file("--image", "A hood.elf or hood.bin, in place of the built-in one.", required=False)
@options.shares
@options.engine
@click.option("--capture", is_flag=True, help="Build a capture image.")
@click.option("--protected", is_flag=True, help="Turn readout protection on.")
@click.option(
    "--rng", type=click.Choice([each.value for each in RngFailure]), help="Break the chip's RNG."
)
def command(
    name: str,
    image: Path | None,
    shares: int,
    engine: str,
    capture: bool,
    protected: bool,
    rng: str | None,
) -> None:
    """Run a board's firmware on a model of that board, and print its serial port.

    Give that port to the other commands as --port. The model runs until it is interrupted, and
    its flash, with any key, lasts as long.
    """
    if image is None:
        options.check_configuration(shares, engine)
        config = Config(shares, engine)
        if checkout() is None and (capture or config != Config()):
            raise HoodError(
                "this installation has only the default image:"
                f" give --image, from make firmware BOARD={name} with your settings"
            )
        image = firmware_image(config, board=name, capture=capture)
    elif capture or options.given("shares") or options.given("engine"):
        raise click.UsageError("--shares, --engine and --capture cannot change an --image.")
    try:
        board = BoardModel(name, image)
    except Fault as fault:
        raise HoodError(f"{image} does not start on {name}: {fault}") from fault
    board.flash.readout_protection = int(protected)
    board.rng.failure = RngFailure(rng) if rng else None
    terminal = Terminal(Line(board))
    click.echo(terminal.port)
    console.note(f"a model of {name} is on that port; Ctrl-C ends it")
    with suppress(KeyboardInterrupt):
        terminal.serve()
