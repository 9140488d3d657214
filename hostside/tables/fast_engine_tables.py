"""Writes the fast engine's constants: `python fast_engine_tables.py c/falcon/fast/FILE.c`.

hood_fast_tables.h says what each one is. A test holds the committed file to this script's output.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import mpmath
from mpmath import mpf

PRECISION = 200
Q = 12289
SIGMA = {512: "165.7366171829776", 1024: "168.38857144654395"}
SIGMA_MAX = "1.8205"
SPREAD = "1.17"  # key generation bounds the Gram-Schmidt norm by this times sqrt(q)
ERROR_FORMAT = {512: 47, 1024: 46}
CENTRE_FORMAT = {512: 54, 1024: 53}
SQUARINGS = 5
EXPONENT_FORMAT = 62
EXPONENT_OFFSET = "-0.75"  # gives the odd part four real roots, and small ones
LEVELS = 10


def integer(value: mpf, fraction_bits: int) -> int:
    return int(mpmath.nint(mpmath.ldexp(value, fraction_bits)))


def word(value: mpf, fraction_bits: int) -> str:
    number = integer(value, fraction_bits)
    if abs(number) >= 2**63:
        raise OverflowError(f"{value} does not fit format {fraction_bits}")
    return f"{number:#x}"


def limbs(value: mpf, fraction_bits: int) -> str:
    number = integer(value, fraction_bits)
    return "{" + braces([f"{number >> shift & 0xFFFFFFFF:#010x}" for shift in (0, 32, 64)]) + "}"


def wide(value: mpf, fraction_bits: int) -> str:
    return f"{{.{'masked' if value > 0 else 'mask'} = {limbs(abs(value), fraction_bits)}}}"


def braces(items: Sequence[str]) -> str:
    return "{" + ", ".join(items) + "}"


def field(name: str, value: str | Sequence[str]) -> Iterator[str]:
    if isinstance(value, str):
        yield f"        .{name} = {value},"
    else:
        yield f"        .{name} = {{"
        yield from (f"            {item}," for item in value)
        yield "        },"


def record(**fields: str | Sequence[str]) -> Iterator[str]:
    yield "    {"
    for name, value in fields.items():
        yield from field(name, value)
    yield "    },"


def roots() -> Iterator[str]:
    """Slot j of N is the value at exp(i pi angles[j]); its square is slot j mod N/2 of N/2."""
    yield "    {0, 0},"
    angles = [mpf(1) / 2]
    for _ in range(LEVELS - 1):
        halves = [angle / 2 for angle in angles]
        for half in halves:
            yield f"    {braces([word(mpmath.cospi(half), 63), word(mpmath.sinpi(half), 63)])},"
        angles = halves + [half + 1 for half in halves]


def newton_plan(level: int) -> Iterator[str]:
    """Children inherit the bounds on the means of d/q and q/d, which confine every single d.

    A step y <- y (c - dy) with c = l + h maps dy from [l, h] to [lh, c^2/4]. Follow l/h forwards,
    then choose each c backwards so that dy ends at 1.
    """
    total = 2**level * mpf(SPREAD) ** 2
    cap = (total**2 - (2**level - 1) ** 2 + 1) / total  # on d/q + q/d, by Cauchy-Schwarz
    spread = (cap + mpmath.sqrt(cap**2 - 4)) / 2 * mpf("1.01")
    ratios, steps = [1 / spread**2], [mpf(2)]
    while 1 - ratios[-1] > mpf(2) ** -55:
        ratios.append(4 * ratios[-1] / (1 + ratios[-1]) ** 2)
    for ratio in reversed(ratios[1:]):
        steps.insert(0, 2 * mpmath.sqrt(steps[0] / (1 + ratio)))
    low, high = Q / spread / 2**14, Q * spread / 2**14
    guess, fraction_bits = steps[0] / (low + high), min(68 - level, 62)
    yield from record(
        low=word(low, 61 - level),
        high=word(high, 61 - level),
        format=str(fraction_bits),
        intercept=limbs(guess * steps[0], fraction_bits),
        slope=wide(-(guess**2), 64),
        steps=str(len(steps) - 2),
        step=[word(c, 60) for c in steps[1:-1]],
    )


def fit_exponential(sigma_min: mpf) -> list[mpf]:
    """Degree 9 for exp(-x/32), lowest term first: least squares on the sampler's own output."""
    moments, targets = [mpf(0)] * 19, [mpf(0)] * 10
    for i in range(5):
        sigma = sigma_min * mpf(SPREAD) ** (mpf(i) / 2)
        for step in range(-8 * 18, 8 * 19):
            distance = (step + mpf(1) / 2) / 8
            exponent = distance**2 / (2 * sigma**2)
            x = exponent - int(abs(distance)) ** 2 / (2 * mpf(SIGMA_MAX) ** 2)
            exact = mpmath.exp(-x / 2**SQUARINGS)
            weight = mpmath.exp(-exponent) / sigma / exact**2
            moments = [moment + weight * x**k for k, moment in enumerate(moments)]
            targets = [target + weight * x**k * exact for k, target in enumerate(targets)]
    normal = mpmath.matrix([moments[k : k + 10] for k in range(10)])
    return list(mpmath.lu_solve(normal, targets))


