"""The narrative dice."""

import re
from collections import Counter
from dataclasses import astuple, dataclass, fields, replace

from rules.base import limits
from rules.base.dice import Dice
from rules.base.errors import Refusal
from rules.base.words import counted

# S success, A advantage, ! Triumph, F failure, T threat, ? Despair, L light, D dark, - blank
_FACES = {
    "proficiency": "- S S SS SS A SA SA SA AA AA !",
    "ability": "- S S SS A A SA AA",
    "boost": "- - S SA AA A",
    "challenge": "- F F FF FF T T FT FT TT TT ?",
    "difficulty": "- F FF T T T TT FT",
    "setback": "- - F F T T",
    "force": "D D D D D D DD L L LL LL LL",
}
FACES = {die: tuple(faces.split()) for die, faces in _FACES.items()}
_LETTERS = {die[0]: die for die in FACES}


@dataclass(frozen=True, slots=True)
class Symbols:
    """Net symbols. A Triumph's success and a Despair's failure are already counted."""

    successes: int = 0
    """Negative for net failures."""
    advantage: int = 0
    """Negative for net threat."""
    triumph: int = 0
    despair: int = 0
    light: int = 0
    dark: int = 0

    @property
    def succeeds(self) -> bool:
        return self.successes > 0

    @property
    def threat(self) -> int:
        return max(0, -self.advantage)

    def __str__(self) -> str:
        parts = [
            counted(self.successes, "success", "successes")
            if self.successes >= 0
            else counted(-self.successes, "failure")
        ]
        named = [
            (max(0, self.advantage), "Advantage"),
            (self.threat, "Threat"),
            (self.triumph, "Triumph"),
            (self.despair, "Despair"),
            (self.light, "light"),
            (self.dark, "dark"),
        ]
        return ", ".join(parts + [f"{count} {name}" for count, name in named if count])


@dataclass(frozen=True, slots=True)
class Pool:
    proficiency: int = 0
    ability: int = 0
    boost: int = 0
    challenge: int = 0
    difficulty: int = 0
    setback: int = 0
    force: int = 0

    @classmethod
    def read(cls, text: str) -> "Pool":
        """Reads `2p1a2d1s`, or `ppadds`."""
        compact = re.sub(r"[\s+]", "", text.casefold())
        if not re.fullmatch(rf"(\d{{0,4}}[{''.join(_LETTERS)}])+", compact):
            dice = ", ".join(f"{letter} {die}" for letter, die in _LETTERS.items())
            raise Refusal(f"`pool` cannot read `{text}`. Write it as 2p1a2d1s, with {dice}.")
        counts: Counter[str] = Counter()
        for count, letter in re.findall(r"(\d*)(\D)", compact):
            counts[_LETTERS[letter]] += int(count or 1)
        return cls(**counts)

    @classmethod
    def of_skill(cls, characteristic: int, ranks: int) -> "Pool":
        return cls(proficiency=min(characteristic, ranks), ability=abs(characteristic - ranks))

    @classmethod
    def of_two_skills(cls, first: tuple[int, int], other: tuple[int, int]) -> "Pool":
        """The lower characteristic with the lower ranks, as for two weapons."""
        return cls.of_skill(*map(min, first, other))

    @property
    def ability_steps(self) -> int:
        """The upgrades that would make its skill dice out of none."""
        return self.ability + 2 * self.proficiency

    def plus(self, *, difficulty: int, setback: int, boost: int, no_boost: bool) -> "Pool":
        """Each amount may be negative, and takes off only the dice that are there."""
        return replace(
            self,
            difficulty=max(0, self.difficulty + difficulty),
            setback=max(0, self.setback + setback),
            boost=0 if no_boost else max(0, self.boost + boost),
        )

    def upgraded(self, *, ability: int = 0, difficulty: int = 0) -> "Pool":
        green, yellow = _upgrade(self.ability, self.proficiency, ability)
        purple, red = _upgrade(self.difficulty, self.challenge, difficulty)
        return replace(self, ability=green, proficiency=yellow, difficulty=purple, challenge=red)

    def roll(self, dice: Dice, *, again: bool = False) -> Symbols:
        """A roll made `again` has dice of its own, so an amended hit keeps both rolls."""
        if sum(astuple(self)) > limits.DICE:
            raise Refusal(f"A pool holds {limits.DICE} dice at most.")
        shown = Counter(
            symbol
            for die, faces in FACES.items()
            for _ in range(getattr(self, die))
            for symbol in faces[dice.roll(len(faces), f"{die}-die{':again' * again}") - 1]
        )
        return Symbols(
            successes=shown["S"] + shown["!"] - shown["F"] - shown["?"],
            advantage=shown["A"] - shown["T"],
            triumph=shown["!"],
            despair=shown["?"],
            light=shown["L"],
            dark=shown["D"],
        )

    def __str__(self) -> str:
        counts = ((getattr(self, die.name), die.name[0]) for die in fields(self))
        return "".join(f"{count}{letter}" for count, letter in counts if count) or "no dice"


def _upgrade(plain: int, better: int, times: int) -> tuple[int, int]:
    """Each upgrade turns a plain die into a better one, or adds a plain one if none is left."""
    turned = min(plain, max(0, times))
    pairs, odd = divmod(max(0, times) - turned, 2)
    return plain - turned + odd, better + turned + pairs
