"""A weapon's fields, which are free text on the sheet and in a roll's label."""

import re

from rules.base import Keys, limits, slug

_DAMAGE = re.compile(r"(?P<brawn>(?:br|brawn|b)(?=\+|$)|(?=\+))?(?P<sum>(?:[+-]?\d{1,4}){0,4})")
_RATING = re.compile(r"(.*?)-?(\d{1,3})?")
_SPELLINGS = {"autofire": "auto-fire", "slowfiring": "slow-firing", "limited": "limited-ammo"}


def damage_of(text: str) -> tuple[int, bool]:
    """The number, and whether it adds to Brawn: `7`, `6+1`, `+2`, `Brawn + 2`."""
    compact = "".join(text[:40].casefold().split())
    found = _DAMAGE.fullmatch(compact) if compact else None
    if found is None:
        raise ValueError(f"its Damage is “{text[:40]}”. Write a number, or +2 to add to Brawn")
    total = sum(map(int, re.findall(r"[+-]?\d+", found["sum"])))
    return max(0, total), found["brawn"] is not None


def crit_of(text: str) -> int:
    """0 for a weapon that has no rating."""
    if slug(text) in ("", "n-a", "na", "none"):
        return 0
    if found := re.fullmatch(r"(\d{1,2})(-?a(dv(antages?)?)?)?", slug(text)):
        return int(found[1])
    raise ValueError(f"its Critical is “{text[:40]}”. Write a number, or - for none")


def qualities_of(text: str) -> Keys:
    """A label that is no quality is kept, so that the rules report it."""
    text = re.sub(r"(?i)stun damage\W*droids?( only)?\W?", "Ion,", text[: limits.TEXT_LENGTH])
    qualities: Keys = {}
    # A rating ends its quality, comma or no comma.
    for label in re.split(r"[,;.\n]|(?<=\d)\s+(?=[A-Za-z])", re.sub(r"\([^()\d]*\)", "", text)):
        found = _RATING.fullmatch(slug(label)[: limits.NAME_LENGTH])
        if found and found[1] not in ("", "none", "n-a"):
            qualities[_SPELLINGS.get(found[1], found[1])] = int(found[2] or 1)
    return dict([*qualities.items()][: limits.RECORDS_A_TOKEN])
