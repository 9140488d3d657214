"""UARTs, with the timing of the line: a byte that the firmware reads too late is lost.

When the firmware polls the status twice to no effect, the model skips to the next event. If there
is none, the firmware is waiting for input, and the machine stops.
"""

from collections import deque
from collections.abc import Callable
from typing import ClassVar

from hood.board.peripheral import Clock, Peripheral, field
from hood.device import BAUD

_ORE, _RXNE, _TC, _TXE = 1 << 3, 1 << 5, 1 << 6, 1 << 7
_RX_ENABLE, _TX_ENABLE = 2, 3
_BITS = 10  # start, eight data, stop
_IDLE_POLLS = 8  # more than a program makes in a row, unless it waits for input
_TOLERANCE = 0.03


class Uart(Peripheral):
    STATUS: ClassVar[str]
    RECEIVE: ClassVar[str]
    TRANSMIT: ClassVar[str]
    ENABLE_BIT: ClassVar[int]
    DIVIDER_SCALE: ClassVar[int]

    def __init__(
        self,
        base: int,
        clocked: Callable[[], bool],
        clock: Clock,
        rates: Callable[[], tuple[float, float]],
        connected: Callable[[], bool],
        on_idle: Callable[[], None],
    ) -> None:
        """`rates` gives the clocks of the core and of the bus. `connected` looks at the pins."""
        super().__init__(base, clocked)
        self.host_baud = BAUD
        self.output = bytearray()
        self.overruns = 0
        self._clock, self._rates, self._connected, self._on_idle = clock, rates, connected, on_idle
        self._arriving: deque[tuple[int, int]] = deque()  # (cycle, byte)

    def reset(self) -> None:
        super().reset()
        self._arriving.clear()
        self._received, self._flags = 0, 0
        self._sent_at = 0  # when the last byte will have left
        self._polls = 0
        self._byte_cycles, self._baud, self._usable = 0, 0.0, False

    @property
    def backlog(self) -> int:
        return len(self._arriving)

    def receive(self, data: bytes) -> None:
        """Puts bytes on the line, back to back."""
        if not (self._usable and field(self.values["CR1"], _RX_ENABLE)):
            return
        at = self._arriving[-1][0] if self._arriving else self._clock.now
        for byte in data:
            at += self._byte_cycles
            self._arriving.append((at, self._as_heard(byte)))

    def retime(self) -> None:
        """Follows a change of the clocks, the pins or the UART's own settings."""
        core_hz, bus_hz = self._rates()
        enabled = field(self.values["CR1"], self.ENABLE_BIT) and self.values["BRR"]
        self._usable = bool(enabled) and self._connected()
        if enabled:
            self._baud = bus_hz * self.DIVIDER_SCALE / self.values["BRR"]
            self._byte_cycles = round(_BITS * core_hz / self._baud)

    def read(self, name: str) -> int:
        if name == self.STATUS:
            self._polls += 1
            if self._polls > 1:
                self._skip_wait()
            self._settle()
            unsent = self._sent_at - self._clock.now
            return self._flags | _TXE * (unsent <= self._byte_cycles) | _TC * (unsent <= 0)
        if name == self.RECEIVE:
            self._settle()
            self._flags &= ~self.cleared_by_reading()
            self._polls = 0
            return self._received
        return super().read(name)

    def write(self, name: str, value: int) -> None:
        self._polls = 0
        if name != self.TRANSMIT:
            super().write(name, value)
            self.retime()
            return
        now = self._clock.now
        has_room = self._sent_at - now <= self._byte_cycles
        if self._usable and field(self.values["CR1"], _TX_ENABLE) and has_room:
            self._sent_at = max(now, self._sent_at) + self._byte_cycles
            self.output.append(self._as_heard(value & 0xFF))

    def cleared_by_reading(self) -> int:
        return _RXNE | (_ORE if self._polls else 0)

    def overrun(self, byte: int) -> None:
        self._flags |= _ORE

    def _as_heard(self, byte: int) -> int:
        in_step = abs(self._baud / self.host_baud - 1) < _TOLERANCE
        return byte if in_step else (byte * 73 + 41) & 0xFF

    def _settle(self) -> None:
        now = self._clock.now
        while self._arriving and self._arriving[0][0] <= now:
            _, byte = self._arriving.popleft()
            if self._flags & (_RXNE | _ORE):
                self.overruns += 1
                self.overrun(byte)
            else:
                self._received = byte
                self._flags |= _RXNE

    def _skip_wait(self) -> None:
        now = self._clock.now
        events = [at for at in (self._sent_at - self._byte_cycles, self._sent_at) if at > now]
        if self._arriving:
            events.append(self._arriving[0][0])
        if events:
            self._clock.skip(min(events) - now)
            self._polls = 1
        elif self._polls > _IDLE_POLLS:
            self._on_idle()


class F4Usart(Uart):
    STATUS, RECEIVE, TRANSMIT = "SR", "DR", "DR"
    ENABLE_BIT, DIVIDER_SCALE = 13, 1
    REGISTERS: ClassVar = {0x00: ("SR", 0), 0x04: ("DR", 0), 0x08: ("BRR", 0), 0x0C: ("CR1", 0)}


class L4Lpuart(Uart):
    STATUS, RECEIVE, TRANSMIT = "ISR", "RDR", "TDR"
    ENABLE_BIT, DIVIDER_SCALE = 0, 256
    REGISTERS: ClassVar = {
        0x00: ("CR1", 0),
        0x08: ("CR3", 0),
        0x0C: ("BRR", 0),
        0x1C: ("ISR", 0),
        0x24: ("RDR", 0),
        0x28: ("TDR", 0),
    }

    def write(self, name: str, value: int) -> None:
        if name not in ("BRR", "CR3") or not field(self.values["CR1"], self.ENABLE_BIT):
            super().write(name, value)

    def cleared_by_reading(self) -> int:
        return _RXNE  # an overrun stays, and blocks reception

    def overrun(self, byte: int) -> None:
        if field(self.values["CR3"], 12):  # OVRDIS
            self._received = byte
        else:
            super().overrun(byte)
