"""The campaigns run on the twins, so the twins must give the assembly's very shares."""

import ctypes
from random import Random

import numpy as np
import pytest

from hood.emulator import Library
from hood.gadgets.fixed import GADGETS
from hood.gadgets.frame import Frame
from hood.gadgets.spec import Const, Public
from hood.images import Config

POOL_WORDS = 256


@pytest.fixture(scope="module")
def arm():
    return Library(Config(engine="fast"))


def host_arguments(frame, base, case):
    values = {arg.name: value for arg, value in zip(frame.inputs, case, strict=True)}
    for arg in frame.gadget.args:
        if isinstance(arg, Const):
            yield arg.value
        elif isinstance(arg, Public) and not arg.layout:
            yield values[arg.name]
        else:
            yield base + frame.offsets[arg.name]


@pytest.mark.parametrize("gadget", GADGETS, ids=lambda gadget: gadget.name)
def test_twin_equals_assembly_share_by_share(arm, twins, gadget):
    host, frame, rng = twins(engine="fast"), Frame(gadget, 2), np.random.default_rng(1)
    host_pool = (ctypes.c_uint32 * (1 + POOL_WORDS)).in_dll(host, "hood_rand_pool")
    for i, case in enumerate([*gadget.fixed, *frame.random_cases(300, Random(1))]):
        masks = rng.integers(0, 2**32, POOL_WORDS)
        if i % 4 == 0:  # the masks' own corners, where carries run furthest
            masks = rng.choice([0, 1, 2**31 - 1, 2**31, 2**32 - 1], POOL_WORDS)
        host_pool[:] = [4 * POOL_WORDS, *masks.tolist()]
        arm.write(arm.pool.address, bytes(host_pool))
        block = frame.encode(frame.flatten([case]), 1, rng)[0].copy()
        arm.write(arm.heap, block.tobytes())

        arm.call(gadget.symbol, *frame.calls(arm.heap, case)[0])
        arguments = host_arguments(frame, block.ctypes.data, case)
        getattr(host, gadget.symbol)(*map(ctypes.c_uint64, arguments))
        assert arm.read(arm.heap, frame.size) == block.tobytes()
        assert arm.read_word(arm.pool.address) == host_pool[0]
