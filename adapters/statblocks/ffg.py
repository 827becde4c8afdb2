"""The keys that every format of FFG stat block builds alike."""

from collections.abc import Iterable

from adapters.statblocks.entries import Omissions
from rules import Config, Rulebook, rulebook_for
from rules.base import Keys, limits, slug
from rules.base.reading import Unreadable, brief
from rules.ffg import SKILLS, Weapon
from rules.ffg.notation import Listed, Mention, trait_keys

SYSTEM = "ffg"
ADVERSARIES = ("minion", "rival", "nemesis")


def rulebook() -> Rulebook:
    """With no pack: a name that only a pack knows is kept as written, and found in play."""
    return rulebook_for(Config(system=SYSTEM))


def adversary_kind(label: str) -> str:
    if slug(label) not in ADVERSARIES:
        given = f"“{brief(label)}”" if label else "missing"
        raise Unreadable(f"its type is {given}, and must be Minion, Rival or Nemesis")
    return slug(label)


def strain_keys(kind: str, threshold: int | None, omissions: Omissions) -> Keys:
    if kind in ("pc", "nemesis"):
        if threshold is None:
            raise Unreadable("the strain threshold is missing")
        return {"st": threshold}
    if threshold:
        omissions.leave_out(
            f"its strain threshold of {threshold}", f"a {kind} takes strain as wounds"
        )
    return {}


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


def printed_traits(mentions: Iterable[Mention]) -> Keys:
    return trait_keys(rulebook(), mentions, printed=True)


def qualities_of(listed: Listed, weapon: str, omissions: Omissions) -> dict[str, int]:
    for assumption in listed.assumed:
        omissions.assume(f"{brief(weapon)}: {assumption}")
    return listed.with_unread()


def weapon_keys(weapons: Iterable[Weapon]) -> Keys:
    """Equal weapons are listed once with their number, and others of one name are numbered."""
    distinct: dict[str, Weapon] = {}
    for weapon in weapons:
        same = distinct.get(figures := weapon.model_dump_json(exclude={"carried"}))
        carried = (same.carried or 1) + (weapon.carried or 1) if same else weapon.carried
        distinct[figures] = weapon.model_copy(update={"carried": carried})
    if len(distinct) > limits.RECORDS_A_TOKEN:
        raise Unreadable(f"it has more than {limits.RECORDS_A_TOKEN} weapons")
    named: dict[str, Weapon] = {}
    for weapon in distinct.values():
        name, copies = weapon.name, 1
        while name.casefold() in named:
            copies += 1
            name = f"{weapon.name} {copies}"
        named[name.casefold()] = weapon.model_copy(update={"name": name})
    return {"weapons": [weapon.keys() for weapon in named.values()]}
