"""Tokens that have left the map. They are found one at a time and never listed, so a campaign
may have any number."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from rules.state.clock import Clock
from rules.state.names import folded
from rules.state.offers import Offer
from rules.state.tokens import Token


@dataclass(frozen=True, slots=True)
class Departure:
    token: Token
    system: str
    """The game that it belongs to, as the table may since have changed its own."""
    left_at: Clock
    offers: tuple[Offer, ...] = ()
    """Those about it, which wait nowhere else meanwhile."""


class Archive(Protocol):
    def departure(self, id: str) -> Departure | None: ...

    def last_named(self, folded_name: str) -> str | None:
        """The id of the last token of that name to leave."""


@dataclass(frozen=True, slots=True)
class Departures:
    archive: Archive | None = None
    unarchived: Mapping[str, Departure | None] = field(default_factory=dict)
    """What the archive has yet to be told, by id. None is a token that is no longer away."""

    def get(self, id: str) -> Departure | None:
        if id in self.unarchived or self.archive is None:
            return self.unarchived.get(id)
        return self.archive.departure(id)

    def last_named(self, name: str) -> str | None:
        wanted = folded(name)
        for id, departure in reversed([*self.unarchived.items()]):
            if departure and folded(departure.token.name) == wanted:
                return id
        return self.archive.last_named(wanted) if self.archive else None

    def updated(self, changes: Mapping[str, Departure | None]) -> "Departures":
        return Departures(self.archive, {**self.unarchived, **changes})


def out_of_play(tokens: Mapping[str, Token]) -> Iterable[Token]:
    """Those off the map, but for the party, its craft, and the crew of any craft that stays."""

    def stays(token: Token) -> bool:
        aboard = (tokens[id] for id in token.crew if id in tokens)
        return token.on_map or token.in_party or any(member.in_party for member in aboard)

    leaving = [token for token in tokens.values() if not token.on_map and not stays(token)]
    if not leaving:
        return ()
    crews = {id for token in tokens.values() if token.crew and stays(token) for id in token.crew}
    return [token for token in leaving if token.id not in crews]
