"""Sums that show their working."""

from collections.abc import Sequence

from rules.base.model import Frozen


class Term(Frozen):
    amount: int
    label: str = ""
    parts: tuple["Term", ...] = ()
    """Shown in brackets in place of the amount's size."""

    def __neg__(self) -> "Term":
        return Term(amount=-self.amount, label=self.label, parts=self.parts)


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
