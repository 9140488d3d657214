"""Flash memory and its controller, with what a loss of power does to them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from hood.board.boards import FLASH_START, KIB
from hood.board.peripheral import Peripheral, field
from hood.emulator import Fault

_UNLOCK = (0x4567_0123, 0xCDEF_89AB)
_BUSY, _START, _LOCK = 1 << 16, 1 << 16, 1 << 31
_PROGRAM, _ERASE = 1, 2
_WRITE_PROTECTED, _MISALIGNED, _WRONG_SIZE, _OUT_OF_SEQUENCE = 1 << 4, 1 << 5, 1 << 6, 1 << 7
_RDP = (0xAA, 0xBB, 0xCC)


@dataclass(frozen=True)
class Change:
    """One operation of the controller. An erase has no data."""

    offset: int
    size: int
    data: bytes | None = None


class Cells:
    """The flash's content, which outlasts resets and power."""

    def __init__(self, size: int) -> None:
        self.data = bytearray(b"\xff") * size
        self.torn: set[int] = set()  # double words whose check bits are wrong, on a chip with ECC
        self.journal: list[Change] = []

    def apply(self, change: Change) -> None:
        span = slice(change.offset, change.offset + change.size)
        self.data[span] = self._result(change).to_bytes(change.size, "little")
        if change.data is None:
            self.torn -= set(range(span.start, span.stop, 8))
        self.journal.append(change)

    def interrupt(self, change: Change, rng: Random) -> None:
        """Power fails during `change`: each bit that it would flip has flipped, or has not."""
        span = slice(change.offset, change.offset + change.size)
        old = int.from_bytes(self.data[span], "little")
        flips = (old ^ self._result(change)) & rng.getrandbits(8 * change.size)
        self.data[span] = (old ^ flips).to_bytes(change.size, "little")
        self.torn |= set(range(span.start & ~7, span.stop, 8))

    def _result(self, change: Change) -> int:
        if change.data is None:
            return (1 << 8 * change.size) - 1
        old = self.data[change.offset : change.offset + change.size]
        return int.from_bytes(old, "little") & int.from_bytes(change.data, "little")


class Flash(Peripheral, ABC):
    """The controller. It also serves the flash beyond the program, which alone may be written."""

    BASE: ClassVar[int]

    def __init__(self, cells: Cells, program_bytes: int, on_access_change: Callable[[], None]):
        super().__init__(self.BASE)
        self.cells = cells
        self.readout_protection = 0
        self.write_protected = False
        self.worn_out = False  # writes report success, and change nothing
        self.on_ecc_error: Callable[[], None] = lambda: None
        self._program_bytes = program_bytes
        self._on_access_change = on_access_change

    def reset(self) -> None:
        super().reset()
        self._keys: tuple[int, ...] = ()

    @abstractmethod
    def erased_by(self, cr: int) -> Change: ...

    @abstractmethod
    def program(self, offset: int, word: bytes) -> None: ...

    def wait_states(self) -> int:
        return field(self.values["ACR"], 0, 4)

    def read(self, name: str) -> int:
        value = super().read(name)
        if name == "SR":
            self.values["SR"] &= ~_BUSY  # each operation is busy for one poll
        return value

    def write(self, name: str, value: int) -> None:
        if name == "KEYR":
            self._unlock(value)
        elif name == "SR":
            self.values["SR"] &= ~(value & ~_BUSY)
        elif name == "ACR":
            super().write(name, value)
            self._on_access_change()
        elif name != "CR":
            raise Fault("the firmware wrote to the option bytes")
        elif not self.values["CR"] & _LOCK:
            self._need_idle()
            self.values["CR"] = value & ~_START
            if value & _START and value & _ERASE:
                self.perform(self.erased_by(value))

    def load(self, address: int, size: int) -> int:
        offset = address - FLASH_START
        return int.from_bytes(self.cells.data[offset : offset + size], "little")

    def store(self, address: int, size: int, value: int) -> None:
        self._need_idle()
        if not self.values["CR"] & _PROGRAM:
            self.values["SR"] |= _OUT_OF_SEQUENCE
        elif size != 4 or address % 4:
            self.values["SR"] |= _WRONG_SIZE
        else:
            self.program(address - FLASH_START, value.to_bytes(4, "little"))

    def perform(self, change: Change) -> None:
        if change.offset < self._program_bytes or change.offset >= len(self.cells.data):
            raise Fault(f"the firmware changed the flash at {FLASH_START + change.offset:#010x}")
        if self.write_protected:
            self.values["SR"] |= _WRITE_PROTECTED
            return
        self.values["SR"] |= _BUSY
        if not self.worn_out:
            self.cells.apply(change)

    def _unlock(self, key: int) -> None:
        self._keys += (key,)
        if self._keys != _UNLOCK[: len(self._keys)] or not self.values["CR"] & _LOCK:
            raise Fault("a wrong unlock sequence, which locks the flash until reset")
        if self._keys == _UNLOCK:
            self._keys = ()
            self.values["CR"] &= ~_LOCK

    def _need_idle(self) -> None:
        if self.values["SR"] & _BUSY:
            raise Fault("the firmware did not wait for the flash")


