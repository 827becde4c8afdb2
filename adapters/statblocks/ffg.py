"""The keys that every format of FFG stat block builds alike."""

from collections.abc import Iterable

from adapters.notation.ffg.qualities import qualities_in
from adapters.notation.text import Unreadable, brief
from rules.base import Keys, limits, slug
from rules.ffg import SKILLS, Weapon

SYSTEM = "ffg"


def adversary_kind(label: str) -> str:
    if slug(label) not in ("minion", "rival", "nemesis"):
        given = f"“{brief(label)}”" if label else "missing"
        raise Unreadable(f"its type is {given}, and must be Minion, Rival or Nemesis")
    return slug(label)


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


def qualities_of(labels: Iterable[str]) -> dict[str, int]:
    """`Pierce 2` or `SLOWFIRING 1`. What is no quality, such as a weapon sling, is passed over."""
    return qualities_in(",".join(labels)).known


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
