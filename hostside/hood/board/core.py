"""The core's own peripherals: reset requests and the cycle counter."""

from collections.abc import Callable
from typing import ClassVar

from hood.board.peripheral import Clock, Peripheral, field


class SystemControl(Peripheral):
    REGISTERS: ClassVar = {0x0C: ("AIRCR", 0xFA05_0000), 0x88: ("CPACR", 0), 0xFC: ("DEMCR", 0)}

    def __init__(self, request_reset: Callable[[], None]) -> None:
        super().__init__(0xE000_ED00)
        self._request_reset = request_reset

    def write(self, name: str, value: int) -> None:
        if name != "AIRCR":
            super().write(name, value)
        elif value >> 16 == 0x05FA and field(value, 2):
            self._request_reset()


class CycleCounter(Peripheral):
    REGISTERS: ClassVar = {0: ("CTRL", 0x4000_0000), 4: ("CYCCNT", 0)}

    def __init__(self, clock: Clock, control: SystemControl) -> None:
        super().__init__(0xE000_1000, lambda: bool(field(control.values["DEMCR"], 24)))
        self._clock = clock
        self._since = 0

    def read(self, name: str) -> int:
        counting = name == "CYCCNT" and field(self.values["CTRL"], 0)
        return self.values[name] + (self._clock.now - self._since if counting else 0) & 0xFFFF_FFFF

    def write(self, name: str, value: int) -> None:
        self.values["CYCCNT"], self._since = self.read("CYCCNT"), self._clock.now
        super().write(name, value)
