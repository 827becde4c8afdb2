"""What a talent or a quality can be, besides its rules."""

from collections.abc import Iterator, Mapping
from typing import Literal

from pydantic import JsonValue, field_validator

from rules.base.model import Amount, Frozen, Keys, Positive, Slug
from rules.book.modifiers import Tests, tags_in
from rules.book.traits import Trait
from rules.book.vocabulary import Effect

_PLACEHOLDERS = ("rank", "base-damage")


def _filled(template: JsonValue, amounts: Mapping[str, int]) -> JsonValue:
    if isinstance(template, dict):
        return {key: _filled(value, amounts) for key, value in template.items()}
    if isinstance(template, list):
        return [_filled(item, amounts) for item in template]
    return amounts.get(template, template) if isinstance(template, str) else template


class WayOut(Frozen):
    skill: Slug
    difficulty: Amount


class Purchase(Frozen):
    """What an attack's symbols can buy. A Triumph pays for any one."""

    advantage: Positive
    on_a_miss: Positive | None = None
    """Its price after a miss, if it can be bought then."""
    times: Positive | Literal["rank", "any"] = 1
    when: Tests = ()
    do: Literal["hit-again", "hit-anyone", "blast"] | None = None
    effects: tuple[Keys, ...] = ()
    """On the target. Wherever they take a number, they also take `rank` and `base-damage`."""
    escape: WayOut | None = None
    """The check that ends those effects."""

    @field_validator("effects")
    @classmethod
    def _are_effects(cls, templates: tuple[Keys, ...]) -> tuple[Keys, ...]:
        for template in templates:
            Effect.model_validate(_filled(template, dict.fromkeys(_PLACEHOLDERS, 1)))
        return templates

    def effects_at(self, rank: int, base_damage: int) -> list[Effect]:
        amounts = dict(zip(_PLACEHOLDERS, (rank, base_damage), strict=True))
        return [Effect.model_validate(_filled(each, amounts)) for each in self.effects]

    def names_used(self) -> Iterator[tuple[str, str]]:
        yield from (("tag", tag) for tag in tags_in(self.when))
        yield from [("skill", self.escape.skill)] if self.escape else ()
        for effect in self.effects_at(1, 1):
            yield from effect.names_used()


class FfgTrait(Trait):
    buy: Purchase | None = None

    def names_used(self) -> Iterator[tuple[str, str]]:
        yield from super().names_used()
        yield from self.buy.names_used() if self.buy else ()


class Quality(FfgTrait):
    """Of a weapon."""


class Talent(FfgTrait):
    """Or an ability, or a quality of armor: whatever a token has of its own."""
