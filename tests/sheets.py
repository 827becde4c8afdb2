"""A minimal platform whose payloads are plain sheets, and a table served on it with no socket."""

from asyncio import run
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from random import Random

from adapters.core.events import tracker_moved
from adapters.core.sheets import Sheet, Stamp
from rules import FoundCritical
from rules.base import Request
from vttbridge.protocol.tabletop import TabletopEvent, TokenReport, Write
from vttbridge.server.connections import Connection
from vttbridge.server.live_table import LiveTable
from vttbridge.server.world import Binding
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

    def load(self, seed=0, random=None):
        return LiveTable(self.row, self.database, self, random or Random(seed))


def in_own_loop(coroutine):
    """Playwright holds the main thread's event loop."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run, coroutine).result()


class Tabletop:
    def __init__(self, folder, system="ffg"):
        self.campaign = Campaign(folder, system)
        self.live = self.campaign.load()
        self.sheets, self.serial, self.connection = {}, 0, None
        in_own_loop(self.live.tabletop.bind(Binding(platform="plain", world="w")))
        self.connect()

    def connect(self):
        self.live.tabletop.detach(self.connection)
        self.received = []
        self.connection = Connection(self.received.append)
        self.live.tabletop.attach(self.connection)

    def put(self, id, **fields):
        self.sheets[id] = self.sheets.get(id, {"name": id.title()}) | fields
        self.report(id)

    def report(self, *ids, **fields):
        self.serial += 1
        tokens = {id: deepcopy(self.sheets[id]) for id in ids}
        report = TokenReport(serial=self.serial, tokens=tokens, **fields)
        in_own_loop(self.live.intake.report(self.connection, report))

    def pushes(self):
        writes = [message for message in self.received if isinstance(message, Write)]
        self.received.clear()
        return {push.id: push.payload for write in writes for push in write.tokens}

    def take_pushes(self):
        for id, payload in self.pushes().items():
            self.put(id, **payload)

    def do(self, *lines):
        for line in lines:
            answer = in_own_loop(self.live.referee.play_own(Request(commands=[line])))
            assert answer.ok, answer.error

    def event(self, id, **payload):
        return in_own_loop(self.live.intake.event(TabletopEvent(id=id, payload=payload)))

    def __getitem__(self, id):
        return self.live.table.tokens[id]

    @property
    def entries(self):
        return [entry for entry, _ in self.live.state.history.latest(50)]

    @property
    def prompts(self):
        return [offer.prompt for offer in self.live.table.offers.values()]
