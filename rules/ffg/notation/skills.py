"""Skills: `Ranged (Light)`, `Knowledge: Lore`, `Lightsaber (Agility)`."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from rules.base import limits
from rules.base.model import slug
from rules.ffg.notation.brackets import items_in
from rules.ffg.tokens.skills import CHARACTERISTICS, SKILLS, plain_skill

_RANKED = re.compile(r"(?P<label>\D+)(?P<rank>\d{1,6})\W*(?:\(.*\))?")


def skill_id(label: str) -> str:
    """For a label that a sheet supplies, where one near a known skill is the GM's own."""
    return plain_skill(slug(label))[: limits.NAME_LENGTH]


def paired_skill(label: str) -> tuple[str, str]:
    """Its id as it is spelt, and any characteristic after it."""
    id = skill_id(label)
    skill, _, last = id.rpartition("-")
    return (skill, last) if skill and last in CHARACTERISTICS else (id, "")


def typed_skill(label: str) -> tuple[str, str]:
    """Likewise for a stat block, where a slip such as `Resillience` is mended."""
    skill, characteristic = paired_skill(label)
    return _respelt(skill), characteristic


@lru_cache(maxsize=512)
def _respelt(skill: str) -> str:
    """A skill near none is the GM's own."""
    if skill in SKILLS:
        return skill
    return next(iter(get_close_matches(skill, SKILLS, n=1, cutoff=0.8)), skill)


def ranked_skills(text: str) -> Iterator[tuple[str, int | None]]:
    """Each label of `Melee 2, Ranged (Heavy) 2 (its dice), Cool`, and its rank if it has one."""
    for item in items_in(text, ",;."):
        if found := _RANKED.fullmatch(item):
            yield found["label"].strip(" :("), int(found["rank"])
        elif slug(item) not in ("", "none"):
            yield item, None
