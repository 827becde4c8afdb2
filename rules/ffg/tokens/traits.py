"""What a talent or a quality can be, besides its rules."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal

from pydantic import Field, JsonValue, field_validator

from rules.base import limits
from rules.base.model import Amount, Frozen, Keys, Positive, Slug, Slugs
from rules.book.modifiers import FACT, Tests, tags_in
from rules.book.traits import Trait
from rules.book.vocabulary import Effect
from rules.ffg.tokens.figures import DEFENSE_HELD, POOL_IDS, REROLL
from rules.ffg.tokens.results import Outlay
from rules.ffg.tokens.skills import SKILLS

Handling = Literal["applied", "offered", "reminded", "quiet", "unknown"]
Deed = Literal["hit-again", "hit-anyone", "hit-engaged", "hit-second", "blast", "sunder", "home-in"]
_PLACEHOLDERS = {"rank", "base-damage", "force-rating", *(f"{skill}-ranks" for skill in SKILLS)}


def _filled(template: JsonValue, amount_of: Callable[[str], int]) -> JsonValue:
    if isinstance(template, dict):
        return {key: _filled(value, amount_of) for key, value in template.items()}
    if isinstance(template, list):
        return [_filled(item, amount_of) for item in template]
    return (
        amount_of(template) if isinstance(template, str) and template in _PLACEHOLDERS else template
    )


class Happening(Frozen):
    when: Tests = ()
    effects: tuple[Keys, ...] = ()
    """Wherever they take a number, they also take `rank`, `base-damage` and `SKILL-ranks`."""

    @field_validator("effects")
    @classmethod
    def _are_effects(cls, templates: tuple[Keys, ...]) -> tuple[Keys, ...]:
        for template in templates:
            Effect.model_validate(_filled(template, lambda name: 1))
        return templates

    def effects_at(self, amount_of: Callable[[str], int]) -> list[Effect]:
        def bounded(name: str) -> int:
            return max(0, min(limits.AMOUNT, amount_of(name)))

        return [Effect.model_validate(_filled(each, bounded)) for each in self.effects]

    def names_used(self) -> Iterator[tuple[str, str]]:
        yield from (("tag", tag) for tag in tags_in(self.when) if not tag.startswith(FACT))
        for effect in self.effects_at(lambda name: 1):
            yield from effect.names_used()


class SkillCheck(Frozen):
    skills: Annotated[Slugs, Field(min_length=1)]
    difficulty: Amount | Literal["rank"]


class Affliction(Happening):
    """What an attack does to its target besides damage."""

    escape: SkillCheck | None = None
    """The check that ends its effects."""

    def names_used(self) -> Iterator[tuple[str, str]]:
        yield from super().names_used()
        yield from (("skill", skill) for skill in (self.escape.skills if self.escape else ()))


class Purchase(Affliction):
    """What an attack's symbols can buy. A Triumph pays for any one."""

    advantage: Positive | Literal["triumph"] | None = None
    """Its price after a hit, if it can be bought then."""
    on_a_miss: Positive | None = None
    times: Positive | Literal["rank", "any"] = 1
    do: Deed | None = None


class Use(Happening):
    """Makes a talent one that its holder chooses to use. Only then do its rules apply."""

    by: Literal["attacker", "target", "holder"] = "attacker"
    """`holder` is for one that belongs to no attack."""
    strain: Amount | Literal["points"] = 0
    """With `points`, as much as the holder likes up to its rank, which then stands for the rank."""
    destiny: bool = False
    maneuver: bool = False
    """It takes one, and its check is then no action."""
    reaches: Positive | Literal["leadership-ranks"] | None = None
    """Its effects are for so many others, and not for its holder."""
    once_a: Literal["round", "encounter", "session"] | None = None
    check: SkillCheck | None = None
    """Each success brings the effects on one more token, and each Advantage raises their rank."""

    def names_used(self) -> Iterator[tuple[str, str]]:
        yield from super().names_used()
        yield from (("skill", skill) for skill in (self.check.skills if self.check else ()))


class Sequel(Happening):
    """More effects on whomever another talent has reached."""

    talent: Slug


class FfgTrait(Trait):
    buy: Purchase | None = None
    on_a_hit: Affliction | None = None

    def names_used(self) -> Iterator[tuple[str, str]]:
        yield from super().names_used()
        for _, part in self:
            yield from part.names_used() if isinstance(part, Happening) else ()

    @property
    def escape(self) -> SkillCheck | None:
        return next(
            (part.escape for part in (self.buy, self.on_a_hit) if part and part.escape), None
        )


class Quality(FfgTrait):
    """Of a weapon."""

    rated: bool = True


class Talent(FfgTrait):
    """Or an ability, or a quality of armor: whatever a token has of its own."""

    use: Use | None = None
    after: Sequel | None = None
    result: Outlay | None = None
    """Bought with its holder's good symbols, or with the bad ones of a hit that it deflected."""
    includes: Slug | None = None
    """A talent that comes with it, and whose ranks are printed after this one's name."""
    pairs: dict[Slug, Slug] = Field(default_factory=dict)
    """By skill, a characteristic that it may use if that is higher."""
    any_seat: bool = False
    """It defends a craft from any seat, and not only the pilot's."""
    shelters: bool = False
    """Its holder may parry or reflect for an ally."""
    quiet: bool = False
    """It changes no number of a fight, or only those that a sheet already holds."""

    def names_used(self) -> Iterator[tuple[str, str]]:
        yield from super().names_used()
        yield from (("skill", skill) for skill in self.pairs)
        yield from (("characteristic", each) for each in self.pairs.values())
        yield from self.result.names_used() if self.result else ()
        others = (self.includes, self.after.talent if self.after else None)
        yield from (("trait", id) for id in others if id)

    @property
    def acts_on_the_roll(self) -> bool:
        return any(rule.modify in (*POOL_IDS, REROLL.id) for rule in self.rules)

    @property
    def handling(self) -> Handling:
        if self.use or self.buy or self.result or self.shelters:
            return "offered"
        is_held = self.quiet and all(rule.modify == DEFENSE_HELD.id for rule in self.rules)
        if (self.rules and not is_held) or self.pairs or self.on_a_hit or self.after:
            return "applied"
        return "quiet" if self.quiet else "reminded"
