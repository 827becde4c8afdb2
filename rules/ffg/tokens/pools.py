"""What injuries and statuses add to a check."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.base.model import Keys
from rules.base.words import counted
from rules.book.vocabulary import PoolChange


@dataclass(frozen=True, slots=True)
class PoolEffect:
    difficulty: int = 0
    upgrades: int = 0
    setback: int = 0
    boost: int = 0
    ability_upgrades: int = 0
    no_boost: bool = False
    sources: tuple[str, ...] = ()

    def figures(self) -> Keys:
        return {
            "difficulty": self.difficulty,
            "upgrades": self.upgrades,
            "setback": self.setback,
            "boost": self.boost,
            "ability-upgrades": self.ability_upgrades,
            "no-boost": self.no_boost,
            "text": str(self),
        }

    def __str__(self) -> str:
        parts = [
            (self.difficulty, f"{self.difficulty:+} difficulty"),
            (self.upgrades, counted(self.upgrades, "difficulty upgrade")),
            (self.setback, f"{self.setback:+} setback"),
            (self.boost, f"{self.boost:+} boost"),
            (self.ability_upgrades, counted(self.ability_upgrades, "ability upgrade")),
            (self.no_boost, "no boosts"),
        ]
        return ", ".join(text for amount, text in parts if amount) or "no change"


def pool_effect(
    changes: Iterable[tuple[str, PoolChange]],
    skill: str,
    characteristic: str,
    *,
    limb: bool = False,
) -> PoolEffect:
    named = [
        (source, change)
        for source, change in changes
        if change.covers(skill, characteristic) and (limb or not change.limb)
    ]
    applying = [change for _, change in named]
    return PoolEffect(
        difficulty=sum(change.difficulty for change in applying),
        upgrades=sum(change.upgrades for change in applying),
        setback=sum(change.setback for change in applying),
        boost=sum(change.boost for change in applying),
        ability_upgrades=sum(change.ability_upgrades for change in applying),
        no_boost=any(change.no_boost for change in applying),
        sources=tuple(dict.fromkeys(source for source, _ in named)),
    )
