"""Game time, and the moment at which something ends."""

from typing import Literal

from rules.base.model import Frozen

MINUTES_AN_HOUR = 60
MINUTES_A_NIGHT = 8 * MINUTES_AN_HOUR
MINUTES_A_DAY = 24 * MINUTES_AN_HOUR


Side = Literal["pc", "npc"]


class Slot(Frozen):
    """A place in the turn order."""

    id: str
    """That of the token which rolled it."""
    side: Side
    score: tuple[int, ...]
    """The highest goes first."""
    shown: str = ""
    """The roll, in words."""
    own: bool = False
    """Only the token which rolled it may take it, and not anyone on its side."""


class Clock(Frozen):
    minute: int = 0
    encounter: int = 1
    round: int = 1
    turn: str | None = None
    acted: tuple[str, ...] = ()
    """Whose turn has started this round. The tracker may land on them again, to no effect."""
    between_encounters: bool = False
    slots: tuple[Slot, ...] = ()
    """In no order. There are none where a tabletop keeps the turn order."""
    open_slot: str | None = None
    claims: tuple[tuple[str, str], ...] = ()
    """Each slot that has come up this round, with who took it or else an empty text."""

    @property
    def takers(self) -> dict[str, str]:
        return dict(self.claims)

    @property
    def is_tracked(self) -> bool:
        """Whether anyone is keeping this encounter's turns."""
        return bool(self.acted or self.slots) or self.round > 1

    @property
    def moment(self) -> tuple[int, int, int]:
        """Whoever's turn it is."""
        return self.minute, self.encounter, self.round

    def without_order(self) -> "Clock":
        return self.model_copy(update={"slots": (), "open_slot": None, "claims": ()})

    def next_turn_round(self, token: str) -> int:
        """The earliest round in which the token can start a new turn."""
        return self.round + (token in self.acted)


class Ends(Frozen):
    """Whichever of these comes first. With none, it lasts until it is healed or removed."""

    turn_of: str | None = None
    turn_round: int = 0
    """With `turn_of`: that token's first turn in this round or a later one."""
    at_start: bool = False
    """As that turn starts, and not as it ends."""
    round: int | None = None
    minute: int | None = None
    encounter: bool = False
    check: bool = False

    @property
    def within_encounter(self) -> bool:
        return self.encounter or self.turn_of is not None or self.round is not None


def spell_minutes(minutes: int) -> str:
    days, rest = divmod(minutes, MINUTES_A_DAY)
    hours, rest = divmod(rest, MINUTES_AN_HOUR)
    parts = [(days, "day"), (hours, "hour"), (rest, "minute")]
    spelled = [f"{count} {unit}{'s' * (count != 1)}" for count, unit in parts if count]
    return " ".join(spelled) or "no time"
