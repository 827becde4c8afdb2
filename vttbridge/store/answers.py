"""The first answer to each command and event, which a repeat of its id gets again.

Only the latest keep their words. An older one says just whether it was accepted, and its entry.
A refusal of someone other than a GM is `fleeting`: it changed nothing and anyone can cause any
number, so they are counted apart, and an old one is forgotten.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from vttbridge import limits
from vttbridge.store.database import Database, Statement

_WHOLE = "campaign = ?1 AND fleeting = ?2 AND serial IS NOT NULL"
_NEWEST = f"(SELECT coalesce(max(serial), 0) FROM answers WHERE {_WHOLE})"  # noqa: S608
_SAVE = f"INSERT OR IGNORE INTO answers VALUES (?1, ?3, ?4, ?5, ?2, {_NEWEST} + 1)"  # noqa: S608
_OLD = f"{_WHOLE} AND serial <= {_NEWEST} - ?3"
_FORGET = f"DELETE FROM answers WHERE {_OLD}"  # noqa: S608
_SHED = (
    "UPDATE answers SET serial = NULL, body = CASE WHEN json_valid(body) "  # noqa: S608
    f"THEN json_remove(body, '$.lines', '$.result', '$.error', '$.remedy') ELSE '' END WHERE {_OLD}"
)


class StoredAnswers:
    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign
        self._saved: Counter[bool] = Counter()

    def first(self, scope: str, id: str) -> bytes | None:
        sql = "SELECT CAST(body AS BLOB) FROM answers WHERE campaign = ? AND scope = ? AND id = ?"
        rows = self._database.query(sql, self._campaign, scope, id)
        return bytes(rows[0][0]) if rows else None

    def save(
        self, scope: str, ids: Iterable[str], body: str, *, fleeting: bool = False
    ) -> Iterator[Statement]:
        for id in ids:
            yield _SAVE, (self._campaign, fleeting, scope, id, body)
            # In batches, so that most commits write to no old page.
            if self._saved[fleeting] % (limits.WHOLE_ANSWERS // 10) == 0:
                yield (
                    _FORGET if fleeting else _SHED,
                    (self._campaign, fleeting, limits.WHOLE_ANSWERS),
                )
            self._saved[fleeting] += 1
