"""Player characters, nemeses, rivals and minion groups."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from rules.base import limits
from rules.base.model import Amount, Keys, Positive, Slug
from rules.book.rulebook import Rulebook
from rules.book.vocabulary import PoolChange
from rules.ffg.settings import FfgSettings
from rules.ffg.tokens.common import (
    FfgToken,
    Weapon,
    Weapons,
    coarse_health,
    members_left,
    track_bar,
)
from rules.ffg.tokens.skills import CHARACTERISTICS
from rules.state.tokens import Bar, Health, Stats

INFECTED = "infected"
_AT_LEAST_1 = frozenset({*CHARACTERISTICS, "wt", "st"})
_Listed = Field(max_length=limits.RECORDS_A_TOKEN)


class CharacterStats(Stats):
    wt: Positive
    st: Amount = 0
    soak: Amount = 0
    brawn: Amount = 2
    agility: Amount = 2
    intellect: Amount = 2
    cunning: Amount = 2
    willpower: Amount = 2
    presence: Amount = 2
    durable: Amount = 0
    lethal_blows: Amount = 0
    cortosis: bool = False
    droid: bool = False
    count: Positive = 1
    silhouette: Amount = 1
    melee_defense: Amount = 0
    ranged_defense: Amount = 0
    adversary: Amount = 0
    parry: Amount = 0
    reflect: Amount = 0
    skills: Annotated[dict[Slug, Amount], _Listed] | None = None
    """Ranks by skill. A minion group only lists its skills. None where they are not known."""
    skill_characteristics: Annotated[dict[Slug, Slug], _Listed] = Field(default_factory=dict)
    """Where the sheet pairs a skill with another characteristic than the book does."""
    weapons: Weapons = ()


class HeroStats(CharacterStats):
    st: Positive


class Character(FfgToken):
    """As it stands, a rival: it takes strain as wounds, and is out past its threshold."""

    TRACKS: ClassVar[tuple[str, ...]] = ("wounds", "stimpacks")
    INSTEAD: ClassVar[dict[str, str]] = {
        **dict.fromkeys(("damage-control", "emergency-repair", "repair"), "medicine"),
        "regain-control": "roll",
        **dict.fromkeys(("collide", "land"), "fall"),
        "angle": "set",
    }
    CRITICAL_TABLE = "injury"
    DOWN_STATUS: ClassVar[str] = "defeated"

    stats: CharacterStats
    stimpacks: Amount = 0
    """Stimpacks or repair patches used since the count was last reset."""

    def statistic(self, key: str) -> int:
        floor = 1 if key in _AT_LEAST_1 else 0
        return self.effective(key, getattr(self.stats, key.replace("-", "_")), floor=floor)

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return self.stats.weapons

    @property
    def wound_threshold(self) -> int:
        return self.statistic("wt")

    @property
    def own_pairings(self) -> dict[str, str]:
        return self.stats.skill_characteristics

    def ranks(self, skill: str) -> int:
        return (self.stats.skills or {}).get(skill, 0)

    def pool_changes(self, rules: Rulebook) -> Iterator[tuple[str, PoolChange]]:
        """An infection that brings its own change has that in place of the status's."""
        is_own = any(held.status == INFECTED and held.effect.pool for held in self.conditions)
        replaced = rules.status(INFECTED).pool if is_own else None
        return (each for each in super().pool_changes(rules) if each[1] is not replaced)

    def most_wounds_standing(self, rules: Rulebook) -> int:
        return self.wound_threshold

    def is_down(self, rules: Rulebook) -> bool:
        return self.wounds > self.most_wounds_standing(rules)

    def derived_statuses(self, rules: Rulebook) -> list[str]:
        held = {
            self.DOWN_STATUS: self.is_down(rules),
            "wounded": self.wounds > 0,
            "critically-injured": bool(self.criticals),
        }
        return [status for status, holds in held.items() if holds]

    def report(self, rules: Rulebook) -> Keys:
        stats = self.stats.model_dump(mode="json")
        lowered = {key for held in self.conditions for key in held.effect.statistics_changed()}
        effective = {key: self.statistic(key) for key in lowered if isinstance(stats.get(key), int)}
        tracks = {"wounds": self.wounds, "strain": self.strain, "stimpacks": self.stimpacks}
        return stats | effective | tracks

    def bars(self, rules: Rulebook) -> list[Bar]:
        return [track_bar("wounds", "Wounds", self.wounds, self.wound_threshold)]

    def health(self, rules: Rulebook) -> Health:
        if self.is_down(rules) or self.is_gone:
            return "down"
        return coarse_health(self.wounds, self.wound_threshold)


class Hero(Character):
    """A player character or a nemesis: it has strain, and falls incapacitated."""

    TRACKS = ("wounds", "strain", "stimpacks")
    DOWN_STATUS = "incapacitated"

    stats: HeroStats

    @property
    def in_party(self) -> bool:
        return self.kind == "pc"

    @property
    def has_strain(self) -> bool:
        return True

    def most_wounds_standing(self, rules: Rulebook) -> int:
        return self.wound_threshold - rules.settings_as(FfgSettings).down_at_threshold

    def is_down(self, rules: Rulebook) -> bool:
        return super().is_down(rules) or self.strain > self.statistic("st")

    def bars(self, rules: Rulebook) -> list[Bar]:
        strain = track_bar("strain", "Strain", self.strain, self.statistic("st"))
        return [*super().bars(rules), strain]


class Minions(Character):
    """`wt` is one member's threshold, and `wounds` are the whole group's."""

    @property
    def is_group(self) -> bool:
        return True

    @property
    def member_threshold(self) -> int:
        return self.statistic("wt")

    @property
    def wound_threshold(self) -> int:
        return self.statistic("wt") * self.stats.count

    def members_standing(self) -> int:
        return members_left(self.stats.count, self.member_threshold, self.wounds)

    def ranks(self, skill: str) -> int:
        return min(5, max(0, self.members_standing() - 1)) * (skill in (self.stats.skills or {}))
