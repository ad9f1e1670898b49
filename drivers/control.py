"""The control loop, and the signals that end it."""

import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from drivers.gpio.board import Board

_STOP = [getattr(signal, name) for name in ("SIGTERM", "SIGINT", "SIGHUP") if hasattr(signal, name)]


class StopSignals:
    """Lets any thread ask whether a stop signal has come. Enter it in the main thread.

    A Python handler does not run while the main thread hangs in C. The wake-up socket is written
    by the C handler, so the control thread hears of the signal all the same.
    """

    def __enter__(self) -> Self:
        self._caught = False
        self._reader, self._writer = socket.socketpair()
        self._reader.setblocking(False)
        self._writer.setblocking(False)
        self._old_socket = signal.set_wakeup_fd(self._writer.fileno(), warn_on_full_buffer=False)
        self._old_handlers = {number: signal.signal(number, lambda *_: None) for number in _STOP}
        return self

    def __exit__(self, *exception: object) -> None:
        for number, handler in self._old_handlers.items():
            signal.signal(number, handler)
        signal.set_wakeup_fd(self._old_socket)
        self._reader.close()
        self._writer.close()

    def caught(self) -> bool:
        with suppress(BlockingIOError):
            self._caught |= any(number in _STOP for number in self._reader.recv(64))
        return self._caught


def control_loop(board: Board, tick: Callable[[float], float], done: Callable[[], bool]) -> None:
    """Tick at each edge and whenever `tick` said that it is due. However this ends, the motor is cut."""
    try:
        while True:
            board.wake.clear()
            if done():
                return
            due = tick(time.monotonic())
            board.wake.wait(max(0.0, due - time.monotonic()))
    finally:
        board.stop()
