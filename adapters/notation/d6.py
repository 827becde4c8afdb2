"""D6's dice codes, scales, skills and damage. Patterns are for use with `re.IGNORECASE`."""

import re

from rules.base import Keys, limits, slug
from rules.base.reading import Unreadable, brief
from rules.d6 import SCALE_DICE, Code

DICE = r"(?<!\d)\d{1,3}D6?(?![a-z\d])(?: ?\+ ?\d{1,2}(?!\d|D\b)|-\d(?![\d/]|D\b))?"
BONUS = rf"(?:{DICE}|\d{{1,2}}(?![\dD%]))"
"""Dice, or bare pips. It follows a sign."""

_PIPS_A_DIE = 3
_STRENGTH_BASED = re.compile(rf"\bSTR(?:ength)?\b(?: ?\+ ?({BONUS}))?", re.IGNORECASE)
_PHYSICAL = re.compile(r"grenade|missile|torpedo|slug|firearm|\bbow\b|rocket|\bmine|\bbomb|harpoon")


def first_code(text: str, what: str) -> str:
    found = re.search(DICE, text, re.IGNORECASE)
    if not found:
        raise Unreadable(f"{what} is “{brief(text, 40)}”, which is not a dice code")
    return found[0]


def bonus_code(bonus: str) -> str:
    return f"0D+{bonus}" if bonus.isdigit() else bonus


def code_of_pips(pips: int) -> str:
    dice, rest = divmod(max(pips, 0), _PIPS_A_DIE)
    return str(Code(dice, rest))


def skill_id(label: str) -> str:
    """An advanced skill is marked with `(A)`."""
    return slug(label.replace("(A)", ""))[: limits.NAME_LENGTH]


def scale_of_pips(pips: int) -> str:
    """The scale whose modifier is nearest."""
    return min(SCALE_DICE, key=lambda scale: abs(_PIPS_A_DIE * SCALE_DICE[scale] - pips))


def scale_in(text: str) -> str:
    id = slug(text).replace("deathstar", "death-star").replace("capitol", "capital")
    for scale in SCALE_DICE:
        if id.startswith(scale):
            return scale
    raise Unreadable(
        f"its scale is “{brief(text, 40)}”, and must be one of {', '.join(SCALE_DICE)}"
    )


def weapon(name: str, damage: str) -> Keys:
    """From its printed damage. Of a grenade's `5D/4D/3D/2D`, that at the centre of the blast."""
    muscle = _STRENGTH_BASED.match(damage)
    code = f"STR+{bonus_code(muscle[1] or '0D')}" if muscle else first_code(damage, "its damage")
    # "Stun" after a comma is a second setting; the ordinary one comes first.
    remarks = re.split(rf"(?i)[,;]|\bor\b|\(\s?{DICE}", damage)[0]
    keys: Keys = {"name": name, "damage": code, **damage_traits(name, remarks, muscle=bool(muscle))}
    if scale := re.search(rf"({'|'.join(SCALE_DICE)})-scale", slug(f"{name} {damage}")):
        keys["scale"] = scale[1]
    return keys


def damage_traits(name: str, remarks: str = "", *, muscle: bool = False) -> Keys:
    """What a weapon's name, and any words beside its damage, say of the harm that it does."""
    words = slug(f"{name} {remarks}").split("-")
    physical = "physical" in words or muscle or _PHYSICAL.search(name.casefold())
    return {
        "type": "physical" if physical and "energy" not in words else "energy",
        "stun": "stun" in words,
        "ion": "ion" in words or "ionization" in words,
    }
