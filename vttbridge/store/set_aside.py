"""A campaign's rows that cannot be read. It opens without them, and the GM is told.

Such a row stays where it is, for a release that can read it. As play may overwrite it there, a
copy goes into the campaign's next commit.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

import structlog
from pydantic import ValidationError
from pydantic_core import from_json

from rules.base import Refusal, explain, limits, tidy_name
from vttbridge.store.database import Database, Statement

log = structlog.get_logger()
T = TypeVar("T")
UNREADABLE = (ValueError, TypeError, LookupError, Refusal)
"""What loading such a row raises."""
_RECENT_REVISIONS = 200
"""About an evening's play, for which the GM is told on each connection."""


class Unreadable(NamedTuple):
    kind: str
    """As a GM would call it: `token`, `log entry`."""
    id: str
    body: str


class SetAside:
    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign
        self.uncopied: dict[Unreadable, str] = {}
        """With the problem of each."""
        self._news: list[str] = []

    def read(self, kind: str, id: str, body: bytes, load: Callable[[bytes], T]) -> T | None:
        try:
            return load(body)
        except UNREADABLE as error:
            row = Unreadable(kind, id, body.decode(errors="backslashreplace"))
            if row not in self.uncopied and not self._is_copied(row):
                self.uncopied[row] = problem = _problem(row, error)
                self._news.append(problem)
                log.warning("a row cannot be read", campaign=self._campaign, kind=kind, id=id)
            return None

    def _is_copied(self, row: Unreadable) -> bool:
        sql = "SELECT 1 FROM set_aside WHERE campaign = ? AND kind = ? AND id = ? AND body = ?"
        return bool(self._database.query(sql, self._campaign, *row))

    def copy(self, row: Unreadable) -> Statement:
        return (
            "INSERT OR IGNORE INTO set_aside SELECT id, ?, ?, ?, ?, revision FROM campaigns "
            "WHERE id = ?",
            (*row, self.uncopied[row], self._campaign),
        )

    def take_news(self) -> list[str]:
        """The problems found since it was last asked."""
        news, self._news = self._news, []
        return news

    def problems(self, *, recent: bool) -> list[str]:
        sql = (
            "SELECT problem FROM set_aside JOIN campaigns ON campaigns.id = campaign "
            "WHERE campaign = ? AND (campaigns.revision - set_aside.revision < ?) = ?"
        )
        copied = self._database.query(sql, self._campaign, _RECENT_REVISIONS, recent)
        return [*(problem for (problem,) in copied), *(self.uncopied.values() if recent else ())]


def _problem(row: Unreadable, error: Exception) -> str:
    name = row.id
    with suppress(ValueError, AttributeError):
        fields = from_json(row.body, allow_partial=True)
        name = str(fields.get("name") or fields.get("label") or name)
    what = tidy_name(f"The {row.kind} {name[: limits.NAME_LENGTH]}")
    if isinstance(error, ValidationError):
        cause = explain(error)
    else:
        cause = str(error) if isinstance(error, Refusal | ValueError) else "It has the wrong form."
    return f"{what} cannot be read, and has been set aside. {cause[:400]}"
