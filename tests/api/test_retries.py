"""Forced retries: the result verifies, and no rejected candidate is ever unmasked."""

import ctypes
from pathlib import Path

import pytest

from support.api import COMPRESSED, FAULT, OK, PADDED, Api, Host, keypair, verifies
from support.build import host_library

WRAPPED = ("hood_params_for", "hood_source_attempt", "hood_declassify_poly16")
MEDIAN_NORM, MEDIAN_BYTES = 28_100_000, 655


@pytest.fixture
def tightened(tmp_path, engine):
    flags = [f"-Wl,--wrap={name}" for name in WRAPPED]
    library = host_library(tmp_path, [Path(__file__).with_name("retries.c")], *flags, engine=engine)
    api = Api(Host(library))

    def sign(form, norm_bound=34_034_726, padded_bytes=666):
        """Returns the status, the signature, and the candidates made and unmasked."""
        counters = [
            ctypes.c_uint.in_dll(library, f"test_{name}") for name in ("attempts", "unmasked")
        ]
        ctypes.c_uint32.in_dll(library, "test_norm_bound").value = norm_bound
        ctypes.c_uint16.in_dll(library, "test_padded_bytes").value = padded_bytes
        for counter in counters:
            counter.value = 0
        assert api.import_key(keypair(512)[1]) == OK
        return *api.sign(b"again", form), *(counter.value for counter in counters)

    return sign


@pytest.mark.parametrize(
    ("form", "limit"),
    [(COMPRESSED, {"norm_bound": MEDIAN_NORM}), (PADDED, {"padded_bytes": MEDIAN_BYTES})],
)
def test_a_retry_unmasks_only_the_last_candidate(tightened, form, limit):
    for _ in range(12):
        status, signature, attempts, unmasked = tightened(form, **limit)
        assert (status, unmasked) == (OK, 1)
        assert verifies(keypair(512)[0], b"again", signature.ljust(666, b"\0"))
        if attempts > 1:
            return
    pytest.fail("no candidate was rejected")


def test_retries_end_in_an_error_with_nothing_unmasked(tightened):
    assert tightened(COMPRESSED, norm_bound=1000) == (FAULT, b"", 12, 0)
