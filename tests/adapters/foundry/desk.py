"""The adapter on a table in memory, with actors as the module reports them."""

from functools import reduce

from adapters.core.platform import Context
from adapters.core.sync import Report, push_for, take_report
from adapters.foundry.platform import PLATFORM
from tests.bridge import LoadedDice
from tests.standins.foundry.actors import document
from tests.table import Game


class Desk(Game):
    """An actor's id is its name. `writes` has the last that each was sent."""

    def __init__(self, system="ffg"):
        super().__init__(f"table system={system}")
        self.system, self.random = system, LoadedDice()
        self.links, self.actors, self.writes = {}, {}, {}

    @property
    def context(self):
        return Context(self.table, self.links)

    def place(self, actor, **reported):
        self.actors[actor["name"]] = actor | {"game": self.system} | reported
        self.sync()
        return self[actor["name"]]

    def sync(self):
        """Reports and writes until nothing changes."""
        for _ in range(5):
            read = {id: PLATFORM.read_token(id, a, self.context) for id, a in self.actors.items()}
            synced = take_report(self.context, Report(sheets=read), self.history, lambda name: None)
            assert not synced.problems
            self.table, self.links = synced.table, synced.links
            pushes = filter(None, (push_for(self.context, id) for id in read))
            writes = {push.id: PLATFORM.write_token(push, self.context) for push in pushes}
            if not any(writes.values()):
                return
            for id in filter(writes.get, writes):
                self.writes[id] = writes[id]
                _write(self.actors[id], writes[id])
        raise AssertionError("the writes never settled")

    def do(self, *lines):
        self(*lines)
        self.sync()

    def roll(self, roller, *targets, **details):
        """As the player who owns `roller`."""
        event = {
            "event": "roll",
            "game": self.system,
            "author": {"name": "Ana", "isGM": False, "tokens": [roller]},
            "roller": roller,
            "targets": [{"id": name, "name": name} for name in targets],
        }
        self.last = self.play(PLATFORM.read_event(event | details, self.context))
        self.sync()

    def criticals(self, name):
        return [item["name"] for item in self.actors[name]["items"] if _is_critical(item)]

    def icons(self, name):
        return [effect["name"] for effect in self.writes[name]["effects"]]


def _is_critical(item):
    return item["type"].startswith("critical")


def _write(actor, write):
    actor["stamp"] = write["stamp"]
    for path, value in write.get("tracks", {}).items():
        *holders, key = path.split(".")
        reduce(lambda held, each: held.setdefault(each, {}), holders, actor)[key] = value
    if criticals := write.get("criticals"):
        ours = [document(type=criticals["type"], **item) for item in criticals["items"]]
        actor["items"] = [item for item in actor["items"] if not _is_critical(item)] + ours
    if "wounds" in write:
        indexes, held = write["wounds"][str(actor["settings"]["deadliness"])], actor["system"]
        if held["wounds"]["value"] not in indexes:
            held["wounds"]["value"] = indexes[0]
