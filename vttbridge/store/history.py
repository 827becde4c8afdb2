"""A campaign's log, read from the file only as far as it is needed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from rules import Entry
from vttbridge.store.bodies import body_of
from vttbridge.store.database import Statement
from vttbridge.store.parts import Parts

_NEWEST = 2**63 - 1
_LARGEST_PAGE = 256

Logged = tuple[Entry, str | None]
"""With the id of the tabletop's event that led to it."""
_Row = tuple[int, bytes, str | None]


class StoredHistory:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    def _rows(self, clauses: str, *parameters: object) -> list[_Row]:
        sql = "SELECT number, CAST(body AS BLOB), event FROM entries WHERE campaign = ? AND "
        return self._parts.database.query(sql + clauses, self._parts.campaign, *parameters)

    def _read(self, rows: Iterable[_Row]) -> Iterator[Logged]:
        read = self._parts.set_aside.read
        for number, body, event in rows:
            if entry := read("log entry", str(number), body, Entry.model_validate_json):
                yield entry, event

    def _newest_first(self, condition: str, before: int, size: int) -> Iterator[Logged]:
        clauses = f"{condition} AND number < ? ORDER BY number DESC LIMIT ?"
        while page := self._rows(clauses, before, size):
            yield from self._read(page)
            before, size = page[-1][0], min(4 * size, _LARGEST_PAGE)

    def standing(self) -> Iterator[Entry]:
        # Most callers stop at the first or second, so the pages start small.
        return (entry for entry, _ in self._newest_first("undone_at IS NULL", _NEWEST, 2))

    def everything(self) -> Iterator[Entry]:
        return (entry for entry, _ in self._newest_first("TRUE", _NEWEST, _LARGEST_PAGE))

    def undone_last(self) -> Sequence[Entry]:
        clauses = (
            "undone_at = (SELECT max(undone_at) FROM entries "
            "WHERE campaign = ? AND undone_at IS NOT NULL)"
        )
        return [entry for entry, _ in self._read(sorted(self._rows(clauses, self._parts.campaign)))]

    def latest(self, count: int, before: int = _NEWEST) -> list[Logged]:
        """Oldest first."""
        return [*islice(self._newest_first("TRUE", before, count), count)][::-1]

    def numbered(self, number: int) -> list[Logged]:
        return [*self._read(self._rows("number = ?", number))]

    def find(self, number: int) -> Entry | None:
        return next((entry for entry, _ in self.numbered(number)), None)

    def save(self, entry: Entry, event: str | None) -> Statement:
        return (
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?) ON CONFLICT (campaign, number) "
            "DO UPDATE SET undone_at = excluded.undone_at, body = excluded.body",
            (self._parts.campaign, entry.number, entry.undone_at, event, body_of(entry)),
        )
