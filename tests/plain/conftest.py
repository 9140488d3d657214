import re

import pytest

from hood.emulator import Library
from hood.emulator.binding import REGISTERS


@pytest.fixture
def arm():
    """The ARM library on the emulator."""
    return Library()


@pytest.fixture
def secret_branches(arm):
    """secret_branches(call) names the functions that branch on tainted data, as they run.

    The outcome then counts as public. A tainted address or division fails the test.
    """

    def watch(call):
        found = set()

        def note(use):
            assert use == "flow", f"a secret {use} at {arm.image.place(arm.state.stopped_at)}"
            found.add(arm.state.stopped_at)
            arm.state.taint[REGISTERS : REGISTERS + 4] = [0] * 4  # N, Z, C and V
            for k in range(13):  # a compiler may reuse a verdict as the constant 0 or 1
                arm.state.taint[k] &= arm.reg[k] > 1
            tested = int.from_bytes(arm.read(arm.state.stopped_at, 2), "little")
            if tested & 0xF500 == 0xB100:  # CBZ or CBNZ
                arm.state.taint[tested & 7] = 0

        arm.on_tainted = note
        call()
        return {re.split(r"[+. ]", arm.image.place(address))[0] for address in found}

    return watch
