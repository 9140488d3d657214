import re

import pytest

from hood.emulator import Library


@pytest.fixture
def arm():
    """The ARM library on the emulator."""
    return Library()


@pytest.fixture
def secret_uses(arm):
    """secret_uses(call): the (function, use) pairs where tainted data steered time or an address."""

    def watch(call):
        found = set()
        arm.on_tainted = lambda use: found.add((arm.state.stopped_at, use))
        call()
        return {(re.split(r"[+.]", arm.image.place(at))[0], use) for at, use in found}

    return watch
