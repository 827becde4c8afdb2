"""A campaign's stat blocks, which wait off the map."""

from adapters.core.sheets import StatBlock
from rules import folded
from vttbridge.store.database import Database, Statement

_SHOWN = 40


class StoredLibrary:
    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign

    def names(self) -> list[str]:
        """Folded, in order."""
        sql = "SELECT folded_name FROM library WHERE campaign = ? ORDER BY folded_name"
        return [row[0] for row in self._database.query(sql, self._campaign)]

    def named(self, name: str) -> StatBlock | None:
        sql = "SELECT body FROM library WHERE campaign = ? AND folded_name = ?"
        rows = self._database.query(sql, self._campaign, folded(name))
        return StatBlock.model_validate_json(rows[0][0]) if rows else None

    def search(self, text: str) -> tuple[list[StatBlock], int]:
        """The best of the blocks whose names hold every word, and how many do."""
        words = folded(text).split()
        found = [name for name in self.names() if all(word in name for word in words)]
        if words:
            found.sort(key=lambda name: (not name.startswith(words[0]), len(name)))
        return [*filter(None, map(self.named, found[:_SHOWN]))], len(found)

    def save(self, block: StatBlock) -> Statement:
        row = (self._campaign, folded(block.name), block.model_dump_json())
        return "INSERT OR REPLACE INTO library VALUES (?, ?, ?)", row

    def forget(self, name: str) -> Statement:
        sql = "DELETE FROM library WHERE campaign = ? AND folded_name = ?"
        return sql, (self._campaign, folded(name))
