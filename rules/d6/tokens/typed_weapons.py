"""A typed weapon: `Blaster`, `Slugthrower (4D physical)`, `Laser (6D; fire control 3D)`."""

import re

from rules.base.model import Keys
from rules.d6.tokens.weapon_text import read_weapon

_BRACKETED = re.compile(r"(.+?)\s*\(((?:[^()]|\([^()]*\))*)\)")
_DICE_FIRST = re.compile(r"(?i)\d+ ?d6?\b|str(?:ength)?\b")


def rejoined(items: list[str]) -> list[str]:
    """A list is split at its commas, and one inside brackets is part of a weapon."""
    whole: list[str] = []
    for item in items:
        is_open = whole and whole[-1].count("(") > whole[-1].count(")")
        whole.append(f"{whole.pop()}; {item}" if is_open else item)
    return whole


def is_all_name(text: str) -> bool:
    """Brackets that hold no figure at all, as in `Blaster (spare)`, are part of the name."""
    match = _BRACKETED.fullmatch(text)
    return not (match and (_DICE_FIRST.match(match[2]) or read_weapon("", match[2]).figures))


def typed_weapon(text: str) -> Keys:
    match = _BRACKETED.fullmatch(text)
    if not match or is_all_name(text):
        return read_weapon(text).keys
    weapon = read_weapon(match[1], match[2])
    if weapon.unread:
        raise ValueError(
            f"`{weapon.unread[0][:40]}` is nothing that a weapon has. Write it like "
            "Laser (6D; fire control 3D; range 1-3/12/25) or Vibroblade (STR+3D; max 6D+2; easy)"
        )
    return weapon.keys
