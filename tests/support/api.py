"""hood.h, called alike on the emulator and on the host twins."""

import ctypes
import io
import struct
from functools import cache

from pqcrypto.sign import falcon_512, falcon_1024

from hood.emulator import Library
from hood.images import Config
from support.build import ROOT

PEERS = {512: falcon_512, 1024: falcon_1024}
COMPRESSED, PADDED = 0, 1
OK, ENTROPY, NO_INIT, ARGUMENT, TOO_SMALL, SECRET_KEY, KEY_RANGE = range(0, -7, -1)
CORRUPT, VERSION, STREAM, FAULT = range(-7, -11, -1)
SIGNER_BYTES = 248
UNWRITTEN = 0xA5
_MEMORY_BYTES = 300_000  # enough for a key or a workspace in any configuration


@cache
def keypair(degree):
    """(public, secret), made once by pqcrypto, for tests only."""
    folder = ROOT / "tests/api/fixtures"
    return tuple(
        bytes.fromhex((folder / f"{part}{degree}.hex").read_text()) for part in ("public", "secret")
    )


def verifies(public_key, message, signature):
    return PEERS[1 << public_key[0]].verify(public_key, message, signature)


class Host:
    """The part of hood.emulator.Library that Api needs, over a ctypes library."""

    def __init__(self, library):
        self.library, self.buffers = library, []

    def alloc(self, contents):
        data = bytes(contents)
        self.buffers.append((ctypes.c_uint64 * (len(data) // 8 + 1))())
        self.write(ctypes.addressof(self.buffers[-1]), data)
        return ctypes.addressof(self.buffers[-1])

    def read(self, address, size):
        return ctypes.string_at(address, size)

    def write(self, address, data):
        ctypes.memmove(address, data, len(data))

    def call_signed(self, name, *arguments):
        return getattr(self.library, name)(*map(ctypes.c_size_t, arguments))


class Api:
    """One key and one workspace. Calls with an output return (status, output), and check that
    nothing else was written."""

    def __init__(self, core, key_bytes=_MEMORY_BYTES, workspace_bytes=_MEMORY_BYTES):
        self.core, self.word = core, "Q" if isinstance(core, Host) else "I"
        self.key_memory, self.workspace_memory = core.alloc(key_bytes), core.alloc(workspace_bytes)
        self.key_bytes, self.workspace_bytes = key_bytes, workspace_bytes
        self.key = self.words(self.key_memory, key_bytes)
        self.workspace = self.words(self.workspace_memory, workspace_bytes, 0, 0)

    @classmethod
    def on_arm(cls, shares=2, engine="exact", source="fresh", **options):
        return cls(Library(Config(shares, engine, source), **options))

    def words(self, *values):
        return self.core.alloc(struct.pack(f"<{len(values)}{self.word}", *values))

    def call(self, name, *arguments):
        return self.core.call_signed(name, *arguments)

    def with_output(self, name, *arguments, capacity=20_000):
        out, length = self.core.alloc(bytes([UNWRITTEN]) * (capacity + 16)), self.words(capacity)
        status = self.call(name, out, length, *arguments)
        size = int.from_bytes(self.core.read(length, 4), "little")
        assert status == OK or size == capacity
        size = size if status == OK else 0
        written = self.core.read(out, capacity + 16)
        assert set(written[size:]) == {UNWRITTEN}
        return status, written[:size]

    def import_key(self, secret):
        return self.call(
            "hood_key_import", self.key, self.core.alloc(secret), len(secret), self.workspace
        )

    def load(self, saved):
        return self.call(
            "hood_key_load", self.key, self.core.alloc(saved), len(saved), self.workspace
        )

    def save(self, **options):
        return self.with_output("hood_key_save", self.key, **options)

    def public_key(self, **options):
        return self.with_output("hood_key_public", self.key, **options)

    def sign(self, message, form=COMPRESSED, **options):
        arguments = form, self.core.alloc(message), len(message), self.key, self.workspace
        return self.with_output("hood_sign", *arguments, **options)

    def begin(self):
        signer = self.core.alloc(SIGNER_BYTES)
        assert self.call("hood_sign_begin", signer) == OK
        return signer

    def update(self, signer, piece):
        return self.call("hood_sign_update", signer, self.core.alloc(piece), len(piece))

    def finish(self, signer, form=COMPRESSED, **options):
        return self.with_output(
            "hood_sign_finish", form, signer, self.key, self.workspace, **options
        )

    def replay(self, record, form=COMPRESSED):
        """Signs a known-answer record, in a build with the replay source."""
        stream = record.nonce + record.signseed
        if isinstance(self.core, Host):
            self.call("hood_host_replay", self.core.alloc(stream), len(stream))
        else:
            self.core.replay = io.BytesIO(stream).read
        assert self.import_key(record.sk) == OK
        status, signature = self.sign(record.msg, form)
        assert status == OK
        return signature
