from functools import cache

import pytest
from hypothesis import settings

from support import build
from support import vectors as known

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def vectors():
    """vectors("samplerz") lists that file's records. The test skips if the folder is absent."""
    if not known.FOLDER.is_dir():
        pytest.skip(known.ABSENT)
    return known.records


@pytest.fixture(scope="session")
def twins(tmp_path_factory):
    """twins(shares=2, engine="exact", source="fresh") is the host library, through ctypes."""

    @cache
    def load(shares, engine, source):
        folder = tmp_path_factory.mktemp("twins")
        return build.host_library(folder, shares=shares, engine=engine, source=source)

    return lambda shares=2, engine="exact", source="fresh": load(shares, engine, source)
