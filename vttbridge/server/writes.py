"""What a change to the table means for its tabletop: tokens to write, and cards to post."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeVar

import structlog
from pydantic import JsonValue

from adapters.core.cards import Card, CardMaker
from adapters.core.platform import Context, Link, Platform
from adapters.core.sync import counters_id, push_for
from rules import Table, rulebook_for
from vttbridge.protocol.tabletop import TokenWrite, Write
from vttbridge.server.updates import Transition
from vttbridge.store.history import StoredHistory

log = structlog.get_logger()
T = TypeVar("T")
_CARDS_ON_CONNECT = 20


class Reading(NamedTuple):
    """A token's latest report."""

    serial: int
    payload: JsonValue


def linked_to(transition: Transition, links: Mapping[str, Link]) -> list[str]:
    """The tabletop's ids of what changed."""
    changed = set(transition.tokens)
    if transition.old.counters != transition.new.counters and (id := counters_id(transition.new)):
        changed.add(id)
    return [id for id, link in links.items() if link.token in changed]


def has_new_players(transition: Transition) -> bool:
    """Then a token of the tabletop may now stand for another character, which a report settles."""
    old, new = transition.old.tokens, transition.new.tokens
    kept = (id for id in transition.tokens if id in old and id in new)
    return any(old[id].players != new[id].players for id in kept)


def cards_for(transition: Transition, history: StoredHistory) -> list[Card]:
    """The older entries that now read differently, and then the new ones."""
    old, new = transition.old, transition.new
    offers = {**old.offers, **new.offers}
    touched = {entry.number for entry in transition.entries}
    touched |= {offers[id].entry for id in old.offers.keys() ^ new.offers.keys()}
    touched |= _with_other_buttons(transition)
    older = sorted(number for number in touched if number <= old.revision)
    made = [entry for entry in transition.entries if entry.number > old.revision]
    maker = CardMaker(new)
    return [
        *(
            maker.card(*stored, is_new=False)
            for number in older
            for stored in history.numbered(number)
        ),
        *(maker.card(entry, transition.event, is_new=True) for entry in made),
    ]


def _with_other_buttons(transition: Transition) -> set[int]:
    """The entries whose rolls have had something spent on them, or have lapsed."""
    rules, entries = rulebook_for(transition.new.config), set()
    for id in transition.tokens:
        tokens = (table.tokens.get(id) for table in (transition.old, transition.new))
        old, new = (token.open_rolls(rules) if token else [] for token in tokens)
        entries |= {roll.entry for roll in (*old, *new) if (roll in old) != (roll in new)}
    return entries


def recent_cards(table: Table, history: StoredHistory) -> list[Card]:
    """For a writer that has just connected, and may have reloaded in mid-hit."""
    maker = CardMaker(table)
    return [maker.card(*stored, is_new=False) for stored in history.latest(_CARDS_ON_CONNECT)]


def write_for(
    platform: Platform,
    context: Context,
    readings: Mapping[str, Reading],
    tokens: Mapping[str, bool],
    cards: Iterable[Card],
) -> Write:
    """`tokens` says of each whether its marks are stale. One with no reading is not written to."""
    writes = [
        TokenWrite(id=id, basis=readings[id].serial, payload=payload)
        for id, stale in tokens.items()
        if id in readings
        and (push := push_for(context, id, stale=stale, reading=readings[id].payload))
        and (payload := _guarded(platform.write_token, push, context)) is not None
    ]
    posts = [_guarded(platform.write_card, card, context) for card in cards]
    posts = [post for post in posts if post is not None]
    return Write(revision=context.table.revision, tokens=writes, cards=posts)


def _guarded(write: Callable[[T, Context], JsonValue], what: T, context: Context) -> JsonValue:
    """The change is already stored, so one token's or card's fault must stop no other."""
    try:
        return write(what, context)
    except Exception:
        log.exception("a writer met a fault")
        return None
