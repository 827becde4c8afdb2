"""Dice codes, such as `4D+2`."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator

from rules.base import limits
from rules.d6.tokens.distances import MOST_BANDS

_PIPS_A_DIE = 3
_CODE = re.compile(r"\+?([0-9]{1,6})d6?(?:([+-][0-9]{1,4}))?|(?:\+([0-9]{1,2})|0)")
_STRENGTH = re.compile(r"str(?:ength)?(?:([+-])(.*))?")
_TOTAL = re.compile(r"[0-9]{1,5}")
STRENGTH = "STR"


@dataclass(frozen=True, slots=True, order=True)
class Code:
    dice: int = 0
    pips: int = 0

    @classmethod
    def read(cls, text: object) -> "Code":
        """Takes `4D+2`, `4d`, `3D6 + 2`, and bare pips such as `+2`."""
        match = _CODE.fullmatch(_compact(text))
        if match is None:
            raise ValueError(f"{str(text)[:40]!r} is not a dice code. Write it like 4D or 3D+2")
        code = cls(int(match[1] or 0), int(match[2] or match[3] or 0))
        if code.dice > limits.DICE:
            raise ValueError(f"a roll may have {limits.DICE} dice at most, not {code.dice}")
        return code

    def __add__(self, other: "Code") -> "Code":
        """Where pips meet pips, three make a die."""
        carried, pips = 0, self.pips + other.pips
        if self.pips > 0 and other.pips > 0:
            carried, pips = divmod(pips, _PIPS_A_DIE)
        return Code(self.dice + other.dice + carried, pips)

    def plus_dice(self, dice: int) -> "Code":
        """Pips outlast the last die, and go with the loss of one more."""
        left = Code(self.dice + dice, self.pips)
        return max(Code(), left)

    def less_pips(self, pips: int) -> "Code":
        left = max(0, self.in_pips - pips)
        return Code(*divmod(left, _PIPS_A_DIE))

    def doubled(self) -> "Code":
        return Code(2 * self.dice, 2 * self.pips)

    @property
    def in_pips(self) -> int:
        return self.dice * _PIPS_A_DIE + self.pips

    def __bool__(self) -> bool:
        return bool(self.dice or self.pips)

    def __str__(self) -> str:
        return f"{self.dice}D{self.pips:+}" if self.pips else f"{self.dice}D"


def _compact(text: object) -> str:
    """Spaces may surround a sign or the D. Between two digits, one is a slip."""
    signed = re.sub(r"[−–]", "-", str(text).strip().casefold())
    return re.sub(r"\s*([d+-])\s*", r"\1", signed)


def _tidy_code(text: object) -> str:
    return str(Code.read(text))


def _tidy_damage(text: object) -> str:
    if match := _STRENGTH.fullmatch(_compact(text)):
        return f"{STRENGTH}{match[1] or '+'}{Code.read(f'+{match[2]}' if match[1] else '0D')}"
    bands = str(text).split("/")
    if len(bands) > MOST_BANDS:
        raise ValueError(f"a blast may have {MOST_BANDS} bands at most")
    return "/".join(map(_tidy_code, bands))


def _tidy_change(text: object) -> str:
    compact = _compact(text)
    return f"{'-' if compact.startswith('-') else '+'}{Code.read(compact.removeprefix('-'))}"


def _total_or_damage(text: object) -> int | str:
    return int(_compact(text)) if _TOTAL.fullmatch(_compact(text)) else _tidy_damage(text)


DiceCode = Annotated[str, BeforeValidator(_tidy_code)]
DiceChange = Annotated[str, BeforeValidator(_tidy_change)]
"""A dice code with its sign."""
DamageCode = Annotated[str, BeforeValidator(_tidy_damage)]
"""A dice code, a change to the wielder's Strength (`STR+1D`), or a blast's bands (`5D/4D`)."""
Damage = Annotated[int | str, BeforeValidator(_total_or_damage)]
"""A total that is already rolled, or a `DamageCode`."""
