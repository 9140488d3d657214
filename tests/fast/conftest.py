import pytest
from fast_host import host_factory


@pytest.fixture(scope="session")
def fast_host(tmp_path_factory):
    """fast_host(degree, source="fresh", seed=1) is a signer on the twins, with no key yet."""
    return host_factory(tmp_path_factory.mktemp("fast"))
