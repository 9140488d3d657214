"""A board: the emulated core, the chip's memory map with its gaps unmapped, and peripherals."""

import os
from collections.abc import Callable
from pathlib import Path
from random import Random

from hood.board.boards import BOARDS, FLASH_START, KIB, Gate
from hood.board.core import CycleCounter, SystemControl
from hood.board.flash import Cells, F4Flash, Flash, L4Flash
from hood.board.gpio import Gpio
from hood.board.peripheral import Clock, Peripheral
from hood.board.rcc import F4Rcc, L4Power, L4Rcc, Rcc
from hood.board.rng import Rng
from hood.board.uart import F4Usart, L4Lpuart, Uart
from hood.device.protocol import MODEL_ID
from hood.emulator import Machine
from hood.emulator.image import Image
from hood.errors import HoodError

_PROGRAM_GRAIN = 128 * KIB
_BOOT_CYCLES = 20_000_000
_NMI_VECTOR, _HARD_FAULT_VECTOR = FLASH_START + 8, FLASH_START + 12
_STACKED = (0, 1, 2, 3, 12, 14, 15)  # the registers that an exception preserves


def read_image(path: Path) -> bytes:
    """What a flasher would write from the start of the flash, given hood.bin or hood.elf."""
    content = path.read_bytes()
    if not content.startswith(b"\x7fELF"):
        return content
    flat = bytearray()
    for segment in Image(path).segments:
        offset = segment.load_address - FLASH_START
        if segment.data and not 0 <= offset < 2048 * KIB:
            raise HoodError(f"{path} was not built for an STM32: it loads outside the flash")
        if segment.data:
            flat = flat.ljust(offset, b"\xff")
            flat[offset : offset + len(segment.data)] = segment.data
    return bytes(flat)


