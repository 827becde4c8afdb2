"""Qualities: `Pierce 2, Stun setting`, `Pierce Quality`, or a key: `SLOWFIRING`."""

import re
from dataclasses import dataclass

from rules.base import limits, slug

# A quality's key is its English name in capitals, without spaces or hyphens.
_KEYS = {
    name.replace("-", "").upper(): name
    for name in (
        *("accurate", "auto-fire", "blast", "breach", "burn", "concussive", "cortosis"),
        *("cumbersome", "defensive", "deflection", "disorient", "ensnare", "guided", "inaccurate"),
        *("inferior", "ion", "knockdown", "limited-ammo", "linked", "pierce", "prepare"),
        *("slow-firing", "stun", "stun-damage", "stun-setting", "sunder", "superior", "tractor"),
        *("unwieldy", "vicious"),
    )
}
_SPELLINGS = _KEYS | {
    "LIMITED": "limited-ammo",
    **dict.fromkeys(("INACURATE", "INNACURATE", "INNACCURATE"), "inaccurate"),
    **dict.fromkeys(("STUNDAMAGEDROID", "STUNDAMAGEDROIDONLY", "STUNDAMAGEDROIDSONLY"), "ion"),
}

_MARKUP = re.compile(r"<[^<>]*>|&nbsp;")
_DROIDS_ONLY = re.compile(r"(?i)stun damage\W{0,4}droids?( only)?\)?")
_REMARK = re.compile(r"(?<=\w) {0,3}\([^()\d]*\)")
_CLAUSE = re.compile(rf"(?:{_REMARK.pattern}|[^,;.\n])+")
_AFTER_A_RATING = re.compile(r"(?<=\d)\s+(?=[A-Za-z])|(?<=\d\))\s+(?=[A-Za-z])")


@dataclass(frozen=True, slots=True)
class Listed:
    known: dict[str, int]
    """By id, with 1 for a quality that has no rating."""
    doubtful: dict[str, int]
    """What is no quality, and what shares a clause with it: `Pierce 2 (against droids)`."""


def quality_of(label: str, key: str = "") -> tuple[str | None, int | None]:
    """Its id if it is a quality, and its rating if the label gives one."""
    letters = re.sub(r"QUALITY|[^A-Z]", "", label.upper())
    rating = re.search(r"\d{1,3}", label)
    return _SPELLINGS.get(key) or _SPELLINGS.get(letters), int(rating[0]) if rating else None


def qualities_in(text: str) -> Listed:
    """Of a quality that is listed twice, the first rating counts."""
    listed = Listed({}, {})
    plain = _DROIDS_ONLY.sub("Ion,", _MARKUP.sub(" ", text))
    for clause in _CLAUSE.findall(plain):
        # A rating ends its quality, comma or no comma.
        labels = [clause] if quality_of(clause)[0] else _AFTER_A_RATING.split(clause)
        is_known = all(quality_of(label)[0] for label in labels)
        for label in labels if is_known else _AFTER_A_RATING.split(_REMARK.sub("", clause)):
            id, rating = quality_of(label)
            if id is None:
                id, rating = _unknown(label)
            if id not in ("", "none", "n-a"):
                found = listed.known if is_known else listed.doubtful
                found.setdefault(id, 1 if rating is None else rating)
    return listed


def _unknown(label: str) -> tuple[str, int | None]:
    """Its name may have a number in it, so only one at the end is a rating."""
    id = slug(label)[: limits.NAME_LENGTH]
    rated = re.search(r"-?(\d{1,3})$", id)
    return (id[: rated.start()], int(rated[1])) if rated else (id, None)
