from functools import cache

import pytest
from exported import Scheme, build

from support.build import make


@pytest.fixture(scope="session")
def schemes(tmp_path_factory):
    """The crypto_sign folder of a tree that holds every export."""
    out = tmp_path_factory.mktemp("export") / "a pqm4 tree"
    for settings in ([], ["SOURCE=fresh"], ["ENGINE=fast"]):
        make("pqm4-export", f"OUT={out}", *settings)
    return out / "crypto_sign"


@pytest.fixture(scope="session")
def scheme(schemes, tmp_path_factory):
    """scheme(512, "masked2", flags="-O3") is that folder on a machine that has just booted."""
    objects = tmp_path_factory.mktemp("objects")

    @cache
    def image(folder, flags):
        return build(folder, objects / f"{folder.name}{flags}".replace(" ", ""), *flags.split())

    def boot(degree, name, flags="-O3", seed=0):
        folder = schemes / f"falcon-{degree}/m4f-{name}"
        return Scheme(image(folder, flags), folder / "api.h", seed=seed)

    return boot
