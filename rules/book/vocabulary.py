"""The closed vocabulary in which rows say what they do. The engine carries it out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Generic, Literal, Self, TypeVar, get_args

from pydantic import ConfigDict, Field, ValidationError, field_validator, model_validator

from rules.base.errors import explain, suggest
from rules.base.model import (
    Amount,
    Frozen,
    Lean,
    Name,
    OneOrMany,
    Positive,
    Signed,
    Slug,
    Slugs,
    Text,
    slug,
)
from rules.book.modifiers import AnyOf, Rule, Test

RolledAmount = Amount | Annotated[str, Field(pattern=r"^[1-9]\d?D$")]
"""A number, or plain six-sided dice such as `2D`."""


OFFERING = "offer-"
"""A game's action whose name starts with this leaves the outcome to a person."""


class Span(Frozen):
    rounds: RolledAmount | None = None
    """Ends with the token's Nth turn from now, or with round now + N."""
    round_ends: RolledAmount | None = None
    """Ends with round now + N."""
    minutes: RolledAmount | None = None

    @model_validator(mode="after")
    def _one_unit(self) -> Self:
        if len(self.keys()) != 1:
            raise ValueError("give one of rounds, round-ends and minutes")
        return self


Until = (
    Literal[
        "healed",
        "removed",
        "forever",
        "next-check",
        "this-turn",
        "next-turn",
        "pilots-next-turn",
        "givers-next-turn",
        "before-givers-next-turn",
        "this-round",
        "next-round",
        "encounter",
    ]
    | Span
)
"""`removed` and `forever` outlast the critical that caused them; the others end with it."""


Event = Literal["check", "attack", "maneuver", "move", "harm", "down", "melee"]
"""What a token does. `harm` is taking damage, and `melee` being attacked at close quarters."""


class Suffering(Frozen):
    wounds: Amount = 0
    strain: Amount = 0
    damage: Amount = 0
    """Wounds before soak."""


class PoolChange(Frozen):
    """Short for rules on the checks that it names, or on all. Each further key is a figure."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Signed | bool] = Field(init=False)

    skills: Slugs = ()
    characteristics: Slugs = ()
    limb: bool = False
    """Only checks that the GM says need the hurt limb."""

    @property
    def amounts(self) -> dict[str, int]:
        return {slug(figure): int(amount) for figure, amount in self.__pydantic_extra__.items()}

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        named = [f"skill:{skill}" for skill in self.skills]
        named += [f"characteristic:{each}" for each in self.characteristics]
        when: list[Test] = [AnyOf(any=tuple(named))] if named else []
        when += ["limb"] * self.limb
        amounts = self.amounts.items()
        return tuple(Rule(modify=id, add=amount, when=tuple(when)) for id, amount in amounts)

    def covers(self, skill: str, characteristic: str) -> bool:
        named = skill in self.skills or characteristic in self.characteristics
        return named or not (self.skills or self.characteristics)

    def names_used(self) -> Iterator[tuple[str, str]]:
        yield from (("key of a pool", figure) for figure in self.amounts)
        yield from (("skill", skill) for skill in self.skills)
        yield from (("characteristic", each) for each in self.characteristics)


class Effect(Frozen):
    # Whether, and to whom
    when: Slug | None = None
    unless: Slug | None = None
    chance: Annotated[int, Field(ge=1, le=100)] | None = None
    on: Literal["crew", "pilot", "craft"] | None = None

    # At once
    suffer: Suffering | None = None
    remind: Text | None = None
    do: Slug | None = None
    """One of the game's named actions, which may read `amount`."""
    amount: RolledAmount = 0
    roll: Slug | None = None
    choose: Slug | None = None
    effects: tuple["Effect", ...] = ()

    # Lasting. What `roll`, `choose` and `effects` lead to inherits `until`.
    status: Slug | None = None
    pool: PoolChange | None = None
    rules: tuple[Rule, ...] = ()
    lower: dict[Slug, Positive] = Field(default_factory=dict)
    cap: dict[Slug, Signed] = Field(default_factory=dict)
    halve: Slugs = ()
    each_turn: tuple["Effect", ...] = ()
    each_round: tuple["Effect", ...] = ()
    each_check: tuple["Effect", ...] = ()
    each_action: tuple["Effect", ...] = ()
    then: tuple["Effect", ...] = ()
    """Makes it a countdown: this happens when `until` comes."""
    until: Until | None = None
    lost_on: Annotated[tuple[Event, ...], OneOrMany] = ()
    """It ends before `until`, at the first of these."""
    outlasts_healing: bool = False

    @field_validator("until", mode="before")
    @classmethod
    def _is_a_word_or_a_span(cls, given: object) -> object:
        """Left to the union, a slip would be reported once for each of its forms."""
        words = get_args(get_args(Until)[0])
        if isinstance(given, dict):
            try:
                return Span.model_validate(given)
            except ValidationError as error:
                raise ValueError(explain(error, Span.key_names())) from None
        if not (given is None or isinstance(given, Span) or given in words):
            raise ValueError(f"there is no `{given!s:.60}`. {suggest(str(given), words)}")
        return given

    def lasting_part(self) -> "Effect | None":
        kept = {name: value for name in _LASTING if (value := getattr(self, name))}
        return Effect(**kept) if kept else None

    def statistics_changed(self) -> list[str]:
        return [*self.lower, *self.cap, *self.halve]

    def names_used(self) -> Iterator[tuple[str, str]]:
        """Each name that the rulebook must have, after its sort. Nested effects count."""
        for effect in self.walk():
            used: dict[str, Iterable[str | None]] = {
                "status": [effect.status],
                "test": [effect.when, effect.unless],
                "action": [effect.do],
                "table": [effect.choose],
                "rolled table": [effect.roll],
                "statistic": effect.statistics_changed(),
            }
            yield from ((sort, name) for sort, names in used.items() for name in names if name)
            for part in filter(None, [effect.pool, *effect.rules]):
                yield from part.names_used()

    def walk(self) -> Iterator["Effect"]:
        yield self
        repeated = (self.each_turn, self.each_round, self.each_check, self.each_action)
        for nested in (self.effects, *repeated, self.then):
            for effect in nested:
                yield from effect.walk()


_LASTING = (
    *("status", "pool", "rules", "lower", "cap", "halve"),
    *("each_turn", "each_round", "each_check", "each_action", "then"),
    *("lost_on", "outlasts_healing"),
)


Choices = dict[str, str]
"""By a table's `key`, an answer that was given in advance; by a `Choice`'s, what that holds."""


class Cause(Frozen, Lean):
    """Where an effect came from."""

    label: Name
    status: str = "affected"
    """The icon for a lasting effect that names no status of its own."""
    critical: str | None = None
    level: str = ""
    """In a game of damage levels, the one that brought it. Healing to a milder one ends it."""
    by: str | None = None
    share: str | None = None
    """Several tokens hold it under this id, and the first to use it uses it for all."""
    choices: Choices = Field(default_factory=dict)
    until: Until = "healed"


T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Choice(Generic[T]):
    """One thing that a game keeps in a cause, with its type."""

    key: str
    read: Callable[[str], T]

    def of(self, cause: Cause) -> T | None:
        held = cause.choices.get(self.key)
        return None if held is None else self.read(held)

    def given(self, value: T | None) -> Choices:
        return {} if value is None else {self.key: str(value)}
