"""What traits and statuses add to a check."""

from dataclasses import dataclass

from rules.base.arithmetic import Term
from rules.base.model import Keys
from rules.base.words import counted
from rules.book.modifiers import Figure, Moment
from rules.ffg.tokens.figures import (
    ABILITY_UPGRADES,
    BOOST,
    DIFFICULTY,
    NO_BOOST,
    POOL,
    SETBACK,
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

    def __str__(self) -> str:
        parts = {
            DIFFICULTY: f"{self[DIFFICULTY]:+} difficulty",
            UPGRADES: counted(self[UPGRADES], "difficulty upgrade"),
            SETBACK: f"{self[SETBACK]:+} setback",
            BOOST: f"{self[BOOST]:+} boost",
            ABILITY_UPGRADES: counted(self[ABILITY_UPGRADES], "ability upgrade"),
            NO_BOOST: "no boosts",
        }
        return ", ".join(text for figure, text in parts.items() if self[figure]) or "no change"
