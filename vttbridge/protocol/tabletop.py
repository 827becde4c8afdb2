"""Messages between the bridge and a tabletop's add-on."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from rules.base import Name, Slug
from rules.base.limits import TOKENS
from vttbridge import limits
from vttbridge.protocol.base import Asking, Incoming, Outgoing, TabletopId

_Ids = Annotated[list[TabletopId], Field(max_length=2 * TOKENS)]


class Addon(Incoming):
    platform: Slug
    version: Name
    world: TabletopId
    """The id of the world, room or game."""
    world_name: Name = ""
    system: Slug | None = None
    """The game that the tabletop plays, where it knows."""


class Pair(Incoming):
    """In place of `hello`, trades a pairing code for a key."""

    type: Literal["pair"] = "pair"
    code: Name
    addon: Addon


class Paired(Outgoing):
    type: Literal["paired"] = "paired"
    key: str


class Writing(Outgoing):
    """Whether this connection is the table's one writer. On becoming it, report every token."""

    type: Literal["writing"] = "writing"
    active: bool


class TokenReport(Incoming):
    type: Literal["report"] = "report"
    serial: int
    """Rises with each report of a connection."""
    tokens: Annotated[dict[TabletopId, JsonValue], Field(max_length=TOKENS)] = {}
    gone: _Ids = []
    present: _Ids | None = None
    """If given, every token that is not listed has gone."""


class TabletopEvent(Asking):
    """Its id is the platform's own, so that a second GM's copy is known for a repeat."""

    type: Literal["event"] = "event"
    payload: JsonValue


class MissedEvents(Asking):
    """What happened while the bridge was off. Rolls become one offer to the GM."""

    type: Literal["missed"] = "missed"
    events: Annotated[list[TabletopEvent], Field(max_length=limits.MISSED_EVENTS)]


class TokenWrite(Outgoing):
    id: str
    basis: int
    """The serial of the report that it builds on. Skip it if the token has been reported since."""
    payload: JsonValue


class Write(Outgoing):
    type: Literal["write"] = "write"
    revision: int
    tokens: list[TokenWrite]
    cards: list[JsonValue]


class TabletopStatus(Outgoing):
    platform: str
    title: str
    world_name: str
    connected: bool
    message: str
    problems: list[str]
    """Why each token that cannot be read cannot."""
