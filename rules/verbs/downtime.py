"""What the `downtime` commands of both games share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Self

from pydantic import JsonValue

from rules.base.errors import LimitReached, Refusal
from rules.base.model import Amount, Keys, References
from rules.base.words import listed
from rules.engine import find
from rules.engine.commands import TableCommand
from rules.engine.play import Play
from rules.engine.stays import countdowns, end_stay
from rules.state.clock import MINUTES_A_DAY, MINUTES_AN_HOUR
from rules.state.tokens import BLANK, Token


@dataclass(frozen=True, slots=True)
class Way:
    """A way to spend downtime."""

    key: str
    """The key of `downtime` that lists who takes it."""
    label: str
    fits: Callable[[Token], bool]
    stay: str = ""
    """The status of one who has been left at it."""


REST = Way("rest", "Rest", lambda token: not token.is_craft)
BUSY = Way("busy", "Busy", lambda token: True)


class DowntimeCommand(TableCommand):
    """A length of time, and who spends it in which way."""

    VERB = "downtime"
    WAYS: ClassVar[tuple[Way, ...]]

    days: Amount = 0
    hours: Amount = 0
    rest: References = ()
    bacta: References = ()
    dock: References = ()
    busy: References = ()
    """They recover nothing, and leave any tank or dock."""

    def minutes(self) -> int:
        if not (self.days or self.hours):
            raise Refusal(f"Say how long, in days or hours. For example: {self.EXAMPLE}")
        return self.days * MINUTES_A_DAY + self.hours * MINUTES_AN_HOUR

    def pinned(self, play: Play) -> Self:
        lists = {way.key: names for way in self.WAYS if (names := getattr(self, way.key))}
        ids = {way: tuple(t.id for t in find.targets(play, names)) for way, names in lists.items()}
        return self.model_copy(update=ids)

    def leave_the_busy(self, play: Play) -> None:
        """Nobody is left to a countdown without the GM's word."""
        for token in find.targets(play, self.busy):
            end_stay(play, token, aloud=True)
            running = countdowns(play, token, self.minutes())
            if running and not self.force:
                causes = listed(dict.fromkeys(held.cause.label for held in running))
                raise LimitReached(f"Left untended, {token} may not survive this time ({causes}).")


class ListWays(TableCommand):
    """Lists how each token could spend downtime."""

    VERB = "downtime-ways"
    EXAMPLE = "downtime-ways"
    RECORD = "query"


def list_ways(play: Play, command: ListWays) -> None:
    model = play.game.verb(DowntimeCommand.VERB).model
    assert issubclass(model, DowntimeCommand)
    plans: Keys = {}
    for token in play.table.peek():
        if token.kind == BLANK or token.is_gone or not play.request.actor.controls(token.id):
            continue
        ways = [way for way in model.WAYS if way.fits(token)]
        plans[token.id] = _plan(token, ways)
        play.log.say(token, f"{token}: {listed([way.key for way in ways], 'or')}.")
    play.log.figures["plans"] = plans


def _plan(token: Token, ways: list[Way]) -> Keys:
    stay = next((way for way in ways if token.has(way.stay)), None)
    # A dock costs credits, so nothing is sent there unasked.
    usual = stay or (REST if token.in_party else BUSY)
    choices: list[JsonValue] = [
        {"key": way.key, "label": way.label, "lasts": bool(way.stay)} for way in ways
    ]
    return {"ways": choices, "usual": usual.key, "stays": stay is not None}
