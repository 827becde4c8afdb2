"""The keys of `attack`."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StrictBool, TypeAdapter, ValidationError

from rules.base import limits
from rules.base.model import (
    Amount,
    AnyCase,
    Name,
    OneOrMany,
    Positive,
    Reference,
    References,
    Signed,
    Slug,
    Slugs,
)
from rules.ffg.checks.skill_checks import CheckCommand
from rules.ffg.tokens.choices import Zone
from rules.ffg.tokens.held import HeldTrait
from rules.ffg.tokens.weapons import Qualities, Scale

Range = Annotated[Literal["engaged", "close", "short", "medium", "long", "extreme"], AnyCase]
_SWITCH = TypeAdapter(bool)


def _rating_or_switch(value: object) -> object:
    if not isinstance(value, str) or value.lstrip("+-").isdecimal():
        return value
    try:
        return _SWITCH.validate_python(value)
    except ValidationError:
        raise ValueError("give yes for stun damage, or the rating of Stun") from None


def _with_points(given: object) -> object:
    if isinstance(given, dict):
        return given
    items = given if isinstance(given, list | tuple) else [given] if given else []
    return {held.id: held.rank for held in map(HeldTrait.model_validate, map(str, items))}


Talents = Annotated[
    dict[Slug, Positive], Field(max_length=limits.RECORDS_A_TOKEN), BeforeValidator(_with_points)
]


class AttackKeys(CheckCommand):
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
    others: References = ()
    """The further targets that were named, whom Auto-fire can reach."""
    crit_on: References = ()
    """Whom its criticals land on, in order. By default, whoever was hit last."""
    parry: Amount | None = None
    reflect: Amount | None = None
    spend: Slugs | None = None
    """What the symbols buy: `none`, `critical`, active qualities or standard results."""
    second: Name | None = None
    """The other of two weapons that are used together."""
    items: Annotated[tuple[Name, ...], Field(max_length=limits.DICE), OneOrMany] = ()
    """The target's weapons that Sunder damages, in order. The last takes any further steps."""
    bonus: Signed = 0
    """More damage on the first hit."""
    deflect_hits: Positive = 1
    """How many of the hits `parry` or `reflect` meets."""
    deflector: Reference | None = None
    """Who parries or reflects, if not the target."""
    use: Talents = Field(default_factory=dict)
    """The attacker's talents that are paid for, each with its points: `frenzied-attack 2`."""
    react: Talents = Field(default_factory=dict)
    """The target's, such as `dodge 2`."""
    homing: bool = False
    """It is a Guided weapon's further try."""
