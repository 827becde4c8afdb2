"""Slowing a socket that sends faster than any person or add-on would. Nothing is refused."""

import asyncio
import time
import types
from collections.abc import Callable, Coroutine, Generator
from typing import Any

from vttbridge import limits


class Throttle:
    def __init__(self, a_second: int) -> None:
        self._interval = 1 / a_second
        self._due = 0.0

    async def wait(self, work: float) -> None:
        """`work` is the processor time that the last message took, in seconds."""
        cost = max(self._interval, work / limits.OTHER_SHARE_OF_TIME)
        now = time.monotonic()
        self._due = max(self._due, now - limits.BURST_SECONDS) + cost
        # Even with no debt it yields, so that a flood of queries cannot hold the loop.
        await asyncio.sleep(max(0, self._due - now))


@types.coroutine
def own_time_of(work: Coroutine[Any, Any, None]) -> Generator[Any, Any, float]:
    """Awaits it, and returns its processor time without what other tasks did while it waited."""
    seconds = 0.0
    resume: Callable[[Any], Any] = work.send
    value = None
    while True:
        started = time.thread_time()
        try:
            awaited = resume(value)
        except StopIteration:
            return seconds + time.thread_time() - started
        seconds += time.thread_time() - started
        try:
            resume, value = work.send, (yield awaited)
        except BaseException as interruption:  # noqa: BLE001 - it is raised inside the work
            resume, value = work.throw, interruption
