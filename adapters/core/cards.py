"""A log entry on its way to a tabletop's chat, and whether it is worth a message there."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules import Entry, Table, Token, rulebook_for
from rules.base import GM, ONLOOKER
from rules.views import EntryView, Line, OfferView, RollView, entry_view, offer_view, roll_views

_BOOKKEEPING = ("add", "copy", "remove", "set", "edit", "assign", "table", "pack")


class HeldRoll(NamedTuple):
    holder: str
    """The token that keeps it, which even a roll with no owner has."""
    view: RollView


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    gm: EntryView
    public: EntryView | None
    offers: tuple[OfferView, ...]
    """Those that it made which still wait."""
    rolls: tuple[HeldRoll, ...] = ()
    """Those of its rolls on which something may still be spent, as the GM sees them."""
    event: str | None
    """The id of the tabletop's event that led to it."""
    is_new: bool
    """False when it is sent again: undone, redone, an offer answered, or on a reconnect."""
    is_routine: bool
    """The table has seen it for itself, so it gets no message."""


class CardMaker:
    """Looks through the tokens for open rolls once, as one command may touch hundreds of cards."""

    def __init__(self, table: Table) -> None:
        self._table = table

    @cached_property
    def _rollers(self) -> dict[int, list[Token]]:
        by_entry: dict[int, list[Token]] = {}
        for token in self._table.tokens.values():
            for number in set(token.roll_entries):
                by_entry.setdefault(number, []).append(token)
        return by_entry

    def card(self, entry: Entry, event: str | None, *, is_new: bool) -> Card:
        view, offers = entry_view(entry, GM), self._table.offers
        assert view is not None
        rolls = self._rolls_of(entry)
        return Card(
            gm=view,
            public=entry_view(entry, ONLOOKER),
            offers=tuple(offer_view(offers[id]) for id in view.offers if id in offers),
            rolls=rolls,
            event=event,
            is_new=is_new,
            is_routine=not rolls and _is_routine(entry, view, event),
        )

    def _rolls_of(self, entry: Entry) -> tuple[HeldRoll, ...]:
        rules, rollers = rulebook_for(self._table.config), self._rollers.get(entry.number, ())
        return tuple(
            HeldRoll(token.id, roll)
            for token in rollers
            for roll in roll_views(token, rules, GM)
            if roll.entry == entry.number
        )


def happenings(entry: EntryView | None) -> list[Line]:
    """Its lines but for those of the turn and the round, which the tabletop's tracker shows."""
    return [line for line in entry.lines if line.kind != "clock"] if entry else []


def _is_routine(entry: Entry, view: EntryView, event: str | None) -> bool:
    if view.offers or view.hit is not None or any(line.kind == "reminder" for line in view.lines):
        return False
    is_bookkeeping = entry.kind == "hand-edit" or view.verb in _BOOKKEEPING
    is_plain_check = event is not None and not (entry.changes or entry.dice)
    return is_bookkeeping or is_plain_check or not happenings(view)
