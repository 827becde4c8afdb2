"""What each client is told of its table."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules import Entry, Offer, Table, game_named, may_see, rulebook_for
from rules.base import Actor
from rules.views import (
    EntryView,
    TableView,
    TokenView,
    entry_view,
    offer_view,
    offer_views,
    table_view,
    token_view,
)
from vttbridge.protocol.playing import Update


@dataclass(frozen=True, slots=True)
class Transition:
    old: Table
    new: Table
    tokens: tuple[str, ...] = ()
    entries: tuple[Entry, ...] = ()
    event: str | None = None


def whole_view(table: Table, audience: Actor) -> TableView:
    rules = rulebook_for(table.config)
    return table_view(table, rules, audience, game_named(table.config.system).counters)


def token_views(table: Table, ids: Iterable[str], audience: Actor) -> list[TokenView]:
    rules = rulebook_for(table.config)
    tokens = (table.tokens[id] for id in ids if id in table.tokens)
    return [view for token in tokens if (view := token_view(table, rules, token, audience))]


def entry_views(entries: Iterable[Entry], audience: Actor) -> list[EntryView]:
    return [view for entry in entries if (view := entry_view(entry, audience))]


def update_for(transition: Transition, audience: Actor, *, whole_offers: bool) -> Update:
    old, new = transition.old, transition.new
    tokens = token_views(new, transition.tokens, audience)
    still_seen = {view.id for view in tokens}
    removed = [
        token
        for id in transition.tokens
        if id not in still_seen and (token := old.tokens.get(id)) and may_see(token, audience)
    ]
    had, has = _offers_only_in(old, new, audience), _offers_only_in(new, old, audience)
    return Update(
        revision=new.revision,
        table=whole_view(new, audience),
        tokens=tokens,
        removed=[token.name_for(audience) for token in removed],
        removed_ids=[token.id for token in removed],
        offers=offer_views(new, audience) if whole_offers and (had or has) else None,
        changed_offers=[*map(offer_view, has.values())],
        removed_offers=[id for id in had if id not in has],
        entries=entry_views(transition.entries, audience),
        reconfigured=old.config is not new.config,
    )


def _offers_only_in(table: Table, other: Table, audience: Actor) -> dict[str, Offer]:
    """An offer that has not changed is the same object in both."""
    return {
        id: offer
        for id, offer in table.offers.items()
        if other.offers.get(id) is not offer and offer.is_open_to(audience)
    }
