"""A digest of the code that a test ran, which stays the same when other code moves or changes."""

import functools
import hashlib
import io
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.relocation import RelocationSection
from elftools.elf.sections import SymbolTableSection

from hood import images
from hood.emulator import Image, Library


@functools.cache
def _objects(config: images.Config) -> Path:
    return Path(images.make("print-object-folder", *config.settings).strip())


@functools.cache
def _object_digest(image: Image, path: Path) -> bytes:
    """An object's code and data before linking, what they refer to, and the tables among that."""
    elf, digest = ELFFile(io.BytesIO(path.read_bytes())), hashlib.sha256()
    symbols = elf.get_section_by_name(".symtab")
    assert isinstance(symbols, SymbolTableSection)
    for section in elf.iter_sections():
        if section["sh_flags"] & SH_FLAGS.SHF_ALLOC:
            digest.update(section.data())
        elif isinstance(section, RelocationSection) and ".debug" not in section.name:
            for relocation in section.iter_relocations():
                name = symbols.get_symbol(relocation["r_info_sym"]).name
                digest.update(name.encode())
                if (target := image.symbols.get(name)) and not target.is_function:
                    digest.update(image.code(target.address, target.size))
    return digest.digest()


def of_profile(library: Library) -> str:
    """Of every object file that has run since `start_profile`."""
    image, digest = library.image, hashlib.sha256()
    ran = library.profile()
    files = {image.source_file(f.address) for f in image.functions if f.name in ran}
    for file in sorted(file for file in files if file.startswith(("asm/", "c/"))):
        digest.update(_object_digest(image, _objects(library.config) / f"{file}.o"))
    return digest.hexdigest()
