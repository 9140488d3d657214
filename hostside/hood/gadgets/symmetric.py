"""Masked Keccak and ChaCha20: c/symmetric."""

import struct
from collections.abc import Sequence

from hood.gadgets.spec import Boolean, Gadget, InOut, Out

WORD, LANE = 2**32 - 1, 2**64 - 1


def _rotate(value: int, by: int, width: int) -> int:
    return (value << by % width | value >> width - by % width) % (1 << width)


def keccak(state: Sequence[int]) -> list[int]:
    """Keccak-f[1600], from FIPS 202."""
    lanes, register = list(state), 1
    for _ in range(24):
        parity = [a ^ b ^ c ^ d ^ e for a, b, c, d, e in (lanes[x::5] for x in range(5))]
        for i in range(25):
            lanes[i] ^= parity[(i + 4) % 5] ^ _rotate(parity[(i + 1) % 5], 1, 64)
        moved, x, y = lanes.copy(), 1, 0
        for t in range(24):
            source, x, y = x + 5 * y, y, (2 * x + 3 * y) % 5
            moved[x + 5 * y] = _rotate(lanes[source], (t + 1) * (t + 2) // 2, 64)
        for i in range(25):
            row = i - i % 5
            lanes[i] = moved[i] ^ ~moved[row + (i + 1) % 5] & moved[row + (i + 2) % 5]
        for j in range(7):
            lanes[0] ^= (register & 1) << 2**j - 1
            register = register << 1 ^ (register >> 7) * 0x171
    return lanes


def chacha20_block(words: Sequence[int]) -> list[int]:
    """The block function of RFC 8439, given input words 4 to 15."""
    start = [*struct.unpack("<4I", b"expand 32-byte k"), *words]
    x = start.copy()
    for slant in (0, 1) * 10:
        for column in range(4):
            a, b, c, d = (4 * row + (column + slant * row) % 4 for row in range(4))
            for i, j, k, turn in ((a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)):
                x[i] = x[i] + x[j] & WORD
                x[k] = _rotate(x[k] ^ x[i], turn, 32)
    return [u + v & WORD for u, v in zip(x, start, strict=True)]


def falcon_chacha20(state: Sequence[int]) -> tuple[list[int], list[int]]:
    """Eight interleaved blocks, and the next state. A state is six lanes and the counter."""
    *key, counter = state
    blocks = []
    for block in range(8):
        lanes = struct.pack("<6Q", *key[:5], key[5] ^ counter + block & LANE)
        blocks.append(chacha20_block(struct.unpack("<12I", lanes)))
    return [word for row in zip(*blocks, strict=True) for word in row], [*key, counter + 8 & LANE]


GADGETS = [
    Gadget(
        "masked_keccak",
        args=(InOut("lanes", Boolean(64, 25)),),
        reference=keccak,
        random=lambda rng: ([rng.getrandbits(64) for _ in range(25)],),
        fixed=(([0] * 25,), ([LANE] * 25,)),
    ),
    Gadget(
        "masked_chacha20",
        args=(Out("out", Boolean(32, 128)), InOut("state", Boolean(64, 7))),
        reference=falcon_chacha20,
        random=lambda rng: ([rng.getrandbits(64) for _ in range(7)],),
        fixed=(([0] * 7,), ([LANE] * 7,)),
    ),
]

EXEMPT = {
    f"hood_masked_shake_{step}": "share-wise gadgets around masked_keccak, with a public position"
    for step in ("init", "absorb", "finish", "squeeze")
}
