"""Vehicles and starships."""

from typing import Annotated, ClassVar, Literal, get_args

from rules.base.model import Amount, AnyCase, Reference, References, Slug
from rules.base.words import listed
from rules.book.rulebook import Rulebook
from rules.d6.tokens.choices import WEAPON, shields_on
from rules.d6.tokens.codes import Code, DiceCode
from rules.d6.tokens.common import D6Report, D6Stats, D6Token
from rules.d6.tokens.scales import Scale
from rules.d6.tokens.weapons import Weapons
from rules.state.offers import Job

DamageLevel = Literal["intact", "light", "medium", "heavy", "severe", "destroyed"]
TOP_SPEEDS = ("all-out", "high", "cruise", "cautious", "none")
"""By the number of Moves lost."""
MOVES = "moves"
_Arc = Literal["front", "back", "left", "right"]
Arc = Annotated[_Arc, AnyCase]
ARCS: tuple[_Arc, ...] = get_args(_Arc)
ANGLED = "shields-angled"
COLLISION = "collision"
"""The table of the speeds at which a craft can crash."""
LEAST_MISS_THAT_COLLIDES = 11
"""Of a piloting roll."""
SYSTEM_STATUSES = {
    "maneuver": ("maneuver-damaged",),
    "moves": ("lost-moves",),
    "drive": ("adrift",),
    "hyperdrive": (
        "hyperdrive-damaged",
        "hyperdrive-faltering",
        "hyperdrive-disabled",
        "hyperdrive-wrecked",
    ),
    "shields": ("shields-blown",),
    "weapons": ("weapon-disabled", "weapon-destroyed"),
    "hull": ("hull-damaged", "hull-failing", "breaking-up"),
    "computer": ("computer-damaged",),
    "powerplant": ("powerplant-damaged", "generator-damaged", "overloading", "shut-down"),
}
"""By each system that can be repaired, the statuses of its damage."""
_IONIZED = ("maneuver", "shields", "fire-control", "weapon-damage")


class VehicleStats(D6Stats):
    REFERENCES = ("crew", "pilot", "gunners")

    body: DiceCode
    shields: DiceCode = "0D"
    maneuver: DiceCode = "0D"
    space: Amount = 0
    scale: Scale = "speeder"
    weapons: Weapons = 0
    skill: Slug = ""
    """The skill that operates it."""
    crew: References = ()
    pilot: Reference = ""
    gunners: References = ()
    """In the order of the weapons. Without them, the crew besides the pilot, or else the pilot."""


class StarshipStats(VehicleStats):
    scale: Scale = "starfighter"


class CraftReport(D6Report):
    space: int
    lost_moves: int
    ionized: int
    top_speed: str
    shield_arcs: str
    """Where its shields have been placed, if they have."""


