"""What the D6 rules remember of a token. Times are in minutes of the table's clock."""

from pydantic import ConfigDict

from rules.state.tokens import Marks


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
