"""The arguments in asm/fixed's headers, checked exhaustively at reduced widths."""

from collections import Counter
from itertools import product

import pytest


def distance(first, second):
    return sum((first - second).values()) / sum(first.values())


def lift_steps(x, r, rho, width):
    """The values of hood_fx_lift, for shares of `width` bits."""
    top = 1 << width - 1
    m = (x + r) % (2 * top)
    moved = (m + top // 2) % (2 * top)
    other = rho + r // top
    kept, dropped = (rho, 0) if moved & top else (0, other)
    result = kept | dropped
    wrapped = (m & ~moved) // top
    assert ((result - wrapped << width) + m) - ((rho << width) + r) == x
    return {"m": m, "rho": rho, "other": other, "kept": kept, "dropped": dropped, "result": result}


def lift_bias(names, width=5, fresh_bits=7):
    """The greatest distance, between two secrets, of those values' joint distribution."""
    limit = 1 << width - 2
    views = [
        Counter(
            tuple(map(lift_steps(x, r, rho, width).get, names))
            for r, rho in product(range(1 << width), range(1 << fresh_bits))
        )
        for x in range(1 - limit, limit)
    ]
    return max(distance(first, second) for first in views[:: limit - 1] for second in views)


@pytest.mark.parametrize(
    "names",
    [
        ("rho", "other"),
        ("rho", "kept"),
        ("other", "dropped"),
        ("m", "kept", "dropped", "result"),
    ],
)
def test_values_that_meet_in_a_lift_hide_the_secret(names):
    assert lift_bias(names) <= 2**-7


@pytest.mark.parametrize("names", [("result", "rho"), ("result", "other"), ("kept", "other")])
def test_values_that_a_lift_keeps_apart_would_not(names):
    assert lift_bias(names) > 2**-3


@pytest.mark.parametrize("x", [-3, -1, 1, 2])
def test_operands_of_a_square_hide_the_secret(x):
    masks = 256

    def view(x):
        pairs = product(range(masks), range(masks // 2))
        return Counter((x + r, s + r - x) for r, s in pairs)

    assert 0 < distance(view(x), view(0)) <= 5 * abs(x) / masks
