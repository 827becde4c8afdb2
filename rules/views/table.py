"""The table as a whole."""

from collections.abc import Iterator
from typing import Literal

from pydantic import ConfigDict, Field, JsonValue

from rules.base.actors import Actor
from rules.book.rulebook import Rulebook
from rules.state.clock import Side
from rules.state.counters import Counters
from rules.state.order import Order, not_in_order
from rules.state.table import Table
from rules.state.tokens import may_see
from rules.views.common import View


class SlotView(View):
    id: str
    side: Side
    score: str
    """The roll, in words, for whoever controls the token that made it."""
    state: Literal["done", "open", "waiting", "skipped"]
    owner: str | None
    """Where it is one token's own."""
    taken_by: str | None
    candidates: list[str]
    """Who could take it. Only a slot that is open and free, or that is one token's own, has any."""


class TableView(View):
    """It also has each of its game's counters under its own name."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, JsonValue] = Field(init=False)

    system: str
    minute: int
    encounter: int
    round: int
    between_encounters: bool
    turn: str | None
    acted: list[str]
    slots: list[SlotView]
    """The turn order, where the bridge keeps it."""
    requests: list[int]
    """The entries whose requests still wait for the GM."""
    unslotted: list[str]
    """Who could still roll for a slot, once anyone has."""


def table_view(
    table: Table, rules: Rulebook, audience: Actor, counters: Counters | None = None
) -> TableView:
    clock = table.clock
    late = not_in_order(clock, table.tokens.values(), rules) if clock.slots else []
    return TableView(
        system=table.config.system,
        minute=clock.minute,
        encounter=clock.encounter,
        round=clock.round,
        between_encounters=clock.between_encounters,
        turn=clock.turn if _is_known(table, clock.turn, audience) else None,
        acted=[id for id in clock.acted if _is_known(table, id, audience)],
        slots=[*_slots(table, rules, audience)] if clock.slots else [],
        requests=[o.entry for o in table.offers.values() if o.is_request and not o.blind],
        unslotted=[token.id for token in late if may_see(token, audience)],
        **(counters.read(table.counters) if counters else {}),
    )


def _is_known(table: Table, id: str | None, audience: Actor) -> bool:
    token = table.tokens.get(id or "")
    return token is not None and (not token.hidden or audience.controls(id))


def _current_slot(table: Table, audience: Actor) -> str | None:
    """A token that acts out of order does so in its own slot, if it has one."""
    clock = table.clock
    has_own = any(slot.own and slot.id == clock.turn for slot in clock.slots)
    return clock.turn if has_own and _is_known(table, clock.turn, audience) else clock.open_slot


def _slots(table: Table, rules: Rulebook, audience: Actor) -> Iterator[SlotView]:
    """A hidden foe's slot would tell that it is there."""
    clock, order = table.clock, Order(table.clock, table.tokens.values(), rules)
    coming, current = order.to_come(after_open=True), _current_slot(table, audience)
    for slot in order.slots:
        taker, is_open = clock.takers.get(slot.id), slot.id == current
        if slot.own and not taker and slot.id in clock.acted:
            taker = slot.id
        # One who comes out of the fog may have taken the slot of another who is still in it.
        known = [id for id in (slot.id, taker) if audience.is_gm or _is_known(table, id, audience)]
        if not known:
            continue
        is_free = not taker and (is_open or slot.own)
        candidates = (token.id for token in order.candidates(slot)) if is_free else ()
        rest: Literal["waiting", "skipped"] = "waiting" if slot in coming else "skipped"
        yield SlotView(
            id=slot.id if slot.id in known else f"{taker}-taken",
            side=slot.side,
            score=slot.shown if audience.controls(slot.id) else "",
            state="open" if is_open else rest if taker is None else "done",
            owner=slot.id if slot.own and slot.id in known else None,
            taken_by=taker if _is_known(table, taker, audience) else None,
            candidates=[id for id in candidates if _is_known(table, id, audience)],
        )
