"""Moving the tracker and the clock."""

from rules.base.errors import Refusal
from rules.base.model import Amount
from rules.engine import find, timeline
from rules.engine.commands import Command, TableCommand
from rules.engine.play import Play
from rules.state.clock import MINUTES_A_DAY, MINUTES_AN_HOUR, spell_minutes
from rules.state.tokens import Token


class Turn(Command):
    """Ends the current turn and starts this token's."""

    VERB = "turn"
    EXAMPLE = "turn Kira"

    unseen: bool = False
    """If it is under fog, players do not learn of it."""


def turn(play: Play, command: Turn) -> None:
    token = find.one(play, command, Token)
    if not command.unseen:
        token.reveal()
    timeline.start_turn(play, token)


class Round(TableCommand):
    """Ends the current turn and the round. Between encounters, it begins round 1."""

    VERB = EXAMPLE = "round"


def next_round(play: Play, command: Round) -> None:
    if play.table.clock.between_encounters:
        timeline.open_encounter(play)
        play.log.tell_time(None, "Round 1 begins.")
    else:
        timeline.end_round(play)


class EndEncounter(TableCommand):
    """Ends the encounter, and every effect that lasts a turn, a round or the encounter."""

    VERB = EXAMPLE = "end-encounter"


def finish_encounter(play: Play, command: EndEncounter) -> None:
    timeline.end_encounter(play)


class Wait(TableCommand):
    """Moves game time on. A day or more also ends the encounter."""

    VERB = "wait"
    EXAMPLE = "wait hours=6"

    minutes: Amount = 0
    hours: Amount = 0
    days: Amount = 0


def wait(play: Play, command: Wait) -> None:
    minutes = command.minutes + command.hours * MINUTES_AN_HOUR + command.days * MINUTES_A_DAY
    if not minutes:
        raise Refusal(f"Say how long, in minutes, hours or days. For example: {command.EXAMPLE}")
    play.log.announce(None, f"Time passes: {spell_minutes(minutes)}.")
    timeline.pass_time(play, minutes)
