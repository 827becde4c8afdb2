"""A weapon's damage and critical rating, as people type them."""

import re

from adapters.notation.text import Unreadable, as_text, brief, is_blank
from rules.base import slug

_DAMAGE = re.compile(
    r"(?P<brawn>(?:br|brawn|b)(?=\+|$)|(?=\+))?(?P<sum>(?:[+-]?\d{1,4}){0,4})(?:(?<=\d)\.0*)?"
)
_CRIT = re.compile(r"[^\w−–-]?(\d{1,3})(?:\.0+)?\W{0,3}(?:(?:a|adv|advantages?)\W{0,3})?")


def damage_of(value: object, what: str = "its Damage") -> tuple[int, bool]:
    """The number, and whether it adds to Brawn: `7`, `6+1`, `+2`, `Brawn + 2`."""
    text = as_text(value)
    compact = re.sub("[−–]", "-", "".join(text[:40].casefold().split()))
    found = _DAMAGE.fullmatch(compact) if compact else None
    # Between two digits, a space is a slip.
    if found is None or re.search(r"\d\s+\d", text[:40]):
        raise Unreadable(f"{what} is “{brief(text, 40)}”. Write a number, or +2 to add to Brawn")
    return sum(map(int, re.findall(r"[+-]?\d+", found["sum"]))), found["brawn"] is not None


def crit_of(value: object, what: str = "its Critical") -> int:
    """`3` or `3 Adv`, and 0 for a weapon that has no rating."""
    text = as_text(value)
    if is_blank(text.lstrip("-")) or slug(text) in ("n-a", "na", "none"):
        return 0
    if found := _CRIT.fullmatch(text.casefold()):
        return int(found[1])
    raise Unreadable(f"{what} is “{brief(text, 40)}”. Write a number, or - for none")
