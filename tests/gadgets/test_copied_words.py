"""PINI must hold when every word of every operand is a copy of one masked word.

The gadget table's tests mask each word apart, and so miss a transition between share 0 of one word
and share 1 of another. A flag joined to itself is such an operand.
"""

import dataclasses

import numpy as np
import pytest

from hood import gadgets
from hood.emulator import Library
from hood.gadgets import words
from hood.gadgets.frame import APART, Frame
from hood.gadgets.spec import A64, B32, In, InOut, Layout, Public
from hood.images import Config
from hood.leakage import fences, sources
from hood.leakage.gadget import GadgetTest

TRACES = 2048


def is_boolean(gadget):
    """A wide arithmetic sharing is not made of masked words."""
    secrets = [arg.layout for arg in gadget.args if isinstance(arg, In | InOut)]
    return secrets and not gadget.declassifies and not {A64, words.A128} & set(secrets)


NAMES = [gadget.name for gadget in words.GADGETS if is_boolean(gadget)]
NAMES += ["b64_lookup", "slices_borrow", "slices_transpose", "slices_xor_rotate"]


class Copies(Layout):
    """Copies of one two-share word, in the place of a layout. The first operand masks the word."""

    def __init__(self, layout, first):
        self.layout, self.first, self.shares = layout, first or self, None

    def size(self, shares):
        return self.layout.size(shares)

    def flatten(self, value):
        return [value]

    def decode(self, memory, shares):
        return self.layout.decode(memory, shares)

    def encode(self, plain, shares, rng):
        if self.first is self:
            self.shares = B32.encode(plain, shares, rng).view(np.uint32)
        elements = getattr(self.layout, "count", None) or 1
        element = np.repeat(self.first.shares, self.layout.size(1) // 4 // elements, axis=1)
        return np.tile(element, elements).view(np.uint8)


def on_copies(name):
    gadget, args, first = gadgets.table()[name], [], None
    for arg in gadget.args:
        if isinstance(arg, In | InOut):
            args.append(dataclasses.replace(arg, layout=Copies(arg.layout, first)))
            first = args[-1].layout.first
        else:
            args.append(arg)

    def case(word, like=gadget.fixed[0]):
        inputs = zip(Frame(gadget, 2).inputs, like, strict=True)
        return tuple(value if isinstance(arg, Public) else word for arg, value in inputs)

    return dataclasses.replace(
        gadget,
        args=tuple(args),
        random=lambda rng: case(rng.getrandbits(32)),
        fixed=[case(word, like) for word in (0, 2**32 - 1) for like in gadget.fixed],
    )


def findings(library, name):
    report = GadgetTest(library, on_copies(name)).run(TRACES, only=[APART])
    return [sources.describe(library, finding) for finding in report.findings[:5]]


@pytest.mark.parametrize("name", NAMES)
def test_a_pini_gadget_does_not_leak(name):
    assert findings(Library(Config()), name) == []


def test_the_one_adder_that_needs_independent_masks_does():
    assert findings(Library(Config()), "slices_add")


@pytest.mark.parametrize("name", ["b64_shl_secret", "slices_xor_rotate"])
def test_the_fences_for_copies_are_needed(name):
    library, gadget = Library(Config()), gadgets.table()[name]
    needed = 0
    for fence in fences.fences_of(library, gadget):
        if fences.effect_of_removing(library, gadget, fence, TRACES) == "none":
            with fences.removed(library, fence):
                assert findings(library, name), fence
            needed += 1
    assert needed
