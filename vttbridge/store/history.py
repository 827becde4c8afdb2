"""A campaign's log and first answers, read from the file only as far as they are needed."""

from collections.abc import Iterator, Sequence

from rules import Entry
from vttbridge.store.database import Database, Statement

_NEWEST = 2**63 - 1


class StoredHistory:
    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign

    def _entries(self, clauses: str, *parameters: object) -> list[tuple[Entry, str | None]]:
        sql = f"SELECT body, event FROM entries WHERE campaign = ? AND {clauses}"  # noqa: S608
        rows = self._database.query(sql, self._campaign, *parameters)
        return [(Entry.model_validate_json(body), event) for body, event in rows]

    def standing(self) -> Iterator[Entry]:
        # Most callers stop at the first or second, so the pages start small.
        before, size = _NEWEST, 2
        clauses = "undone_at IS NULL AND number < ? ORDER BY number DESC LIMIT ?"
        while page := self._entries(clauses, before, size):
            yield from (entry for entry, _ in page)
            before, size = page[-1][0].number, min(4 * size, 256)

    def undone_last(self) -> Sequence[Entry]:
        clauses = (
            "undone_at = (SELECT max(undone_at) FROM entries "
            "WHERE campaign = ? AND undone_at IS NOT NULL)"
        )
        entries = [entry for entry, _ in self._entries(clauses, self._campaign)]
        return sorted(entries, key=lambda entry: entry.number)

    def latest(self, count: int, before: int = _NEWEST) -> list[tuple[Entry, str | None]]:
        """Oldest first, each with the id of the tabletop's event that led to it."""
        return self._entries("number < ? ORDER BY number DESC LIMIT ?", before, count)[::-1]

    def numbered(self, number: int) -> list[tuple[Entry, str | None]]:
        return self._entries("number = ?", number)

    def save(self, entry: Entry, event: str | None) -> Statement:
        body = entry.model_dump_json(exclude_defaults=True)
        return (
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?) ON CONFLICT (campaign, number) "
            "DO UPDATE SET undone_at = excluded.undone_at, body = excluded.body",
            (self._campaign, entry.number, entry.undone_at, event, body),
        )

    def answer(self, scope: str, id: str) -> str | None:
        sql = "SELECT body FROM answers WHERE campaign = ? AND scope = ? AND id = ?"
        rows = self._database.query(sql, self._campaign, scope, id)
        return str(rows[0][0]) if rows else None

    def save_answer(self, scope: str, id: str, body: str) -> Statement:
        return "INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?)", (
            self._campaign,
            scope,
            id,
            body,
        )
