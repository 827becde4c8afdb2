"""What a maneuver, or a situation that a token is in, can be."""

from collections.abc import Iterator
from typing import Literal

from rules.base.model import Amount, Name, Slug, Slugs
from rules.book.modifiers import Tests, tags_in
from rules.book.traits import Trait
from rules.book.vocabulary import Effect


class Maneuver(Trait):
    icon: Slug = "uncertainty"
    told: Name = ""
    """What the log says after the token's name."""
    by: Literal["character", "craft", "any"] = "character"
    takes: Literal["maneuver", "action", "nothing"] = "maneuver"
    """With `nothing` it is a situation, which can be ended as easily."""
    shown_when: Tests = ()
    least_speed: Amount = 0
    below_top_speed: bool = False
    largest_silhouette: Amount | None = None
    moves: bool = False
    for_gm: bool = False
    needs: Literal["ally", "foe", "weapon"] | None = None
    """Its effects are for the ally, or shared with the foe. The weapon is the second of two."""
    ends: Slugs = ()
    """The statuses that it takes away first."""
    effects: tuple[Effect, ...] = ()
    again: tuple[Effect, ...] = ()
    """What it adds the second time. Without them, a second time only starts it afresh."""

    @property
    def statuses(self) -> list[str]:
        return [effect.status for effect in self.effects if effect.status]

    def names_used(self) -> Iterator[tuple[str, str]]:
        yield from (("tag", tag) for tag in tags_in(self.shown_when))
        yield from (("status", status) for status in self.ends)
        for effect in (*self.effects, *self.again):
            yield from effect.names_used()