class F4Flash(Flash):
    BASE = 0x4002_3C00
    SECTORS = (16 * KIB,) * 4 + (64 * KIB,) + (128 * KIB,) * 7
    REGISTERS: ClassVar = {
        0x00: ("ACR", 0),
        0x04: ("KEYR", 0),
        0x0C: ("SR", 0),
        0x10: ("CR", _LOCK),
        0x14: ("OPTCR", 0x0FFF_00ED),
    }

    def read(self, name: str) -> int:
        return super().read(name) | (_RDP[self.readout_protection] << 8 if name == "OPTCR" else 0)

    def erased_by(self, cr: int) -> Change:
        sector = field(cr, 3, 4)
        if sector >= len(self.SECTORS):
            raise Fault(f"the flash has no sector {sector}")
        return Change(sum(self.SECTORS[:sector]), self.SECTORS[sector])

    def program(self, offset: int, word: bytes) -> None:
        if field(self.values["CR"], 8, 2) == 2:
            self.perform(Change(offset, 4, word))
        else:
            self.values["SR"] |= _WRONG_SIZE


class L4Flash(Flash):
    BASE = 0x4002_2000
    REGISTERS: ClassVar = {
        0x00: ("ACR", 0x600),
        0x08: ("KEYR", 0),
        0x10: ("SR", 0),
        0x14: ("CR", 0xC000_0000),
        0x18: ("ECCR", 0),
        0x20: ("OPTR", 0xFFAF_F800),
    }
    _NOT_ERASED, _ECC_DETECTED = 1 << 3, 1 << 31
    dual_bank = True  # an option bit, as shipped

    def reset(self) -> None:
        super().reset()
        self._first_half: tuple[int, bytes] | None = None

    def read(self, name: str) -> int:
        options = _RDP[self.readout_protection] | self.dual_bank << 22
        return super().read(name) | (options if name == "OPTR" else 0)

    def write(self, name: str, value: int) -> None:
        if name == "ECCR":
            self.values[name] &= ~value
        else:
            super().write(name, value)

    def load(self, address: int, size: int) -> int:
        if (address - FLASH_START) & ~7 in self.cells.torn:
            self.values["ECCR"] |= self._ECC_DETECTED
            self.on_ecc_error()
        return super().load(address, size)

    def erased_by(self, cr: int) -> Change:
        page, bank = field(cr, 3, 8), field(cr, 11)
        size = 4 * KIB if self.dual_bank else 8 * KIB
        return Change(bank * len(self.cells.data) // 2 + page * size, size)

    def program(self, offset: int, word: bytes) -> None:
        first, self._first_half = self._first_half, None
        if first is None and offset % 8 == 0:
            self._first_half = offset, word
        elif first is None or offset != first[0] + 4:
            self.values["SR"] |= _MISALIGNED
        elif self.cells.data[offset - 4 : offset + 4] != b"\xff" * 8 or first[0] in self.cells.torn:
            self.values["SR"] |= self._NOT_ERASED
        else:
            self.perform(Change(first[0], 8, first[1] + word))
