"""The closed vocabulary in which rows say what they do. The engine carries it out."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.base.model import Amount, Frozen, Name, Positive, Signed, Slug, Slugs, Text

RolledAmount = Amount | Annotated[str, Field(pattern=r"^[1-9]\d?D$")]
"""A number, or plain six-sided dice such as `2D`."""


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
        "next-turn",
        "pilots-next-turn",
        "this-round",
        "next-round",
        "encounter",
    ]
    | Span
)
"""`removed` and `forever` outlast the critical that caused them; the others end with it."""


class Suffering(Frozen):
    wounds: Amount = 0
    strain: Amount = 0
    damage: Amount = 0
    """Wounds before soak."""


class PoolChange(Frozen):
    """What is added to the checks that it names, or to all if it names none."""

    skills: Slugs = ()
    characteristics: Slugs = ()
    limb: bool = False
    """Only checks that the GM says need the hurt limb."""
    difficulty: Signed = 0
    upgrades: Signed = 0
    setback: Signed = 0
    boost: Signed = 0
    ability_upgrades: Signed = 0
    no_boost: bool = False
    dice: Signed = 0
    """D6: whole dice."""

    def covers(self, skill: str, characteristic: str) -> bool:
        named = skill in self.skills or characteristic in self.characteristics
        return named or not (self.skills or self.characteristics)


class Effect(Frozen):
    # Whether, and to whom
    when: Slug | None = None
    unless: Slug | None = None
    chance: Annotated[int, Field(ge=1, le=100)] | None = None
    on: Literal["crew", "pilot"] | None = None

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
    lower: dict[Slug, Positive] = Field(default_factory=dict)
    cap: dict[Slug, Signed] = Field(default_factory=dict)
    halve: Slugs = ()
    each_turn: tuple["Effect", ...] = ()
    each_round: tuple["Effect", ...] = ()
    each_check: tuple["Effect", ...] = ()
    then: tuple["Effect", ...] = ()
    """Makes it a countdown: this happens when `until` comes."""
    until: Until | None = None
    outlasts_healing: bool = False

    def lasting_part(self) -> "Effect | None":
        kept = {name: value for name in _LASTING if (value := getattr(self, name))}
        return Effect(**kept) if kept else None

    def statistics_changed(self) -> list[str]:
        return [*self.lower, *self.cap, *self.halve]

    def walk(self) -> Iterator["Effect"]:
        yield self
        for nested in (self.effects, self.each_turn, self.each_round, self.each_check, self.then):
            for effect in nested:
                yield from effect.walk()


_LASTING = (
    *("status", "pool", "lower", "cap", "halve"),
    *("each_turn", "each_round", "each_check", "then", "outlasts_healing"),
)


class Cause(Frozen):
    """Where an effect came from."""

    label: Name
    status: str = "affected"
    """The icon for a lasting effect that names no status of its own."""
    critical: str | None = None
    level: str = ""
    """In a game of damage levels, the one that brought it. Healing to a milder one ends it."""
    by: str | None = None
    choices: dict[str, str] = Field(default_factory=dict)
    """Answers given in advance, by key: `limb`, `component`, `zone`."""
    until: Until = "healed"
