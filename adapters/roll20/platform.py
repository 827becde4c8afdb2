"""Roll20, as the bridge sees it."""

from pydantic import JsonValue

from adapters.core.cards import Card
from adapters.core.platform import Context, Platform, Push
from adapters.core.sheets import Sheet
from adapters.roll20 import cards, events, tokens
from adapters.roll20.pieces import Piece
from rules.base import Request


class Roll20:
    title = "Roll20"

    def read_token(self, id: str, payload: JsonValue, context: Context) -> Sheet | None:
        return tokens.read_piece(id, Piece.model_validate(payload), context)

    def read_event(self, payload: JsonValue, context: Context) -> Request | None:
        return events.read_event(payload, context)

    def write_token(self, push: Push, context: Context) -> JsonValue:
        return tokens.write_piece(push, context)

    def write_card(self, card: Card, context: Context) -> JsonValue:
        return cards.write_card(card, context)


PLATFORM: Platform = Roll20()
