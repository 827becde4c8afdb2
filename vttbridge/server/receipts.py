"""What makes a request happen once only."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Receipt:
    scope: str
    """A key's id, or empty for the table's tabletop."""
    ids: Sequence[str]
    """The first is the request's own. Any others are of the events that it sums up."""
    from_gm: bool = True
    """Whether its key is a GM's, though it may speak for a player."""

    @property
    def event(self) -> str | None:
        return None if self.scope else self.ids[0]
