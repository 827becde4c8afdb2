"""Skills: `Ranged (Light)`, `Knowledge: Lore`, `Lightsaber (Agility)`."""

from difflib import get_close_matches
from functools import lru_cache

from rules.base import limits, slug
from rules.ffg import CHARACTERISTICS, SKILLS, plain_skill


def skill_id(label: str) -> str:
    """For a label that a sheet supplies, where one near a known skill is the GM's own."""
    return plain_skill(slug(label))[: limits.NAME_LENGTH]


def typed_skill(label: str) -> tuple[str, str]:
    """The id of a skill that someone typed into a stat block, and any characteristic after it."""
    id = skill_id(label)
    skill, _, last = id.rpartition("-")
    if skill and last in CHARACTERISTICS:
        return _respelt(skill), last
    return _respelt(id), ""


@lru_cache(maxsize=512)
def _respelt(skill: str) -> str:
    """Community data has slips such as `Resillience`. A skill near none is the GM's own."""
    if skill in SKILLS:
        return skill
    return next(iter(get_close_matches(skill, SKILLS, n=1, cutoff=0.8)), skill)
