"""Giving and taking statuses by hand."""

from typing import Self

from rules.base.errors import Refusal, suggest
from rules.base.model import Positive, Reference, Slugs
from rules.book.traits import Status
from rules.book.vocabulary import OFFERING, Cause, Choice, Effect, Span, Until
from rules.engine import find
from rules.engine.commands import Command
from rules.engine.effects import (
    add_condition,
    end_aboard,
    end_conditions,
    inflict,
    moment,
    telling_state,
)
from rules.engine.play import Play
from rules.engine.stays import end_stay
from rules.state.tokens import BLANK, Condition, Token

_BY_HAND = Choice("by-hand", str)
"""The status that a person gave, which may have led to others."""


class SetStatus(Command):
    """Adds or removes statuses and their effects, for a time or until removed."""

    VERB = "status"
    EXAMPLE = "status Kira add=prone"

    add: Slugs = ()
    remove: Slugs = ()
    rounds: Positive | None = None
    encounter: bool = False
    through: Reference | None = None
    """It ends as this token's next turn ends."""
    until: Reference | None = None
    """It ends as this token's next turn starts."""

    def check_words(self, play: Play) -> None:
        for id in (*self.add, *self.remove):
            _known(play, id)

    def pinned(self, play: Play) -> Self:
        names = {"through": self.through, "until": self.until}
        ids = {key: find.named(play, name).id for key, name in names.items() if name}
        return super().pinned(play).model_copy(update=ids)


def set_status(play: Play, command: SetStatus) -> None:
    if not (command.add or command.remove):
        raise Refusal(f"Say which status to add or remove. For example: {command.EXAMPLE}")
    until, whose = _duration(command), command.through or command.until
    giver = find.named(play, whose).id if whose else None
    for token in find.each(play, command, Token):
        for id in command.remove:
            _remove(play, token, id)
        for id in command.add:
            _add(play, token, _known(play, id), until, giver)


def _duration(command: SetStatus) -> Until:
    if sum(map(bool, (command.rounds, command.through, command.until))) > 1:
        raise Refusal("Give only one of `rounds`, `through` and `until`.")
    if command.through or command.until:
        return "givers-next-turn" if command.through else "before-givers-next-turn"
    if command.rounds:
        return Span(rounds=command.rounds)
    return "encounter" if command.encounter else "removed"


def _known(play: Play, id: str) -> Status:
    statuses = play.rules.statuses
    if id not in statuses:
        raise Refusal(f"There is no status `{id}`. {suggest(id, statuses)}")
    return statuses[id]


def _add(play: Play, token: Token, status: Status, until: Until, giver: str | None) -> None:
    def was_given(held: Condition) -> bool:
        is_alike = held.status == status.id and held.cause.label == status.name
        return _BY_HAND.of(held.cause) == status.id or (is_alike and not held.cause.critical)

    # Setting it again gives the new duration, rather than a second copy.
    end_conditions(token, was_given)
    if status.stay:
        end_stay(play, token)
    play.log.announce(token, f"{token}: {status.name}.")
    cause = Cause(
        label=status.name,
        status=status.id,
        by=giver,
        choices=_BY_HAND.given(status.id),
        until=until,
    )
    effects = [_lasting(each, until) for each in _effects_of(play, status)]
    try:
        inflict(play, token, effects if token.kind != BLANK else [], cause)
    except find.Misfit:
        play.log.say(token, f"{status.name} is meant for another kind of token than {token}.")
    if not any(held.status == status.id for held in filter(was_given, token.conditions)):
        ends = moment(play, token, until, giver=giver)
        add_condition(play, token, Effect(status=status.id), cause, ends)


def _effects_of(play: Play, status: Status) -> list[Effect]:
    """Its own, or its row's without the harm and the questions of a fresh injury."""
    if status.effects:
        return [*status.effects]
    rows = (row for chart in play.rules.charts.values() for row in chart.rows if row.icon)
    return [
        effect.model_copy(update={"suffer": None, "choose": None})
        for effect in next((row.effects for row in rows if row.id == status.id), ())
        if not (effect.on or (effect.do or "").startswith(OFFERING))
    ]


def _lasting(effect: Effect, until: Until) -> Effect:
    """The GM says how long it lasts, or else leaves a countdown or what is used up as it is."""
    ends_by_itself = effect.then or effect.lost_on or effect.until == "next-check"
    keeps_its_end = until == "removed" and ends_by_itself
    return effect if keeps_its_end else effect.model_copy(update={"until": None})


def _remove(play: Play, token: Token, id: str) -> None:
    with telling_state(play, token):
        ended = end_conditions(token, lambda held: id in (held.status, _BY_HAND.of(held.cause)))
    if ended:
        play.log.announce(token, f"{token}: {play.rules.status(id).name} ends.")
        end_aboard(play, token, ended)
        over = {held.critical for held in ended} - {held.critical for held in token.conditions}
        for member in find.crew_of(play, token):
            end_conditions(member, lambda held: held.critical and held.critical in over)
    elif id in token.statuses(play.rules):
        raise Refusal(f"{token} is {id} because of its damage. Heal or `set` that.")
    else:
        play.log.say(token, f"{token} does not have {_known(play, id).name}.")
