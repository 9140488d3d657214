"""One line of a benchmark table, and tables as CSV."""

import csv
import dataclasses
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

Record = TypeVar("Record")
Key = tuple[str, int | None, str, int, str]


@dataclass(frozen=True, kw_only=True)
class Subject:
    """What was measured."""

    name: str
    degree: int | None = None  # None for a gadget
    engine: str
    shares: int
    source: str = "fresh"

    @property
    def key(self) -> Key:
        return self.name, self.degree, self.engine, self.shares, self.source


@dataclass(frozen=True, kw_only=True)
class Row(Subject):
    """Cycles and random bytes are means over `runs`; the stack is the deepest."""

    cycles: int
    random_bytes: int
    stack_bytes: int
    ram_bytes: int | None = None
    flash_bytes: int | None = None
    runs: int
    basis: str = "modelled"  # or "measured", by a chip's cycle counter


@dataclass(frozen=True, kw_only=True)
class Part(Subject):
    """The cycles of one phase, or spent in one function itself, in a mean run."""

    kind: str  # "phase" or "function"
    part: str
    calls: int
    cycles: int


def mean(values: Sequence[float]) -> int:
    return round(sum(values) / len(values))


def to_csv(kind: type, records: Iterable[Any]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(field.name for field in dataclasses.fields(kind))
    writer.writerows(map(dataclasses.astuple, records))
    return text.getvalue()


def from_csv(kind: type[Record], text: str) -> list[Record]:
    return [
        kind(**{name: int(cell) if cell.isdigit() else cell or None for name, cell in line.items()})
        for line in csv.DictReader(io.StringIO(text))
    ]
