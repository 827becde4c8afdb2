"""Owlbear has no chat, so a result is a passing notification. The popover has the full log."""

from pydantic import JsonValue

from adapters.core.cards import Card
from rules.views import EntryView

_LONGEST = 400


def write(card: Card) -> JsonValue:
    if card.is_routine or not card.is_new:
        return None
    public = _worded(card.public) if card.public else ""
    prompts = " ".join(offer.prompt for offer in card.offers)
    told = _worded(card.gm) or prompts[:_LONGEST]
    return {"gm": told, "players": public} if told else None


def _worded(entry: EntryView) -> str:
    words = " ".join(line.text for line in entry.lines if line.kind in ("outcome", "reminder"))
    return words if len(words) <= _LONGEST else f"{words[: _LONGEST - 1]}…"
