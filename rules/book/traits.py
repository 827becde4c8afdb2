"""Talents, abilities, qualities and statuses: what is held, and changes numbers by rules."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from rules.base.model import Frozen, Name, OneOrMany, Slug, Slugs, Text, slug
from rules.book.modifiers import Rule, Source
from rules.book.vocabulary import Effect, PoolChange

_GRADES = ("improved", "supreme")


def trait_id(name: str) -> str:
    """`Improved Parry` and `Parry (Improved)` are both `parry-improved`."""
    first, _, rest = (id := slug(re.sub("['’]", "", name))).partition("-")
    return f"{rest}-{first}" if rest and first in _GRADES else id


@lru_cache(maxsize=4_096)
def spelling(name: str) -> str:
    """What `Auto-fire`, `Autofire` and `AUTOFIRE` have in common."""
    return trait_id(name).replace("-", "")


class Trait(Frozen):
    """A game adds what else its sorts of trait can do."""

    id: Slug
    name: Name = ""
    other_names: Annotated[tuple[Name, ...], OneOrMany] = Field(default=(), alias="keys")
    """With the ids that sheets and data sets give it."""
    summary: Text = ""
    rules: tuple[Rule, ...] = ()

    def names_used(self) -> Iterator[tuple[str, str]]:
        for rule in self.rules:
            yield from rule.names_used()

    def source(self, rank: int = 1) -> Source:
        return Source(self.name, self.rules, rank)


class Status(Trait):
    icon: Slug = "uncertainty"
    pool: PoolChange | None = None
    remind: Text = ""
    """Said whenever its holder acts."""
    effects: tuple[Effect, ...] = ()
    """What it does besides its rules when a person gives it. A row's status has the row's."""
    stacks: bool = True
    """Whether two injuries that both give it add up."""
    ends_with: Slugs = ()
    """It ends for those aboard a craft that loses the last of these statuses."""
    stay: bool = False
    """It is a place, such as a tank. Its holder is in one at most, and leaves it by acting."""
    fatal: tuple[Effect, ...] = ()
    """Makes it a countdown with no set end: this happens if the GM says that it runs out."""

    def names_used(self) -> Iterator[tuple[str, str]]:
        yield from super().names_used()
        for part in filter(None, [self.pool, *self.effects, *self.fatal]):
            yield from part.names_used()

    def source(self, rank: int = 1) -> Source:
        return Source(self.name, self.rules + (self.pool.rules if self.pool else ()), rank)
