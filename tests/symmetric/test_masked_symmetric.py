import hashlib
import random
import struct

import pytest

from hood.gadgets.spec import Boolean
from hood.gadgets.symmetric import chacha20_block, falcon_chacha20
from support.masked import backend, each_backend

STATE, BUFFER = Boolean(64, 7), Boolean(32, 128)


def shake(device, message, lanes_out):
    """Absorbs and squeezes in two pieces each."""
    lanes, lane_bytes = struct.unpack(f"<{len(message) // 8}Q", message), 8 * device.shares
    state, out = device.alloc(26 * lane_bytes), device.alloc(lanes_out * lane_bytes)
    device.call("hood_masked_shake_init", state)
    for piece in filter(None, (lanes[:3], lanes[3:])):
        masked = device.put(Boolean(64, len(piece)), piece)
        device.call("hood_masked_shake_absorb", state, masked, len(piece))
    device.call("hood_masked_shake_finish", state)
    device.call("hood_masked_shake_squeeze", state, out, 5)
    device.call("hood_masked_shake_squeeze", state, out + 5 * lane_bytes, lanes_out - 5)
    return struct.pack(f"<{lanes_out}Q", *device.get(Boolean(64, lanes_out), out))


def chacha(device, state):
    masked, out = device.put(STATE, state), device.alloc(BUFFER.size(device.shares))
    device.call("hood_masked_chacha20", out, masked)
    return device.get(BUFFER, out), device.get(STATE, masked)


@each_backend
def test_shake256_equals_hashlib_around_the_block_length(twins, kind, shares):
    device = backend(twins, kind, shares, "replay")
    for lanes in (0, 6, 16, 17, 18, 35):
        message = random.Random(lanes).randbytes(8 * lanes)
        assert shake(device, message, 36) == hashlib.shake_256(message).digest(8 * 36)


def test_the_plain_block_function_is_rfc_8439s():
    words = (*struct.unpack("<8I", bytes(range(32))), 1, 0x09000000, 0x4A000000, 0)
    block = chacha20_block(words)
    assert (block[0], block[7], block[15]) == (0xE4E7F110, 0x4E6CD4C3, 0x4E3C50A2)


@each_backend
@pytest.mark.parametrize("counter", [0x0123456789ABCDEF, 2**32 - 3, 2**64 - 5])
def test_chacha20_gives_eight_interleaved_blocks(twins, kind, shares, counter):
    rng = random.Random(counter)
    state = [*(rng.getrandbits(64) for _ in range(6)), counter]
    assert chacha(backend(twins, kind, shares, "replay"), state) == falcon_chacha20(state)


@each_backend
def test_the_references_seed_and_first_buffer_come_out(twins, vectors, kind, shares):
    device = backend(twins, kind, shares, "replay")
    expected = {r["checkpoint"]: r["values"] for r in vectors("trace-falcon512")[:17]}
    seed = shake(device, vectors("sign-falcon512")[0].signseed, 7)
    assert seed == bytes.fromhex(expected["chacha_seed"])
    words, _ = chacha(device, struct.unpack("<7Q", seed))
    assert struct.pack("<128I", *words) == bytes.fromhex(expected["chacha_buffer"])
