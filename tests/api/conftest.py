import pytest

from support.api import OK, Api, Host, keypair
from support.build import configurations

ENGINES = [engine for engine, shares in configurations() if shares == 2]


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def api(twins, engine):
    """The host twins at two shares, holding the Falcon-512 test key."""
    library = twins(engine=engine)
    library.hood_host_fail_after(-1)
    assert library.hood_init() == OK
    api = Api(Host(library))
    assert api.import_key(keypair(512)[1]) == OK
    return api
