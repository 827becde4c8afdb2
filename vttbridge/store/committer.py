"""Commits off the event loop, several tables' at once under load."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Protocol

from vttbridge.store.database import Database, Statement

_Job = tuple[Sequence[Statement], asyncio.Future[None]]


class Commits(Protocol):
    async def commit(self, statements: Sequence[Statement]) -> None:
        """Stores them all, or raises `StoreError` with none of them stored."""


class Committer:
    def __init__(
        self, folder: Path, after_commit: Callable[[Sequence[Statement]], None] = lambda _: None
    ) -> None:
        self._after_commit = after_commit
        self._database = Database(folder)
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = Thread(target=self._work, name="commits")
        self._thread.start()

    async def commit(self, statements: Sequence[Statement]) -> None:
        """Returns once they are on the disk, or raises `StoreError` with none of them stored."""
        done = self._loop.create_future()
        self._jobs.put((statements, done))
        await done
        self._after_commit(statements)

    def _work(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            jobs = [job for job in waiting if job]
            self._loop.call_soon_threadsafe(_finish, jobs, self._commit_together(jobs))
            if len(jobs) < len(waiting):
                return

    def _commit_together(self, jobs: Sequence[_Job]) -> list[Exception | None]:
        try:
            if jobs:
                self._database.commit(statement for job in jobs for statement in job[0])
        except Exception as error:  # noqa: BLE001 - it is raised in the task that is waiting
            if len(jobs) == 1:
                return [error]
            # One table's failure must not refuse another's command.
            return [self._commit_together([job])[0] for job in jobs]
        return [None] * len(jobs)

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()
        self._database.close()


def _finish(jobs: Sequence[_Job], errors: Sequence[Exception | None]) -> None:
    for (_, done), error in zip(jobs, errors, strict=True):
        if done.cancelled():
            continue
        if error:
            done.set_exception(error)
        else:
            done.set_result(None)
