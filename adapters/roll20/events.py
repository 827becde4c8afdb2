"""What the extension forwards, and the request that each thing stands for."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, JsonValue, TypeAdapter

from adapters.core.events import tracker_moved
from adapters.core.platform import Context
from adapters.roll20.chat import Author, Content, Member, Roller, Said, unverified
from adapters.roll20.commands import read_command
from adapters.roll20.d6 import rolls as d6_rolls
from adapters.roll20.ffg import rolls as ffg_rolls
from adapters.roll20.ffg import script
from adapters.roll20.pieces import Payload
from adapters.roll20.templates import Template, from_html
from rules.base import Actor, Call, Refusal, Request


class Typed(Payload):
    type: Literal["command"]
    said: Said
    author: Author
    slot: str = ""


class Heard(Payload):
    """A `claim` is the same roll, sent first and asked only whose turn it shows this to be."""

    type: Literal["roll", "claim"]
    said: Said
    trail: Annotated[list[Said], Field(max_length=100)] = []
    """The dice roller's commands and replies that came just before."""
    cast: tuple[Member, ...] = ()
    slot: str = ""
    """The label of the turn order's top entry, if that has no token."""


class Seen(Payload):
    """With no Mod, a message as the GM's page shows it."""

    type: Literal["seen"]
    html: Content
    who: str = ""
    own: bool = False
    """The GM sent it. Of any other, the page has only a name that anyone can take."""
    whispered: bool = False


class TurnBegan(Payload):
    type: Literal["turn"]
    piece: str | None
    new_round: bool = False
    has_slots: bool = False


class TrackerCleared(Payload):
    type: Literal["cleared"]


class AttributeChanged(Payload):
    type: Literal["attribute"]
    piece: str
    value: str


_Event = Typed | Heard | Seen | TurnBegan | TrackerCleared | AttributeChanged
_EVENT: TypeAdapter[_Event] = TypeAdapter(Annotated[_Event, Field(discriminator="type")])


def read_event(payload: JsonValue, context: Context) -> Request | None:
    match event := _EVENT.validate_python(payload):
        case Typed():
            return read_command(event.said, event.author, event.slot, context)
        case Heard():
            return _heard(event, context) if event.type == "roll" else _claim(event, context)
        case Seen():
            actor = Actor("gm", "GM") if event.own else unverified(event.who)
            roller = Roller(context=context, actor=actor, who=event.who, blind=event.whispered)
            return _roll(from_html(event.html), roller)
        case TurnBegan():
            return _turn(event, context)
        case TrackerCleared():
            is_over = context.table.clock.between_encounters
            return None if is_over else Request(commands=[Call(verb="end-encounter")])
        case AttributeChanged():
            return d6_rolls.wound_level_changed(context.token(event.piece), event.value)


def _heard(event: Heard, context: Context) -> Request | None:
    said, is_ffg = event.said, context.table.config.system == "ffg"
    command = script.command_behind(said, event.trail) if said.author is None else None
    origin = command or said
    # Anyone can type what looks like the script's reply.
    is_vouched = origin.author and (command or origin.author.gm or not is_ffg)
    roller = Roller(
        context=context,
        actor=origin.author.actor(context)
        if origin.author and is_vouched
        else unverified(said.who),
        who=said.who,
        character=said.character,
        selected=tuple(origin.selected),
        cast=event.cast,
        blind=said.whispered,
    )
    if command is None:
        return _roll(said.template, roller)
    crew_member = script.crew_member_in(command.text)
    character = "" if crew_member else script.character_in(command.text)
    roller = replace(roller, who=crew_member or said.who, character=character)
    return _roll(said.template, roller, command.text)


def _roll(template: Template, roller: Roller, command: str = "") -> Request | None:
    if roller.context.table.config.system == "d6":
        return d6_rolls.read_roll(template, roller)
    match reply := script.read_reply(template, roller.who, command):
        case script.Check():
            return ffg_rolls.read_check(reply, roller)
        case script.Critical():
            return ffg_rolls.read_critical(reply, roller)
    return None


def _claim(event: Heard, context: Context) -> Request | None:
    """FFG's turn order has slots for sides. Whoever attacks in one has taken it."""
    try:
        request = _heard(event, context)
    except Refusal:
        return None
    call = request.commands[0] if request else None
    if request is None or not isinstance(call, Call) or call.verb != "attack":
        return None
    token = context.table.tokens.get(str(call.values.get("gunner") or call.values.get("by")))
    if token is None or not request.actor.controls(token.id):
        return None
    is_its_side = event.slot == ("PC" if token.in_party else "NPC")
    return tracker_moved(context.table, token.id) if is_its_side else None


def _turn(event: TurnBegan, context: Context) -> Request | None:
    clock = context.table.clock
    # If nobody has acted yet, the GM has begun the round by hand, unless only slots went by.
    is_new_round = event.new_round and (bool(clock.acted) or event.has_slots)
    token = context.token_id(event.piece) if event.piece else None
    return tracker_moved(context.table, token, clock.round + is_new_round)
