"""The table of the papers' names in docs/gadgets.md."""

import re

import pytest

from hood.emulator import Library
from hood.images import Config
from support.build import ROOT

PAGES = [(ROOT / "docs" / name).read_text() for name in ("gadgets.md", "sampler.md")]
PAPERS = """SecAnd SecOr SecMult SecAdd A2B B2A B2A_Bit RefreshMasks Refresh SecNonzero SecFprUrsh
    SecFprNorm64 SecFPR SecFprMul SecFprAdd SecFprExtract SecFprUrsh_f RemoveDecimal SetExponentZero
    SecFprBaseInt SecFprComp SecFprScalePow2 SecFprInv Minimum63 ApproxExp BerExp BaseSampler
    SamplerZ"""


def missing(text, shares):
    symbols = Library(Config(shares=shares, source="replay")).image.symbols
    return [name for name in re.findall(r"`(hood_\w+)`", text) if name not in symbols]


def test_each_name_has_one_row_with_a_symbol():
    rows = re.findall(r"^\| (\w+) \| (?:both|CC|BPTBC) \| [^|]*`hood_", PAGES[0], re.MULTILINE)
    assert sorted(rows) == sorted(PAPERS.split())


@pytest.mark.parametrize("shares", [2, 3, 4])
def test_each_symbol_is_in_the_library(shares):
    assert missing("".join(PAGES) + "`hood_fpr_cube`", shares) == ["hood_fpr_cube"]
