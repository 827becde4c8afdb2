"""A weapon, and the three ways in which a token's weapons may be given."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Discriminator, Field, JsonValue, Tag, model_validator

from rules.base import limits
from rules.base.model import AnyCase, Frozen, Name, OneOrMany, Slug
from rules.d6.tokens.codes import DamageCode, DiceCode
from rules.d6.tokens.scales import Scale

DamageType = Annotated[Literal["energy", "physical"], AnyCase]
_WITH_DAMAGE = re.compile(r"(.+?)\s*\(((?:\d+\s*d|str(?:ength)?\b)[^()]*)\)", re.IGNORECASE)
_TRAIT = re.compile(r"\b(energy|physical|stun|ion)\b")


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

    @model_validator(mode="before")
    @classmethod
    def _typed(cls, given: object) -> object:
        """Typed as `Blaster`, `Ion Cannon (4D)` or `Slugthrower (4D physical)`."""
        if not isinstance(given, str):
            return given
        match = _WITH_DAMAGE.fullmatch(given)
        name, figures = (match[1], match[2].casefold()) if match else (given, "")
        traits = _TRAIT.findall(f"{name.casefold()} {figures}")
        is_physical = "physical" in traits or (figures.startswith("str") and "energy" not in traits)
        return {
            "name": name,
            "damage": _TRAIT.sub("", figures) or None,
            "type": "physical" if is_physical else "energy",
            "stun": "stun" in traits,
            "ion": "ion" in traits and "stun" not in traits,
        }

    def as_given(self) -> JsonValue:
        is_only_a_name = self.damage is None and self == Weapon.model_validate(self.name)
        return self.name if is_only_a_name else self.keys()


def _count_if_digits(given: object) -> object:
    return int(given) if isinstance(given, str) and re.fullmatch(r"-?\d{1,9}", given) else given


Weapons = Annotated[
    Annotated[int, Field(ge=0, le=limits.RECORDS_A_TOKEN), Tag("count")]
    | Annotated[
        tuple[Weapon, ...], Field(max_length=limits.RECORDS_A_TOKEN), OneOrMany, Tag("list")
    ],
    Discriminator(lambda given: "count" if isinstance(given, int) else "list"),
    BeforeValidator(_count_if_digits),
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
