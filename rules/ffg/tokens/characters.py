"""Player characters, nemeses, rivals and minion groups."""

from typing import Annotated, ClassVar

from pydantic import Field, model_validator

from rules.base import limits
from rules.base.model import Amount, Keys, Positive, Slug, hyphenated
from rules.book.modifiers import Side, Source
from rules.book.rulebook import Rulebook
from rules.ffg.settings import FfgSettings
from rules.ffg.tokens.common import (
    FfgReport,
    FfgStats,
    FfgToken,
    coarse_health,
    group_ranks,
    members_left,
    track_bar,
)
from rules.ffg.tokens.held import SHORT_KEYS, paired_by, with_short_keys_spelt_out
from rules.ffg.tokens.skills import CHARACTERISTICS
from rules.ffg.tokens.weapons import Weapon, Weapons
from rules.state.tokens import Bar, Health

INFECTED = "infected"
_AT_LEAST_1 = frozenset({*CHARACTERISTICS, "wt", "st"})
_Listed = Field(max_length=limits.RECORDS_A_TOKEN)


class CharacterStats(FfgStats):
    SITUATION = ("count",)

    wt: Positive
    st: Amount = 0
    soak: Amount = 0
    brawn: Amount = 2
    agility: Amount = 2
    intellect: Amount = 2
    cunning: Amount = 2
    willpower: Amount = 2
    presence: Amount = 2
    droid: bool = False
    count: Positive = 1
    silhouette: Amount = 1
    melee_defense: Amount = 0
    ranged_defense: Amount = 0
    skills: Annotated[dict[Slug, Amount], _Listed] | None = None
    """Ranks by skill. A minion group only lists its skills. None where they are not known."""
    skill_characteristics: Annotated[dict[Slug, Slug], _Listed] = Field(default_factory=dict)
    """Where the sheet pairs a skill with another characteristic than the book does."""
    weapons: Weapons = ()

    _short_keys = model_validator(mode="before")(with_short_keys_spelt_out)

    @classmethod
    def key_names(cls) -> list[str]:
        return [*super().key_names(), *SHORT_KEYS]

    def as_typed(self) -> Keys:
        return self.keys() | {held.id: held.rank for held in self.traits if held.id in SHORT_KEYS}


class HeroStats(CharacterStats):
    st: Positive


class CharacterReport(FfgReport):
    stimpacks: int

    def flat(self) -> Keys:
        ranks: Keys = {key: self.traits.get(key, 0) for key in SHORT_KEYS}
        return super().flat() | ranks | {"cortosis": "cortosis" in self.traits}


class Character(FfgToken):
    """As it stands, a rival: it takes strain as wounds, and is out past its threshold."""

    UNUSED: ClassVar[tuple[str, ...]] = ("count",)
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
        value = self.effective(key, getattr(self.stats, key.replace("-", "_")), floor=floor)
        if key == "soak":
            return max(0, value - (self.stats.brawn - self.statistic("brawn")))
        return value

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

    def characteristic_for(self, rules: Rulebook, skill: str) -> str:
        usual = super().characteristic_for(rules, skill)
        forms = paired_by(self.talents(rules)).get(skill)
        return (
            max([usual, *forms], key=self.statistic)
            if forms and usual in CHARACTERISTICS
            else usual
        )

    def dice_for(self, rules: Rulebook, skill: str) -> tuple[int, int] | None:
        characteristic = self.characteristic_for(rules, skill)
        if self.stats.skills is None or characteristic not in CHARACTERISTICS:
            return None
        return self.statistic(characteristic), self.ranks(skill)

    def condition_sources(self, rules: Rulebook) -> list[Source]:
        """Infections cost one setback between them, which narrows once they have all lingered."""
        infections = [held for held in self.conditions if held.status == INFECTED]
        if all(held.effect.pool for held in infections):
            replaced = [rules.status(INFECTED).source()] if infections else []
        else:
            replaced = [held.source() for held in infections]
        return [source for source in super().condition_sources(rules) if source not in replaced]

    def tags(self, rules: Rulebook, side: Side) -> set[str]:
        is_armed = any(weapon.skill in ("melee", "lightsaber") for weapon in self.weapons)
        facts = ["character", *["droid"] * self.stats.droid, *["unarmed"] * (not is_armed)]
        return super().tags(rules, side) | {f"{side}:{fact}" for fact in facts}

    def most_wounds_standing(self, rules: Rulebook) -> int:
        is_early = rules.settings_as(FfgSettings).down_at_threshold and not self.is_group
        return self.wound_threshold - is_early

    def is_down(self, rules: Rulebook) -> bool:
        return self.wounds > self.most_wounds_standing(rules)

    def derived_statuses(self, rules: Rulebook) -> list[str]:
        held = {
            self.DOWN_STATUS: self.is_down(rules),
            "wounded": self.wounds > 0,
            "critically-injured": bool(self.criticals),
        }
        return [status for status, holds in held.items() if holds]

    def effective_stats(self) -> CharacterStats:
        lowered = {key for held in self.conditions for key in held.effect.statistics_changed()}
        lowered |= {"soak"} if "brawn" in lowered else set()
        numbers = (name for name, value in self.stats if isinstance(value, int))
        now = {
            name: self.statistic(key) for name in numbers if (key := hyphenated(name)) in lowered
        }
        return self.stats.model_copy(update=now) if now else self.stats

    def report(self, rules: Rulebook) -> CharacterReport:
        return CharacterReport(**vars(super().report(rules)), stimpacks=self.stimpacks)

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

    def is_down(self, rules: Rulebook) -> bool:
        return super().is_down(rules) or self.strain > self.statistic("st")

    def bars(self, rules: Rulebook) -> list[Bar]:
        strain = track_bar("strain", "Strain", self.strain, self.statistic("st"))
        return [*super().bars(rules), strain]


class Minions(Character):
    """`wt` is one member's threshold, and `wounds` are the whole group's."""

    UNUSED = ()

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
        return group_ranks(self.members_standing()) * (skill in (self.stats.skills or {}))
