"""Masked binary64 against the host's hardware doubles."""

import dataclasses
import math
import subprocess
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from hood import gadgets
from hood.emulator import Library
from hood.emulator.gadget_calls import first_error
from hood.gadgets.fpr import bits, number, value
from hood.images import Config
from support.build import host_program

CAMPAIGN = Path(__file__).with_name("fpr_campaign.c")
SUMS = ["add", "sub", "add_sub"]
PRODUCTS = ["mul", "mul_public", "div"]
INTEGERS = ["floor", "trunc", "round"]
OPERATIONS = [*SUMS, *PRODUCTS, *INTEGERS, "inv", "sqrt", "less", "scale", "from_i32", "to_i64"]
RANDOM_CASES = {2: 600, 3: 300, 4: 40}
ULP = 2.0**-52
each_share_count = pytest.mark.parametrize("shares", [2, 3, 4])


def error(shares, name, count=0, fixed=None, **changes):
    """The first wrong result on the ARM build, apart or aliased."""
    gadget = gadgets.table()[f"fpr_{name}"]
    if fixed is not None:
        cases = [tuple(map(bits, case)) for case in fixed]
        changes["fixed"] = [case for case in cases if not gadget.valid or gadget.valid(*case)]
    return first_error(
        Library(Config(shares=shares)), dataclasses.replace(gadget, **changes), count
    )


@each_share_count
@pytest.mark.parametrize("name", OPERATIONS)
def test_nasty_operands(shares, name):
    assert error(shares, name, RANDOM_CASES[shares]) is None


@pytest.mark.long
@each_share_count
@pytest.mark.parametrize("name", OPERATIONS)
def test_many_nasty_operands(shares, name):
    assert error(shares, name, 60 * RANDOM_CASES[shares]) is None


@each_share_count
@pytest.mark.parametrize("name", SUMS)
def test_sums_at_every_exponent_gap(shares, name):
    rng, gaps = Random(0), [*range(-70, 71), 127, 128, 129, 256, 512, 1024, 1088, 2040]
    pairs = [(number(rng, gap // 2), number(rng, gap // 2 - gap)) for gap in gaps]
    for gap in range(70):  # a power of two that loses a bit, and a carry through every bit
        pairs += [(1.0, -(1 + ULP) * 2.0**-gap), (2 - ULP, 2.0**-gap)]
    assert error(shares, name, 1, pairs, in_place=(), identical=()) is None


@pytest.mark.long
@each_share_count
@pytest.mark.parametrize("name", SUMS)
def test_sums_at_gaps_of_any_size(shares, name):
    rng = Random(1)
    pairs = [(number(rng, gap // 2), number(rng, gap // 2 - gap)) for gap in range(-2042, 2043)]
    assert error(shares, name, 1, pairs) is None


@each_share_count
@pytest.mark.parametrize("name", [*SUMS, *PRODUCTS, "less"])
def test_zeros_and_the_ends_of_the_range(shares, name):
    magnitudes = [0.0, 1.0, 2 - ULP, 2.0**-1021, (2 - ULP) * 2.0**1023]
    numbers = [sign * magnitude for magnitude in magnitudes for sign in (1, -1)]
    assert error(shares, name, 1, [(x, y) for x in numbers for y in numbers]) is None


@each_share_count
@pytest.mark.parametrize("name", ["inv", "sqrt"])
def test_powers_of_two_and_their_neighbours(shares, name):
    powers = [2.0**k for k in (-1021, -1020, -2, -1, 0, 1, 2, 1020, 1021, 1023)]
    near = [math.nextafter(x, towards) for x in powers for towards in (0, x, math.inf)]
    assert error(shares, name, 1, [(sign * x,) for x in [0.0, *near] for sign in (1, -1)]) is None


@each_share_count
@pytest.mark.parametrize("name", INTEGERS)
def test_halves_and_their_neighbours_at_every_position(shares, name):
    halves = [0.5, *(2.0**k + odd + 0.5 for k in range(0, 53, shares - 1) for odd in (0, 1))]
    near = [math.nextafter(x, towards) for x in halves for towards in (0, x, math.inf)]
    near += [0.0, 2.0**-1022, 1 - ULP / 2, 2.0**52, 2.0**63, 2.0**64, 2.0**1023]
    assert error(shares, name, 1, [(sign * x,) for x in near for sign in (1, -1)]) is None


def ties_away(exact):
    nearest = float(exact)
    other = math.nextafter(nearest, math.copysign(math.inf, nearest))
    return other if exact and 2 * exact == Fraction(nearest) + Fraction(other) else nearest


@pytest.mark.parametrize(("name", "exact"), [("add", Fraction.__add__), ("mul", Fraction.__mul__)])
def test_the_operands_tell_ties_to_even_from_ties_away(name, exact):
    def reference(x, y):
        usual = gadgets.table()[f"fpr_{name}"].reference(x, y)
        result = exact(Fraction(value(x)), Fraction(value(y)))
        return bits(ties_away(result)) if result else usual

    assert error(2, name, RANDOM_CASES[3], reference=reference) is not None


def campaign(tmp_path, rounds, *flags, **config):
    program = host_program(tmp_path / "campaign", [CAMPAIGN], *flags, **config)
    return subprocess.run([program, str(rounds)], capture_output=True, text=True)


@each_share_count
def test_the_twins_under_the_sanitizers(tmp_path, shares):
    done = campaign(tmp_path, 140, shares=shares, sanitize=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(done.stdout) > 15_000


@pytest.mark.long
@each_share_count
def test_the_twins_on_millions_of_operands(tmp_path, shares):
    done = campaign(tmp_path, 30_000, shares=shares)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(done.stdout) > 3_000_000


def test_the_campaign_notices_a_wrong_operation(tmp_path):
    done = campaign(tmp_path, 10, "-Dhood_fpr_floor=hood_fpr_trunc")
    assert done.returncode == 1
    assert done.stdout.startswith("floor(")
