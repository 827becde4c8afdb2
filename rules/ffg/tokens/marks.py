"""What the FFG rules remember of a token. Times are in minutes of the table's clock."""

from typing import Literal, get_args

from pydantic import ConfigDict, Field

from rules.base.model import Frozen
from rules.state.tokens import Marks


class Infection(Frozen):
    """The present one, and what the last try against it has left for the next."""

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
    nights_rested: int = 0
    bacta_hours: int = 0
    rested_with: tuple[str, ...] = ()
    """The criticals toward which those nights and hours count."""
    resilience_tried: int = 0
    infection: Infection = Infection()
    weapons: dict[str, WeaponState] = Field(default_factory=dict)
    """By name. Those of one name share their state."""
    talents_used: dict[str, str] = Field(default_factory=dict)
    """By id, the round, encounter or day in which one with a limit last was."""
    traits_named_in: int = 0
    """The encounter in which the GM was last told of the traits that are not applied."""

    no_hero_aboard: bool = False
    stalled: bool = False
    no_strain_since: int | None = None
