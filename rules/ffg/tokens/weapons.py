"""A weapon, as a sheet lists it and as it now is."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rules.base import limits
from rules.base.model import Amount, AnyCase, Frozen, Name, Slug
from rules.base.sharing import Shared, SharedTuple
from rules.ffg.tokens.marks import WeaponDamage

_LAUNCHED = ("gunnery", "ranged-heavy")
Scale = Annotated[Literal["personal", "planetary"], AnyCase]


def _not_text(given: object) -> object:
    if isinstance(given, str | list):
        raise ValueError("give each as a key, as in pierce=2, or in a weapon of `weapons=`")
    return given


Qualities = Annotated[
    dict[Slug, Amount], Field(max_length=limits.RECORDS_A_TOKEN), BeforeValidator(_not_text)
]
"""By the quality's name as an id (`pierce`, `auto-fire`, `stun-damage`); 1 if it has no rating."""


class Weapon(Frozen):
    name: Name
    skill: Slug = ""
    damage: Amount = 0
    adds_brawn: bool = False
    crit: Amount = 0
    """0 for a weapon that cannot cause criticals."""
    range: Slug = ""
    scale: Scale | None = None
    qualities: Qualities = Field(default_factory=dict)
    totalled: bool = False
    """Its damage is an adversary's printed total, which holds Feral Strength and its like."""
    carried: Amount | None = None
    """How many, where that is known."""

    @property
    def is_used_up(self) -> bool:
        """A grenade or its like, which no reload brings back between fights."""
        return self.qualities.get("limited-ammo") == 1 and self.skill not in _LAUNCHED


Weapons = Annotated[
    tuple[Annotated[Weapon, Shared], ...], Field(max_length=limits.RECORDS_A_TOKEN), SharedTuple
]


class WeaponReport(Frozen):
    name: str
    shots_left: int | None
    """None where they are not counted."""
    needs_preparing: int
    """In maneuvers."""
    damage: WeaponDamage
    text: str
    """All of its state, in words."""
    verbs: tuple[str, ...]
    """Those that would do something for it now."""
