"""How the books write dice, scales and damage. Patterns are for use with `re.IGNORECASE`."""

import re

from adapters.statblocks.entries import Unreadable, brief
from rules.base import Keys, slug
from rules.d6 import ATTRIBUTES, SCALE_DICE

DICE = r"(?<!\d)\d{1,3}D6?(?![a-z\d])(?: ?\+ ?\d{1,2}(?!\d|D\b)|-\d(?![\d/]|D\b))?"
BONUS = rf"(?:{DICE}|\d{{1,2}}(?![\dD%]))"
"""Dice, or bare pips. It follows a sign."""
ATTRIBUTE = "|".join(ATTRIBUTES)
ALL_STATS = r"All\s(?:stats|attributes)(?:\sand\sskills)?(?:\s(?:are|at))?:?\s"
SECTION = (
    r"Special\s(?:Abilities|Skills)|Story\sFactors?|Force\s(?:Points|Skills|Powers)|Capsule"
    r"|(?:Character|Dark\sSide)\sPoints|Equipment|Equipped\sWith|Weapons?|Armou?r|Gear|Notes?"
    r"|Size|Cost|Source|Description|Background|Personality|Quote|Orneriness"
)
"""The labels that follow a character's attributes."""

_STRENGTH_BASED = re.compile(rf"\bSTR(?:ength)?\b(?: ?\+ ?({BONUS}))?", re.IGNORECASE)
_PHYSICAL = re.compile(r"grenade|missile|torpedo|slug|firearm|\bbow\b|rocket|\bmine|\bbomb|harpoon")


def first_code(text: str, what: str) -> str:
    found = re.search(DICE, text, re.IGNORECASE)
    if not found:
        raise Unreadable(f"{what} is “{brief(text, 40)}”, which is not a dice code")
    return found[0]


def bonus_code(bonus: str) -> str:
    return f"0D+{bonus}" if bonus.isdigit() else bonus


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
    qualifiers = slug(re.split(rf"(?i)[,;]|\bor\b|\(\s?{DICE}", damage)[0]).split("-")
    words = slug(name).split("-") + qualifiers
    physical = "physical" in words or muscle or _PHYSICAL.search(name.casefold())
    keys: Keys = {
        "name": name,
        "damage": code,
        "type": "physical" if physical and "energy" not in words else "energy",
        "stun": "stun" in words,
        "ion": "ion" in words or "ionization" in words,
    }
    if scale := re.search(rf"({'|'.join(SCALE_DICE)})-scale", slug(f"{name} {damage}")):
        keys["scale"] = scale[1]
    return keys
