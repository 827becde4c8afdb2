"""Passing, for tokens that come back to the map, the time that went by without them."""

from collections.abc import Collection
from dataclasses import replace

from rules.base.actors import Request
from rules.base.dice import Dice
from rules.base.errors import Refusal
from rules.base.words import counted
from rules.engine import timeline
from rules.engine.play import Play
from rules.playing import Outcome
from rules.registry import SHELF
from rules.state.clock import Clock
from rules.state.history import Entry, History
from rules.state.steps import Step
from rules.state.table import Table

_MOST_ROUNDS = 100


def catch_up(
    table: Table, ids: Collection[str], left_at: Clock, dice: Dice, history: History
) -> Outcome:
    """They play it out on a table of their own, so that nothing passes twice for the others."""
    tokens = {id: table.tokens[id] for id in ids}
    offers = {id: offer for id, offer in table.offers.items() if offer.subject in tokens}
    apart = Table(table.config, left_at, table.counters, tokens, offers, table.revision)
    play = Play(apart, Request(commands=()), dice, history, SHELF)
    who = tokens[next(iter(ids))].name if len(ids) == 1 else counted(len(ids), "token")
    entry = Entry(
        number=play.table.revision,
        kind="return",
        title=f"While {who} {'was' if len(ids) == 1 else 'were'} off the map",
    )
    try:
        _pass_until(play, table.clock)
    except Refusal as refusal:
        told = Step(text=f"That time could not be passed, so check what has run out. {refusal}")
        entry = entry.model_copy(update={"steps": (told,)})
        return Outcome(replace(table, revision=entry.number), (entry,))

    changes = tuple(change for change in play.table.changes if change.part != "clock")
    if not changes:
        return Outcome(table)
    steps = tuple(step for step in play.log.steps if step.token and step.kind != "clock")
    played = {"steps": steps, "dice": tuple(dice.rolled), "changes": changes}
    after = play.table.base
    others = {id: offer for id, offer in table.offers.items() if id not in offers}
    return Outcome(
        replace(
            table,
            counters=after.counters,
            tokens={**table.tokens, **after.tokens},
            offers={**others, **after.offers},
            revision=after.revision,
        ),
        (entry.model_copy(update=played),),
    )


def _pass_until(play: Play, now: Clock) -> None:
    then = play.table.clock
    if now.encounter > then.encounter:
        timeline.end_encounter(play)
    elif now.encounter == then.encounter:
        for _ in range(min(now.round - then.round, _MOST_ROUNDS)):
            timeline.end_round(play)
    if now.minute > then.minute:
        timeline.pass_time(play, now.minute - then.minute)
    play.table.settle()
