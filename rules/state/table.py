"""One campaign's whole state."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.book.config import Config
from rules.state.clock import Clock
from rules.state.counters import Counts
from rules.state.departures import Departure, Departures
from rules.state.offers import Offer
from rules.state.tokens import Token


@dataclass(frozen=True, slots=True)
class Table:
    config: Config = field(default_factory=Config)
    clock: Clock = field(default_factory=Clock)
    counters: Counts = field(default_factory=dict)
    tokens: Mapping[str, Token] = field(default_factory=dict)
    """Those in play."""
    offers: Mapping[str, Offer] = field(default_factory=dict)
    revision: int = field(default=0, compare=False)
    """Rises with every change, an undo included."""
    departed: Departures = field(default_factory=Departures, compare=False)

    def departure(self, id: str) -> Departure | None:
        found = self.departed.get(id)
        return found if found and found.system == self.config.system else None

    def token(self, id: str) -> Token | None:
        """Whether it is in play or has departed."""
        if id in self.tokens:
            return self.tokens[id]
        found = self.departure(id)
        return found.token if found else None


def minds_checks(table: Table, roller: Token) -> bool:
    """Whether a plain check of this token's would change anything, and so is worth reporting."""
    waits = any(held.ends_with_a_check or held.effect.each_check for held in roller.conditions)
    return waits or bool(roller.roll_entries) or table.clock.is_tracked
