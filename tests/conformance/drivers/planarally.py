"""PlanarAlly: commands come by chat and the GM allows them. It has no add-on, and no sheets."""

from uuid import uuid4

from rules.base import Call, slug
from rules.d6 import Character
from tests.conformance.driver import CAST, HIDDEN, Shown, Tabletop
from tests.planarally.game import Game
from tests.standins.planarally.people import Group
from tests.standins.planarally.server import StandIn

MARKER = "Torch"
CRITICAL = "Critical: "


class Driver(Tabletop):
    def address(self):
        server = StandIn()
        server.start()

        def stop():
            server.stop()
            assert server.faults == []

        self.request.addfinalizer(stop)
        return server.address

    def open(self):
        group = Group(self.address())
        self.request.addfinalizer(group.close)
        self.game, self.gm = Game(self.bridge, group).connect(), group.gm
        how = {"Kira": {"owner": group.player}, HIDDEN: {"layer": "dm"}}
        self.ids = {}
        for name, keys in CAST[self.system].items():
            statistics = Call(verb="add", values=keys).line().removeprefix("add ")
            self.ids[name] = self.game.place(name, statistics, **how.get(name, {}))
        self.gm.join_initiative(self.ids["Brute"], self.ids["Kira"])

    def attack(self, *, critical=False):
        keys = {
            "ffg": f"damage=7 crit=3 successes=2 advantage={3 * critical}",
            "d6": f"damage={15 if critical else 12} resist=10",
        }
        self.message = {"text": f"!attack Kira by=Brute {keys[self.system]}"}
        self.message["message_id"] = str(uuid4())
        self.gm.say(**self.message)
        self.game.answer("allow")

    def repeat_attack(self):
        self.gm.say(**self.message)
        self.game.settle()

    def start_turn(self, name, round_number):
        if (name, round_number) == ("Brute", 1):
            self.gm.send("Initiative.Active.Set", True)
        else:
            self.gm.step_initiative()
        self.game.settle()
        assert (self.game.clock["turn"], self.game.clock["round"]) == (self.ids[name], round_number)

    def _tracker(self, name):
        return self.game.token(name)["bars"][0]["label"]

    def edit_damage(self, name, damage):
        value = Character.LEVELS.index(damage) if self.system == "d6" else damage
        self.gm.edit_tracker(self.ids[name], self._tracker(name), value)

    def undo(self):
        self.game.do("undo")

    def undo_older(self, entry):
        """Its chat has no buttons, so this is the console's."""
        self.game.do(f"undo entry={entry}")

    def add_marker(self, name):
        self.gm.add_aura(self.ids[name], MARKER)

    def shown(self, name):
        value, _ = self.game.player.trackers(self.ids[name])[self._tracker(name)]
        auras = self.game.player.auras(self.ids[name])
        return Shown(
            damage=Character.LEVELS[value] if self.system == "d6" else value,
            criticals=[aura.removeprefix(CRITICAL) for aura in auras if aura.startswith(CRITICAL)],
            statuses=self.statuses(name),
            has_marker=MARKER in auras,
        )

    def statuses(self, name):
        return {slug(aura) for aura in self.game.player.auras(self.ids[name])}

    def told_to_players(self):
        return self.game.sent_to_player()
