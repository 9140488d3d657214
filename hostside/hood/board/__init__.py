"""A model of each STM32 board, which runs the very image that would be flashed.

with Terminal(Line(BoardModel("stm32f4discovery", image))).in_background() as port:
    Device.serial(port).info()
"""

from hood.board.boards import BOARDS
from hood.board.line import Line
from hood.board.model import BoardModel
from hood.board.rng import RngFailure
from hood.board.terminal import Terminal

__all__ = ["BOARDS", "BoardModel", "Line", "RngFailure", "Terminal"]
