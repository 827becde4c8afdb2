"""The talents that the rules use: `Adversary 2`, `Parry (Improved) 5`, or a key: `LETHALBL`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.base import slug

_KEYS = {
    "ADV": "adversary",
    "DURA": "durable",
    "LETHALBL": "lethal-blows",
    "PARRY": "parry",
    "REFLECT": "reflect",
}
"""OggDude's, which Foundry's importer keeps. They stay the same in every language."""
TALENTS = tuple(_KEYS.values())

_NAMES = {id: id for id in TALENTS} | {"lethal-blow": "lethal-blows"}
_GAP = r"[ :()-]{1,4}"
_TALENT = re.compile(
    rf"(?ai)\b(?P<before>(?:improved|supreme){_GAP})?"
    rf"(?P<name>{'|'.join(_NAMES).replace('-', _GAP)})\b"
    rf"(?P<after>{_GAP}(?:improved|supreme))?(?:{_GAP}(?P<rank>\d{{1,3}}))?"
)


@dataclass(frozen=True, slots=True)
class Talent:
    id: str
    rank: int | None = None
    """None where the label gives none."""
    is_upgrade: bool = False
    """Improved or Supreme: it adds no rank, and any that it gives are the plain talent's."""

    def rank_or(self, default: int) -> int:
        return default if self.rank is None else self.rank


def talent_of(label: str = "", key: str = "") -> Talent | None:
    """None for one that the rules do not use."""
    if key in _KEYS:
        rank = re.search(r"\s(\d{1,2})$", label)
        return Talent(_KEYS[key], int(rank[1]) if rank else None)
    found = _TALENT.fullmatch(slug(label))
    return _talent(found) if found else None


def talents_in(prose: str) -> list[Talent]:
    return [_talent(found) for found in _TALENT.finditer(prose)]


def printed_ranks(labels: Iterable[str]) -> dict[str, int]:
    """A stat block prints each talent's total, so one that is there twice does not add up."""
    ranks: dict[str, int] = {}
    for talent in filter(None, map(talent_of, labels)):
        rank = talent.rank_or(0 if talent.is_upgrade else 1)
        ranks[talent.id] = max(ranks.get(talent.id, 0), rank)
    return ranks


def _talent(found: re.Match[str]) -> Talent:
    id = _NAMES[slug(found["name"])]
    rank = int(found["rank"]) if found["rank"] else None
    return Talent(id, rank, is_upgrade=bool(found["before"] or found["after"]))
