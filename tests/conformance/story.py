"""The steps of the story, and what each game should show after them."""

import pkgutil
from dataclasses import dataclass

from tests.bridge import eventually
from tests.conformance import drivers

PLATFORMS = [module.name for module in pkgutil.iter_modules(drivers.__path__)]
STUNNED = 33


@dataclass(frozen=True)
class Script:
    track: str
    unhurt: int | str
    after_critical_hit: int | str
    criticals: list[str]
    left_by_critical_hit: str
    passing: str
    """A status that ends by itself."""
    edited: int | str
    edited_then_hit: int | str
    later_hit: str
    after_both_hits: int | str
    after_later_hit_alone: int | str
    hurt_foe: str
    secrets: str


SCRIPTS = {
    "ffg": Script(
        track="wounds",
        unhurt=0,
        after_critical_hit=6,
        criticals=["Stunned"],
        left_by_critical_hit="staggered",
        passing="staggered",
        edited=4,
        edited_then_hit=10,
        later_hit="attack Kira damage=4 successes=1",
        after_both_hits=8,
        after_later_hit_alone=2,
        hurt_foe="damage {} wounds=1153",
        secrets=r"\b(1377|1291|1153)\b",
    ),
    "d6": Script(
        track="level",
        unhurt="healthy",
        after_critical_hit="wounded",
        criticals=[],
        left_by_critical_hit="prone",
        passing="stunned",
        edited="wounded",
        edited_then_hit="wounded-twice",
        later_hit="attack Kira damage=16 resist=10",
        after_both_hits="wounded-twice",
        after_later_hit_alone="wounded",
        hurt_foe="attack {} damage=1153 resist=1148",
        secrets=r"\b(1153|1148|7D\+2)\b",
    ),
}


class Story:
    def __init__(self, tabletop):
        self.tabletop = tabletop
        self.bridge = tabletop.bridge
        self.script = SCRIPTS[tabletop.system]

    def soon(self, check):
        return eventually(check, self.tabletop.pause)

    def held(self, name="Kira"):
        return self.bridge.gm.tokens[name]

    def hit(self, *, critical=True):
        before = self.held()[self.script.track]
        if self.tabletop.system == "ffg" and critical:
            self.bridge.dice.faces.append(STUNNED)
        self.tabletop.attack(critical=critical)

        def has_landed():
            for offer in self.bridge.gm.offers:
                if "resistance" in offer["skills"]:
                    answer = next(each for each in offer["options"] if "total" in each["asks"])
                    self.bridge.gm.press(answer, total=10)
            return self.held()[self.script.track] != before

        self.soon(has_landed)

    def hit_twice(self):
        """Returns the number of the first hit, which is the critical one."""
        self.hit()
        self.sees_the_critical_hit()
        entries = self.bridge.gm.ask("get-log", before=10_000)["reply"]["entries"]
        first = max(entry["number"] for entry in entries if entry["hit"])
        self.bridge.gm.do(self.script.later_hit)
        self.sees(self.script.after_both_hits)
        return first

    def sees(self, damage, *, criticals=None, present=None, absent=None):
        def agrees():
            shown = self.tabletop.shown("Kira")
            assert shown.damage == damage
            assert self.held()[self.script.track] == damage
            assert criticals is None or shown.criticals == criticals
            assert present is None or present in shown.statuses
            assert absent not in shown.statuses

        self.soon(agrees)

    def sees_the_critical_hit(self):
        script = self.script
        self.sees(
            script.after_critical_hit,
            criticals=script.criticals,
            present=script.left_by_critical_hit,
        )

    def drains(self):
        """A later change reaching the map shows that nothing earlier is still on its way."""
        self.bridge.gm.do("status Kira add=unconscious")
        self.soon(lambda: "unconscious" in self.tabletop.shown("Kira").statuses)
