"""Spending time to recover: who may, and who is in a tank or a dock."""

from collections.abc import Callable
from typing import TypeVar

from rules.base.errors import LimitReached
from rules.base.words import listed
from rules.book.vocabulary import Cause, Effect
from rules.engine.effects import add_condition, end_conditions
from rules.engine.play import Play
from rules.state.clock import Ends
from rules.state.tokens import Condition, Token

T = TypeVar("T", bound=Token)
IN_BACTA = "in-bacta"


def countdowns(play: Play, token: Token, minutes: int) -> list[Condition]:
    """Those that would run out in that time, or that only wait for the GM's word."""
    end = play.table.clock.minute + minutes
    return [
        held
        for held in (() if token.is_gone else token.conditions)
        if play.rules.status(held.status).fatal
        or (held.effect.then and (held.ends.minute or end) <= end)
    ]


def past_a_countdown(token: Token, causes: list[str], remedies: str) -> LimitReached:
    return LimitReached(
        f"Time does not mend {token} past {listed(dict.fromkeys(causes))}. Use {remedies}, or "
        "say how it ends: the GM is asked once the encounter is over."
    )


def check_time_helps(play: Play, token: Token, minutes: int, remedies: str) -> None:
    if running := countdowns(play, token, minutes):
        raise past_a_countdown(token, [held.cause.label for held in running], remedies)


def begin_stay(play: Play, token: Token, status: str) -> None:
    end_stay(play, token)
    cause = Cause(label=play.rules.status(status).name, until="removed")
    add_condition(play, token, Effect(status=status), cause, Ends())


def end_stay(play: Play, token: Token, *, aloud: bool = False) -> None:
    for ended in end_conditions(token, lambda held: play.rules.status(held.status).stay):
        if aloud:
            play.log.announce(token, f"{token} is no longer {ended.cause.label.lower()}.")


def continue_stays(
    play: Play, status: str, kind: type[T], minutes: int, spend: Callable[[T], bool]
) -> None:
    """For all who were left there. `spend` passes the time for one, and says if it stays on."""
    for token in play.table.where(lambda token: token.has(status)):
        if running := countdowns(play, token, minutes):
            play.log.say(token, f"{token} does not recover past {running[0].cause.label}.")
        elif token.is_gone or not isinstance(token, kind) or not spend(token):
            end_stay(play, token, aloud=True)
