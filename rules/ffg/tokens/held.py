"""A token's traits as its sheet lists them, whether or not the rulebook knows them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError, model_validator

from rules.base import limits
from rules.base.model import (
    Amount,
    Frozen,
    Keys,
    Name,
    OneOrMany,
    Slug,
    Text,
    hyphenated,
    slug,
    tidy_name,
)
from rules.base.sharing import Shared, SharedTuple, remembered
from rules.book.modifiers import Source
from rules.book.rulebook import Rulebook, titled
from rules.book.traits import trait_id
from rules.ffg.tokens.skills import plain_skill
from rules.ffg.tokens.traits import Handling, Talent

SHORT_KEYS = ("adversary", "parry", "reflect", "durable", "lethal-blows", "cortosis")
"""Statistics that are short for a trait: `parry=2` is `traits=Parry 2`."""
_TYPED = re.compile(r"(?P<name>.*?\S)(?:\s+(?P<rank>\d{1,6}))?")
_BRACKETS = re.compile(r"\s*\((?!\s*(?:improved|supreme)\s*\))([^()]*)\)", re.IGNORECASE)
_RANK: TypeAdapter[int | bool] = TypeAdapter(Amount | bool)


class HeldTrait(Frozen):
    id: Slug = ""
    """By default, from its name."""
    name: Annotated[Name, Field(min_length=1)]
    rank: Amount = 1
    choices: Annotated[tuple[Name, ...], Field(max_length=limits.RECORDS_A_TOKEN), OneOrMany] = ()
    """What it was taken for, such as a skill."""
    text: Text = ""

    @model_validator(mode="before")
    @classmethod
    def _typed(cls, given: object) -> object:
        """As `Point Blank 2`, `Parry (Improved) 4` or `Deadly Accuracy (Ranged [Light]) 1`."""
        if isinstance(given, str):
            line = given[: limits.TEXT_LENGTH]
            found = _TYPED.fullmatch(tidy_name(_BRACKETS.sub(" ", line)))
            if found is None:
                raise ValueError("give each trait's name, as in traits=Point Blank 2,Wookiee Rage")
            choices = [choice for choice in _BRACKETS.findall(line) if choice.strip()]
            given = {"name": found["name"], "rank": found["rank"] or 1, "choices": choices}
        elif isinstance(given, dict) and not given.keys() & {"id", "rank"}:
            # A form's row, with the rank written into the name.
            found = _TYPED.fullmatch(tidy_name(str(given.get("name"))[: limits.TEXT_LENGTH]))
            given = given | found.groupdict() if found and found["rank"] else given
        if isinstance(given, dict) and not given.get("id"):
            return given | {"id": trait_id(str(given.get("name", "")))}
        return given

    def joined(self, other: Self, *, adds_up: bool) -> Self:
        rank = self.rank + other.rank if adds_up else max(self.rank, other.rank)
        choices = tuple(dict.fromkeys(self.choices + other.choices))[: limits.RECORDS_A_TOKEN]
        text = self.text or other.text
        return self.model_copy(
            update={"rank": min(limits.AMOUNT, rank), "choices": choices, "text": text}
        )

    @property
    def title(self) -> str:
        chosen = f" ({', '.join(self.choices)})" if self.choices else ""
        return f"{self.name}{chosen}{f' {self.rank}' * (self.rank != 1)}"


def _merged(traits: tuple[HeldTrait, ...]) -> tuple[HeldTrait, ...]:
    """A sheet lists a talent once for each time that it was bought."""
    by_id: dict[str, HeldTrait] = {}
    for trait in traits:
        held = by_id.get(trait.id)
        by_id[trait.id] = held.joined(trait, adds_up=True) if held else trait
    return tuple(by_id.values())


HeldTraits = Annotated[
    tuple[Annotated[HeldTrait, Shared], ...],
    Field(max_length=limits.RECORDS_A_TOKEN),
    OneOrMany,
    AfterValidator(_merged),
    SharedTuple,
]
_HELD: TypeAdapter[tuple[HeldTrait, ...]] = TypeAdapter(HeldTraits)


def with_short_keys_spelt_out(given: object) -> object:
    """Each takes the place of that trait, and leaves the others."""
    if not isinstance(given, dict) or not any(hyphenated(key) in SHORT_KEYS for key in given):
        return given
    keys = {hyphenated(key): value for key, value in given.items()}
    traits = {trait.id: trait for trait in _HELD.validate_python(keys.get("traits", ()))}
    for id in [id for id in SHORT_KEYS if id in keys]:
        if rank := _rank(id, keys.pop(id)):
            held = traits.get(id) or HeldTrait(id=id, name=titled(id))
            traits[id] = held.model_copy(update={"rank": rank})
        else:
            # Its improved forms go with it, as they would bring it back.
            traits = {
                key: held for key, held in traits.items() if not f"{key}-".startswith(f"{id}-")
            }
    return keys | {"traits": [trait.keys() for trait in traits.values()]}


def _rank(key: str, given: object) -> int:
    try:
        return int(_RANK.validate_python(given))
    except ValidationError:
        raise ValueError(f"`{key}` must be a whole number of ranks, not {given!r:.60}") from None


def with_statistics_among_traits(given: object) -> object:
    """Stat blocks list `Droid` and `Silhouette 2` as abilities, and so people type them there."""
    typed = given.get("traits") if isinstance(given, dict) else None
    items = [typed] if isinstance(typed, str) else typed if isinstance(typed, list | tuple) else []
    held = [
        HeldTrait.model_validate(item) for item in items if isinstance(item, str) and item.strip()
    ]
    return given | statistics_among(held) if isinstance(given, dict) else given


def statistics_among(held: Sequence[HeldTrait]) -> Keys:
    found: Keys = {each.id: each.rank for each in held if each.id == "silhouette"}
    return found | {each.id: True for each in held if each.id == "droid"}


class Known(NamedTuple):
    """A talent that a token has, and the rulebook knows."""

    talent: Talent
    rank: int
    choices: tuple[str, ...] = ()

    def source(self, skill: str = "") -> Source:
        chosen = {plain_skill(slug(choice)) for choice in self.choices}
        tags = ["chosen-skill"] if skill in chosen else [] if chosen else ["no-choice"]
        return Source(self.talent.name, self.talent.rules, self.rank, frozenset(tags))


@remembered
def known_talents(rules: Rulebook, traits: tuple[HeldTrait, ...]) -> Mapping[str, Known]:
    """By id. "Parry (Improved) 4" is Parry 4 and Improved Parry, unless Parry is listed too."""
    known: dict[str, Known] = {}
    included: dict[str, Known] = {}
    for held in traits:
        if (talent := rules.trait(Talent, held.id)) is None:
            continue
        base = rules.trait(Talent, talent.includes) if talent.includes else None
        known[talent.id] = Known(talent, 1 if base else held.rank, held.choices)
        if base and (base.id not in included or included[base.id].rank < held.rank):
            included[base.id] = Known(base, held.rank)
    known |= {id: each for id, each in included.items() if id not in known}
    return {id: each for id, each in known.items() if each.rank > 0}


@remembered
def passive_sources(talents: Mapping[str, Known], skill: str) -> tuple[Source, ...]:
    passive = (known for known in talents.values() if known.talent.rules and not known.talent.use)
    return tuple(known.source(skill) for known in passive)


@remembered
def paired_by(talents: Mapping[str, Known]) -> Mapping[str, list[str]]:
    """By skill, the other characteristics that it may use."""
    forms = defaultdict(list)
    for known in talents.values():
        for skill, characteristic in known.talent.pairs.items():
            forms[skill].append(characteristic)
    return dict(forms)


class TraitReport(Frozen):
    id: str
    title: str
    summary: str
    text: str
    """As its source had it."""
    handling: Handling
    usable: bool
    """It has a button of its own: `use`."""
    points: int
    """The most that may be spent on it, where that is a choice."""
    asks: tuple[str, ...]
    """The keys of `use` that its button must ask for."""
    rolls: bool
    """Using it takes a check."""


@remembered
def trait_report(rules: Rulebook, held: HeldTrait) -> TraitReport:
    talent = rules.trait(Talent, held.id)
    use = talent.use if talent else None
    points = held.rank if use and use.strain == "points" else 0
    rolls = bool(use and use.check)
    return TraitReport(
        id=talent.id if talent else held.id,
        title=held.title,
        summary=talent.summary if talent else "",
        text=held.text,
        handling=talent.handling if talent else "unknown",
        usable=bool(talent and use and (use.by == "holder" or talent.acts_on_the_roll)),
        points=points,
        asks=(*["points"] * (points > 1), *["on"] * bool(rolls or (use and use.reaches))),
        rolls=rolls,
    )
