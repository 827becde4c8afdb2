"""A log entry on its way to a tabletop's chat, and whether it is worth a message there."""

from dataclasses import dataclass
from typing import Self

from rules import Entry, Table, rulebook_for
from rules.base import GM, ONLOOKER
from rules.views import EntryView, Line, OfferView, RollView, entry_view, offer_view, roll_views

_BOOKKEEPING = ("add", "copy", "remove", "set", "edit", "assign", "table", "pack")


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    gm: EntryView
    public: EntryView | None
    offers: tuple[OfferView, ...]
    """Those that it made which still wait."""
    rolls: tuple[RollView, ...] = ()
    """Those of its rolls on which something may still be spent, as the GM sees them."""
    event: str | None
    """The id of the tabletop's event that led to it."""
    is_new: bool
    """False when it is sent again: undone, redone, an offer answered, or on a reconnect."""
    is_routine: bool
    """The table has seen it for itself, so it gets no message."""

    @classmethod
    def of(cls, table: Table, entry: Entry, event: str | None, *, is_new: bool) -> Self:
        view = entry_view(entry, GM)
        assert view is not None
        rolls = _rolls_of(table, entry)
        return cls(
            gm=view,
            public=entry_view(entry, ONLOOKER),
            offers=tuple(offer_view(table.offers[id]) for id in view.offers if id in table.offers),
            rolls=rolls,
            event=event,
            is_new=is_new,
            is_routine=not rolls and _is_routine(entry, view, event),
        )


def _rolls_of(table: Table, entry: Entry) -> tuple[RollView, ...]:
    rules = rulebook_for(table.config)
    holders = (token for token in table.tokens.values() if entry.number in token.roll_entries)
    rolls = (roll for token in holders for roll in roll_views(token, rules, GM))
    return tuple(roll for roll in rolls if roll.entry == entry.number)


def happenings(entry: EntryView | None) -> list[Line]:
    """Its lines but for those of the turn and the round, which the tabletop's tracker shows."""
    return [line for line in entry.lines if line.kind != "clock"] if entry else []


def _is_routine(entry: Entry, view: EntryView, event: str | None) -> bool:
    if view.offers or view.hit is not None or any(line.kind == "reminder" for line in view.lines):
        return False
    is_bookkeeping = entry.kind == "hand-edit" or entry.title.partition(" ")[0] in _BOOKKEEPING
    is_plain_check = event is not None and not (entry.changes or entry.dice)
    return is_bookkeeping or is_plain_check or not happenings(view)
