"""Rolling a dice code, with its wild die."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rules.base import limits
from rules.base.dice import spoken_purpose
from rules.base.errors import Refusal
from rules.d6.settings import settings
from rules.d6.tokens.codes import Code
from rules.d6.tokens.common import signed_dice
from rules.engine.effects import rolled
from rules.engine.play import Play
from rules.state.tokens import Token

_SIDES = 6


@dataclass(frozen=True, slots=True)
class Pool:
    """A dice code, and how it was put together."""

    code: Code
    parts: tuple[str, ...] = ()

    @classmethod
    def of(cls, code: Code, label: str = "") -> "Pool":
        return cls(code, (f"{code} {label}".strip(),))

    def plus(self, code: Code, label: str) -> "Pool":
        return Pool(self.code + code, (*self.parts, f"+ {code} {label}")) if code else self

    def less(self, code: Code, label: str) -> "Pool":
        left = self.code.less_pips(code.in_pips)
        return Pool(left, (*self.parts, f"− {code} {label}")) if code else self

    def changed(self, change: str, label: str) -> "Pool":
        """By a code with its sign."""
        code = Code.read(change[1:])
        return self.plus(code, label) if change[0] == "+" else self.less(code, label)

    def capped(self, most: Code) -> "Pool":
        is_over = self.code.in_pips > most.in_pips
        return Pool(most, (*self.parts, f"capped at {most}")) if is_over else self

    def modified(self, modifiers: Iterable[tuple[int, str]]) -> "Pool":
        """Whole dice are summed first, so that their order never meets the floor of 0D."""
        by_cause = Counter[str]()
        for dice, label in modifiers:
            by_cause[label] += dice
        if not (given := [(dice, label) for label, dice in by_cause.items() if dice]):
            return self
        parts = (f"{signed_dice(dice)[0]} {abs(dice)}D {label}" for dice, label in given)
        return Pool(self.code.plus_dice(sum(dice for dice, _ in given)), (*self.parts, *parts))

    def __str__(self) -> str:
        return f"{self.code} ({' '.join(self.parts)})" if len(self.parts) > 1 else str(self.code)


@dataclass(frozen=True, slots=True)
class Roll:
    pool: Pool
    ordinary: tuple[int, ...] = ()
    wild: tuple[int, ...] = ()
    drops_on_one: bool = False

    @property
    def has_complication(self) -> bool:
        return self.wild == (1,) and not self.drops_on_one

    @property
    def dropped(self) -> tuple[int, ...]:
        return (1, *sorted(self.ordinary)[-1:]) if self.wild == (1,) and self.drops_on_one else ()

    @property
    def total(self) -> int:
        return max(0, sum(self.ordinary + self.wild) - sum(self.dropped) + self.pool.code.pips)

    def __str__(self) -> str:
        if not self.wild:
            return f"{self.pool}: no dice, so {self.total}"
        faces = [*map(str, self.ordinary), f"wild {' + '.join(map(str, self.wild))}"]
        text = " + ".join(faces)
        if pips := self.pool.code.pips:
            text += f" {'+' if pips > 0 else '−'} {abs(pips)}"
        if self.dropped:
            text += f", dropping {' and '.join(map(str, self.dropped))}"
        complication = ", with a complication" if self.has_complication else ""
        return f"{self.pool}: {text} = {self.total}{complication}"


def roll_pool(play: Play, pool: Pool, purpose: str) -> Roll:
    """The wild die has a purpose of its own, so that an amended roll of other size keeps it."""
    dice = pool.code.dice
    if dice > limits.DICE:
        raise Refusal(
            f"A roll may have {limits.DICE} dice at most, and {spoken_purpose(purpose)} has {dice}."
        )
    if not dice:
        return Roll(pool)
    ordinary = tuple(play.dice.roll(_SIDES, purpose) for _ in range(dice - 1))
    wild = roll_again_on_six(play, f"wild-die-of-{purpose}")
    return Roll(pool, ordinary, wild, drops_on_one=settings(play).wild_one == "drop")


def roll_again_on_six(play: Play, purpose: str) -> tuple[int, ...]:
    faces: list[int] = []
    while not faces or faces[-1] == _SIDES:
        faces.append(play.dice.roll(_SIDES, purpose))
    return tuple(faces)


def roll_for_scale(play: Play, owner: Token | None, dice: int, purpose: str, of: str) -> int:
    """Plain dice, as the roll that they join has had its wild die."""
    if not dice:
        return 0
    added = rolled(play, f"{dice}D", purpose)
    play.log.say(owner, f"{dice}D for scale add {added} {of}.")
    return added
