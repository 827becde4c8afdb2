"""FFG's skills, talents and qualities, as stat blocks spell them."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from adapters.foundry.document import Document
from adapters.foundry.starwarsffg.qualities import read_qualities
from adapters.statblocks.entries import Unreadable, brief
from rules.base import Keys, limits, slug
from rules.ffg import CHARACTERISTICS, SKILLS, Weapon, plain_skill

SYSTEM = "ffg"

_TALENT = re.compile(
    r"(?P<before>improved-|supreme-)?(?P<talent>adversary|durable|lethal-blow|parry|reflect)s?"
    r"(?P<after>-improved|-supreme)?(?:-(?P<rank>\d{1,3}))?"
)


def adversary_kind(label: str) -> str:
    if slug(label) not in ("minion", "rival", "nemesis"):
        given = f"“{brief(label)}”" if label else "missing"
        raise Unreadable(f"its type is {given}, and must be Minion, Rival or Nemesis")
    return slug(label)


def skill_of(label: str) -> tuple[str, str]:
    """The skill's id, and any characteristic that follows it: `Lightsaber (Agility)`."""
    id = plain_skill(slug(label[: limits.NAME_LENGTH]))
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


def skill_keys(skills: Iterable[tuple[str, str, int]]) -> Keys:
    """From each skill's id, its characteristic if the block names one, and its ranks."""
    ranks: Keys = {}
    paired: Keys = {}
    for skill, characteristic, rank in skills:
        if rank:
            ranks[skill] = rank
        if characteristic and characteristic != SKILLS.get(skill):
            paired[skill] = characteristic
    return {"skills": ranks, "skill-characteristics": paired}


def talent_ranks(labels: Iterable[str]) -> dict[str, int]:
    """The talents that the rules use. `Parry (Improved) 5` gives the ranks of Parry itself."""
    ranks: dict[str, int] = {}
    for label in labels:
        if found := _TALENT.fullmatch(slug(label)):
            talent = found["talent"].replace("blow", "blows")
            unstated = 0 if found["before"] or found["after"] else 1
            ranks[talent] = max(ranks.get(talent, 0), int(found["rank"] or unstated))
    return ranks


def qualities_of(labels: Iterable[str]) -> dict[str, int]:
    """`Pierce 2` or `SLOWFIRING 1`. What is no quality, such as a weapon sling, is passed over."""
    text = re.sub("(?i)in+ac+urate", "inaccurate", ",".join(labels))
    return read_qualities(Document({"system": {"special": {"value": text}}})).ranks


def weapon_keys(weapons: Iterable[Weapon]) -> Keys:
    """Equal weapons are listed once, and others of one name numbered, so each can be named."""
    named: dict[str, Weapon] = {}
    distinct = {weapon.model_dump_json(): weapon for weapon in weapons}
    if len(distinct) > limits.RECORDS_A_TOKEN:
        raise Unreadable(f"it has more than {limits.RECORDS_A_TOKEN} weapons")
    for weapon in distinct.values():
        name, copies = weapon.name, 1
        while name.casefold() in named:
            copies += 1
            name = f"{weapon.name} {copies}"
        named[name.casefold()] = weapon.model_copy(update={"name": name})
    return {"weapons": [weapon.keys() for weapon in named.values()]}
