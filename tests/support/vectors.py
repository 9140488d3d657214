"""The optional folder of known answers beside the checkout."""

from functools import cache

import pytest

from support.build import ROOT

FOLDER = ROOT.parent / "shared/vectors"
ABSENT = "../shared/vectors is not there, so the tests on its known answers did not run"


class Record(dict):
    """`name = value` lines. record.name is the value decoded from hex."""

    def __getattr__(self, name):
        if name not in self:
            raise AttributeError(name)
        return bytes.fromhex(self[name])


@cache
def records(name):
    """Every record of NAME.rsp, or none if the folder is absent."""
    if not FOLDER.is_dir():
        return []
    blocks = (FOLDER / f"{name}.rsp").read_text().split("\n\n")
    fields = (
        [line.partition("=") for line in block.splitlines() if line[:1] not in "#"]
        for block in blocks
    )
    return [
        Record((key.strip(), value.strip()) for key, _, value in lines) for lines in fields if lines
    ]


def each_record(name, chosen=slice(None)):
    """Parameters for a test, one for each chosen record; one that skips if there are none."""
    cases = [pytest.param(r, id=f"{name}-{r['count']}") for r in records(name)[chosen]]
    return cases if FOLDER.is_dir() else [pytest.param(None, marks=pytest.mark.skip(ABSENT))]
