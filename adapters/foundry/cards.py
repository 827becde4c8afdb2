"""A log entry as a chat card.

Foundry sends every message to every browser, whispers included. So a card holds only what players
may read, and a GM's browser draws the rest from its own connection to the bridge.
"""

from pydantic import JsonValue

from adapters.core.cards import Card, happenings
from rules.base import Keys
from rules.views import EntryView, Line


def write_card(card: Card) -> Keys | None:
    entry, public = card.gm, card.public
    if _is_bare_check(card) and not card.rolls:
        return None if card.is_new else {"card": entry.number, "isOver": True}
    if card.is_routine:
        return None
    lines = _news(public)
    # A button on a secret hit would tell its owner that there was one.
    actions: list[JsonValue] = [
        action.model_dump(mode="json") for action in entry.actions if action.owner and public
    ]
    return {
        # An amendment goes onto the card of the hit that it plays again.
        "card": entry.hit or entry.number,
        "entry": entry.number,
        "isNew": card.is_new,
        "undone": entry.undone,
        "lines": [line.text for line in lines],
        "actions": actions,
        "offers": [offer.model_dump(mode="json") for offer in card.offers if offer.owner],
        "rolls": [roll.model_dump(mode="json") for _, roll in card.rolls if public],
    }


def _news(entry: EntryView | None) -> list[Line]:
    """What a roll has left is drawn with its buttons, and goes when they do."""
    return [line for line in happenings(entry) if line.kind != "unspent"]


def _is_bare_check(card: Card) -> bool:
    """The system's own message has its result, so its card is only for spending its symbols."""
    is_check = card.event is not None and card.gm.verb == "roll"
    return is_check and not card.gm.offers and len(_news(card.gm)) <= 1 and not _news(card.public)
