"""Who is asking, and what they ask for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.base.calls import Call
from rules.base.library import Library


@dataclass(frozen=True, slots=True)
class Actor:
    """Also the audience of a view."""

    role: Literal["gm", "player", "viewer", "unverified"]
    name: str = ""
    tokens: frozenset[str] = frozenset()

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def controls(self, token: str | None) -> bool:
        return self.is_gm or (self.role == "player" and token in self.tokens)


GM = Actor("gm", "GM")
ONLOOKER = Actor("viewer")
"""The audience of anything that the whole table can read."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """Commands that succeed or fail together, as one undo step."""

    commands: Sequence[str | Call]
    actor: Actor = GM
    selected: tuple[str, ...] = ()
    targeted: tuple[str, ...] = ()
    picked: tuple[str, ...] = ()
    """The tokens that a player has picked on a tabletop's map, and so can see."""
    title: str = ""
    blind: bool = False
    from_tabletop: bool = False
    """It is a roll made in a tabletop, rather than something typed or clicked."""
    ask_first: str = ""
    """If given, nothing is played: the GM is offered the commands with this prompt."""
    library: Library | None = None
