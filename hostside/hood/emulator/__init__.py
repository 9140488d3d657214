"""The built-in Cortex-M4: a native interpreter with a cycle model (docs/instruments.md)."""

from hood.emulator.binding import Stop
from hood.emulator.image import Image
from hood.emulator.library import Library
from hood.emulator.machine import Cost, Fault, Machine

__all__ = ["Cost", "Fault", "Image", "Library", "Machine", "Stop"]
