"""The mask generator, its seeding, and erasure, on the real assembly."""

import itertools
import random
import struct

import pytest
from hypothesis import given, strategies

from hood.emulator import Library
from support.api import ENTROPY, OK, Host

# draft-strombergson-chacha-test-vectors, TC1: eight rounds, a 256-bit zero key, a zero IV.
ZERO_KEY_STREAM = bytes.fromhex("3e00ef2f895f40d67f5bb8e81f09a5a12c840ec3ce9a7f3b181be188ef711a1e")


@pytest.fixture(scope="module")
def arm():
    return Library()


def stream(core, state, blocks):
    out, generator = core.alloc(64 * blocks + 4), core.alloc(state)
    core.call_signed("hood_chacha8_blocks", out, generator, blocks)
    return core.read(out, 64 * blocks + 4), core.read(generator, 40)


def test_chacha8_gives_the_published_stream(arm):
    assert stream(arm, bytes(40), 1)[0].startswith(ZERO_KEY_STREAM)


@given(
    key=strategies.binary(min_size=32, max_size=32),
    nonce=strategies.sampled_from([0, 1, 2**32 - 1, 2**63 + 12345]),
    blocks=strategies.integers(1, 17),
)
def test_chacha8_equals_its_twin_and_steps_its_nonce(arm, twins, key, nonce, blocks):
    state = key + nonce.to_bytes(8, "little")
    words, after = stream(arm, state, blocks)

    assert (words, after) == stream(Host(twins()), state, blocks)
    assert after == key + (nonce + 1).to_bytes(8, "little")


def test_draws_of_any_size_never_repeat_a_word(arm):
    rng, words = random.Random(1), []
    for size in [192, 192, 1, *(rng.randint(1, 192) for _ in range(60))]:
        words += struct.unpack(f"<{size}I", arm.read(arm.call("hood_rand", size), 4 * size))

    assert len(set(words)) == len(words)


def test_masks_depend_on_the_entropy():
    first, second = (Library(seed=seed) for seed in (1, 2))

    assert first.read(first.call("hood_rand", 4), 16) != second.read(
        second.call("hood_rand", 4), 16
    )


def periodic(period):
    source = itertools.cycle(random.Random(period).randbytes(period))
    return lambda size: bytes(itertools.islice(source, size))


BROKEN = {
    "failing": lambda size: None,
    "zeros": bytes,
    "ones": lambda size: b"\xff" * size,
    "one word": periodic(4),
    "three bytes": periodic(3),
    "eight words": periodic(32),
    "the same answer": lambda size: random.Random(0).randbytes(size),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_source_is_refused_until_init_succeeds(name):
    arm = Library(init=False)
    good, arm.entropy = arm.entropy, BROKEN[name]

    assert arm.call_signed("hood_init") == ENTROPY
    arm.entropy = good
    assert arm.call_signed("hood_sign_begin", arm.alloc(256)) == ENTROPY
    assert arm.call_signed("hood_init") == OK
    assert arm.call_signed("hood_sign_begin", arm.alloc(256)) == OK


def test_wipe_zeroes_exactly_its_range(arm):
    for start, size in itertools.product(range(4), [*range(40), 1001]):
        memory = arm.alloc(b"\xff" * 1010)
        arm.call("hood_wipe", memory + start, size)

        assert arm.read(memory, 1010) == (b"\xff" * start + bytes(size)).ljust(1010, b"\xff")
