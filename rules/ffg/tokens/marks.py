"""What the FFG rules remember of a token. Times are in minutes of the table's clock."""

from typing import Literal, get_args

from pydantic import ConfigDict, Field

from rules.base.model import Frozen
from rules.ffg.tokens.results import Unspent
from rules.state.tokens import Marks


class Infection(Frozen):
    """What the last try against one has left for the next."""

    difficulty: int | None = None
    next_try: int = 0
    boost: int = 0
    helped: int = 0
    hindered: int = 0


WeaponDamage = Literal["none", "minor", "moderate", "major", "destroyed"]
WEAPON_DAMAGE: tuple[WeaponDamage, ...] = get_args(WeaponDamage)


class WeaponState(Frozen):
    shots_fired: int = 0
    fired_in: tuple[int, ...] = ()
    """The rounds of this encounter, for a weapon that fires slowly."""
    prepared: int = 0
    damage: WeaponDamage = "none"
    is_dry: bool = False
    """It is out of ammunition for this encounter, however many shots it had."""


class TurnTaken(Frozen):
    """What a token has done in its latest turn."""

    encounter: int = 0
    round: int = 0
    maneuvers: int = 0
    acted: bool = False


class DockWork(Frozen):
    """Hull trauma that a dock has begun on."""

    points: int
    minutes: int = 0


class FfgMarks(Marks):
    model_config = ConfigDict(extra="forbid")

    wounds_past_cap: int = 0
    """Bleeding Out goes on counting the wounds that the cap keeps off the sheet."""
    tried: dict[str, int] = Field(default_factory=dict)
    """By the id of what may be done once an encounter, the scene in which it last was."""
    treated: dict[str, int] = Field(default_factory=dict)
    """By a critical's record, when Medicine last failed on it."""
    doses_since: int | None = None
    spare_bacta_hours: int = 0
    next_night: int = 0
    """The soonest that another night's sleep can begin."""
    nights_with: dict[str, int] = Field(default_factory=dict)
    """By a critical's record, the nights of rest with it that no try has used."""
    bacta_hours_with: dict[str, int] = Field(default_factory=dict)
    resilience_tried: int = 0
    infection: Infection = Infection()
    further_infections: dict[str, Infection] = Field(default_factory=dict)
    """By disease, those that were caught on top of another."""
    weapons: dict[str, WeaponState] = Field(default_factory=dict)
    """By name. Those of one name share their state."""
    talents_used: dict[str, str] = Field(default_factory=dict)
    """By id, the round, encounter or day in which one with a limit last was."""
    traits_named_in: int = 0
    """The encounter in which the GM was last told of the traits that are not applied."""
    turn: TurnTaken = TurnTaken()
    unspent: tuple[Unspent, ...] = ()

    no_hero_aboard: bool = False
    stalled: bool = False
    no_strain_since: int | None = None
    dock_work: tuple[DockWork, ...] = ()
    """Oldest first."""
