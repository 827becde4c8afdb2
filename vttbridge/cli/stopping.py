"""Hearing each way in which the system gives notice to stop."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event

_CONSOLE_CLOSED, _LOGGING_OFF, _SHUTTING_DOWN = 2, 5, 6


def windows_handler(stop: Callable[[], object], stopped: Event) -> Callable[[int], bool]:
    """Windows ends the process as soon as this returns, so it waits until the file is whole."""

    def handle(event: int) -> bool:
        if event not in (_CONSOLE_CLOSED, _LOGGING_OFF, _SHUTTING_DOWN):
            return False
        stop()
        return stopped.wait()

    return handle


if sys.platform == "win32":
    import ctypes

    @contextmanager
    def on_notice(stop: Callable[[], object]) -> Iterator[None]:
        """`stop` may be called on any thread."""
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            signal.signal(number, lambda *_: stop())
        stopped = Event()
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(windows_handler(stop, stopped))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            stopped.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)

else:

    @contextmanager
    def on_notice(stop: Callable[[], object]) -> Iterator[None]:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT):
            signal.signal(number, lambda *_: stop())
        # `nohup` asks for a bridge that outlives its terminal.
        if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
            signal.signal(signal.SIGHUP, lambda *_: stop())
        yield
