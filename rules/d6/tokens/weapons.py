"""A weapon, and the three ways in which a token's weapons may be given."""

import re
from typing import Annotated, Literal, cast, get_args

from pydantic import BeforeValidator, Discriminator, Field, JsonValue, Tag, model_validator

from rules.base import limits
from rules.base.errors import AS_COUNT, AS_LIST
from rules.base.model import AnyCase, Frozen, Name, OneOrMany, Slug
from rules.d6.tokens.codes import DamageCode, DiceCode
from rules.d6.tokens.distances import Radii, Ranges
from rules.d6.tokens.scales import Scale
from rules.d6.tokens.typed_weapons import is_all_name, rejoined, typed_weapon

DamageType = Annotated[Literal["energy", "physical"], AnyCase]
_Difficulty = Literal["very-easy", "easy", "moderate", "difficult", "very-difficult", "heroic"]
Difficulty = Annotated[_Difficulty, AnyCase]
DIFFICULTIES = get_args(_Difficulty)


class Weapon(Frozen):
    name: Name
    damage: DamageCode | None = None
    type: DamageType = "energy"
    scale: Scale | None = None
    """None for its owner's."""
    stun: bool = False
    ion: bool = False
    skill: Slug = ""
    fire_control: DiceCode = "0D"
    arc: Slug = ""
    ranges: Ranges = ""
    """In meters, or for a starship in space units."""
    difficulty: Difficulty | None = None
    """Of hitting with a melee weapon."""
    max_damage: DiceCode | None = None
    """The most that Strength and the weapon come to."""
    blast_radius: Radii = ""
    harmless: bool = False
    """It is aimed like a weapon and does no damage, as a tractor beam does."""

    @model_validator(mode="before")
    @classmethod
    def _typed(cls, given: object) -> object:
        return typed_weapon(given) if isinstance(given, str) else given

    def as_given(self) -> JsonValue:
        may_be_a_name = self.damage is None and is_all_name(self.name)
        return (
            self.name if may_be_a_name and self == Weapon.model_validate(self.name) else self.keys()
        )


def _count_if_digits(given: object) -> object:
    return int(given) if isinstance(given, str) and re.fullmatch(r"-?\d{1,9}", given) else given


def _whole_weapons(given: object) -> object:
    is_typed = isinstance(given, list) and all(isinstance(item, str) for item in given)
    return rejoined(cast("list[str]", given)) if is_typed else given


Weapons = Annotated[
    Annotated[int, Field(ge=0, le=limits.RECORDS_A_TOKEN), Tag(AS_COUNT)]
    | Annotated[
        tuple[Weapon, ...], Field(max_length=limits.RECORDS_A_TOKEN), OneOrMany, Tag(AS_LIST)
    ],
    Discriminator(lambda given: AS_COUNT if isinstance(given, int) else AS_LIST),
    BeforeValidator(_count_if_digits),
    BeforeValidator(_whole_weapons),
]


def by_label(weapons: int | tuple[Weapon, ...]) -> dict[str, Weapon]:
    """Each under a label of its own: its name, numbered where that is taken."""
    if isinstance(weapons, int):
        weapons = tuple(Weapon(name=f"Weapon {number + 1}") for number in range(weapons))
    labelled: dict[str, Weapon] = {}
    for weapon in weapons:
        label, number = weapon.name, 1
        while label in labelled:
            number += 1
            label = f"{weapon.name} {number}"
        labelled[label] = weapon
    return labelled
