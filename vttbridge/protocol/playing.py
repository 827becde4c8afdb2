"""The messages that every client uses."""

from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from adapters.core.macros import Macro
from rules.base import Call, Keys, Name, References
from rules.base.limits import COMMANDS_A_REQUEST
from rules.views import Action, EntryView, Line, OfferView, TableView, TokenView
from vttbridge import limits
from vttbridge.protocol.base import Asking, Incoming, MessageId, Outgoing
from vttbridge.protocol.managing import Campaign, Reply, Role
from vttbridge.protocol.tabletop import Addon, TabletopStatus


class Hello(Incoming):
    type: Literal["hello"] = "hello"
    key: Annotated[str, Field(max_length=limits.ID_LENGTH, repr=False)]
    campaign: Name | None = None
    """A GM's key also opens, by id, the campaigns that it created."""
    addon: Addon | None = None
    scratch: bool = False
    """For an add-on's self-test: in place of its campaign, a table that ends with this socket."""


class Relay(Incoming):
    """The person for whom an add-on, which holds a GM's key, is speaking."""

    role: Literal["gm", "player", "unverified"]
    name: Name = ""
    tokens: References = ()


class CommandMessage(Asking):
    type: Literal["command"] = "command"
    line: str | None = None
    calls: Annotated[list[Call], Field(max_length=COMMANDS_A_REQUEST)] | None = None
    """In place of `line`: several commands as one undo step, with no text to quote."""
    title: Name = ""
    selected: References | None = None
    """What `@selected` means. For a GM it defaults to the last `select`."""
    targeted: References | None = None
    relay: Relay | None = None
    dialog: JsonValue = None
    """With a query: what a tabletop's roll dialog holds. The result is then what to put in it."""

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if (self.line is None) == (self.calls is None):
            raise ValueError("a command has either `line` or `calls`")
        return self


class Select(Incoming):
    """What the GM has selected, so that a button outside the page can act on it."""

    type: Literal["select"] = "select"
    selected: References = ()
    targeted: References = ()


class Follow(Incoming):
    """With `changes`, an update's `offers` is always None, so that one offer resends no other."""

    type: Literal["follow"] = "follow"
    offers: Literal["all", "changes"]


class Ping(Incoming):
    """Answered by `pong`. It keeps a browser extension's worker alive."""

    type: Literal["ping"] = "ping"


class Pong(Outgoing):
    type: Literal["pong"] = "pong"


class Answer(Outgoing):
    ok: bool
    error: str | None = None
    remedy: Action | None = None
    """For the GM, a button that gets past the refusal."""
    lines: list[Line] = []
    result: Keys = {}
    entry: int | None = None
    reply: Reply | None = None


class Result(Answer):
    type: Literal["result"] = "result"
    id: MessageId


class Welcome(Outgoing):
    type: Literal["welcome"] = "welcome"
    version: str
    role: Role
    is_host: bool = False
    """The key is that of whoever runs the bridge, and so may `quit`."""
    campaign: Campaign
    revision: int
    table: TableView
    tokens: list[TokenView]
    offers: list[OfferView]
    entries: list[EntryView]
    """The latest, oldest first."""
    macros: list[Macro]
    tabletop: TabletopStatus | None


class Update(Outgoing):
    type: Literal["update"] = "update"
    revision: int
    table: TableView
    tokens: list[TokenView]
    removed: list[str]
    """Names."""
    removed_ids: list[str]
    offers: list[OfferView] | None
    """All that wait, or None if they have not changed or the client follows only changes."""
    changed_offers: list[OfferView]
    """New ones go last."""
    removed_offers: list[str]
    """Ids."""
    entries: list[EntryView]
    """New, undone or redone."""
    reconfigured: bool
    """The game, packs or settings have changed, so `get-rules` would answer differently."""


class Setup(Outgoing):
    """The macros or the tabletop's state have changed."""

    type: Literal["setup"] = "setup"
    macros: list[Macro]
    tabletop: TabletopStatus | None


class Notice(Outgoing):
    """For the GM: something from the tabletop was refused, or a stored row cannot be read."""

    type: Literal["notice"] = "notice"
    text: str
    remedy: Action | None = None


class Malformed(Outgoing):
    type: Literal["error"] = "error"
    error: str
    id: MessageId | None = None
