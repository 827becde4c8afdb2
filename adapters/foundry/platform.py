"""Foundry as a platform. Each game system's own shapes are in its package."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pydantic import JsonValue

from adapters.core.cards import Card
from adapters.core.events import token_picked, tracker_moved
from adapters.core.platform import Context, Push
from adapters.core.sheets import Sheet, Tracks
from adapters.foundry import cards
from adapters.foundry.document import Document
from adapters.foundry.marks import read_stamp
from adapters.foundry.od6s import rolls as d6_rolls
from adapters.foundry.od6s import sheets as d6_sheets
from adapters.foundry.rolls import Roll, read_author
from adapters.foundry.starwarsffg import rolls as ffg_rolls
from adapters.foundry.starwarsffg import sheets as ffg_sheets
from rules import BLANK, FoundCritical, Rulebook, Token, rulebook_for
from rules.base import Call, Keys, Request
from rules.base.reading import Unreadable
from rules.ffg import DESTINY


@dataclass(frozen=True)
class GameSystem:
    statistics: Callable[[Document, Token | None, Rulebook], Keys | None]
    tracks: Callable[[Document], Tracks]
    criticals: Callable[[Document, Token | None], tuple[FoundCritical, ...] | None]
    write: Callable[[Push, Context], Keys | None]
    read_roll: Callable[[Roll], Request | None]


_SYSTEMS = {
    game: GameSystem(
        sheets.statistics, sheets.tracks, sheets.criticals, sheets.write, rolls.read_roll
    )
    for game, sheets, rolls in [("ffg", ffg_sheets, ffg_rolls), ("d6", d6_sheets, d6_rolls)]
}


class Foundry:
    title = "Foundry VTT"

    def read_token(self, id: str, payload: JsonValue, context: Context) -> Sheet:
        reading = _document(payload)
        if id == DESTINY:
            pool: Tracks = {side: max(0, reading.number(side)) for side in ("light", "dark")}
            return Sheet(name="The Destiny pool", tracks=pool, stamp=read_stamp(reading))
        known = context.token(id)
        known = known if known and known.kind != BLANK else None
        try:
            system = _system_of(reading, context)
            if path := reading.text("unkept"):
                raise Unreadable(f"it does not keep what is written to the field {path}")
            return Sheet(
                name=reading.name,
                statistics=system.statistics(reading, known, rulebook_for(context.table.config)),
                tracks=system.tracks(reading),
                criticals=system.criticals(reading, known),
                stamp=read_stamp(reading),
                hidden=reading.flag("hidden"),
                name_hidden=reading.flag("nameHidden"),
                fogged=reading.flag("fogged"),
                players={owner.text("id"): owner.name for owner in reading.each("owners")},
                stale=reading.flag("stale"),
            )
        except Unreadable as error:
            raise Unreadable(f"{reading.name} cannot be read: {error}.") from None

    def read_event(self, payload: JsonValue, context: Context) -> Request | None:
        event = _document(payload)
        match event.text("event"):
            case "roll":
                return _system_of(event, context).read_roll(Roll(event, context))
            case "turn":
                token = context.token_id(event.text("token"))
                starts, unseen = event.flag("starts"), event.flag("unseen")
                round_number = event.number("round")
                return tracker_moved(
                    context.table, token, round_number, starts=starts, unseen=unseen
                )
            case "picked":
                return token_picked(context.token(event.text("token")))
            case "combat-ended":
                is_over = context.table.clock.between_encounters
                return None if is_over else Request(commands=[Call(verb="end-encounter")])
            case "effect-deleted":
                return _status_removed(event, context)
            case other:
                raise Unreadable(f"The module sent an event of the unknown kind {other!r}.")

    def write_token(self, push: Push, context: Context) -> JsonValue:
        if push.id != DESTINY:
            return _SYSTEMS[context.table.config.system].write(push, context)
        stamp = push.stamp.model_dump(mode="json")
        return None if push.untouched else {"stamp": stamp, **push.stamp.values.tracks}

    def write_card(self, card: Card, context: Context) -> JsonValue:
        return cards.write_card(card)


def _document(payload: JsonValue) -> Document:
    if not isinstance(payload, Mapping):
        raise Unreadable("The module sent something that is not an object.")
    return Document(payload)


def _system_of(document: Document, context: Context) -> GameSystem:
    game, played = document.text("game"), context.table.config.system
    if game != played:
        raise Unreadable(f"this world plays {game}, and the campaign is set to {played}")
    return _SYSTEMS[game]


def _status_removed(event: Document, context: Context) -> Request | None:
    """A status that follows from damage cannot be removed, and its icon simply comes back."""
    token, status = context.token(event.text("token")), event.text("status")
    if token is None or not token.has(status):
        return None
    call = Call(verb="status", targets=(token.id,), values={"remove": status})
    return Request(commands=[call], actor=read_author(event, context))


PLATFORM = Foundry()
