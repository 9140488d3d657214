"""Splits a run's cycles by signing phase."""

from collections import Counter
from functools import partial

from hood.emulator import Library
from hood.emulator.binding import HOST_ADDRESS, LR, SP

OTHER = "other"
_SHARED = {
    "import": ("hood_key_import",),
    "key check and refresh": ("hood_masked_key_check", "hood_masked_key_refresh"),
    "hash to point": ("hood_hash_to_point",),
    "s2": ("hood_short_vector",),
    "verify and encode": ("release",),
}
# A cycle belongs to the innermost of these functions that is running.
PHASES = {
    "exact": _SHARED
    | {
        "FFT": ("hood_spectrum_of_key", "hood_fft_forward"),
        "Gram and target": ("hood_engine_attempt",),
        "LDL": ("decompose", "hood_spectrum_split_doubled", "hood_spectrum_split_real_doubled"),
        "ffSampling": ("hood_ffsampling",),
        "sampler": ("hood_sampler_prepare", "hood_sampler_z", "hood_source_attempt"),
    },
    "fast": _SHARED
    | {
        "key check and refresh": (*_SHARED["key check and refresh"], "hood_fast_key_refresh"),
        "target": ("make_targets",),
        "ffSampling": ("hood_engine_attempt",),
        "sampler": ("hood_fast_sampler_scale", "hood_fast_sample"),
    },
}


class PhaseClock:
    """Follows calls and returns from the moment that it is made. Hooks cost no cycles."""

    def __init__(self, library: Library) -> None:
        self.cycles: Counter[str] = Counter()
        self.calls: Counter[str] = Counter()
        self._library = library
        self._since = library.cycles
        self._open: list[tuple[str, int, int]] = []  # phase, return address, stack pointer
        phases = PHASES[library.config.engine]
        owner = {name: phase for phase, names in phases.items() for name in names}
        for function in library.image.functions:
            if phase := owner.get(function.name.partition(".")[0]):  # GCC's clones end in .isra.0
                library.hook(function.address, partial(self._enter, phase))

    def settle(self) -> None:
        """Call it after each call into the library."""
        self._charge()
        self._open.clear()

    def _charge(self) -> None:
        now = self._library.cycles
        self.cycles[self._open[-1][0] if self._open else OTHER] += now - self._since
        self._since = now

    def _enter(self, phase: str) -> None:
        self._charge()
        if self._open and self._open[-1][0] == "import":
            return
        back = self._library.reg[LR] & ~1
        self.calls[phase] += 1
        self._open.append((phase, back, self._library.reg[SP]))
        if back != HOST_ADDRESS:
            self._library.hook(back, partial(self._leave, back))

    def _leave(self, address: int) -> None:
        self._charge()
        while self._open and self._open[-1][1:] == (address, self._library.reg[SP]):
            self._open.pop()  # several, after a tail call
