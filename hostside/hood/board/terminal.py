"""A modelled board behind a pseudo-terminal, which any serial program can open."""

import fcntl
import os
import select
import sys
import termios
import threading
import tty
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from hood.board.line import Line
from hood.device import BAUD

_POLL = 0.05  # seconds
_BAUDS = {
    getattr(termios, name): int(name[1:])
    for name in dir(termios)
    if name[0] == "B" and name[1:].isdigit()
}


class Terminal:
    def __init__(self, line: Line) -> None:
        self.line = line
        self.lock = threading.Lock()  # hold it to touch the board while it is being served
        # Keeping the host's end open too lets hosts come and go.
        self._board_end, self._host_end = os.openpty()
        self.port = os.ttyname(self._host_end)
        self._stopping = threading.Event()
        os.set_blocking(self._board_end, False)
        tty.setraw(self._host_end)
        settings = termios.tcgetattr(self._host_end)
        settings[tty.ISPEED] = settings[tty.OSPEED] = getattr(termios, f"B{BAUD}")
        termios.tcsetattr(self._host_end, termios.TCSANOW, settings)

    def serve(self) -> None:
        """Runs the board until it faults or is interrupted, then removes the port."""
        try:
            while not self._stopping.is_set():
                wait = _POLL if self.line.board.idle else 0
                readable, _, _ = select.select([self._board_end], [], [], wait)
                with self.lock:
                    self._exchange(os.read(self._board_end, 4096) if readable else b"")
        finally:
            os.close(self._board_end)
            os.close(self._host_end)

    @contextmanager
    def in_background(self) -> Iterator[str]:
        """Serves from a thread, and yields the port. A fault of the board is raised at the end."""
        with ThreadPoolExecutor(1) as pool:
            serving = pool.submit(self.serve)
            try:
                yield self.port
            finally:
                self._stopping.set()
                serving.result()

    def _exchange(self, received: bytes) -> None:
        if received:
            speed = termios.tcgetattr(self._host_end)[tty.OSPEED]
            self.line.board.uart.host_baud = _BAUDS.get(speed) or 1
            self.line.write(received)
        unread = fcntl.ioctl(self._host_end, termios.FIONREAD, bytes(4))
        if output := self.line.step(int.from_bytes(unread, sys.byteorder)):
            with suppress(BlockingIOError):  # nobody is listening
                os.write(self._board_end, output)
