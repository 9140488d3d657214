"""`hood verify`."""

import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from hood import keyfiles
from hood.cli import options, session, status


@click.command("verify", short_help="Check a detached signature of a file.")
@options.file("--public", "The public key or a certificate, in any encoding.")
@options.file("--signature", "The signature, compressed or padded, in any encoding.")
@options.connection
@click.argument("message_file", type=options.FILE)
def command(
    public: Path, signature: Path, port: str | None, baud: int, timeout: float, message_file: Path
) -> None:
    """Check a signature of MESSAGE_FILE. A dash means standard input.

    The exit status is 0 if it is valid, 1 if it is not, and 2 if a file cannot be used.
    """
    key = keyfiles.read_public(public)
    claimed = keyfiles.read_signature(signature)
    with (
        _rereadable(message_file) as message,
        session.device(port, baud, timeout) as device,
        session.reporting("Verifying") as progress,
    ):
        start = message.tell()
        for reading in claimed.readings(key.variant):
            message.seek(start)
            if valid := device.verify(key.raw, reading, message, progress):
                break
        size = message.seek(0, io.SEEK_END) - start
    if not valid:
        raise status.Negative(f"the signature is not valid: {claimed.explain(key.variant, size)}")
    click.echo(f"The {key.variant.name} signature is valid.")


@contextmanager
def _rereadable(path: Path) -> Iterator[BinaryIO]:
    with session.message(path) as message:
        if message.seekable():
            yield message
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(message, copy)
            copy.seek(0)
            yield copy
