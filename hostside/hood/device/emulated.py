"""The firmware in this process: BOARD=emulator, which does all its I/O by semihosting.

Whole blocks cross in one call, and the machine stops while the firmware waits for input, so no
Python runs inside a polling loop.
"""

import os
import random
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Self

from hood.device.errors import HardwareError
from hood.emulator import Fault, Machine, Stop
from hood.images import Config, firmware_image

# ldscripts/mps2-an386.ld
_CODE, _RAM, _SIZE = 0x0000_0000, 0x2000_0000, 4 << 20
_DWT_CYCCNT, _CPACR = 0xE000_1004, 0xE000_ED88

_SYS_OPEN, _SYS_WRITE, _SYS_READ = 0x01, 0x05, 0x06
_CONSOLE, _URANDOM = 1, 2
_HANDLES = {b":tt": _CONSOLE, b"/dev/urandom": _URANDOM}
_SLICE = 50_000_000  # cycles between chances to handle Ctrl-C


class EmulatorTransport:
    name = "the emulator"
    burst = 1 << 16
    wipes_on_close = True

    def __init__(self, image: Path, entropy: Callable[[int], bytes] = os.urandom) -> None:
        self._entropy = entropy
        self._input, self._output = b"", b""
        self._starved = False
        self.machine = machine = Machine()
        machine.map(_CODE, _SIZE)
        machine.map(_RAM, _SIZE)
        machine.map_io(
            _DWT_CYCCNT,
            4,
            read=lambda _address, _size: machine.cycles & 0xFFFF_FFFF,
            write=lambda _address, _size, _value: None,
        )
        machine.map(_CPACR, 4)
        machine.on_breakpoint = self._semihost
        machine.load(image)
        machine.reset(_CODE)

    @classmethod
    def of(cls, shares: int, engine: str, seed: int | None, capture: bool) -> Self:
        config = Config(shares=shares, engine=engine)
        image = firmware_image(config, board="emulator", capture=capture)
        return cls(image, os.urandom if seed is None else random.Random(seed).randbytes)

    def write(self, data: bytes) -> None:
        self._input += data
        self._starved = False

    def read(self, timeout: float) -> bytes:
        """Runs until the firmware speaks or waits for input, however long that takes."""
        del timeout
        try:
            while not self._output and not self._starved:
                if self.machine.run(_SLICE) is Stop.SLEEP:
                    break
        except Fault as fault:
            raise HardwareError(f"the emulated firmware crashed: {fault}") from fault
        output, self._output = self._output, b""
        return output

    def close(self) -> None:
        self.machine.write(_RAM, bytes(_SIZE))

    def _semihost(self, _immediate: int) -> None:
        machine = self.machine
        operation = machine.reg[0]
        if operation not in (_SYS_OPEN, _SYS_WRITE, _SYS_READ):
            raise HardwareError("the emulated firmware stopped")
        first, address, size = struct.unpack("<3I", machine.read(machine.reg[1], 12))
        if operation == _SYS_OPEN:
            machine.reg[0] = _HANDLES.get(machine.read(first, size), 0xFFFF_FFFF)
        elif operation == _SYS_WRITE:
            self._output += machine.read(address, size)
            machine.reg[0] = 0
            machine.halt()
        else:
            data = self._entropy(size) if first == _URANDOM else self._take_input(size)
            machine.write(address, data)
            machine.reg[0] = size - len(data)

    def _take_input(self, size: int) -> bytes:
        data, self._input = self._input[:size], self._input[size:]
        if not data:
            self._starved = True
            self.machine.halt()
        return data
