"""What happened, as data from which each audience's text is rendered."""

from collections.abc import Sequence
from typing import Literal

from rules.base.model import Frozen
from rules.base.wording import Wording


class Term(Frozen):
    amount: int
    label: str = ""
    parts: tuple["Term", ...] = ()
    """Shown in brackets in place of the amount's size."""


class Sum(Frozen):
    lead: str = ""
    terms: tuple[Term, ...]
    result: str

    def __str__(self) -> str:
        return f"{self.lead} {_spell(self.terms)} = {self.result}.".lstrip()


def total(terms: Sequence[Term]) -> int:
    return sum(term.amount for term in terms)


def _spell(terms: Sequence[Term]) -> str:
    first, *rest = terms
    text = f"{'−' * (first.amount < 0)}{_size(first)}"
    for term in rest:
        if term.amount or term.parts:
            text += f" {'+' if term.amount > 0 else '−'} {_size(term)}"
    return text


def _size(term: Term) -> str:
    return f"({_spell(term.parts)})" if term.parts else f"{abs(term.amount)} {term.label}".strip()


StepKind = Literal["outcome", "arithmetic", "reminder", "clock"]
"""A `clock` step says only whose turn or which round it is, which a tabletop shows by itself."""


class Step(Frozen):
    """The GM reads every step. Nobody else reads a `sum`, or anything `secret`."""

    kind: StepKind = "outcome"
    token: str | None = None
    sum: Sum | None = None
    text: Wording = ""
    """For the GM and the token's own player."""
    public: Wording = ""
    """For everyone else."""
    secret: bool = False
