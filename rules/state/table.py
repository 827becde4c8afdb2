"""One campaign's whole state."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.book.config import Config
from rules.state.clock import Clock
from rules.state.counters import Counts
from rules.state.offers import Offer
from rules.state.tokens import Token


@dataclass(frozen=True, slots=True)
class Table:
    config: Config = field(default_factory=Config)
    clock: Clock = field(default_factory=Clock)
    counters: Counts = field(default_factory=dict)
    tokens: Mapping[str, Token] = field(default_factory=dict)
    offers: Mapping[str, Offer] = field(default_factory=dict)
    revision: int = field(default=0, compare=False)
    """Rises with every change, an undo included."""
