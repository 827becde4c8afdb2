"""What a platform implements: `PLATFORM`, in `adapters/<id>/platform.py`. All of it is pure."""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Protocol

from pydantic import JsonValue

import adapters
from adapters.core.cards import Card
from adapters.core.sheets import Sheet, Stamp, Values
from rules import BLANK, Table, Token, folded
from rules.base import Frozen, Refusal, Request, suggest
from rules.views import TokenView


class Link(Frozen):
    """What the bridge remembers of one token of the tabletop."""

    token: str
    """The table's token. A player character on several maps has several links."""
    name: str = ""
    present: bool = True
    players: tuple[str, ...] = ()
    claim: str | None = None
    """The character that it would stand for, if the GM let its players play them."""
    reported: Values = Values()
    stamp: Stamp | None = None
    restored: bool = False
    """It comes from a backup, so the sheet may hold writes that this table knows nothing of."""


@dataclass(frozen=True, slots=True)
class Context:
    table: Table
    links: Mapping[str, Link]
    """By the tabletop's id."""
    absent_link: Callable[[str], Link | None] = lambda id: None
    """Finds one that is not present, and was left out of `links`."""

    def link(self, tabletop_id: str) -> Link | None:
        return self.links.get(tabletop_id) or self.absent_link(tabletop_id)

    def token_id(self, tabletop_id: str) -> str:
        link = self.link(tabletop_id)
        return link.token if link else tabletop_id

    def token(self, tabletop_id: str) -> Token | None:
        return self.table.token(self.token_id(tabletop_id))

    def is_party(self, tabletop_id: str, name: str) -> bool:
        """Whether it is one of the party, or is about to become the member of its name."""
        token = self.token(tabletop_id)
        if token and token.kind != BLANK:
            return token.in_party
        return any(
            t.in_party and folded(t.name) == folded(name) for t in self.table.tokens.values()
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Push:
    """The state that one token of the tabletop should be in."""

    id: str
    """The tabletop's."""
    stamp: Stamp
    """To be written in the same update as its values."""
    view: TokenView | None
    """The GM's. None for the game's counters, and for a token that was removed from the table."""
    public: TokenView | None
    """What its marks may show. None for a hidden token too, but fog covers marks by itself."""
    untouched: bool
    """We have never written to it, it holds these values already, and it has no conditions."""
    reading: JsonValue = None
    """The add-on's latest report of it, for a write that must merge with what is there."""


class Platform(Protocol):
    """A reader raises `Refusal` or `ValueError`, with a message that names the field."""

    @property
    def title(self) -> str: ...

    def read_token(self, id: str, payload: JsonValue, context: Context) -> Sheet | None:
        """None for something that is not ours to track."""

    def read_event(self, payload: JsonValue, context: Context) -> Request | None:
        """None for an event that means nothing to us."""

    def write_token(self, push: Push, context: Context) -> JsonValue:
        """What the add-on needs to bring the token into that state. None for nothing."""

    def write_card(self, card: Card, context: Context) -> JsonValue:
        """What the add-on needs to post or update the card. None for nothing."""


@cache
def platform_ids() -> list[str]:
    folders = (module.name for module in pkgutil.iter_modules(adapters.__path__) if module.ispkg)
    return [name for name in folders if name != "core" and find_spec(f"adapters.{name}.platform")]


def platform_named(id: str) -> Platform:
    if id not in platform_ids():
        raise Refusal(f"This bridge has no platform `{id}`. {suggest(id, platform_ids())}")
    platform: Platform = import_module(f"adapters.{id}.platform").PLATFORM
    return platform


@cache
def declared(module: str, name: str) -> Mapping[str, Any]:
    """By platform, that name in `adapters/<id>/<module>.py`, for those that have the file."""
    paths = {id: f"adapters.{id}.{module}" for id in platform_ids()}
    return {id: getattr(import_module(path), name) for id, path in paths.items() if find_spec(path)}
