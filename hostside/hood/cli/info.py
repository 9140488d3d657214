"""`hood info`."""

import click

from hood.cli import options, session

_PROTECTION = {None: "not applicable", 0: "off", 1: "on", 2: "on, for good"}


@click.command("info", short_help="Describe a board, its firmware and its key.")
@options.connection
def command(port: str | None, baud: int, timeout: float) -> None:
    """Describe the firmware on --port, or the emulator's."""
    with session.device(port, baud, timeout) as device:
        info = device.info()
    facts = {
        "board": info.board + (" (emulated)" if info.modelled else ""),
        "clock": f"{info.clock_hz / 1e6:g} MHz",
        "build": "capture" if info.capture else "production",
        "engine": info.engine,
        "shares": info.shares,
        "degrees": ", ".join(map(str, info.degrees)),
        "key": f"Falcon-{info.key_degree}" if info.key_degree else "none",
        "readout protection": _PROTECTION[info.readout_protection],
    }
    for name, value in facts.items():
        click.echo(f"{name + ':':20}{value}")
