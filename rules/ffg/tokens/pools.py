"""What traits and statuses add to a check."""

from dataclasses import dataclass

from rules.base.arithmetic import Term
from rules.base.model import Keys
from rules.base.words import counted
from rules.book.modifiers import Figure, Moment
from rules.ffg.tokens.figures import (
    ABILITY_UPGRADES,
    NO_BOOST,
    POOL,
    UPGRADES,
)


@dataclass(frozen=True, slots=True)
class PoolEffect:
    terms: tuple[tuple[Figure, Term], ...] = ()

    @classmethod
    def of(cls, moment: Moment) -> "PoolEffect":
        return cls(tuple((figure, term) for figure in POOL for term in moment.terms(figure)))

    def __getitem__(self, wanted: Figure) -> int:
        return sum(term.amount for figure, term in self.terms if figure is wanted)

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(term.label for _, term in self.terms))

    def figures(self) -> Keys:
        amounts: Keys = {figure.id: self[figure] for figure in POOL}
        return amounts | {NO_BOOST.id: self[NO_BOOST] > 0, "text": str(self)}

    def parts(self) -> list[str]:
        """Each term, with where it comes from."""
        return [f"{spelt(figure, term.amount)} ({term.label})" for figure, term in self.terms]

    def __str__(self) -> str:
        return ", ".join(spelt(f, self[f]) for f in POOL if self[f]) or "no change"


def spelt(figure: Figure, amount: int) -> str:
    words = {
        UPGRADES: counted(amount, "difficulty upgrade"),
        ABILITY_UPGRADES: counted(amount, "ability upgrade"),
        NO_BOOST: "no boosts",
    }
    return words.get(figure) or f"{amount:+} {figure.id}"
