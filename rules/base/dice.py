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
    """Gives the faces that a person supplied, then those of an amended hit, then random ones."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._supplied: deque[int] = deque()
        self._corrects = True
        self._replayed: list[Rolled] = []
        self.rolled: list[Rolled] = []

    def supply(self, faces: Iterable[int]) -> None:
        self._supplied, self._corrects = deque(faces), True

    def keep_supplied_for_new_dice(self) -> None:
        """They were given for something added to a hit, and correct none of its earlier dice."""
        self._corrects = False

    def replay(self, rolled: Iterable[Rolled]) -> None:
        self._replayed = list(rolled)

    def stop_replaying(self) -> list[Rolled]:
        """Returns the faces that went unused, which a later amendment may need again."""
        unused, self._replayed = self._replayed, []
        return unused

    def roll(self, sides: int, purpose: str) -> int:
        """An amended hit gets its faces back by `purpose`, so one roll never takes another's."""
        earlier = self._take_replayed(sides, purpose)
        if self._supplied and (self._corrects or earlier is None):
            face = self._supplied.popleft()
            if not 1 <= face <= sides:
                raise Refusal(
                    f"`dice`: the d{sides} for {spoken_purpose(purpose)} has no face {face}."
                )
        else:
            face = earlier or self._random.randint(1, sides)
        self.rolled.append(Rolled(purpose=purpose, sides=sides, face=face))
        return face

    def _take_replayed(self, sides: int, purpose: str) -> int | None:
        for index, die in enumerate(self._replayed):
            if (die.sides, die.purpose) == (sides, purpose):
                return self._replayed.pop(index).face
        return None


def spoken_purpose(purpose: str) -> str:
    return f"the {purpose.partition(':')[0].replace('-', ' ')}"