class BoardModel:
    """It starts powered and booted. Whatever the chip would not allow raises `Fault`."""

    def __init__(self, name: str, image: Path, seed: int | None = None) -> None:
        if name not in BOARDS:
            raise HoodError(f"there is no model of {name}: use one of {', '.join(BOARDS)}")
        self.name, self.board = name, BOARDS[name]
        self.machine = Machine()
        self.clock = Clock(self.machine)
        self.idle = False  # the firmware waits for input
        self.on_trigger: Callable[[bool], None] | None = None
        self._entropy = os.urandom if seed is None else Random(seed).randbytes
        self._trigger_high = False
        self._pending: Callable[[], None] | None = None  # to do after the current instruction

        program = read_image(image)
        program_bytes = -(-len(program) // _PROGRAM_GRAIN) * _PROGRAM_GRAIN
        entry = int.from_bytes(program[4:8], "little") - FLASH_START
        if not 0 < entry < len(program) or program_bytes >= self.board.chip.flash_bytes:
            raise HoodError(f"{image} is not a hood.elf or hood.bin for {name}")
        self._peripherals = self._build_peripherals(program_bytes)
        self._map_memory(program, program_bytes)
        self.power_cycle()

    def power_cycle(self) -> None:
        for base, size in self.board.chip.ram.items():
            self.machine.write(base, self._entropy(KIB) * (size // KIB))
        self.reset()

    def reset(self) -> None:
        """Presses the button, and runs the firmware until it waits for input."""
        self._restart()
        self.run(_BOOT_CYCLES)

    def hard_fault(self) -> None:
        """Enters the firmware's fault handler, as a glitch might."""
        self.machine.reg[15] = self.machine.read_word(_HARD_FAULT_VECTOR)
        self.idle = False

    def receive(self, data: bytes) -> None:
        self.uart.receive(data)
        self.idle = False

    def run(self, cycles: int) -> None:
        """Runs for about `cycles`, or until the firmware waits for input."""
        end = self.machine.cycles + cycles
        while not self.idle and self.machine.cycles < end:
            self.machine.run(end - self.machine.cycles)
            pending, self._pending = self._pending, None
            if pending:
                pending()

    def take_output(self) -> bytes:
        output = bytes(self.uart.output)
        self.uart.output.clear()
        return output

    def _build_peripherals(self, program_bytes: int) -> list[Peripheral]:
        board, is_f4 = self.board, self.board.chip.family == "f4"
        cells = Cells(board.chip.flash_bytes)
        self.flash: Flash = (F4Flash if is_f4 else L4Flash)(
            cells, program_bytes, lambda: self.rcc.check_limits()
        )
        self.flash.on_ecc_error = lambda: self._after_instruction(self._take_nmi)
        self.rcc: Rcc = (F4Rcc if is_f4 else L4Rcc)(board, self.flash.wait_states)
        self._power = L4Power(0x4000_7000, self.rcc.gate(Gate("APB1ENR1", 28)))
        self._ports = {port: self._build_port(port) for port in ("A", board.tx.port)}
        self.uart: Uart = (F4Usart if is_f4 else L4Lpuart)(
            board.uart,
            self.rcc.gate(board.uart_gate),
            self.clock,
            rates=lambda: (self.rcc.core_hz(), self.rcc.bus_hz(board.uart_bus)),
            connected=self._uart_is_wired,
            on_idle=self._wait_for_input,
        )
        rng_gate = self.rcc.gate(Gate("AHB2ENR", 6 if is_f4 else 18))
        self.rng = Rng(rng_gate, self.clock, self.rcc, self._entropy)
        control = SystemControl(lambda: self._after_instruction(self._restart))
        common = [self.flash, self.rcc, self.uart, self.rng, *self._ports.values()]
        return [*common, control, CycleCounter(self.clock, control), *[self._power] * (not is_f4)]

    def _build_port(self, port: str) -> Gpio:
        index = ord(port) - ord("A")
        if self.board.chip.family == "f4":
            base, gate, modes = 0x4002_0000, "AHB1ENR", 0xA800_0000 if port == "A" else 0
        else:
            base, gate, modes = 0x4800_0000, "AHB2ENR", 0xABFF_FFFF if port == "A" else 0xFFFF_FFFF
        clocked = self.rcc.gate(Gate(gate, index))
        return Gpio(base + 0x400 * index, clocked, modes, self._pins_changed)

    def _map_memory(self, program: bytes, program_bytes: int) -> None:
        machine, chip = self.machine, self.board.chip
        machine.map(FLASH_START, program_bytes, writable=False)
        machine.write(FLASH_START, program.ljust(program_bytes, b"\xff"))
        rest = chip.flash_bytes - program_bytes
        machine.map_io(FLASH_START + program_bytes, rest, self.flash.load, self.flash.store)
        machine.map(chip.unique_id, len(MODEL_ID), writable=False)
        machine.write(chip.unique_id, MODEL_ID)
        for base, size in chip.ram.items():
            machine.map(base, size)
        for peripheral in self._peripherals:
            peripheral.attach(machine)

    def _restart(self) -> None:
        for peripheral in self._peripherals:
            peripheral.reset()
        self.machine.reset(FLASH_START)
        self.idle = self._trigger_high = False

    def _after_instruction(self, action: Callable[[], None]) -> None:
        self._pending = action
        self.machine.halt()

    def _take_nmi(self) -> None:
        machine = self.machine
        registers, flags = [machine.reg[i] for i in _STACKED], machine.apsr
        machine.call(machine.read_word(_NMI_VECTOR))
        for i, value in zip(_STACKED, registers, strict=True):
            machine.reg[i] = value
        machine.apsr = flags

    def _wait_for_input(self) -> None:
        self.idle = True
        self.machine.halt()

    def _uart_is_wired(self) -> bool:
        board = self.board
        powered = board.tx.port != "G" or self._power.powers_port_g()
        functions = {self._ports[pin.port].function(pin.number) for pin in (board.tx, board.rx)}
        return powered and functions == {board.uart_function}

    def _pins_changed(self) -> None:
        self.uart.retime()
        high = self._ports[self.board.trigger.port].drives_high(self.board.trigger.number)
        if high != self._trigger_high:
            self._trigger_high = high
            if self.on_trigger:
                self.on_trigger(high)
