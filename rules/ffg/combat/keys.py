"""The keys of `attack`."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StrictBool, TypeAdapter, ValidationError

from rules.base.model import Amount, AnyCase, Name, Reference, References, Slug, Slugs
from rules.engine.commands import AttackCommand
from rules.ffg.checks.skill_checks import CheckCommand
from rules.ffg.tokens.choices import Zone
from rules.ffg.tokens.common import Qualities, Scale

Range = Annotated[Literal["engaged", "close", "short", "medium", "long", "extreme"], AnyCase]
_SWITCH = TypeAdapter(bool)


def _rating_or_switch(value: object) -> object:
    if not isinstance(value, str) or value.lstrip("+-").isdecimal():
        return value
    try:
        return _SWITCH.validate_python(value)
    except ValidationError:
        raise ValueError("give yes for stun damage, or the rating of Stun") from None


class AttackKeys(CheckCommand, AttackCommand):
    EXAMPLE = "attack Kira damage=7 successes=2 advantage=3 crit=3"
    ATTACKER_MAY_AMEND = frozenset({"spend", "set-to-stun"})

    weapon: Name | None = None
    skill: Slug | None = None
    gunner: Reference | None = None
    """Who fires a vehicle's weapon, if not its pilot."""
    range: Range | None = None
    damage: Amount | None = None
    crit: Amount | None = None
    scale: Scale | None = None
    zone: Zone | None = None
    component: Slug | None = None
    qualities: Qualities = Field(default_factory=dict)
    pierce: Amount | None = None
    breach: Amount | None = None
    vicious: Amount | None = None
    ion: bool | None = None
    stun: Annotated[StrictBool | Amount, BeforeValidator(_rating_or_switch)] | None = None
    """Yes for stun damage, or the rating of the active quality."""
    set_to_stun: bool | None = None
    """Uses the weapon's stun setting."""
    linked: Amount | None = None
    auto_fire: bool | None = None
    blast: Amount | None = None
    burn: Amount | None = None
    concussive: Amount | None = None
    disorient: Amount | None = None
    ensnare: Amount | None = None
    knockdown: bool | None = None
    engaged: References = ()
    """Who else a Blast catches."""
    also: References = ()
    """Where Auto-fire's extra hits go, in order. Any further ones go to the target."""
    parry: Amount | None = None
    reflect: Amount | None = None
    spend: Slugs | None = None
    """What the symbols buy: `none`, `critical`, or active qualities by name."""
