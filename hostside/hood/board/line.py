"""The cable between a host and a modelled board, which can be made as bad as a real one."""

from collections.abc import Callable

from hood.board.model import BoardModel

_SLICE = 2_000_000  # cycles between looks at the host

Filter = Callable[[bytes], bytes]


class Line:
    """Also a `Transport`, for a `Device` in the same thread."""

    name = "the board model"
    burst = 128
    wipes_on_close = False

    def __init__(self, board: BoardModel) -> None:
        self.board = board
        self.to_board: Filter = bytes
        self.to_host: Filter = bytes
        self.bridge_bytes: int | None = None  # a USB bridge's buffer, each way
        self.overflowed = 0  # bytes lost for want of room there

    def write(self, data: bytes) -> None:
        self.board.receive(self._bridged(self.to_board(data), self.board.uart.backlog))

    def step(self, unread: int = 0) -> bytes:
        """Runs the board a little. The host has yet to collect `unread` earlier bytes."""
        self.board.run(_SLICE)
        output = self.board.take_output()
        return self._bridged(self.to_host(output), unread) if output else b""

    def read(self, timeout: float) -> bytes:
        """Runs until the board speaks or waits for input, however long that takes."""
        del timeout
        while not (output := self.step()) and not self.board.idle:
            pass
        return output

    def close(self) -> None:
        """The board stays powered."""

    def _bridged(self, data: bytes, held: int) -> bytes:
        room = len(data) if self.bridge_bytes is None else max(0, self.bridge_bytes - held)
        self.overflowed += len(data[room:])
        return data[:room]
