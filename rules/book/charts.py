"""The shapes of the rules' data: rows, and the charts that hold them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

from rules.base.errors import Refusal, suggest
from rules.base.model import Amount, Frozen, Name, Positive, Slug, Text, slug
from rules.book.vocabulary import Effect


class Row(Frozen):
    id: Slug
    name: Name = ""
    rolls: Annotated[tuple[Amount, ...], Field(max_length=2)] = ()
    """Lowest and highest. The last row of an open chart gives only its lowest."""
    severity: Amount = 0
    summary: Text = ""
    icon: Slug | None = None
    """With an icon, the row is also a status, which its lasting effects show."""
    effects: tuple[Effect, ...] = ()

    def names_used(self) -> Iterator[tuple[str, str]]:
        for effect in self.effects:
            yield from effect.names_used()


class ChartHead(Frozen):
    die: Positive | None = None
    lowest: Amount = 1
    open: bool = False
    """Modifiers or margins can take a result past the die."""
    key: Slug = ""
    """The command key that answers a `choose` of this chart in advance."""
    prompt: Text = ""
    chooser: Literal["gm", "attacker", "victim"] = "gm"
    free_text: bool = False
    """An answer that is not a row is taken as a note."""


@dataclass(frozen=True, slots=True)
class Chart:
    id: str
    head: ChartHead
    rows: tuple[Row, ...]

    def at(self, result: int) -> Row:
        """A result past either end gives the row at that end."""
        return next((row for row in reversed(self.rows) if row.rolls[0] <= result), self.rows[0])

    def find(self, name: str) -> Row | None:
        wanted = slug(name)
        return next((row for row in self.rows if wanted in (row.id, slug(row.name))), None)

    def row(self, name: str) -> Row:
        if found := self.find(name):
            return found
        ids = [row.id for row in self.rows]
        raise Refusal(f"The {self.id} table has no `{name}`. {suggest(name, ids)}")

    def fault(self) -> tuple[str, str] | None:
        """The first row that leaves a gap or an overlap, and the cause."""
        if not self.rows:
            return "", "it has no rows"
        if self.head.die is None and not self.head.open:
            return None
        last = self.rows[-1]
        for row in self.rows:
            wanted = 1 if self.head.open and row is last else 2
            if len(row.rolls) != wanted or row.rolls[0] > row.rolls[-1]:
                shape = "[lowest], as the last row" if wanted == 1 else "[lowest, highest]"
                return row.id, f"`rolls` must be {shape}"
        if self.rows[0].rolls[0] != self.head.lowest:
            return self.rows[0].id, f"the first row must start at {self.head.lowest}"
        for earlier, later in pairwise(self.rows):
            if later.rolls[0] != earlier.rolls[1] + 1:
                clash = "overlaps" if later.rolls[0] <= earlier.rolls[1] else "leaves a gap after"
                return later.id, f"it {clash} `{earlier.id}`, which ends at {earlier.rolls[1]}"
        if not self.head.open and last.rolls[1] != self.head.die:
            return last.id, f"the last row must end at {self.head.die}"
        return None
