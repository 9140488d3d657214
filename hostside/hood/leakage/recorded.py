"""The same tests on recorded traces: from a scope, or from NumPy files."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hood.errors import HoodError
from hood.leakage.assess import Comparison, Population, Progress, Report, assess
from hood.leakage.gadget import MAX_PAIRS, WINDOW
from hood.leakage.lockstep import LANES, RECORDED, Schedule

Array = NDArray[Any]


class _Recorded(Population):
    """Takes its rows in order, so that a second run gets traces that the first did not."""

    def __init__(
        self, traces: Array, rows: Array, schedule: Schedule, pilot: Array, order: int
    ) -> None:
        super().__init__(schedule)
        self._traces, self._rows = traces, rows
        self._centre, self._scale = pilot.mean(axis=0), pilot.std(axis=0)
        self._scale[self._scale == 0] = 1
        self.sums = np.zeros(self.sums.shape)
        if order == 2:
            self.chosen = np.arange(len(schedule), dtype=np.uint32)
            self.pairs = np.zeros((len(schedule), WINDOW, 2))

    def acquire(self, batches: int) -> None:
        for _ in range(batches):
            rows, self._rows = self._rows[:LANES], self._rows[LANES:]
            x = (self._traces[rows] - self._centre) / self._scale
            if not np.isfinite(x).all():
                raise HoodError("the traces hold a sample that is not a finite number")
            square = x * x
            for power, values in enumerate((x, square, square * x, square * square)):
                self.sums[:, power] += values.sum(axis=0)
            for gap in range(1, min(self.pairs.shape[1] + 1, x.shape[1])):
                for power, values in enumerate((x, square)):
                    product = np.einsum("ij,ij->j", values[:, gap:], values[:, :-gap])
                    self.pairs[gap:, gap - 1, power] += product


def analyse(
    traces: Array,
    labels: Array,
    order: int = 1,
    limit: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """`traces` has a row for each trace; `labels` is 0 for the fixed class, and 1 for the random.

    The first half of each class is tested, and the second half confirms. A finding's address is
    the index of its sample.
    """
    if traces.ndim != 2 or traces.dtype.kind not in "iuf" or not traces.shape[1]:
        raise HoodError("the traces must be a two-dimensional array of real numbers")
    if labels.shape != traces.shape[:1] or not np.isin(labels, (0, 1)).all():
        raise HoodError(f"the labels must be {len(traces)} values, each 0 (fixed) or 1 (random)")
    if order == 2 and traces.shape[1] * WINDOW > MAX_PAIRS:
        raise HoodError(f"a second-order test takes at most {MAX_PAIRS // WINDOW} samples a trace")
    classes = [np.flatnonzero(labels == label) for label in (0, 1)]
    count = min(min(map(len, classes)) // 2 // LANES * LANES, limit or len(traces))
    if count == 0:
        raise HoodError(f"each class needs at least {2 * LANES} traces")
    schedule = Schedule(traces.shape[1])
    schedule.origins["address"], schedule.origins["channel"] = np.arange(len(schedule)), RECORDED
    pilot = traces[classes[1][:LANES]].astype(np.float64)
    fixed, random = (_Recorded(traces, rows, schedule, pilot, order) for rows in classes)
    return assess([[Comparison("recorded traces", fixed, random)]], count, progress)[0]


def _read(path: Path) -> Any:
    try:
        return np.load(path, mmap_mode="r")
    except (ValueError, EOFError) as error:
        raise HoodError(f"{path} is not a NumPy file of numbers") from error


def load(path: Path) -> tuple[Array, Array]:
    """From a folder with traces.npy and labels.npy, or from an .npz with those two arrays."""
    if path.is_dir():
        return _read(path / "traces.npy"), _read(path / "labels.npy")
    archive = _read(path)
    if isinstance(archive, np.ndarray) or not {"traces", "labels"} <= set(archive):
        raise HoodError(f"{path} must hold two arrays, `traces` and `labels`")
    return archive["traces"], archive["labels"]
