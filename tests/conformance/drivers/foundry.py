"""The story in the stand-in Foundry 13. tests/browser/foundry plays it in the other editions."""

import re

from rules.d6 import Code
from tests.browser.foundry.game import Game, cards, press
from tests.conformance.driver import CAST, HIDDEN, Shown, Tabletop
from tests.standins.foundry.actors import d6_character, ffg_character, ffg_weapon
from tests.standins.foundry.editions import Edition

D6_LEVELS = ["healthy", "stunned", "wounded", "wounded-twice", "incapacitated"]


class Driver(Tabletop):
    def open(self, edition=None):
        edition = edition or Edition("starwarsffg" if self.system == "ffg" else "od6s", 13)
        game = Game(self.request.getfixturevalue("browser"), self.bridge, edition)
        self.request.addfinalizer(lambda: game.__exit__(None, None, None))
        self.game, self.gm = game, game.gm
        self.placed = {
            name: self.gm.place(
                self._actor(name, keys),
                "Ana" if name == "Kira" else None,
                linked=name == "Kira",
                hidden=name == HIDDEN,
            )
            for name, keys in CAST[self.system].items()
        }
        game.pair()
        for placed in self.placed.values():
            game.held(placed)

    def _actor(self, name, keys):
        if self.system == "d6":
            strength = Code.read(keys["strength"])
            kind = "character" if keys.get("player") else "npc"
            return d6_character(name, kind, strength=3 * strength.dice + strength.pips)
        kind = keys["kind"].replace("pc", "character")
        numbers = {key: value for key, value in keys.items() if key != "kind"}
        return ffg_character(name, kind, items=[ffg_weapon(damage=7)], **numbers)

    def attack(self, *, critical=False):
        kira, brute = self.placed["Kira"], self.placed["Brute"]
        if self.system == "ffg":
            self.roll = self.game.attack(brute, kira, success=2, advantage=3 * critical)
            return
        self.gm.target(kira)
        self.roll = self.gm.act("rollDamage", actor=brute.actor, total=15 if critical else 12)
        self.gm.act("rollResistance", actor=kira.actor, total=10)
        self.game.soon(lambda: self.game.held(kira)["level"] != "healthy")
        self.game.soon(lambda: not self.bridge.gm.offers)

    def repeat_attack(self):
        script = "Hooks.callAll('createChatMessage', game.messages.get($), {}, game.user.id)"
        self.gm.run(script, self.roll)

    def start_turn(self, name, round_number):
        if not self.gm.run("return Boolean(game.combat)"):
            self.gm.start_combat(self.placed["Brute"], self.placed["Kira"])
        place = {"round": round_number, "turn": int(name != "Brute")}
        self.gm.run("await game.combat.update($)", place)
        if self.system == "ffg":
            self.gm.claim_slot(self.placed[name])

    def edit_damage(self, name, damage):
        if self.system == "ffg":
            self.gm.update(self.placed[name].actor, {"system.stats.wounds.value": damage})
        else:
            self.gm.update(
                self.placed[name].actor, {"system.wounds.value": D6_LEVELS.index(damage)}
            )

    def undo(self):
        press(cards(self.gm).filter(has_text="Adjust"), "Undo")

    def undo_older(self, entry):
        press(cards(self.gm).filter(has_text=re.compile("critical|wounded")).first, "Undo")
        press(self.gm.page.locator(".vttbridge-dialog", has_text="Kira:"), "Go ahead")

    def add_marker(self, name):
        marker = {"name": "Marked", "img": "icons/svg/aura.svg", "statuses": ["marked"]}
        self.gm.embed(self.placed[name].actor, "ActiveEffect", marker)

    def shown(self, name):
        actor = self.placed[name].actor
        if self.system == "ffg":
            damage = self.gm.get(actor, "system.stats.wounds.value")
        else:
            damage = D6_LEVELS[self.gm.get(actor, "system.wounds.value")]
        return Shown(
            damage=damage,
            criticals=list(self.gm.criticals(actor)),
            statuses={status.removeprefix("vttbridge-") for status in self.gm.statuses(actor)},
            has_marker=self.gm.run("return fromUuidSync($).statuses.has('marked')", actor),
        )

    def told_to_players(self):
        return self.game.sent_to_players()

    def pause(self, seconds):
        self.gm.page.wait_for_timeout(1000 * seconds)
