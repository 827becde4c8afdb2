"""The real extension and Mod, at a stand-in Roll20."""

import re
from contextlib import ExitStack

from adapters.roll20.marks import marker_for
from rules import Config, rulebook_for
from rules.d6 import Character
from tests.conformance.driver import CAST, HIDDEN, Shown, Tabletop
from tests.standins.roll20.sheets import weapon_label
from tests.standins.roll20.table import roll20

THEIR_MARKER = "Bounty::1234@2"


class Driver(Tabletop):
    def open(self):
        stack = ExitStack()
        self.request.addfinalizer(stack.close)
        self.table = stack.enter_context(roll20(self.request, self.bridge))
        self.table.fill(self.system, CAST[self.system], hidden=[HIDDEN])
        self.table.connect()
        assert {token["kind"] for token in self.bridge.gm.tokens.values()} == {
            keys["kind"] for keys in CAST[self.system].values()
        }
        self._steps = None

    def attack(self, *, critical=False):
        table = self.table
        if self.system == "ffg":
            table.roll_ffg("Brute", weapon_label(), Success=2, Advantage=3 * critical)
        else:
            table.roll_d6("Brute", "Damage: Blaster", 15 if critical else 12)
        table.press("Pick the target", pick="Kira")
        if self.system == "d6":
            table.sees("resists with", "pat")
            table.roll_d6("Kira", "Damage Soak (Strength Only)", 10, "pat")
            table.soon(lambda: self.bridge.gm.offers == [])

    def repeat_attack(self):
        """An extension that has lost its place is sent the Mod's whole backlog again."""
        worker, key = self.table.worker, "vttbridge.roll20.4242.bookmark"
        worker.evaluate("(key) => chrome.storage.local.set({[key]: {run: '', number: 0}})", key)
        self.table.tab().reload()
        read = "async (key) => (await chrome.storage.local.get(key))[key].number"
        self.table.soon(lambda: worker.evaluate(read, key) > 0)

    def start_turn(self, name, round_number):
        if self._steps is None:
            self.table.start_combat("Brute", "Kira")
            self._steps = 0
        while self._steps < 2 * (round_number - 1) + (name == "Kira"):
            self.table.step()
            self._steps += 1

    def edit_damage(self, name, damage):
        value = damage if self.system == "ffg" else Character.LEVELS.index(damage)
        self.table.edit(name, bar1_value=str(value))

    def undo(self):
        cards = self.table.tab().locator(".message", has_text=re.compile("critical|wounded"))
        cards.get_by_role("link", name="Undo").last.click()

    def undo_older(self, entry):
        cards = self.table.tab().locator(".message", has_text=re.compile("critical|wounded"))
        cards.get_by_role("link", name="Undo").first.click()
        self.table.press("Go ahead")

    def add_marker(self, name):
        self.table.edit(name, statusmarkers=",".join([*self.table.markers(name), THEIR_MARKER]))

    def shown(self, name):
        markers = self.table.markers(name)
        statuses = rulebook_for(Config(system=self.system)).statuses
        place = int(self.table.token(name)["bar1_value"] or 0)
        return Shown(
            damage=place if self.system == "ffg" else Character.LEVELS[place],
            criticals=self.table.critical_rows(name),
            statuses={id for id in statuses if marker_for(id, self.system) in markers},
            has_marker=THEIR_MARKER in markers,
        )

    def told_to_players(self):
        chat = [
            message["text"]
            for player in ("pat", "sam")
            for message in self.table.game("chatOf", player)
            if message["who"].startswith("vttbridge")
        ]
        tokens = [
            token for token in self.table.game("all", "graphic") if token["layer"] == "objects"
        ]
        tooltips = [t["tooltip"] for t in tokens if t["show_tooltip"] and not t["gm_only_tooltip"]]
        bars = [t[f"bar{n}_value"] for t in tokens for n in (1, 2, 3) if t[f"showplayers_bar{n}"]]
        return "\n".join([*chat, *tooltips, *bars])

    def pause(self, seconds):
        self.table.pause(seconds)
