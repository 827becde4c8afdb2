"""One backup for each day of play, made on a thread as that day's play begins."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import closing
from datetime import date, datetime
from pathlib import Path

import structlog

from vttbridge.store import backups
from vttbridge.store.database import Database, Statement, StoreError
from vttbridge.store.tables import changes_a_table

log = structlog.get_logger()
_RETRY_SECONDS = 3_600
_SECONDS_TO_FINISH = 2
"""Windows ends a program five seconds after its console is closed."""


def today() -> date:
    return datetime.now().astimezone().date()


class DailyBackup:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._done_on: date | None = None
        self._not_before = 0.0
        self._task: asyncio.Task[None] | None = None
        self._source: Database | None = None

    def after_commit(self, statements: Sequence[Statement]) -> None:
        """Making a key or opening the console is not play, and must push no backup out."""
        if self._task or time.monotonic() < self._not_before:
            return
        if changes_a_table(statements) and self._done_on != today():
            self._task = asyncio.create_task(self._back_up(today()))

    async def _back_up(self, day: date) -> None:
        try:
            await asyncio.to_thread(self._write, day)
            self._done_on = day
        except StoreError as error:
            log.warning("today's backup was not made", error=str(error))
            self._not_before = time.monotonic() + _RETRY_SECONDS
        finally:
            self._task = None

    def _write(self, day: date) -> None:
        if not backups.has_daily(self._data, day):
            with closing(Database(self._data)) as self._source:
                backups.keep(self._source, "daily")

    async def finish(self) -> None:
        """One that takes long is given up, so that stopping leaves the store itself whole."""
        self._not_before = float("inf")
        patience = float(_SECONDS_TO_FINISH)
        while self._task:
            await asyncio.wait([self._task], timeout=patience)
            if self._source:
                self._source.interrupt()
            patience = 0.05
