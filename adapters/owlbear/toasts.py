"""Owlbear has no chat, so a result is a passing notification. The popover has the full log."""

from pydantic import JsonValue

from adapters.core.platform import Card
from rules.views import EntryView

_LONGEST = 400


def write(card: Card) -> JsonValue:
    if not card.is_new:
        return None
    public = _worded(card.public) if card.public else ""
    reminds = any(line.kind == "reminder" for line in card.gm.lines)
    if not (public or reminds or card.offers or card.gm.hit is not None):
        return None
    prompts = " ".join(offer.prompt for offer in card.offers)
    return {"gm": _worded(card.gm) or prompts[:_LONGEST], "players": public}


def _worded(entry: EntryView) -> str:
    words = " ".join(line.text for line in entry.lines if line.kind in ("outcome", "reminder"))
    return words if len(words) <= _LONGEST else f"{words[: _LONGEST - 1]}…"
