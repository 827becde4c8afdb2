"""A scene in memory, whose tokens hold what the adapter last wrote."""

from adapters.core.platform import Context
from adapters.core.sync import Report, push_for, take_report
from adapters.owlbear.platform import PLATFORM
from tests.table import Game


class Scene:
    def __init__(self, *setup):
        self.game = Game(*setup)
        self.links = {}
        self.readings = {}

    @property
    def context(self):
        return Context(self.game.table, self.links)

    def _take(self, report):
        synced = take_report(self.context, report, self.game.history, lambda name: None)
        assert synced.problems == {}
        self.game.table, self.links = synced.table, synced.links

    def report(self, id, **changes):
        self.readings[id] = self.readings.get(id, {"visible": True, "fog": False}) | changes
        self._take(Report(sheets={id: PLATFORM.read_token(id, self.readings[id], self.context)}))

    def drop(self, id, name, statistics="", **reading):
        self.report(id, name=name, **reading)
        if statistics:
            self.game(f"set {id} {statistics}")
        self.write(id)

    def paste(self, id, original, **changes):
        self.drop(id, **self.readings[original] | {"marks": []} | changes)

    def leave(self, *ids):
        self._take(Report(sheets={}, gone=ids))

    def write(self, id):
        """Returns what had to be written, or None."""
        push = push_for(self.context, id, reading=self.readings[id])
        payload = PLATFORM.write_token(push, self.context)
        if payload:
            self.report(id, tag=payload["tag"], marks=[mark["digest"] for mark in payload["marks"]])
        return payload

    def marks(self, id):
        """All that the token should wear, by part."""
        self.report(id, marks=["another"])
        return {mark["part"]: mark for mark in self.write(id)["marks"]}

    def character(self, id):
        return self.context.token(id)

    def event(self, **payload):
        """Returns whether it meant anything."""
        request = PLATFORM.read_event(payload, self.context)
        if request:
            self.game.last = self.game.play(request)
        return request is not None
