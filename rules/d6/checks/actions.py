"""A round's actions and reactions, and the dice that several of them cost."""

from typing import Annotated

from pydantic import Field

from rules.base.errors import LimitReached
from rules.base.words import counted
from rules.book.vocabulary import Cause, Choices, Effect, PoolChange
from rules.d6.checks.crews import pilot_or_self
from rules.d6.tokens.characters import FORCE_POINT
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import Craft
from rules.d6.tokens.marks import Tally
from rules.d6.tokens.scales import is_capital
from rules.engine import find
from rules.engine.acting import hindrance
from rules.engine.commands import Command
from rules.engine.effects import add_condition, end_conditions
from rules.engine.play import Play
from rules.engine.timeline import open_encounter
from rules.state.clock import Ends
from rules.state.tokens import Token

SEVERAL_ACTIONS = "several-actions"
DODGING, PARRYING, FULL_REACTION, ALL_OUT = "dodging", "parrying", "full-reaction", "all-out"
_OF_A_ROUND = (SEVERAL_ACTIONS, DODGING, PARRYING, FULL_REACTION, ALL_OUT, FORCE_POINT)
ActionCount = Annotated[int, Field(ge=1, le=20)]


class Declare(Command):
    """Says how many actions a token takes this round. Each past the first costs every roll 1D."""

    VERB = "declare"
    EXAMPLE = "declare Tirog actions=2"

    actions: ActionCount

    def open_to_player(self, play: Play) -> bool:
        doers = [pilot_or_self(play, token) for token in find.each(play, self, D6Token)]
        return all(may_declare(play, doer, self.actions) for doer in doers)


def may_declare(play: Play, doer: D6Token, actions: int) -> bool:
    """A player does not change the count once the first action has been seen."""
    tally = doer.marks.tally
    is_in_time = not tally.taken or actions == max(1, tally.declared)
    return is_in_time and find.actor_controls(play, [doer.id])


def declare(play: Play, command: Declare) -> None:
    for token in find.each(play, command, D6Token):
        doer = pilot_or_self(play, token)
        if (problem := hindrance(play, doer)) and not command.force:
            raise LimitReached(problem)
        declare_actions(play, doer, command.actions)


def declare_actions(play: Play, doer: D6Token, actions: int) -> None:
    open_encounter(play)
    count(play, doer, declared=actions)
    cost = f", at −{penalty}D each" if (penalty := doer.marks.tally.penalty) else ""
    play.log.announce(doer, f"{doer} takes {counted(actions, 'action')} this round{cost}.")


def note_action(play: Play, doer: D6Token) -> None:
    if not _has_many_hands(doer):
        count(play, doer, taken=doer.marks.tally.taken + 1)


def _has_many_hands(doer: D6Token) -> bool:
    """A capital ship that stands for its own crew has someone else at every station."""
    return isinstance(doer, Craft) and is_capital(doer.stats.scale)


def is_busy(doer: D6Token) -> bool:
    """Whether it has done something this round, or has said that it will do several things."""
    tally = doer.marks.tally
    return bool(tally.taken or tally.reactions or tally.declared > 1)


def has_action_to_spare(doer: D6Token) -> bool:
    return doer.marks.tally.declared > doer.marks.tally.taken


def reaction_cost(doer: D6Token, *, as_declared: bool) -> tuple[int, str]:
    """Beyond what its next action would lose."""
    tally = doer.marks.tally
    is_extra = not (as_declared and has_action_to_spare(doer))
    return -int(is_extra and bool(tally.declared or tally.taken)), "extra reaction"


def note_reaction(play: Play, doer: D6Token, *, as_declared: bool) -> None:
    if as_declared and has_action_to_spare(doer):
        note_action(play, doer)
    elif not _has_many_hands(doer):
        count(play, doer, reactions=doer.marks.tally.reactions + 1)


def count(play: Play, doer: D6Token, **counts: int) -> None:
    """Between encounters there is no round to count in."""
    if play.table.clock.between_encounters:
        return
    before = doer.marks.tally
    doer.marks.tally = tally = before.model_copy(update=counts)
    if tally.penalty != before.penalty:
        end_conditions(doer, lambda held: held.status == SEVERAL_ACTIONS)
        if tally.penalty:
            change = PoolChange.model_validate({"dice": -tally.penalty})
            for_the_round(play, doer, SEVERAL_ACTIONS, pool=change)


def for_the_round(
    play: Play,
    token: Token,
    status: str,
    *,
    pool: PoolChange | None = None,
    choices: Choices | None = None,
) -> None:
    cause = Cause(label=play.rules.status(status).name, until="this-round", choices=choices or {})
    ends = Ends(round=play.table.clock.round)
    add_condition(play, token, Effect(status=status, pool=pool), cause, ends)


def forget_the_round(play: Play) -> None:
    """Without a word, as everyone knows that a dodge or a Force Point is for one round."""

    def remembers(token: Token) -> bool:
        return isinstance(token, D6Token) and bool(
            token.marks.tally != Tally() or token.marks.seen or token.held(*_OF_A_ROUND)
        )

    for token in play.table.where(remembers):
        assert isinstance(token, D6Token)
        token.marks.tally, token.marks.seen = Tally(), ()
        end_conditions(token, lambda held: held.status in _OF_A_ROUND)
