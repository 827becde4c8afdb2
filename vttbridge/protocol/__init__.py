"""Everything that crosses the socket, and its two encodings."""

from typing import Annotated, Any

import msgpack
from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from rules.base import explain
from rules.views import TokenAction
from vttbridge.protocol import managing, platforms, playing, tabletop
from vttbridge.protocol.base import Incoming, MessageId, Outgoing

MSGPACK = "vttbridge.v1.msgpack"
JSON = "vttbridge.v1.json"

# Close codes
REFUSED = 1008
OTHER_VERSION = 4001

_FIXED_MESSAGES = (
    playing.Hello
    | playing.CommandMessage
    | playing.Select
    | playing.Follow
    | playing.Ping
    | tabletop.Pair
    | tabletop.TokenReport
    | tabletop.TabletopEvent
    | tabletop.MissedEvents
    | managing.GetRules
    | managing.GetLog
    | managing.SaveMacros
    | managing.ImportFiles
    | managing.SearchLibrary
    | managing.ForgetStatBlock
    | managing.ListCampaigns
    | managing.CreateCampaign
    | managing.RenameCampaign
    | managing.DeleteCampaign
    | managing.ExportCampaign
    | managing.ImportCampaign
    | managing.ListKeys
    | managing.MakeKey
    | managing.AssignTokens
    | managing.RevokeKey
    | managing.StartPairing
    | managing.CheckPairing
    | platforms.ListPlatforms
    | managing.Unpair
    | managing.Quit
    | managing.OpenConsole
)
ClientMessage: Any = Annotated[platforms.or_connect(_FIXED_MESSAGES), Field(discriminator="type")]
BridgeMessage = Annotated[
    playing.Welcome
    | playing.Result
    | playing.Update
    | playing.Setup
    | playing.Notice
    | playing.Pong
    | playing.Malformed
    | tabletop.Paired
    | tabletop.Writing
    | tabletop.Write,
    Field(discriminator="type"),
]
_FROM_CLIENT: TypeAdapter[Incoming] = TypeAdapter(ClientMessage)
_ID: TypeAdapter[MessageId] = TypeAdapter(MessageId)


class MalformedError(ValueError):
    def __init__(self, reason: str, id: MessageId | None = None) -> None:
        super().__init__(reason)
        self.message = playing.Malformed(error=reason, id=id)


def decode(frame: str | bytes, subprotocol: str) -> Incoming:
    encoding = "msgpack" if subprotocol == MSGPACK else "JSON"
    try:
        raw = msgpack.unpackb(frame) if subprotocol == MSGPACK else from_json(frame)
    except (ValueError, TypeError) as error:
        cause = str(error)[:200] or "it is nested too deeply, or is not a value"
        raise MalformedError(f"The message is not {encoding}: {cause}.") from None
    if not isinstance(raw, dict) or not isinstance(raw.get("type"), str):
        raise MalformedError("A message is an object with a `type`.")
    try:
        return _FROM_CLIENT.validate_python(raw)
    except ValidationError as error:
        raise MalformedError(explain(error)[:600], _id_of(raw)) from None


def _id_of(raw: dict[str, object]) -> MessageId | None:
    try:
        return _ID.validate_python(raw.get("id"))
    except ValidationError:
        return None


def encode(message: Outgoing, subprotocol: str) -> str | bytes:
    if subprotocol == MSGPACK:
        packed: bytes = msgpack.packb(message.model_dump())
        return packed
    return message.model_dump_json()


def json_schema() -> dict[str, Any]:
    sides, schema = TypeAdapter.json_schemas(
        [
            ("TokenAction", "serialization", TypeAdapter(TokenAction)),  # In a query's `result`.
            ("ClientMessage", "validation", _FROM_CLIENT),
            ("BridgeMessage", "serialization", TypeAdapter(BridgeMessage)),
        ]
    )
    named = {name: side for (name, _), side in sides.items() if name.endswith("Message")}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "vttbridge.v1",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in named],
        "$defs": schema["$defs"] | named,
    }
