"""What happened, as data from which each audience's text is rendered."""

from typing import Literal

from rules.base.arithmetic import Sum
from rules.base.model import Frozen
from rules.base.wording import Wording

StepKind = Literal["outcome", "arithmetic", "reminder", "clock", "unspent"]
"""A `clock` step says only whose turn or which round it is, which a tabletop shows by itself.

An `unspent` one says what a roll has left, for a reader who is not shown its buttons.
"""


class Step(Frozen):
    """The GM reads every step but an aside. Nobody else reads a `sum`, or anything `secret`."""

    kind: StepKind = "outcome"
    token: str | None = None
    sum: Sum | None = None
    text: Wording = ""
    """For the GM and the token's own player."""
    public: Wording = ""
    """For everyone else."""
    secret: bool = False
    aside: bool = False
    """It is for the token's player alone, as the GM is told in other words."""
    unapplied: bool = False
    """It names something that the hit leaves out, and that the GM may want to add by hand."""