class Craft(D6Token):
    """As it stands, a vehicle."""

    LEVELS = get_args(DamageLevel)
    HEALTH = ("unhurt", "hurt", "hurt", "badly-hurt", "badly-hurt", "down")
    TRACK_LABEL = "Damage"
    DICE = ("body", "shields", "maneuver")
    INSTEAD = dict.fromkeys(("first-aid", "medpac", "bacta", "rest"), "repair")
    CHART: ClassVar[str] = "vehicle-damage"

    stats: VehicleStats
    level: Annotated[DamageLevel, AnyCase] = "intact"

    @property
    def pilot(self) -> str | None:
        return self.stats.pilot or None

    @property
    def crew(self) -> tuple[str, ...]:
        aboard = (*self.stats.crew, self.stats.pilot, *self.stats.gunners)
        return tuple(dict.fromkeys(id for id in aboard if id and id != self.id))

    def gunner_of(self, label: str) -> str | None:
        gunners = self.stats.gunners or [id for id in self.crew if id != self.pilot]
        return gunners[[*self.weapons()].index(label) % len(gunners)] if gunners else self.pilot

    def needs(self, job: Job) -> bool:
        match job:
            case ("repair", system) if system in SYSTEM_STATUSES:
                is_needed = bool(self.held(*SYSTEM_STATUSES[system]))
            case ("repair", *_):
                is_needed = self.rank > 0 or any(self.held(*s) for s in SYSTEM_STATUSES.values())
            case ("shut-down",):
                is_running = not self.has("shut-down")
                threats = self.held("powerplant-damaged", "generator-damaged", "hull-failing")
                is_needed = is_running and bool(threats)
            case ("operate", "fly"):
                is_needed = self.has("controls-frozen") and not self.has("abandoned")
            case ("operate", "land"):
                is_stricken = bool(self.held("adrift", "overloading", "breaking-up"))
                is_needed = is_stricken and not self.has("abandoned")
            case _:
                is_needed = True
        return is_needed and super().needs(job)

    def speeds(self, rules: Rulebook) -> list[str]:
        """Those at which it can crash. Even a stopped craft can drift into something."""
        too_fast = TOP_SPEEDS[: min(self.lost_moves, TOP_SPEEDS.index("cautious"))]
        return [row.id for row in rules.chart(COLLISION).rows if row.id not in too_fast]

    def effective(self, key: str, base: int, *, floor: int = 0) -> int:
        """Each ionized result costs a die, also one that was given by hand."""
        lost = len(self.held("ionized")) if key in _IONIZED else 0
        return super().effective(key, max(0, base - lost), floor=floor)

    def before_ionization(self, key: str) -> Code:
        lasting = tuple(held for held in self.conditions if held.status != "ionized")
        return self.model_copy(update={"conditions": lasting}).code(key)

    def resistance(self, damage_type: str) -> list[tuple[Code, str]]:
        return [(self.code("body"), "body"), (self.code("shields"), "shields")]

    def shields_in(self, arc: str) -> Code:
        """Those that were placed there, as far as it still has them."""
        placed = (shields_on(arc).of(held.cause) for held in self.held(ANGLED))
        return min(Code.read(next(placed, None) or "0D"), self.code("shields"))

    def steering_problem(self, rules: Rulebook) -> str:
        lost = ("destroyed", "spinning", "controls-frozen", "adrift", "shut-down")
        causes = self.status_names(rules, *lost)
        return causes and f"{self} cannot be steered: {causes}."

    def status_names(self, rules: Rulebook, *among: str) -> str:
        return listed(rules.status(id).name for id in self.statuses(rules) if id in among)

    @property
    def lost_moves(self) -> int:
        return sum(held.effect.lower.get(MOVES, 0) for held in self.conditions)

    @property
    def top_speed(self) -> str:
        if self.is_gone or self.held("adrift", "shut-down"):
            return TOP_SPEEDS[-1]
        return TOP_SPEEDS[min(self.lost_moves, len(TOP_SPEEDS) - 1)]

    def weapon_state(self, label: str) -> str:
        """A condition that names no weapon is on them all."""
        for state in ("destroyed", "disabled"):
            named = (WEAPON.of(held.cause) for held in self.held(f"weapon-{state}"))
            if any(name in (label, None) for name in named):
                return state
        return "working"

    def track(self, rules: Rulebook) -> tuple[str, ...]:
        has_medium = self.level == "medium" or rules.chart(self.CHART).find("medium")
        return tuple(level for level in self.LEVELS if level != "medium" or has_medium)

    def derived_statuses(self, rules: Rulebook) -> list[str]:
        if self.level == "destroyed":
            return ["destroyed"]
        return [f"{self.level}-damage"] if self.rank else []

    def report(self, rules: Rulebook) -> CraftReport:
        placed = [f"{code} {arc}" for arc in ARCS if (code := self.shields_in(arc))]
        return CraftReport(
            **vars(super().report(rules)),
            space=self.effective("space", self.stats.space),
            lost_moves=self.lost_moves,
            ionized=len(self.held("ionized")),
            top_speed=self.top_speed,
            shield_arcs=", ".join(placed) or "none" * self.has(ANGLED),
        )


class Starship(Craft):
    CHART = "starship-damage"

    stats: StarshipStats
