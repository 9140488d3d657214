"""One way to call masked code, on the host twins or on the emulated ARM build."""

import ctypes
import io

import numpy as np
import pytest

from hood.emulator import Library
from hood.images import Config

BACKENDS = [(kind, shares) for kind in ("twins", "arm") for shares in (2, 3, 4)]
each_backend = pytest.mark.parametrize(("kind", "shares"), BACKENDS)


class Backend:
    def __init__(self, shares):
        self.shares, self.rng = shares, np.random.default_rng(shares)

    def put(self, layout, value, address=None):
        """Masks a value into memory, and returns its address."""
        plain = np.array([layout.flatten(value)], np.uint64)
        data = layout.encode(plain, self.shares, self.rng).tobytes()
        address = address or self.alloc(len(data))
        self.write(address, data)
        return address

    def get(self, layout, address):
        return layout.decode(self.read(address, layout.size(self.shares)), self.shares)


class Twins(Backend):
    size_bytes = ctypes.sizeof(ctypes.c_size_t)

    def __init__(self, library, shares):
        super().__init__(shares)
        self.library, self.buffers = library, []
        self.read = ctypes.string_at

    def alloc(self, size):
        self.buffers.append(ctypes.create_string_buffer(size))
        return ctypes.addressof(self.buffers[-1])

    def write(self, address, data):
        ctypes.memmove(address, data, len(data))

    def call(self, name, *arguments):
        return self.library[name](*map(ctypes.c_uint64, arguments))

    def wide(self, value):
        return (value,)

    def replay(self, data):
        self.buffers.append(data)
        self.library.hood_host_replay(data, ctypes.c_size_t(len(data)))


class Arm(Backend):
    size_bytes = 4

    def __init__(self, shares, source):
        super().__init__(shares)
        self.library = library = Library(Config(shares=shares, source=source))
        self.alloc, self.read, self.write = library.alloc, library.read, library.write
        self.call = library.call_signed

    def wide(self, value):
        """A 64-bit argument, which must follow an even number of others."""
        return value % 2**32, value >> 32

    def replay(self, data):
        self.library.replay = io.BytesIO(data).read


def backend(twins, kind, shares, source):
    """`twins` is the fixture."""
    return Arm(shares, source) if kind == "arm" else Twins(twins(shares, "exact", source), shares)
