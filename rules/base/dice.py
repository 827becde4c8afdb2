"""The source of every die face."""

from collections import deque
from collections.abc import Iterable
from random import Random

from rules.base.errors import Refusal
from rules.base.model import Frozen


class Rolled(Frozen):
    purpose: str
    """An id such as `weapon-critical`, and after a colon whose it is. Never reword one."""
    sides: int
    face: int


class Dice:
    """Gives the faces that a person supplied, then an earlier playing's, then random ones."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._supplied: deque[int] = deque()
        self._corrects = True
        self._replayed: list[Rolled] = []
        self._left_over: list[int] = []
        self._takes_left_over = False
        self.rolled: list[Rolled] = []

    def again(self, rolled: Iterable[Rolled], left_over: Iterable[int]) -> "Dice":
        """Those of an entry that is played again, with the faces typed for it and never needed."""
        dice = Dice(self._random)
        dice._replayed, dice._left_over, dice._takes_left_over = [*rolled], [*left_over], True
        return dice

    def supply(self, faces: Iterable[int]) -> None:
        self._left_over += self._supplied
        self._supplied, self._corrects = deque(faces), True

    def take_supplied(self, other: "Dice") -> None:
        self._supplied, self._corrects = other._supplied.copy(), other._corrects

    @property
    def unused(self) -> tuple[Rolled, ...]:
        """The replayed dice that were not asked for, which a later correction may need again."""
        return tuple(self._replayed)

    @property
    def left_over(self) -> tuple[int, ...]:
        return (*self._supplied, *self._left_over)

    def keep_supplied_for_new_dice(self) -> None:
        """They were given for something added to a hit, and correct none of its earlier dice."""
        self._corrects = False

    def replay(self, rolled: Iterable[Rolled]) -> None:
        self._replayed = list(rolled)

    def roll(self, sides: int, purpose: str) -> int:
        """An entry gets its faces back by `purpose`, so one roll never takes another's."""
        earlier = self._take_replayed(sides, purpose)
        if self._supplied and (self._corrects or earlier is None):
            face = self._supplied.popleft()
            if not 1 <= face <= sides:
                raise Refusal(
                    f"`dice`: the d{sides} for {spoken_purpose(purpose)} has no face {face}."
                )
        else:
            face = earlier or self._take_left_over(sides) or self._random.randint(1, sides)
        self.rolled.append(Rolled(purpose=purpose, sides=sides, face=face))
        return face

    def _take_left_over(self, sides: int) -> int | None:
        fits = self._takes_left_over and self._left_over and 1 <= self._left_over[0] <= sides
        return self._left_over.pop(0) if fits else None

    def _take_replayed(self, sides: int, purpose: str) -> int | None:
        for index, die in enumerate(self._replayed):
            if (die.sides, die.purpose) == (sides, purpose):
                return self._replayed.pop(index).face
        return None


def spoken_purpose(purpose: str) -> str:
    return f"the {purpose.partition(':')[0].replace('-', ' ')}"
