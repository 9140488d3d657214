"""The bitwise primitives at a width of one bit, over every sharing and every mask: no statistics.

They treat each bit position alike and apart, so one position stands for all 32.
"""

import itertools
from functools import reduce
from operator import xor

import numpy as np
import pytest

from hood import gadgets
from hood.emulator import Library
from hood.emulator.gadget_calls import run_case
from hood.gadgets.frame import Frame, modes
from hood.gadgets.spec import In
from hood.images import Config
from hood.leakage.lockstep import LANES, Lockstep, Schedule

BITWISE = ["b32_and", "b32_or", "b32_xor", "b32_select", "b32_refresh"]


def all_traces(library, frame):
    """For each secret, weights[sample, choice] over all choices of shares and masks."""
    rng, shares, base = np.random.default_rng(0), frame.shares, library.heap
    case = (0,) * len(frame.inputs)
    run_case(library, frame, case, rng)
    calls = [(library.image.address(frame.gadget.symbol), w) for w in frame.calls(base, case)]
    masks = library.last.random_words * len(calls)
    library.write_word(library.pool.address, 4 * masks)
    library.write(base, bytes(frame.size))
    buffers = sorted({base + frame.offsets[a.name] for a in frame.inputs if isinstance(a, In)})
    free = len(buffers) * (shares - 1) + masks
    choices = np.arange(max(LANES, 1 << free), dtype=np.uint32).reshape(-1, LANES)
    engine, schedule, sums = Lockstep(library, rng), None, None

    def batch(secret, choice, weights=None):
        bits = (choice >> k & 1 for k in range(free))
        engine.reset()
        engine.record(schedule, sums, weights)
        for address, value in zip(buffers, secret, strict=True):
            others = [next(bits) for _ in range(shares - 1)]
            engine.words(address, shares)[:] = [reduce(xor, others, value), *others]
        for k, bit in enumerate(bits):
            engine.words(library.pool.address + 4 + 4 * k, 1)[:] = bit
        for call in calls:
            engine.call(call, {}, pytest.fail)
        return weights

    batch((0,) * len(buffers), choices[0])
    schedule, sums = Schedule(engine.samples), np.zeros((engine.samples, 4), np.uint64)
    for secret in itertools.product((0, 1), repeat=len(buffers)):
        yield np.hstack([batch(secret, c, np.zeros((len(sums), LANES), np.uint8)) for c in choices])


def independent(name, shares, mode, order):
    gadget = gadgets.table()[name]
    traces = np.array(list(all_traces(Library(Config(shares)), Frame(gadget, shares, mode))))
    lowest = traces.min(axis=(0, 2), keepdims=True)
    bits = (traces - lowest)[:, traces.max(axis=(0, 2)) > lowest.ravel()].astype(np.float32)
    assert bits.max() == 1  # so means and products are the whole distribution
    counts = bits.sum(axis=2) if order == 1 else bits @ bits.transpose(0, 2, 1)
    return bool((counts == counts[0]).all())


@pytest.mark.parametrize("shares", [2, 3])
@pytest.mark.parametrize("name", BITWISE)
def test_no_set_of_fewer_samples_than_shares_depends_on_the_secret(name, shares):
    for mode in modes(gadgets.table()[name]):
        assert independent(name, shares, mode, order=shares - 1), mode.label


@pytest.mark.parametrize("name", BITWISE)
def test_some_pair_of_samples_does_at_two_shares(name):
    assert not independent(name, 2, modes(gadgets.table()[name])[0], order=2)
