"""Benchmarks by a board's own cycle counter."""

from collections.abc import Iterator, Sequence

from hood.bench import MESSAGE, OPERATIONS
from hood.bench.rows import Row, mean
from hood.device import Cost, Device, Key
from hood.errors import HoodError

GADGETS = tuple(
    f"fpr_{name}" for name in ["add", "mul", "div", "inv", "sqrt", "floor", "trunc", "round"]
)
NAMES = (*GADGETS, *OPERATIONS)
_GADGET_CALLS = 1024
_MAX_GADGET_CALLS = 65535


def measure(device: Device, names: Sequence[str], degree: int, runs: int | None) -> Iterator[Row]:
    """Uses a throw-away key. A provisioned key is left as it is."""
    info = device.info()
    if not info.counts_cycles:
        raise HoodError(f"{info.board} has no cycle counter here: drop --port to use the model")
    if unknown := [name for name in names if name not in NAMES]:
        raise HoodError(f"a board cannot time {unknown[0]}, only {', '.join(NAMES)}")
    scheme = _Scheme(device, degree)
    for name in names:
        if name in GADGETS:
            count = min(runs or _GADGET_CALLS, _MAX_GADGET_CALLS)
            costs = [device.time_gadget(name, count)]
        else:
            count = runs or 1
            costs = [scheme.run(name) for _ in range(count)]
        yield Row(
            name=name,
            degree=None if name in GADGETS else degree,
            engine=info.engine,
            shares=info.shares,
            cycles=mean([cost.cycles or 0 for cost in costs]),
            random_bytes=mean([cost.random_bytes for cost in costs]),
            stack_bytes=max(cost.stack_bytes for cost in costs),
            runs=count,
            basis="modelled" if info.modelled else "measured",
        )
    device.forget()


class _Scheme:
    """Runs an operation, after those earlier ones whose results it lacks."""

    def __init__(self, device: Device, degree: int) -> None:
        self._device, self._degree = device, degree
        self._secret = self._public = self._signature = b""

    def run(self, name: str) -> Cost:
        device = self._device
        if name == "keygen" or not self._secret:
            pair = device.generate_key(self._degree)
            self._secret, self._public, self._signature = pair.secret, pair.public, b""
        signs = name == "sign" or (name == "verify" and not self._signature)
        if name == "import" or signs:
            device.import_key(self._secret)
        if signs:
            self._signature = device.sign(MESSAGE, Key.IMPORTED)
        if name == "verify" and not device.verify(self._public, self._signature, MESSAGE):
            raise HoodError("the board refused its own signature")
        return device.last_cost()
