"""Clock trees. A setting outside the data sheet's limits is a fault, where silicon might limp."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

from hood.board.boards import Board, Gate
from hood.board.peripheral import Peripheral, field
from hood.emulator import Fault

MHZ = 1_000_000
_HSE_ON, _HSE_READY, _HSE_BYPASS, _PLL_ON, _PLL_READY = 16, 17, 18, 24, 25


def _within(what: str, hz: float, low: float, high: float) -> float:
    if not low * MHZ <= hz <= high * MHZ:
        raise Fault(f"{what} is {hz / MHZ:g} MHz, outside {low:g} to {high:g} MHz")
    return hz


class Rcc(Peripheral, ABC):
    BASE: ClassVar[int]
    APB_FIELDS: ClassVar[tuple[int, int]]  # where CFGR has the two prescalers
    LIMITS_MHZ: ClassVar[tuple[int, int, int]]  # of the core, APB1 and APB2
    MHZ_PER_WAIT_STATE: ClassVar[int]

    def __init__(self, board: Board, wait_states: Callable[[], int]) -> None:
        super().__init__(self.BASE)
        self.hse_hz = board.hse_hz  # None takes the clock away
        self._board = board
        self._wait_states = wait_states

    @abstractmethod
    def source_hz(self, source: int) -> float:
        """Of a system clock source, by its number in CFGR. Zero if it is not running."""

    @abstractmethod
    def rng_hz(self) -> float: ...

    @abstractmethod
    def ready_flags(self) -> int:
        """Of the internal oscillators, as they stand in CR."""

    def gate(self, gate: Gate) -> Callable[[], bool]:
        return lambda: bool(self.values[gate.register] >> gate.bit & 1)

    def core_hz(self) -> float:
        divisors = (1,) * 8 + (2, 4, 8, 16, 64, 128, 256, 512)
        cfgr = self.values["CFGR"]
        return self.source_hz(field(cfgr, 2, 2)) / divisors[field(cfgr, 4, 4)]

    def bus_hz(self, bus: int) -> float:
        code = field(self.values["CFGR"], self.APB_FIELDS[bus - 1], 3)
        return self.core_hz() / (1 << max(0, code - 3))

    def running_hse_hz(self) -> float:
        cr = self.values["CR"]
        suits = field(cr, _HSE_BYPASS) != self._board.hse_is_crystal
        return self.hse_hz if self.hse_hz and field(cr, _HSE_ON) and suits else 0

    @abstractmethod
    def vco_hz(self) -> float:
        """Zero unless the PLL is locked."""

    def read(self, name: str) -> int:
        if name != "CR":
            return super().read(name)
        ready = bool(self.running_hse_hz()) << _HSE_READY | bool(self.vco_hz()) << _PLL_READY
        return self.values["CR"] & ~(1 << _HSE_READY | 1 << _PLL_READY) | ready | self.ready_flags()

    def write(self, name: str, value: int) -> None:
        old, cr = self.values[name], self.values["CR"]
        if name == "PLLCFGR" and field(cr, _PLL_ON):
            raise Fault("the PLL was reconfigured while it ran")
        if name == "CR" and field(cr, _HSE_ON):  # the bypass is then locked
            value = value & ~(1 << _HSE_BYPASS) | old & 1 << _HSE_BYPASS
        if name == "CFGR":
            source = field(value, 0, 2)
            value = value & ~0xC | (source << 2 if self.source_hz(source) else old & 0xC)
        super().write(name, value)
        self.check_limits()

    def check_limits(self) -> None:
        core, apb1, apb2 = self.LIMITS_MHZ
        hz = _within("the core's clock", self.core_hz(), 0.1, core)
        _within("APB1", self.bus_hz(1), 0, apb1)
        _within("APB2", self.bus_hz(2), 0, apb2)
        if self._wait_states() < math.ceil(hz / MHZ / self.MHZ_PER_WAIT_STATE) - 1:
            raise Fault(f"{self._wait_states()} flash wait states are too few at {hz / MHZ:g} MHz")


class F4Rcc(Rcc):
    BASE = 0x4002_3800
    APB_FIELDS = (10, 13)
    LIMITS_MHZ = (168, 42, 84)
    MHZ_PER_WAIT_STATE = 30
    REGISTERS: ClassVar = {
        0x00: ("CR", 0x83),
        0x04: ("PLLCFGR", 0x2400_3010),
        0x08: ("CFGR", 0),
        0x30: ("AHB1ENR", 0x0010_0000),
        0x34: ("AHB2ENR", 0),
        0x40: ("APB1ENR", 0),
        0x44: ("APB2ENR", 0),
    }

    def ready_flags(self) -> int:
        return field(self.values["CR"], 0) << 1

    def source_hz(self, source: int) -> float:
        if source == 2:
            return self.vco_hz() / (2 + 2 * field(self.values["PLLCFGR"], 16, 2))
        return {0: 16 * MHZ * field(self.values["CR"], 0), 1: self.running_hse_hz()}.get(source, 0)

    def vco_hz(self) -> float:
        pll = self.values["PLLCFGR"]
        source = self.source_hz(field(pll, 22))
        if not (source and field(self.values["CR"], _PLL_ON)):
            return 0
        reference = _within("the PLL's input", source / max(1, field(pll, 0, 6)), 0.95, 2.1)
        return _within("the PLL's VCO", reference * field(pll, 6, 9), 100, 432)

    def rng_hz(self) -> float:
        divisor = max(1, field(self.values["PLLCFGR"], 24, 4))
        return _within("the RNG's clock", self.vco_hz() / divisor, 0, 48.1)


class L4Rcc(Rcc):
    BASE = 0x4002_1000
    APB_FIELDS = (8, 11)
    LIMITS_MHZ = (80, 80, 80)  # without the regulator's boost mode
    MHZ_PER_WAIT_STATE = 20
    REGISTERS: ClassVar = {
        0x00: ("CR", 0x63),
        0x08: ("CFGR", 0),
        0x0C: ("PLLCFGR", 0x1000),
        0x4C: ("AHB2ENR", 0),
        0x58: ("APB1ENR1", 0),
        0x5C: ("APB1ENR2", 0),
        0x88: ("CCIPR", 0),
        0x98: ("CRRCR", 0),
    }

    def ready_flags(self) -> int:
        return field(self.values["CR"], 0) << 1 | field(self.values["CR"], 8) << 10

    def source_hz(self, source: int) -> float:
        cr, pll = self.values["CR"], self.values["PLLCFGR"]
        if source == 3:
            return field(pll, 24) * self.vco_hz() / (2 + 2 * field(pll, 25, 2))
        return (4 * MHZ * field(cr, 0), 16 * MHZ * field(cr, 8), self.running_hse_hz())[source]

    def vco_hz(self) -> float:
        pll = self.values["PLLCFGR"]
        source = self.source_hz(field(pll, 0, 2) - 1) if field(pll, 0, 2) else 0
        if not (source and field(self.values["CR"], _PLL_ON)):
            return 0
        reference = _within("the PLL's input", source / (1 + field(pll, 4, 4)), 2.66, 8)
        return _within("the PLL's VCO", reference * field(pll, 8, 7), 64, 344)

    def rng_hz(self) -> float:
        from_hsi48 = field(self.values["CCIPR"], 26, 2) == 0
        return 48 * MHZ * field(self.values["CRRCR"], 0) if from_hsi48 else 0

    def read(self, name: str) -> int:
        value = super().read(name)
        return value | field(value, 0) << 1 if name == "CRRCR" else value


class L4Power(Peripheral):
    REGISTERS: ClassVar = {0x04: ("CR2", 0)}

    def powers_port_g(self) -> bool:
        return bool(field(self.values["CR2"], 9))