def knuth_eve(monic: Sequence[mpf]) -> list[mpf]:
    """The polynomial in the form that hood_wide_power takes."""
    squares = mpmath.polyroots(monic[1::2], maxsteps=200, extraprec=PRECISION, asc=True)
    if any(square.imag for square in squares):
        raise ArithmeticError("the odd part has a complex root")
    squares.sort(key=abs)  # the smallest goes last in the evaluation, which keeps terms small
    rest, steps = list(monic), list[mpf]()
    for square, earlier in zip(squares, [*squares[1:], 0], strict=True):
        for k in reversed(range(len(rest) - 2)):
            rest[k] += square * rest[k + 2]
        steps = [rest[0], earlier - square, *steps]
        rest = rest[2:]
    return [rest[0], *steps]


def degree_constants(degree: int) -> Iterator[str]:
    sigma, base = mpf(SIGMA[degree]), 1 / (2 * mpf(SIGMA_MAX) ** 2)
    sigma_min = sigma / (mpf(SPREAD) * mpmath.sqrt(Q))
    series, offset = fit_exponential(sigma_min), mpf(EXPONENT_OFFSET)

    # The gain makes the last product a probability in format 61, and the slope makes the
    # polynomial monic. Each depends on the other.
    slope = mpf(1)
    for _ in range(12):
        peak = mpmath.sqrt(2 / slope) * sigma_min * 2 ** (CENTRE_FORMAT[degree] - 60)
        gain = -mpmath.root(peak, 2**SQUARINGS)
        slope = mpmath.root(gain * series[9], 9)
        slope = mpmath.ldexp(integer(slope * base, EXPONENT_FORMAT), -EXPONENT_FORMAT) / base
    series[9] = slope**9 / gain  # absorbs the rounding of the slope
    shifted = [
        gain * sum(c * mpmath.binomial(n, k) * (-offset) ** (n - k) / slope**n for n, c in terms)
        for k in range(9)
        for terms in [list(enumerate(series))[k:]]
    ]

    scale = mpmath.sqrt(slope / 2) / sigma
    energy = (Q / sigma / 14) ** 2 / 2**14
    yield from record(
        centre_format=str(CENTRE_FORMAT[degree]),
        over_q=limbs(mpf(1) / Q, CENTRE_FORMAT[degree] + 32),
        root_to_scale=wide(128 * scale, 68),
        inverse_root_to_scale=wide(Q * scale / 128, 68),
        peak_energy=word(energy * 4 ** (62 - ERROR_FORMAT[degree]) / degree, 35),
        mean_energy=word(energy * 4 ** (62 - CENTRE_FORMAT[degree]), 35),
        base_weight=word(slope * base, EXPONENT_FORMAT),
        norm_weight=word(slope / (4 * sigma**2), 58),
        offset=limbs(offset, 64),
        norm_offset=word(offset, 48),
        exponential=[limbs(c, 64) for c in knuth_eve([*shifted, mpf(1)])],
    )


def source() -> str:
    with mpmath.workprec(PRECISION):
        lines = [
            "/* Generated by hostside/tables/fast_engine_tables.py. */",
            '#include "hood_fast_tables.h"',
            "",
            "/* clang-format off */",
            "const hood_fast_constants hood_fast_degrees[2] = {",
            *(line for degree in SIGMA for line in degree_constants(degree)),
            "};",
            "",
            "const hood_newton_plan hood_newton_plans[HOOD_FAST_LEVELS] = {",
            *(line for level in range(LEVELS) for line in newton_plan(level)),
            "};",
            "",
            "const int64_t hood_fast_roots[1 << (HOOD_FAST_LEVELS - 1)][2] = {",
            *roots(),
            "};",
        ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(source())
