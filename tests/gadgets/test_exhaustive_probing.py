"""PINI, checked exactly on the real assembly, at a reduced width.

Every share and mask takes every value of its top one or two bits, which XOR, AND and subtraction
keep among themselves. A probe is one sample of the leakage model, so transitions count. Any one
probe, and from three shares any two, must have a distribution that depends on that many share
indices of the inputs; a probe on share i of the output must make do with index i.
"""

from itertools import combinations, product

import numpy as np
import pytest

from hood.emulator import Library
from hood.images import Config
from hood.leakage.lockstep import LANES, Lockstep, Schedule
from support.arm import link
from support.build import ROOT

PILOT_TRACES = 4096


class Subject:
    """`symbol(z, x, ...)` on 32-bit sharings. `operands` numbers them, so (0, 0) is f(z, x, x)."""

    def __init__(self, library, symbol, operands, bits):
        self.library, self.bits, self.shares = library, bits, library.config.shares
        self.inputs = (max(operands) + 1) * self.shares
        self.z, self.x = library.alloc(4 * self.shares), library.alloc(4 * self.inputs)
        arguments = [self.z, *(self.x + 4 * self.shares * k for k in operands)]
        library.call(symbol, *arguments)
        self.masks = library.last.random_words
        library.write(self.z, bytes(4 * self.shares))
        library.write_word(library.pool.address, 4 * self.masks)
        self.call = library.image.address(symbol), arguments
        self.engine = Lockstep(library, np.random.default_rng(0))
        self.engine.record(None)
        self._batch(np.zeros((self.inputs + self.masks, LANES), np.uint32))
        self.schedule = Schedule(self.engine.samples)

    def _batch(self, words):
        engine = self.engine
        engine.reset()
        engine.words(self.x, self.inputs)[:] = words[: self.inputs]
        engine.words(self.library.pool.address + 4, self.masks)[:] = words[self.inputs :]
        engine.call(self.call, {}, print)
        engine.finish()
        return engine.words(self.z, self.shares) >> (32 - self.bits)

    def probes(self, values):
        """[probe, trace] from [input share or mask, trace]. The output shares come first."""
        count = values.shape[1]
        words = np.pad(values, ((0, 0), (0, -count % LANES))).astype(np.uint32) << (32 - self.bits)
        seen = np.zeros(
            (words.shape[1] // LANES, self.shares + len(self.schedule), LANES), np.uint8
        )
        sums = np.zeros((len(self.schedule), 4), np.uint64)
        for batch, out in enumerate(seen):
            self.engine.record(self.schedule, sums, out[self.shares :])
            out[: self.shares] = self._batch(words[:, batch * LANES : (batch + 1) * LANES])
        return seen.transpose(1, 0, 2).reshape(seen.shape[1], -1)[:, :count]


def joint_counts(subject):
    """For each input, how many masks give each pair of (probe, level); and each level's probe."""
    size, rng = 1 << subject.bits, np.random.default_rng(1)
    pilot = subject.probes(rng.integers(0, size, (subject.inputs + subject.masks, PILOT_TRACES)))
    first = {}
    twin = [first.setdefault(row.tobytes(), k) for k, row in enumerate(pilot)]
    kept = sorted({*range(subject.shares), *(k for k in twin if np.ptp(pilot[k]))})
    probe, level = np.array([(k, v) for k in kept for v in np.unique(pilot[k])]).T
    constant = np.flatnonzero(np.ptp(pilot, axis=1) == 0)
    masks = np.indices((size,) * subject.masks).reshape(subject.masks, -1)
    counts = []
    for shares in product(range(size), repeat=subject.inputs):
        seen = subject.probes(np.vstack([np.tile(shares, (masks.shape[1], 1)).T, masks]))
        hot = (seen[probe] == level[:, None].astype(np.uint8)).astype(np.float32)
        # The pilot only saves work: what it merged, dropped or never saw must hold throughout.
        assert (seen == seen[twin]).all() and (seen[constant] == pilot[constant, :1]).all()
        assert hot.sum(dtype=np.float64) == len(kept) * masks.shape[1]
        counts.append((hot @ hot.T).astype(np.uint16))
    return np.reshape(counts, (size,) * subject.inputs + counts[0].shape), probe


def violations(subject):
    counts, probe = joint_counts(subject)
    kept, starts = np.unique(probe, return_index=True)

    def simulable(indices):
        """[probe, probe]: whether the two need no other input shares than these."""
        others = tuple(k for k in range(subject.inputs) if k % subject.shares not in indices)
        varies = counts.max(others) != counts.min(others)
        varies = varies.reshape(-1, len(probe), len(probe)).any(0)
        varies = np.logical_or.reduceat(np.logical_or.reduceat(varies, starts, 0), starts, 1)
        allowed = np.array([k >= subject.shares or k in indices for k in kept])
        return ~varies & allowed & allowed[:, None]

    def failing(order):
        return ~np.any([simulable(i) for i in combinations(range(subject.shares), order)], axis=0)

    bad = failing(1) & np.eye(len(kept), dtype=bool)
    if subject.shares > 2:
        bad |= failing(2)

    def name(k):
        if k < subject.shares:
            return f"output {k}"
        origin = subject.schedule.origins[k - subject.shares]
        return f"{subject.library.image.place(int(origin['address']))}, channel {origin['channel']}"

    return [(name(kept[a]), name(kept[b])) for a, b in np.argwhere(np.triu(bad))[:5]]


BITWISE = [
    ("hood_b32_and", (0, 1)),
    ("hood_b32_and", (0, 0)),
    ("hood_b32_xor", (0, 1)),
    ("hood_b32_select", (0, 0, 1)),
    ("hood_b32_select", (0, 1, 1)),
    ("hood_b32_refresh", (0,)),
    ("hood_b32_refresh_ni", (0,)),
    ("hood_a32_refresh", (0,)),
]


@pytest.mark.parametrize("shares", [2, 3, 4])
@pytest.mark.parametrize(("symbol", "operands"), BITWISE)
def test_a_bitwise_primitive_is_pini(symbol, operands, shares):
    assert violations(Subject(Library(Config(shares=shares)), symbol, operands, bits=1)) == []


@pytest.mark.parametrize(
    ("symbol", "operands", "shares", "bits"),
    [
        ("hood_b32_select", (0, 1, 2), 3, 1),
        ("hood_a32_from_b32", (0,), 2, 3),
        ("hood_b32_from_a32", (0,), 2, 3),
        ("hood_a32_from_b32", (0,), 3, 2),
    ],
)
def test_a_larger_primitive_is_pini(symbol, operands, shares, bits):
    assert violations(Subject(Library(Config(shares=shares)), symbol, operands, bits)) == []


@pytest.mark.parametrize(
    ("shares", "careful", "careless"),
    [
        (2, "eor     \\c, \\c, t", "eor     \\c, t, \\c"),
        (3, "eor     z2, z1, z0", "eor     z2, z0, z1"),
        (3, "FENCE_LOAD t  ", "WIPE t  "),
    ],
)
def test_a_careless_and_is_caught(tmp_path, shares, careful, careless):
    macros = (ROOT / "asm/macros/hood_and.inc").read_text()
    assert careful in macros
    (tmp_path / "hood_and.inc").write_text(macros.replace(careful, careless))
    source = tmp_path / "and.S"
    source.write_text((ROOT / "asm/gadgets/hood_b32_and.S").read_text())
    config = Config(shares=shares)
    library = link(tmp_path / "and.elf", source, "-Wl,-u,hood_init", config=config)
    assert violations(Subject(library, "hood_b32_and", (0, 1), bits=1))
