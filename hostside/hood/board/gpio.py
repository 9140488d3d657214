"""A port of sixteen pins."""

from collections.abc import Callable
from typing import ClassVar

from hood.board.peripheral import Peripheral, field

_OUTPUT, _ALTERNATE = 1, 2


class Gpio(Peripheral):
    REGISTERS: ClassVar = {
        0x00: ("MODER", 0),
        0x04: ("OTYPER", 0),
        0x08: ("OSPEEDR", 0),
        0x0C: ("PUPDR", 0),
        0x14: ("ODR", 0),
        0x18: ("BSRR", 0),
        0x20: ("AFRL", 0),
        0x24: ("AFRH", 0),
    }

    def __init__(
        self,
        base: int,
        clocked: Callable[[], bool],
        reset_modes: int,
        on_change: Callable[[], None],
    ) -> None:
        super().__init__(base, clocked)
        self._reset_modes = reset_modes
        self._on_change = on_change

    def reset(self) -> None:
        super().reset()
        self.values["MODER"] = self._reset_modes

    def write(self, name: str, value: int) -> None:
        if name == "BSRR":
            name, value = "ODR", self.values["ODR"] & ~(value >> 16) | value & 0xFFFF
        super().write(name, value)
        self._on_change()

    def drives_high(self, pin: int) -> bool:
        return self._mode(pin) == _OUTPUT and bool(field(self.values["ODR"], pin))

    def function(self, pin: int) -> int | None:
        functions = self.values["AFRH"] << 32 | self.values["AFRL"]
        return field(functions, 4 * pin, 4) if self._mode(pin) == _ALTERNATE else None

    def _mode(self, pin: int) -> int:
        return field(self.values["MODER"], 2 * pin, 2)
