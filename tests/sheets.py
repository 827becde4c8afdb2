"""A minimal platform whose payloads are plain sheets, and a table served on it with no socket."""

from asyncio import run
from concurrent.futures import ThreadPoolExecutor
from random import Random

from adapters.core.events import tracker_moved
from adapters.core.sheets import Sheet, Stamp
from rules import FoundCritical
from rules.base import Request
from vttbridge.server.live_table import LiveTable
from vttbridge.store import campaigns
from vttbridge.store.database import Database


class PlainPlatform:
    title = "Plain"

    def read_token(self, id, payload, context):
        fields = dict(payload)
        if "fault" in fields:
            raise ValueError(f"{fields['name']}: {fields['fault']}")
        if fields.get("stamp"):
            fields["stamp"] = Stamp.model_validate(fields["stamp"])
        if "criticals" in fields:
            found = fields["criticals"].items()
            fields["criticals"] = tuple(FoundCritical(id=id, name=name) for id, name in found)
        return Sheet(**fields)

    def read_event(self, payload, context):
        if "turn" in payload:
            return tracker_moved(context.table, payload["turn"], payload["round"])
        return Request(commands=[payload["line"]], from_tabletop=True)

    def write_token(self, push, context):
        if push.untouched:
            return None
        injuries = push.view.injuries if push.view else []
        return {
            "tracks": push.stamp.values.tracks,
            "criticals": {injury.id: injury.name for injury in injuries},
            "stamp": push.stamp.model_dump(mode="json"),
        }

    def write_card(self, card, context):
        return {"entry": card.gm.number, "new": card.is_new, "offers": len(card.offers)}


class Campaign:
    """A real store, committed to in place and without waiting for the disk."""

    def __init__(self, folder, system="ffg"):
        self.database = Database(folder)
        self.database.query("PRAGMA synchronous = OFF")
        self.row, statements = campaigns.new_campaign("Test", system)
        self.database.commit(statements)

    async def commit(self, statements):
        self.database.commit(statements)

    def load(self, seed=0):
        return LiveTable(self.row, self.database, self, Random(seed))


def in_own_loop(coroutine):
    """Playwright holds the main thread's event loop."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run, coroutine).result()
