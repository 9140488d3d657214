"""`hood keygen`."""

from pathlib import Path

import click

from hood import keyfiles
from hood.cli import options, session


@click.command("keygen", short_help="Make a key pair.")
@options.file("--secret", "Where to write the secret key, with mode 0600.")
@options.file("--public", "Where to write the public key.")
@options.degree
@options.encoding
@options.engine
@options.force
@options.connection
def command(
    secret: Path,
    public: Path,
    degree: int,
    encoding: str,
    engine: str,
    force: bool,
    port: str | None,
    baud: int,
    timeout: float,
) -> None:
    """Make a key pair, and write both keys to files.

    Key generation is not masked. With --engine fast the key suits both engines. For a key that
    never leaves its board, see `hood provision`.
    """
    outputs = [keyfiles.Output(secret, "secret", force), keyfiles.Output(public, "public", force)]
    keyfiles.check_outputs(outputs)
    with session.device(port, baud, timeout, engine=engine) as device:
        info = device.info()
        with session.reporting(f"Making a Falcon-{degree} key") as progress:
            pair = device.generate_key(degree, progress)
    public_key = keyfiles.PublicKey(pair.public)
    secret_key = keyfiles.SecretKey(pair.secret, public_key)
    contents = secret_key.encode(encoding), public_key.encode(encoding)
    keyfiles.write_outputs(dict(zip(outputs, contents, strict=True)))
    session.warn_if_unprotected(info)
