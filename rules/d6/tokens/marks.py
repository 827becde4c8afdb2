"""What the D6 rules remember of a token. Times are in minutes of the table's clock."""

from pydantic import ConfigDict, Field

from rules.base.model import Frozen
from rules.state.tokens import Marks


class Tally(Frozen):
    """What it has done this round."""

    declared: int = 0
    taken: int = 0
    reactions: int = 0
    """Those on top of its actions."""
    further_turns: int = 0
    """Those that the turn order has given it for its later actions."""
    has_spent_points: bool = False

    @property
    def penalty(self) -> int:
        """The dice off its next action."""
        return max(1, self.declared) + self.reactions - 1


class SeenRoll(Frozen):
    """One to which Character Points may still be added."""

    id: str
    entry: int
    label: str
    total: int
    blind: bool = False
    """Only the GM knows of it."""


class D6Marks(Marks):
    model_config = ConfigDict(extra="forbid")

    rounds_dying: int = 0
    minutes_rested: int = 0
    bacta_minutes_left: int = 0
    resting_at: int | None = None
    """The rank of the wound for which those two counts were begun."""
    medpac_day_started: int | None = None
    medpacs_used: int = 0
    medpacs_barred_until: int = 0
    froze_in_encounter: int | None = None
    lightsaber_failed_in: int | None = None
    """The encounter in which lightsaber combat would not come."""
    tally: Tally = Tally()
    seen: tuple[SeenRoll, ...] = ()
    answers: dict[str, str] = Field(default_factory=dict)
    """What the GM has said of things that its sheet leaves out, so that each is asked once."""
