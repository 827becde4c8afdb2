"""Qualities: `Pierce 2, Stun setting`, `Pierce Quality`, or a key: `SLOWFIRING`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.base import limits
from rules.base.model import slug
from rules.base.reading import plain_text
from rules.book.rulebook import Rulebook
from rules.ffg.notation.brackets import items_in
from rules.ffg.tokens.traits import Quality

_LONGEST_NAME = 5
"""In words."""
_NOTHING = ("none", "n-a")
_WORD = re.compile(r"[^\W\d_]+(?:\d{1,3}(?=-[^\W\d_]))?|\d{1,3}")


@dataclass(frozen=True, slots=True)
class Listed:
    known: dict[str, int] = field(default_factory=dict)
    """By id, with 1 for a quality that has no rating."""
    doubtful: dict[str, int] = field(default_factory=dict)
    """What is no quality, and what shares a clause with it: `Pierce 2 (against droids)`."""
    unread: list[str] = field(default_factory=list)
    """The clauses that the doubtful come from."""
    assumed: list[str] = field(default_factory=list)
    """A clause for each reading that the text did not settle."""

    def with_unread(self) -> dict[str, int]:
        """An unread clause stands as a quality, so that the rules name it and do not apply it."""
        return self.known | {slug(clause)[: limits.NAME_LENGTH]: 1 for clause in self.unread}


class _Named(NamedTuple):
    id: str
    quality: Quality | None
    rating: int | None


def quality_id(rules: Rulebook, *names: str) -> str | None:
    """From the first of an item's keys and names that the rulebook knows."""
    found = (_looked_up(rules, _words(re.sub(r"\d", "", name))) for name in names)
    return next((quality.id for quality in found if quality), None)


def qualities_in(rules: Rulebook, text: str) -> Listed:
    """Of a quality that is listed twice, the first rating counts."""
    listed = Listed()
    for clause in items_in(plain_text(text)[: limits.LINE_LENGTH], ",;.\n"):
        if slug(clause) in _NOTHING:
            continue
        named = [*_names_in(rules, _words(clause))]
        is_read = all(each.quality for each in named)
        if not is_read:
            listed.unread.append(clause)
        for id, quality, rating in named:
            found = listed.known if is_read else listed.doubtful
            if id == "stun" and rating is None:
                found.setdefault("stun-setting", 1)
                listed.assumed.append("Stun has no rating, and is taken as a stun setting")
                continue
            if quality and quality.rated and rating is None:
                listed.assumed.append(f"{quality.name} has no rating, and is taken as 1")
            found.setdefault(id, 1 if rating is None else rating)
    return listed


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.casefold()) if word != "quality"]


def _looked_up(rules: Rulebook, words: list[str]) -> Quality | None:
    return rules.trait(Quality, " ".join(words)) if words else None


def _names_in(rules: Rulebook, words: list[str]) -> Iterator[_Named]:
    """The longest name wins, so `Stun Damage` is not `Stun`. No comma is needed between two."""
    runs: list[tuple[list[str], Quality | None, int | None]] = []
    start = 0
    while start < len(words):
        last, is_number = runs[-1] if runs else None, words[start].isdecimal()
        lengths = range(min(_LONGEST_NAME, len(words) - start), 0, -1)
        tried = ((n, _looked_up(rules, words[start : start + n])) for n in lengths)
        length, quality = next(((n, found) for n, found in tried if found), (1, None))
        if last and last[2] is None and is_number:
            runs[-1] = (last[0], last[1], int(words[start]))
        elif last and last[1:] == (None, None) and not quality:
            last[0].append(words[start])
        else:
            runs.append((words[start : start + length], quality, None))
        start += length
    for run, quality, rating in runs:
        yield _Named(
            quality.id if quality else "-".join(run)[: limits.NAME_LENGTH], quality, rating
        )
