"""Owlbear Rodeo's side of the platform contract."""

from pydantic import JsonValue

from adapters.core.cards import Card
from adapters.core.platform import Context, Platform, Push
from adapters.core.sheets import Sheet
from adapters.owlbear import events, toasts, tokens
from rules.base import Request


class Owlbear:
    title = "Owlbear Rodeo"

    def read_token(self, id: str, payload: JsonValue, context: Context) -> Sheet:
        return tokens.read(id, payload, context)

    def read_event(self, payload: JsonValue, context: Context) -> Request | None:
        return events.read(payload, context)

    def write_token(self, push: Push, context: Context) -> JsonValue:
        return tokens.write(push)

    def write_card(self, card: Card, context: Context) -> JsonValue:
        return toasts.write(card)


PLATFORM: Platform = Owlbear()
