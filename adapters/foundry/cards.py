"""A log entry as a chat card.

Foundry sends every message to every browser, whispers included. So a card holds only what players
may read, and a GM's browser draws the rest from its own connection to the bridge.
"""

from pydantic import JsonValue

from adapters.core.platform import Card
from rules.base import Keys
from rules.views import EntryView, Line

_BOOKKEEPING = ("add", "set", "remove", "table", "destiny")


def write_card(card: Card) -> Keys | None:
    entry, public = card.gm, card.public
    if not _is_news(card):
        return None
    lines = _happenings(public)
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
    }


def _happenings(entry: EntryView | None) -> list[Line]:
    lines = entry.lines if entry else []
    return [line for line in lines if line.kind != "clock"]


def _is_news(card: Card) -> bool:
    """The table has seen a hand edit, a plain check and the tracker's move for itself."""
    entry = card.gm
    if entry.offers or entry.hit or any(line.kind == "reminder" for line in entry.lines):
        return True
    if entry.kind == "hand-edit" or entry.title.partition(" ")[0] in _BOOKKEEPING:
        return False
    return bool(_happenings(card.public if card.event else entry))
