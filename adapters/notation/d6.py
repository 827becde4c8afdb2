"""D6's dice codes, scales, skills and damage."""

from rules.base import Keys, limits, slug
from rules.base.reading import Unreadable, brief
from rules.d6 import SCALE_DICE, Code, read_weapon

_PIPS_A_DIE = 3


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
    """From a sheet's name and damage code."""
    return read_weapon(name, damage).keys


def damage_traits(name: str) -> Keys:
    """What a weapon's name says of the harm that it does."""
    keys = read_weapon(name).keys
    return {key: keys[key] for key in ("type", "stun", "ion")}
