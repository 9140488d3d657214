"""The fixed-versus-random procedure, whatever the traces come from."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hood.leakage import statistics
from hood.leakage.lockstep import CHANNELS, LANES, Divergence, Schedule
from hood.leakage.statistics import Estimate

Progress = Callable[[float, float | None], None]
Scores = NDArray[np.float32]

_PLOT_POINTS = 2000
_CHECKPOINTS = 8
_HUGE = 1e6  # stands for an infinite t
_SAMPLES_A_STEP = 10**9  # between reports of progress
_CHUNK = 1 << 13  # samples whose statistics are worked out at once


class Population(ABC):
    """One class of traces, kept as running sums."""

    def __init__(self, schedule: Schedule) -> None:
        self.schedule = schedule
        self.sums: NDArray[Any] = np.zeros((len(schedule), 4), np.uint64)
        self.traces = 0
        # At second order: the samples that are paired, and sums[later, gap - 1, power].
        self.chosen = np.zeros(0, np.uint32)
        self.pairs: NDArray[Any] = np.zeros((0, 0, 2), np.int64)

    @abstractmethod
    def acquire(self, batches: int) -> None:
        """Adds so many batches of new traces to the sums."""

    def grow(self, traces: int) -> None:
        if (batches := -(-(traces - self.traces) // LANES)) > 0:
            self.acquire(batches)
            self.traces += batches * LANES

    def forget(self) -> None:
        self.sums[:], self.pairs[:], self.traces = 0, 0, 0

    def estimates(self, test: str) -> Iterator[Estimate]:
        rows = self.pairs.reshape(-1, 2) if test == "pair" else self.sums
        for start in range(0, len(rows), _CHUNK):
            sums = rows[start : start + _CHUNK]
            if test == "variance":
                yield statistics.variance_estimate(sums, self.traces)
            else:
                yield statistics.mean_estimate(sums[:, 0], sums[:, 1], self.traces)


@dataclass
class Comparison:
    label: str
    fixed: Population
    random: Population

    def scores(self) -> dict[str, Scores]:
        """The t of each sample's mean and variance, and of each pair's product."""
        scores = {}
        for test in ("mean", "variance", "pair") if self.fixed.pairs.size else ("mean", "variance"):
            parts = zip(self.fixed.estimates(test), self.random.estimates(test), strict=True)
            scores[test] = np.concatenate(list(itertools.starmap(statistics.welch, parts)))
        return scores

    def samples_of(self, test: str, index: int) -> tuple[int, int | None]:
        if test != "pair":
            return index, None
        later, gap = divmod(index, self.fixed.pairs.shape[1])
        return int(self.fixed.chosen[later]), int(self.fixed.chosen[later - gap - 1])


@dataclass(frozen=True)
class Finding:
    address: int
    channel: str
    test: str  # mean, variance or pair; "differs" for an address, a path or a duration
    t: float
    scenario: str
    sample: int = 0
    partner: tuple[int, str] | None = None  # the address and channel of a pair's earlier sample


@dataclass
class Report:
    traces: int  # in each class
    comparisons: int = 0
    samples: int = 0  # in a trace of the first comparison
    tests: int = 0
    threshold: float = statistics.MIN_THRESHOLD
    largest: float = 0.0  # |t|, in the first run
    unconfirmed: int = 0  # crossed the threshold in the first run only
    findings: list[Finding] = field(default_factory=list)  # in the order of execution
    residue: list[str] = field(default_factory=list)  # what still held a share after the return
    # For the plots: the worst comparison of the usual length, or any worse one that leaks. A curve
    # has the greatest |t| in each of a number of equal stretches of its trace.
    scenario: str = ""
    curve_samples: int = 0
    curves: dict[str, list[float]] = field(default_factory=dict)
    growth: list[tuple[int, float]] = field(default_factory=list)  # (traces, largest |t|)

    @property
    def leaks(self) -> bool:
        return bool(self.findings)


def _largest(scores: dict[str, Scores]) -> float:
    return min(max(float(np.abs(t).max(initial=0)) for t in scores.values()), _HUGE)


def envelope(t: Scores) -> list[float]:
    edges = np.unique(np.linspace(0, len(t), _PLOT_POINTS, endpoint=False).astype(int))
    return [round(float(x), 2) for x in np.maximum.reduceat(np.minimum(np.abs(t), _HUGE), edges)]


def _populations(comparisons: Sequence[Comparison]) -> list[Population]:
    return list({id(p): p for c in comparisons for p in (c.random, c.fixed)}.values())


def assess(
    groups: Sequence[Sequence[Comparison]],
    traces: int,
    progress: Progress | None = None,
    growth: bool = True,
) -> list[Report]:
    """A report on each group. What crosses its threshold must cross it again on new traces."""
    traces = -(-traces // LANES) * LANES
    reports = [Report(traces, len(group)) for group in groups]
    populations = _populations([comparison for group in groups for comparison in group])
    halvings = range(_CHECKPOINTS if growth else 1)
    try:
        for stage in sorted({-(-(traces >> k) // LANES) * LANES for k in halvings}):
            _grow(populations, stage, traces, progress)
            scores = [[comparison.scores() for comparison in group] for group in groups]
            for report, each in zip(reports, scores, strict=True):
                report.growth.append((stage, max(map(_largest, each), default=0)))
        suspects = []
        for report, group, each in zip(reports, groups, scores, strict=True):
            _summarise(report, group, each)
            pairs = zip(group, each, strict=True)
            suspects.append([pair for pair in pairs if _largest(pair[1]) > report.threshold])
        again = _populations([comparison for each in suspects for comparison, _ in each])
        for population in again:
            population.forget()
        _grow(again, traces, traces, progress)
        for report, its in zip(reports, suspects, strict=True):
            _confirm(report, its)
    except Divergence as divergence:
        return [diverged(divergence, traces) for _ in groups]
    return reports


def diverged(divergence: Divergence, traces: int) -> Report:
    finding = Finding(divergence.address, divergence.use, "differs", _HUGE, "any")
    return Report(traces, largest=_HUGE, findings=[finding])


def _grow(
    populations: list[Population], stage: int, traces: int, progress: Progress | None
) -> None:
    for population in populations:
        step = max(LANES, _SAMPLES_A_STEP // len(population.schedule))
        while population.traces < stage:
            population.grow(min(stage, population.traces + step))
            if progress:
                progress(sum(p.traces for p in populations), traces * len(populations))


def _summarise(
    report: Report, comparisons: Sequence[Comparison], scores: list[dict[str, Scores]]
) -> None:
    report.tests = sum(int(np.count_nonzero(t)) for each in scores for t in each.values())
    report.threshold = statistics.threshold(report.tests)
    if comparisons:
        report.samples, report.largest = (
            len(comparisons[0].fixed.schedule),
            max(map(_largest, scores)),
        )
        shown = [
            (comparison, each)
            for comparison, each in zip(comparisons, scores, strict=True)
            if len(comparison.fixed.schedule) == report.samples or _largest(each) > report.threshold
        ]
        worst, its = max(shown, key=lambda pair: _largest(pair[1]))
        report.scenario = worst.label
        report.curve_samples = len(worst.fixed.schedule)
        for test, t in its.items():
            if test == "pair":  # drawn at the later sample
                later = np.abs(t).reshape(len(worst.fixed.chosen), -1).max(axis=1)
                t = np.zeros(report.curve_samples, np.float32)
                t[worst.fixed.chosen] = later
            report.curves[test] = envelope(t)


def _confirm(report: Report, suspects: list[tuple[Comparison, dict[str, Scores]]]) -> None:
    """Compares the first run's scores with those that the populations give now."""
    found: dict[tuple[int, str], Finding] = {}
    for comparison, first in suspects:
        second, origins = comparison.scores(), comparison.fixed.schedule.origins
        for test, t in first.items():
            indices = np.flatnonzero(np.abs(t) > report.threshold)
            again = second[test][indices] * np.sign(first[test][indices])
            confirmed = indices[again > statistics.threshold(len(indices))]
            report.unconfirmed += len(indices) - len(confirmed)
            strongest = confirmed[np.argsort(-np.abs(first[test][confirmed]), kind="stable")]
            window = comparison.fixed.pairs.shape[1]
            at = origins[
                comparison.fixed.chosen[strongest // window] if test == "pair" else strongest
            ]
            places = at["address"].astype(np.int64) << 8 | at["channel"]
            for index in strongest[np.unique(places, return_index=True)[1]]:
                finding = _finding(comparison, test, int(index), float(first[test][index]))
                key = finding.address, finding.channel
                if key not in found or abs(finding.t) > abs(found[key].t):
                    found[key] = finding
    report.findings = sorted(found.values(), key=lambda finding: finding.sample)


def _finding(comparison: Comparison, test: str, index: int, t: float) -> Finding:
    def origin(sample: int) -> tuple[int, str]:
        entry = comparison.fixed.schedule.origins[sample]
        return int(entry["address"]), (*CHANNELS, "power")[entry["channel"]]

    sample, earlier = comparison.samples_of(test, index)
    partner = None if earlier is None else origin(earlier)
    return Finding(*origin(sample), test, t, comparison.label, sample, partner)
