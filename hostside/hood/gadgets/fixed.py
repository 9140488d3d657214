"""The fast engine's fixed-point gadgets: c/fixed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any

import numpy as np

from hood.gadgets.spec import (
    B32,
    Arithmetic,
    Bytes,
    Case,
    Clear,
    Const,
    Gadget,
    In,
    InOut,
    Layout,
    Out,
    Public,
    Shared,
    Words,
)

Q = 12289
LIMB = 2**32
LIFT_LIMIT, WIDE_LIMIT, SQUARE_LIMIT = 2**62 - 1, 2**69 - 1, 2**66 - 1
ROUNDING = 4


def signed(value: int, bits: int) -> int:
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def limbs(value: int) -> list[int]:
    return [(value >> shift) % LIMB for shift in (0, 32, 64)]


def from_limbs(parts: Sequence[int]) -> int:
    return signed(sum(part << 32 * i for i, part in enumerate(parts)), 96)


@dataclass(frozen=True)
class Wide(Layout):
    """hood_wide: masked - mask over the integers. It decodes to None if a mask is out of range."""

    count: int | None = None

    def size(self, shares: int) -> int:
        return 24 * (self.count or 1)

    def flatten(self, value: Any) -> list[int]:
        return [limb for x in (value if self.count else [value]) for limb in limbs(x)]

    def encode(self, plain: Words, shares: int, rng: np.random.Generator | None) -> Bytes:
        value = plain.reshape(len(plain), -1, 3)
        mask = np.zeros_like(value)
        if rng is not None:
            mask = rng.integers(0, LIMB, value.shape, np.uint64)
        mask[..., 2] = mask[..., 2] // 2 + LIMB // 16
        masked = value + mask
        for i in (0, 1):
            masked[..., i + 1] += masked[..., i] // LIMB
        words = np.concatenate([masked, mask], axis=2).astype("<u4")
        return words.reshape(len(plain), -1).view(np.uint8)

    def decode(self, memory: bytes, shares: int) -> Any:
        parts = [int.from_bytes(memory[i : i + 12], "little") for i in range(0, len(memory), 12)]
        values = [
            masked - mask if 0 <= mask - 2**92 < 2**95 else None
            for masked, mask in zip(parts[::2], parts[1::2], strict=True)
        ]
        return values if self.count else values[0]


@dataclass(frozen=True)
class Residues(Shared):
    """Planes of masked - mask modulo q."""

    width: int = 16
    planes: bool = True

    @property
    def modulus(self) -> int:
        return Q

    def split(self, plain: Words, masks: Words) -> Words:
        return np.asarray((plain + masks[0]) % np.uint64(Q))

    def join(self, shares: Sequence[int]) -> int:
        return (shares[0] - shares[1]) % Q if max(shares) < Q else -1


class SummedResidues(Residues):
    """Written as residues, and read back as shares that sum modulo 2^16."""

    def join(self, shares: Sequence[int]) -> int:
        return sum(shares) % 2**16


FX, FX2 = Arithmetic(64, signed=True), Arithmetic(64, count=2, signed=True)
WIDE, WIDE2 = Wide(), Wide(2)
PLANES = Residues(count=2)
ADDEND = Public("addend", layout=Clear(32, count=3))

entry = partial(Gadget, shares=(2,), engines=("fast",))


def below(limit: int, rng: Random) -> int:
    """Of any size up to the limit, and either sign."""
    return rng.randint(-limit, limit) >> rng.choice((0, 0, rng.randrange(limit.bit_length())))


def pair(limit: int, rng: Random) -> list[int]:
    return [below(limit, rng), below(limit, rng)]


def residues(rng: Random) -> list[int]:
    return [rng.randrange(Q), rng.randrange(Q)]


def corners(limit: int) -> list[int]:
    return [0, -1, limit, -limit, (limit + 1) // 2**8, limit // 7]


def near(exact: Callable[..., int], tolerance: int = ROUNDING) -> Callable[[Case, Any], bool]:
    return lambda case, result: result is not None and abs(result - exact(*case)) <= tolerance


def twisted(x: list[int], root: list[int], conjugate: int) -> list[int]:
    cos, sin = root[0], -root[1] if conjugate else root[1]
    return [(x[0] * cos - x[1] * sin) >> 64, (x[0] * sin + x[1] * cos) >> 64]


def polynomial(rng: Random) -> list[int]:
    """One that stays near 1 for small arguments, so that its 32nd power is no mere zero."""
    c = [below(2**60, rng) + (i == 7) * 63 * 2**58 for i in range(9)]
    return [limb for coefficient in c for limb in limbs(coefficient)]


def power(u: int, coefficients: list[int]) -> int:
    x, *c = (
        Fraction(k, 2**64) for k in (u, *map(from_limbs, np.reshape(coefficients, (9, 3)).tolist()))
    )
    p, w = x + c[0], x * x
    for i in (2, 4, 6, 8):
        w += c[i]
        p = p * w + c[i - 1]
    return round(p**32 * 2**64)


TYPICAL_ROOT = [-0x30FBC54D5D52C5A3, 0x7641AF3CCA3518A3]
TYPICAL_ADDEND = limbs(-0x1C1AB3C33E0BAE791)

GADGETS = [
    entry(
        "fx_add_scaled",
        args=(Out("z", FX2), In("x", FX2), In("y", FX2), Const(2), Public("weight", 64)),
        reference=lambda x, y, w: [signed(a + w * b, 64) for a, b in zip(x, y, strict=True)],
        random=lambda rng: (pair(2**63 - 1, rng), pair(2**63 - 1, rng), rng.getrandbits(64)),
        fixed=[
            ([0, 0], [0, 0], 1),
            ([5, 5], [5, 5], 2**64 - 1),
            ([-1, LIFT_LIMIT], [0, -1], 2**64 - 2**54),
        ],
        in_place=(("z", "x"), ("z", "y")),
        identical=(("x", "y"),),
    ),
    entry(
        "fx_butterfly",
        args=(InOut("x", FX2), InOut("y", FX2), Const(2)),
        reference=lambda x, y: tuple(
            [signed(a + sign * b, 64) for a, b in zip(x, y, strict=True)] for sign in (1, -1)
        ),
        random=lambda rng: (pair(2**63 - 1, rng), pair(2**63 - 1, rng)),
        fixed=[([x, x], [x, -x]) for x in corners(LIFT_LIMIT)],
    ),
    entry(
        "fx_refresh",
        args=(InOut("x", FX2), Const(2)),
        reference=lambda x: x,
        random=lambda rng: (pair(2**63 - 1, rng),),
        fixed=[([x, x],) for x in corners(LIFT_LIMIT)],
    ),
    entry(
        "fx_twist",
        args=(
            Out("z", FX2),
            In("x", WIDE2),
            Public("root", layout=Clear(64, count=2, signed=True)),
            Public("conjugate"),
        ),
        reference=twisted,
        tolerance=ROUNDING,
        random=lambda rng: (pair(2**63, rng), pair(2**63 - 1, rng), rng.choice((0, LIMB - 1))),
        fixed=[([x, x], TYPICAL_ROOT, x % 2 * (LIMB - 1)) for x in corners(2**63 - 1)],
    ),
    entry(
        "fx_lift",
        args=(Out("z", WIDE), In("x", FX), Public("shift")),
        reference=lambda x, shift: x << shift,
        random=lambda rng: (below(LIFT_LIMIT, rng), rng.randrange(8)),
        fixed=[(x, shift) for x in corners(LIFT_LIMIT)[:4] for shift in (0, 7)],
    ),
    entry(
        "fx_lift_pair",
        args=(Out("z", WIDE2), In("x", FX2), Public("shift")),
        reference=lambda x, shift: [part << shift for part in x],
        random=lambda rng: (pair(LIFT_LIMIT, rng), rng.randrange(8)),
        fixed=[([x, x], shift) for x in corners(LIFT_LIMIT)[:4] for shift in (0, 7)],
    ),
    entry(
        "fx_truncate",
        args=(Out("z", FX), In("x", WIDE), Public("shift")),
        reference=lambda x, shift: signed(x >> shift, 64),
        tolerance=1,
        random=lambda rng: (below(WIDE_LIMIT, rng), rng.randrange(64)),
        fixed=[(x, shift) for x in (0, -1, WIDE_LIMIT) for shift in (2, 54)],
    ),
    entry(
        "fx_from_b32",
        args=(Out("z", FX), In("x", B32)),
        reference=lambda x: signed(x, 32),
        random=lambda rng: (rng.getrandbits(32),),
        fixed=[(0,), (LIMB - 1,), (LIMB // 2,), (324,)],
    ),
    entry(
        "fx_mul",
        args=(Out("z", FX), In("x", WIDE), In("y", WIDE)),
        reference=lambda x, y: signed(x * y >> 64, 64),
        tolerance=ROUNDING,
        random=lambda rng: (below(WIDE_LIMIT, rng), below(WIDE_LIMIT, rng)),
        fixed=[(x, x) for x in corners(WIDE_LIMIT)] + [(0, WIDE_LIMIT), (WIDE_LIMIT, 0)],
    ),
    entry(
        "wide_mul_add",
        args=(Out("z", WIDE), In("x", WIDE), In("y", WIDE), ADDEND),
        reference=None,
        accept=near(lambda x, y, addend: (x * y >> 64) + from_limbs(addend)),
        random=lambda rng: (*pair(SQUARE_LIMIT, rng), limbs(below(SQUARE_LIMIT, rng))),
        fixed=[(x, x, limbs(0)) for x in corners(SQUARE_LIMIT)]
        + [(0, WIDE_LIMIT, TYPICAL_ADDEND), (WIDE_LIMIT, 0, TYPICAL_ADDEND)],
        in_place=(("z", "x"), ("z", "y")),
    ),
    entry(
        "wide_square_add",
        args=(Out("z", WIDE), In("x", WIDE), ADDEND),
        reference=None,
        accept=near(lambda x, addend: (x * x >> 64) + from_limbs(addend)),
        random=lambda rng: (below(SQUARE_LIMIT, rng), limbs(below(SQUARE_LIMIT, rng))),
        fixed=[(x, limbs(0)) for x in corners(SQUARE_LIMIT)] + [(2**64, TYPICAL_ADDEND)],
        in_place=(("z", "x"),),
        valid=lambda x, addend: abs(x) <= SQUARE_LIMIT,
    ),
    entry(
        "wide_power",
        args=(Out("z", WIDE2), In("u", WIDE), Public("c", layout=Clear(32, count=27))),
        reference=None,
        accept=lambda case, z: near(power, 64 * ROUNDING)(case, z[0]),
        random=lambda rng: (below(2**62, rng), polynomial(rng)),
        fixed=[(u, polynomial(Random(0))) for u in corners(2**62)[:4]],
    ),
    entry(
        "residue_from_wide",
        args=(InOut("element", PLANES), Const(2), In("x", WIDE)),
        reference=lambda element, x: [x * pow(2, -96, Q) % Q, element[1]],
        random=lambda rng: (residues(rng), below(WIDE_LIMIT, rng)),
        fixed=[([0, 0], x) for x in corners(WIDE_LIMIT)],
    ),
    entry(
        "residue_refresh",
        args=(InOut("planes", Residues(count=4)), Const(4)),
        reference=lambda planes: planes,
        random=lambda rng: (residues(rng) + residues(rng),),
        fixed=[([t] * 4,) for t in (0, 1, Q // 2, Q - 1)],
    ),
    entry(
        "residue_add_to_fx",
        args=(
            InOut("z", FX),
            In("element", PLANES),
            Const(2),
            Public("factor", layout=Clear(32, count=3)),
        ),
        reference=None,
        accept=lambda case, z: any(
            abs(z - case[0] - (t * from_limbs(case[2]) >> 32)) <= 1
            for t in (case[1][0], case[1][0] - Q)
        ),
        random=lambda rng: (below(LIFT_LIMIT, rng), residues(rng), limbs(rng.getrandbits(73))),
        fixed=[(0, [t, t], limbs(2**86 // Q)) for t in (0, 1, Q // 2, Q - 1)],
    ),
    entry(
        "residue_sub_from_fx",
        args=(InOut("element", SummedResidues(count=2)), Const(2), In("x", FX)),
        reference=None,
        accept=lambda case, u: (
            (case[1] - u[0]) * Q % 2**16 in (case[0][0], (case[0][0] - Q) % 2**16)
        ),
        random=lambda rng: (residues(rng), below(2**20, rng)),
        fixed=[([t, t], x) for t in (0, Q - 1) for x in (0, -1)],
    ),
]
