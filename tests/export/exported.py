"""Builds an exported folder as pqm4 does, and calls it on the emulator."""

import io
import re
import subprocess
from pathlib import Path

from hood.emulator import Library
from support.build import ROOT

STUBS = Path(__file__).with_name("pqm4")
WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Werror"]
TARGET = ["-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16"]
COMPILER = ["arm-none-eabi-gcc", "-std=gnu99", "-fno-common", "-DPQM4", *WARNINGS, *TARGET]
FUNCTIONS = [f"crypto_sign{name}" for name in ("", "_keypair", "_open", "_signature", "_verify")]
GUARD = b"\xa5" * 32
UNWRITTEN = b"\xee"


def compiler(*arguments, cwd=None):
    command = [*COMPILER, f"-I{STUBS}", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


def build(folder, objects, *flags):
    """The folder's image. The two degrees can share `objects`: only the wrapper reads api.h."""
    objects.mkdir(exist_ok=True)
    sources = [
        file
        for file in sorted(folder.glob("*.[cS]"))
        if file.stem.startswith("hood_pqm4") or not (objects / f"{file.stem}.o").exists()
    ]
    done = compiler("-c", *flags, *sources, cwd=objects)
    assert done.returncode == 0, done.stderr
    image, harness = objects / f"{folder.parent.name}.elf", ROOT / "boards/harness/harness"
    kept = [f"-Wl,-u,{name}" for name in (*FUNCTIONS, "hood_rand_fill")]
    inputs = [*objects.glob("*.o"), STUBS / "randombytes.S", f"{harness}.S"]
    done = compiler(*flags, "-nostartfiles", f"-T{harness}.ld", *kept, *inputs, "-o", image)
    assert done.returncode == 0, done.stderr
    return image


class Scheme:
    """The five functions. Each returns its output, or None after a failure that wrote nothing."""

    def __init__(self, image, header, prefix="", seed=0):
        self.arm, self.prefix = Library(image=image, init=False, seed=seed), prefix
        found = re.findall(rf"#define {prefix}CRYPTO_(\w*)BYTES (\d+)", header.read_text())
        self.sizes = {name: int(size) for name, size in found}
        self.deepest = 0

    def give(self, data):
        """Sets all that randombytes will return. To ask for more is a fault."""
        stream = io.BytesIO(data)
        self.arm.replay = stream.read
        return stream

    def _buffer(self, size, contents=b""):
        """At an odd address, between guards."""
        return self.arm.alloc(b"\0" + GUARD + contents.ljust(size, UNWRITTEN) + GUARD) + 33

    def _contents(self, address, size):
        assert self.arm.read(address - 32, 32) == self.arm.read(address + size, 32) == GUARD
        return self.arm.read(address, size)

    def _call(self, name, *arguments):
        status = self.arm.call_signed(f"{self.prefix}crypto_sign{name}", *arguments)
        self.deepest = max(self.deepest, self.arm.last.stack_bytes)
        assert status in (0, -1)
        return status == 0

    def _transform(self, name, data, key, size, in_place):
        out, length = self._buffer(size, data if in_place else b""), self.arm.alloc(UNWRITTEN * 4)
        before, source = self._contents(out, size), out if in_place else self._buffer(0, data)
        if self._call(name, out, length, source, len(data), self._buffer(0, key)):
            assert self.arm.read_word(length) <= size
            return self._contents(out, size)[: self.arm.read_word(length)]
        assert (self._contents(out, size), self.arm.read(length, 4)) == (before, UNWRITTEN * 4)
        return None

    def keypair(self):
        sizes = self.sizes["PUBLICKEY"], self.sizes["SECRETKEY"]
        buffers = [self._buffer(size) for size in sizes]
        made = self._call("_keypair", *buffers)
        keys = tuple(map(self._contents, buffers, sizes))
        assert made or set(b"".join(keys)) == set(UNWRITTEN)
        return keys if made else None

    def sign(self, message, sk, in_place=False):
        return self._transform("", message, sk, len(message) + self.sizes[""], in_place)

    def signature(self, message, sk):
        return self._transform("_signature", message, sk, self.sizes[""], False)

    def open(self, signed, pk, in_place=False):
        return self._transform("_open", signed, pk, len(signed), in_place)

    def verify(self, signature, message, pk):
        first, second, key = (self._buffer(0, data) for data in (signature, message, pk))
        return self._call("_verify", first, len(signature), second, len(message), key)


def detach(signed):
    """(signature, message) of a signed message."""
    tail = signed[-int.from_bytes(signed[:2]) :]
    return bytes([tail[0] + 0x10]) + signed[2:42] + tail[1:], signed[42 : -len(tail)]


def attach(signature, message):
    tail = bytes([signature[0] - 0x10]) + signature[41:]
    return len(tail).to_bytes(2) + signature[1:41] + message + tail
