"""A campaign's stat blocks, which wait off the map."""

from adapters.core.sheets import StatBlock
from rules import folded
from vttbridge.store.bodies import body_of
from vttbridge.store.database import Statement
from vttbridge.store.parts import Parts

_SHOWN = 40


class StoredLibrary:
    def __init__(self, parts: Parts) -> None:
        self._database = parts.database
        self._campaign = parts.campaign
        self._set_aside = parts.set_aside

    def names(self) -> list[str]:
        """Folded, in order."""
        sql = "SELECT folded_name FROM library WHERE campaign = ? ORDER BY folded_name"
        return [row[0] for row in self._database.query(sql, self._campaign)]

    def named(self, name: str) -> StatBlock | None:
        return self.listed_as(folded(name))

    def listed_as(self, key: str) -> StatBlock | None:
        """For one of `names`. Folding again could join a letter to its accent, and miss it."""
        sql = "SELECT CAST(body AS BLOB) FROM library WHERE campaign = ? AND folded_name = ?"
        rows = self._database.query(sql, self._campaign, key)
        load = StatBlock.model_validate_json
        return self._set_aside.read("stat block", key, rows[0][0], load) if rows else None

    def search(self, text: str) -> tuple[list[StatBlock], int]:
        """The best of the blocks whose names hold every word, and how many do."""
        words = folded(text).split()
        found = [name for name in self.names() if all(word in name for word in words)]
        if words:
            found.sort(key=lambda name: (not name.startswith(words[0]), len(name)))
        return [*filter(None, map(self.listed_as, found[:_SHOWN]))], len(found)

    def save(self, block: StatBlock) -> Statement:
        row = (self._campaign, folded(block.name), body_of(block))
        return "INSERT OR REPLACE INTO library VALUES (?, ?, ?)", row

    def forget(self, name: str) -> Statement:
        sql = "DELETE FROM library WHERE campaign = ? AND folded_name = ?"
        return sql, (self._campaign, folded(name))
