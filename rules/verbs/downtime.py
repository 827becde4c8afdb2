"""What the `downtime` commands of both games share."""

from typing import ClassVar, Self

from rules.base.errors import Refusal
from rules.base.model import Amount, References
from rules.engine import find
from rules.engine.commands import TableCommand
from rules.engine.play import Play
from rules.state.clock import MINUTES_A_DAY, MINUTES_AN_HOUR


class DowntimeCommand(TableCommand):
    """A length of time, and who spends it in which way."""

    VERB = "downtime"
    WAYS: ClassVar[tuple[str, ...]] = ("rest", "bacta", "dock")

    days: Amount = 0
    hours: Amount = 0
    rest: References = ()
    bacta: References = ()
    dock: References = ()

    def minutes(self) -> int:
        if not (self.days or self.hours):
            raise Refusal(f"Say how long, in days or hours. For example: {self.EXAMPLE}")
        return self.days * MINUTES_A_DAY + self.hours * MINUTES_AN_HOUR

    def pinned(self, play: Play) -> Self:
        lists = {way: getattr(self, way) for way in self.WAYS if getattr(self, way)}
        ids = {way: tuple(t.id for t in find.targets(play, names)) for way, names in lists.items()}
        return self.model_copy(update=ids)
