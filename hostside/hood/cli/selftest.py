"""`hood selftest`."""

import click

from hood.cli import options, session
from hood.errors import HoodError


@click.command("selftest", short_help="Test a board's RNG, gadgets and signer.")
@options.shares
@options.engine
@options.connection
def command(shares: int, engine: str, port: str | None, baud: int, timeout: float) -> None:
    """Have the firmware test its random number generator, its gadgets and one signature."""
    with (
        session.device(port, baud, timeout, shares, engine) as device,
        session.reporting("Testing") as progress,
    ):
        result = device.self_test(progress)
    parts = {"RNG": result.rng, "gadgets": result.gadgets, "signature": result.signature}
    if failed := [name for name, passed in parts.items() if not passed]:
        raise HoodError(f"the self-test failed: {', '.join(failed)}")
    click.echo(f"The self-test passed: {', '.join(parts)}.")
