"""A vehicle, a starship or a squadron, and the states that follow from its damage."""

from typing import ClassVar

from rules.base.model import (
    Amount,
    Positive,
    Reference,
    References,
    Signed,
    Slugs,
    hyphenated,
)
from rules.book.rulebook import Rulebook
from rules.ffg.tokens.choices import MOVED_FROM, MOVED_TO, WEAPON, ZONE_DOWN, ZONES
from rules.ffg.tokens.common import (
    FfgStats,
    FfgToken,
    coarse_health,
    group_ranks,
    members_left,
    track_bar,
)
from rules.ffg.tokens.skills import SKILLS
from rules.ffg.tokens.weapons import Weapon, Weapons
from rules.state.tokens import Bar, Health

JURY_RIGGED = "jury-rigged"
ENGINE_SPEED = "engine-speed"
"""A row lowers this rather than `speed` where the top speed must stay at least 1."""


_LARGEST_EXPENDABLE = 3
_LARGEST_SMALL_CRAFT = 4
_WORST_HANDLING = -3
_FLOORS = {"ht": 1, "sst": 1, "handling": _WORST_HANDLING}


class VehicleStats(FfgStats):
    REFERENCES = ("crew", "pilot")
    SITUATION = ("current-speed", "count")

    ht: Positive
    sst: Positive
    armor: Amount = 0
    silhouette: Amount = 0
    speed: Amount = 0
    current_speed: Amount = 0
    handling: Signed = 0
    fore: Amount = 0
    aft: Amount = 0
    port: Amount = 0
    starboard: Amount = 0
    massive: Amount = 0
    crew: References = ()
    pilot: Reference = ""
    count: Positive = 1
    agility: Amount = 2
    skills: Slugs | None = None
    """With `agility`, those of a squadron's pilots."""
    weapons: Weapons = ()


class Vehicle(FfgToken):
    """Its wounds are hull trauma and its strain is system strain.

    With a `count` it is a squadron, which is hurt as a minion group is.
    """

    TRACKS = ("wounds", "strain")
    CRITICAL_TABLE = "critical-hit"
    TRACK_NAMES = ("hull trauma", "system strain")
    INSTEAD: ClassVar[dict[str, str]] = {
        **dict.fromkeys(
            ("stimpack", "patch", "medicine", "recover", "resilience"), "damage-control"
        ),
        **dict.fromkeys(("bacta", "oil"), "repair"),
        **dict.fromkeys(("expose", "worsen"), "status"),
        "rest": "wait",
        "fall": "collide",
        "hazard": "damage",
    }

    stats: VehicleStats

    @property
    def crew(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.stats.pilot, *self.stats.crew))))

    @property
    def pilot(self) -> str | None:
        return self.stats.pilot or None

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return self.stats.weapons

    @property
    def is_disarmed(self) -> bool:
        offline = [held for held in self.conditions if WEAPON.of(held.cause)]
        return 0 < len(self.weapons) <= len(offline)

    @property
    def is_small(self) -> bool:
        return self.stats.silhouette <= _LARGEST_SMALL_CRAFT

    @property
    def is_group(self) -> bool:
        return self.stats.count > 1

    @property
    def has_strain(self) -> bool:
        return not self.is_group

    @property
    def member_threshold(self) -> int:
        return self.statistic("ht")

    @property
    def wound_threshold(self) -> int:
        return self.statistic("ht") * self.stats.count

    def ranks(self, skill: str) -> int:
        return group_ranks(self.members_standing() or 1) * (skill in (self.stats.skills or ()))

    def dice_for(self, rules: Rulebook, skill: str) -> tuple[int, int] | None:
        is_known = self.stats.skills is not None and SKILLS.get(skill) == "agility"
        return (self.stats.agility, self.ranks(skill)) if is_known else None

    def members_standing(self) -> int | None:
        if not self.is_group:
            return None
        return members_left(self.stats.count, self.member_threshold, self.wounds)

    @property
    def is_hulk(self) -> bool:
        return self.wounds > self.wound_threshold

    @property
    def is_expendable(self) -> bool:
        """Past its hull threshold it is simply defeated."""
        unimportant = not self.crew or self.marks.no_hero_aboard
        return self.is_group or (unimportant and self.stats.silhouette <= _LARGEST_EXPENDABLE)

    @property
    def is_adrift(self) -> bool:
        return self.is_hulk and not self.is_expendable

    @property
    def is_shut_down(self) -> bool:
        return self.strain > self.statistic("sst")

    @property
    def has_defense(self) -> bool:
        return any(map(self._defense, ZONES))

    def statistic(self, key: str) -> int:
        base: int = getattr(self.stats, key.replace("-", "_"))
        if key in ZONES:
            return self._defense(key)
        if key == "speed":
            return self._top_speed()
        if key == "handling" and self.has(JURY_RIGGED):
            return _WORST_HANDLING
        if key == "current-speed":
            return min(base, self.statistic("speed"))
        return self.effective(key, base, floor=_FLOORS.get(key, 0))

    def halt(self) -> None:
        """So that it restarts from a standstill."""
        self.stats = self.stats.model_copy(update={"current_speed": 0})

    def _top_speed(self) -> int:
        if self.is_adrift or (self.is_shut_down and self.marks.stalled):
            return 0
        speed = self.effective("speed", self.effective(ENGINE_SPEED, self.stats.speed, floor=1))
        return min(speed, 1) if self.has(JURY_RIGGED) else speed

    def _defense(self, zone: str) -> int:
        """In the order of events, so that a point moved into an emptied zone counts."""
        if self.is_adrift or self.is_shut_down:
            return 0
        base: int = getattr(self.stats, zone)
        defense = base
        for held in self.conditions:
            defense = base if ZONE_DOWN.of(held.cause) == zone else defense
            moved = (MOVED_TO.of(held.cause) == zone) - (MOVED_FROM.of(held.cause) == zone)
            defense = max(0, defense + moved - held.effect.lower.get(zone, 0))
        caps = (held.effect.cap[zone] for held in self.conditions if zone in held.effect.cap)
        return max(0, min([defense, *caps]))

    def derived_statuses(self, rules: Rulebook) -> list[str]:
        held = {
            "defeated": self.is_hulk and self.is_expendable,
            "adrift": self.is_adrift,
            "shut-down": self.is_shut_down,
            "wounded": self.wounds > 0,
            "critically-injured": bool(self.criticals),
        }
        return [status for status, holds in held.items() if holds]

    def effective_stats(self) -> VehicleStats:
        numbers = (name for name, value in self.stats if isinstance(value, int))
        return self.stats.model_copy(update={n: self.statistic(hyphenated(n)) for n in numbers})

    def bars(self, rules: Rulebook) -> list[Bar]:
        hull = track_bar("wounds", "Hull trauma", self.wounds, self.wound_threshold)
        strain = track_bar("strain", "System strain", self.strain, self.statistic("sst"))
        return [hull] if self.is_group else [hull, strain]

    def health(self, rules: Rulebook) -> Health:
        if self.is_hulk or self.is_shut_down or self.is_gone:
            return "down"
        return coarse_health(self.wounds, self.wound_threshold)
