"""RAM and flash, from a program that is linked with one operation and nothing more."""

import dataclasses
import tempfile
from pathlib import Path

from elftools.elf.elffile import ELFFile

from hood import images
from hood.bench import CRYPTO_SIGN
from hood.bench.rows import Row

_IMPORT = "hood_init hood_key_import bench_key bench_sign_workspace"
_ROOTS = {
    "keygen": "hood_init hood_keypair bench_keypair_workspace",
    "import": _IMPORT,
    "sign": f"{_IMPORT} hood_sign",
    CRYPTO_SIGN: "hood_nist_sign",
    "verify": "hood_verify",
}


def add(row: Row) -> Row:
    """RAM is static data, the key, the workspace and the stack together."""
    settings = images.Config(row.shares, row.engine, row.source).settings
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "program.elf"
        wanted = f"DEGREE={row.degree}", f"ROOTS={_ROOTS[row.name]}", f"OUT={path}"
        images.make("bench-program", *settings, *wanted)
        with path.open("rb") as file:
            sizes = {section.name: section["sh_size"] for section in ELFFile(file).iter_sections()}
    return dataclasses.replace(
        row,
        ram_bytes=row.stack_bytes + sum(sizes.get(name, 0) for name in (".data", ".bss")),
        flash_bytes=sum(sizes.get(name, 0) for name in (".text", ".rodata", ".data")),
    )
