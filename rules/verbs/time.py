"""Moving the tracker and the clock."""

from rules.base.errors import LimitReached, Refusal
from rules.base.model import Amount
from rules.engine import find, slots, timeline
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

    def open_to_player(self, play: Play) -> bool:
        """To take their side's open slot."""
        token = find.one(play, self, Token)
        return find.actor_controls(play, [token.id]) and slots.is_open_for(play, token)


def turn(play: Play, command: Turn) -> None:
    token = find.one(play, command, Token)
    if play.table.clock.slots:
        slots.move_on_for(play, token)
        is_checked = slots.is_open_for(play, token) and not command.force
        if is_checked and (problem := slots.too_early(play, token)):
            raise LimitReached(problem)
    slots.claim(play, token)
    if not command.unseen:
        token.reveal()
    timeline.start_turn(play, token)


class Next(TableCommand):
    """Ends the turn and opens the next slot of the turn order, and after the last a new round."""

    VERB = EXAMPLE = "next"

    led_to: slots.Stepped | None = None
    """Only the log gives this."""

    def open_to_player(self, play: Play) -> bool:
        """To end their own turn."""
        clock = play.table.clock
        is_plain = bool(clock.slots and clock.turn) and self.led_to is None
        return is_plain and play.request.actor.controls(clock.turn)


def next_slot(play: Play, command: Next) -> None:
    led_to = slots.open_next(play, command.led_to)
    play.kept_as = command.model_copy(update={"led_to": led_to}).call()


class Round(TableCommand):
    """Ends the current turn and the round. Between encounters, it begins round 1."""

    VERB = EXAMPLE = "round"


def next_round(play: Play, command: Round) -> None:
    if play.table.clock.between_encounters:
        timeline.open_encounter(play)
        play.log.tell_time(None, "Round 1 begins.")
    else:
        slots.finish_round(play)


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
