"""Bitsliced arithmetic: c/gadgets/hood_slices.h."""

from collections.abc import Sequence
from random import Random

from hood.gadgets.spec import B32, Boolean, Clear, Const, Gadget, In, InOut, Out, Public

WORD = 2**32 - 1
SLICES = Boolean(32, 32)
ZEROS, ONES = [0] * 32, [WORD] * 32
TYPICAL = [0x9E3779B9 * i**3 & WORD for i in range(1, 33)]
BOUND_BITS = 72


def words(rng: Random, count: int = 32) -> list[int]:
    return [rng.getrandbits(32) for _ in range(count)]


def transpose(rows: Sequence[int], width: int = 32) -> list[int]:
    """Integers of that width to their slices, or slices to as many integers."""
    return [sum((row >> j & 1) << i for i, row in enumerate(rows)) for j in range(width)]


def _skewed(y: Sequence[int], skew: int) -> list[int]:
    integers = transpose(y)
    return integers[skew:] + integers[:skew]


def _xor_rotate(x: Sequence[int], y: Sequence[int], skew: int, turn: int) -> list[int]:
    mixed = [a ^ b for a, b in zip(transpose(x), _skewed(y, skew), strict=True)]
    return transpose([(word << turn | word >> 32 - turn) & WORD for word in mixed])


def _add(x: Sequence[int], y: Sequence[int], skew: int) -> list[int]:
    return transpose([a + b for a, b in zip(transpose(x), _skewed(y, skew), strict=True)])


def _borrow(borrow: int, x: Sequence[int], bound: Sequence[int]) -> int:
    limit = sum(word << 32 * i for i, word in enumerate(bound)) % 2**BOUND_BITS
    return sum((v - (borrow >> i & 1) < limit) << i for i, v in enumerate(transpose(x)))


def _near(bound: int, rng: Random) -> list[int]:
    """Slices of integers that agree with the bound above some bit."""
    near = [bound ^ rng.getrandbits(rng.randrange(BOUND_BITS + 1)) for _ in range(32)]
    return transpose(near, BOUND_BITS)


_BOUND = 0xA3_F7F42ED3_AC391802
_BOUND_WORDS = [_BOUND >> shift & WORD for shift in (0, 32, 64)]

GADGETS = [
    Gadget(
        "slices_transpose",
        args=(InOut("x", SLICES),),
        reference=transpose,
        random=lambda rng: (words(rng),),
        fixed=((ZEROS,), (ONES,), (TYPICAL,)),
    ),
    Gadget(
        "slices_xor_rotate",
        args=(Out("z", SLICES), In("x", SLICES), In("y", SLICES), Public("skew"), Public("turn")),
        reference=_xor_rotate,
        random=lambda rng: (words(rng), words(rng), rng.randrange(32), rng.randrange(1, 32)),
        fixed=((ZEROS, ZEROS, 0, 16), (ONES, ZEROS, 8, 7), (TYPICAL, TYPICAL, 8, 12)),
    ),
    Gadget(
        "slices_add",
        args=(InOut("x", SLICES), In("y", SLICES), Public("skew")),
        reference=_add,
        random=lambda rng: (words(rng), words(rng), rng.randrange(32)),
        fixed=((ZEROS, ZEROS, 0), (ONES, ONES, 8), (ONES, ZEROS, 0), (TYPICAL, TYPICAL, 8)),
    ),
    Gadget(
        "slices_borrow",
        args=(
            InOut("borrow", B32),
            In("x", Boolean(32, BOUND_BITS)),
            Public("bound", layout=Clear(32, 3)),
            Const(BOUND_BITS),
        ),
        reference=_borrow,
        random=lambda rng: (rng.getrandbits(32), _near(_BOUND, rng), _BOUND_WORDS),
        fixed=(
            (0, [0] * BOUND_BITS, _BOUND_WORDS),
            (WORD, [WORD] * BOUND_BITS, _BOUND_WORDS),
            (WORD, transpose([_BOUND] * 32, BOUND_BITS), _BOUND_WORDS),
            (0, transpose([_BOUND] * 32, BOUND_BITS), _BOUND_WORDS),
        ),
    ),
]
