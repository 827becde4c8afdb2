"""The rows of a campaign's current state: one for each token, offer, link and so on."""

from collections.abc import Callable
from typing import TypeVar

from rules.base import Model
from vttbridge.store.bodies import body_of
from vttbridge.store.database import Database, Statement
from vttbridge.store.set_aside import SetAside

T = TypeVar("T")
_SELECT = "SELECT id, CAST(body AS BLOB) FROM parts WHERE campaign = ? AND part = ?"


class Parts:
    """Reads them. One that cannot be read is set aside, and counts as absent."""

    def __init__(self, database: Database, campaign: str) -> None:
        self.database = database
        self.campaign = campaign
        self.set_aside = SetAside(database, campaign)

    def bodies(self, part: str) -> dict[str, bytes]:
        """By id, in the order that they were first stored."""
        return dict(self.database.query(f"{_SELECT} ORDER BY rowid", self.campaign, part))

    def all(self, part: str, load: Callable[[bytes], T]) -> dict[str, T]:
        bodies = self.bodies(part).items()
        read = ((id, self.set_aside.read(part, id, body, load)) for id, body in bodies)
        return {id: loaded for id, loaded in read if loaded is not None}

    def one(self, part: str, load: Callable[[bytes], T], id: str = "") -> T | None:
        rows = self.database.query(f"{_SELECT} AND id = ?", self.campaign, part, id)
        return self.set_aside.read(part, id, rows[0][1], load) if rows else None


def save_part(campaign: str, part: str, id: str, body: Model | str | None) -> Statement:
    """With no body, removes the part."""
    if body is None:
        return "DELETE FROM parts WHERE campaign = ? AND part = ? AND id = ?", (campaign, part, id)
    return (
        "INSERT INTO parts VALUES (?, ?, ?, ?) "
        "ON CONFLICT (campaign, part, id) DO UPDATE SET body = excluded.body",
        (campaign, part, id, body if isinstance(body, str) else body_of(body)),
    )


def forget_all(campaign: str, part: str) -> Statement:
    return "DELETE FROM parts WHERE campaign = ? AND part = ?", (campaign, part)
