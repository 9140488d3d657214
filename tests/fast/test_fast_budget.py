"""The fast engine's ceilings, in modelled cycles with masks, and in bytes of RAM."""

import subprocess
from functools import cache
from statistics import mean

import pytest

from hood.emulator.library import RAM
from support.api import OK, Api, keypair, verifies
from support.build import include_flags

SIGN_CYCLES = {512: 22_400_000, 1024: 52_000_000}
PLAIN_KEY_CYCLES = {512: 40_000_000, 1024: 85_000_000}
RAM_BYTES = {512: 80 * 1024, 1024: 150 * 1024}
SIGNATURES = 4
MESSAGE = bytes(59)


def header_says(expression):
    command = ["cc", "-E", "-P", *include_flags(engine="fast"), "-"]
    text = f'#include "hood.h"\n#if {expression}\nholds\n#endif\n'
    return "holds\n" in subprocess.check_output(command, input=text, text=True)


@cache
def signing_costs(degree):
    api, (public, secret) = Api.on_arm(engine="fast"), keypair(degree)
    assert api.import_key(secret) == OK
    costs = [api.core.last]
    for _ in range(SIGNATURES):
        assert verifies(public, MESSAGE, api.sign(MESSAGE)[1])
        costs.append(api.core.last)
    return api.core, costs


@pytest.mark.parametrize("degree", [512, 1024])
def test_signing_with_an_imported_key(degree):
    _, (_, *signatures) = signing_costs(degree)
    assert mean(cost.cycles for cost in signatures) < SIGN_CYCLES[degree]


@pytest.mark.parametrize("degree", [512, 1024])
def test_signing_from_the_plain_key(degree):
    api, (_, secret) = Api.on_arm(engine="fast"), keypair(degree)
    core = api.core
    arguments = core.alloc(2000), api.words(0), core.alloc(MESSAGE), len(MESSAGE)
    assert api.call("hood_nist_sign", degree, *arguments, core.alloc(secret), 0) == OK
    assert core.last.cycles < PLAIN_KEY_CYCLES[degree]


@pytest.mark.parametrize("degree", [512, 1024])
def test_ram_with_the_imported_key(degree):
    core, costs = signing_costs(degree)
    start = min(s.address for s in core.image.symbols.values() if s.address >= RAM and s.size)
    static = core.image.address("harness_heap") - start
    room = RAM_BYTES[degree] - static - max(cost.stack_bytes for cost in costs)
    buffers = f"HOOD_KEY_BYTES({degree}) + HOOD_SIGN_WORKSPACE_BYTES({degree})"
    assert header_says(f"{buffers} <= {room}")
    assert not header_says(f"{buffers} <= {room // 2}")
