"""What the modelled peripherals share."""

from collections.abc import Callable
from typing import ClassVar

from hood.emulator import Fault, Machine


def field(value: int, low: int, width: int = 1) -> int:
    return value >> low & (1 << width) - 1


class Clock:
    """Core cycles since power-up: those that ran, and those of waits that the model skipped."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._skipped = 0

    @property
    def now(self) -> int:
        return self._machine.cycles + self._skipped

    def skip(self, cycles: int) -> None:
        self._skipped += max(0, cycles)


class Peripheral:
    """A block of 32-bit registers. One whose clock is off reads as zero and ignores writes."""

    REGISTERS: ClassVar[dict[int, tuple[str, int]]]  # names and reset values, by offset

    def __init__(self, base: int, clocked: Callable[[], bool] = lambda: True) -> None:
        self.base = base
        self.clocked = clocked
        self.values: dict[str, int] = {}

    def attach(self, machine: Machine) -> None:
        machine.map_io(self.base, max(self.REGISTERS) + 4, self._load, self._store)

    def reset(self) -> None:
        self.values = dict(self.REGISTERS.values())

    def read(self, name: str) -> int:
        return self.values[name]

    def write(self, name: str, value: int) -> None:
        self.values[name] = value

    def _name(self, address: int, size: int) -> str:
        register = self.REGISTERS.get(address - self.base)
        if register is None or size != 4:
            raise Fault(f"the model has no {size}-byte register at {address:#010x}")
        return register[0]

    def _load(self, address: int, size: int) -> int:
        name = self._name(address, size)
        return self.read(name) if self.clocked() else 0

    def _store(self, address: int, size: int, value: int) -> None:
        name = self._name(address, size)
        if self.clocked():
            self.write(name, value)
