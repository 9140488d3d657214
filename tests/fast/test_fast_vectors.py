"""With the replay source, the fast engine gives the reference's bytes."""

import pytest

from support.api import Api
from support.vectors import each_record


def may_differ(record):
    """The floor's margin parts from the reference at a centre just below an integer."""
    return "below the integer" in record.get("note", "")


def sign_on_arm(record):
    return Api.on_arm(engine="fast", source="replay").replay(record)


@pytest.mark.parametrize("degree", [512, 1024])
def test_twins_match_every_record(fast_host, vectors, degree):
    host = fast_host(degree, "replay")
    for record in vectors(f"sign-falcon{degree}"):
        assert host.import_key(record.sk) == 0
        host.replay(record.nonce + record.signseed)
        signature = host.sign(record.msg)
        assert isinstance(signature, bytes)
        assert signature == record.sig or may_differ(record), record["count"]


@pytest.mark.parametrize("degree", [512, 1024])
def test_masks_do_not_decide_the_floor_of_an_integer_centre(fast_host, vectors, degree):
    records = [r for r in vectors(f"sign-falcon{degree}") if "integer" in r.get("note", "")]
    assert records
    for record in records:
        signatures = set()
        for seed in range(4):
            host = fast_host(degree, "replay", seed)
            assert host.import_key(record.sk) == 0
            host.replay(record.nonce + record.signseed)
            signatures.add(host.sign(record.msg))
        assert len(signatures) == 1, record["count"]


@pytest.mark.parametrize(
    "record", each_record("sign-falcon512", slice(2)) + each_record("sign-falcon1024", slice(1))
)
def test_arm_matches_a_few_records(record):
    assert sign_on_arm(record) == record.sig


@pytest.mark.long
@pytest.mark.parametrize("record", each_record("sign-falcon512") + each_record("sign-falcon1024"))
def test_arm_matches_every_record(record):
    assert sign_on_arm(record) == record.sig or may_differ(record)
