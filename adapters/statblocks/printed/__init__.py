"""FFG stat blocks as books and wikis print them, copied as text."""

import re
from collections.abc import Iterator
from functools import partial

from adapters.statblocks import ffg, limits
from adapters.statblocks.entries import Entry, Omissions
from adapters.statblocks.printed.blocks import Block, split_blocks
from adapters.statblocks.printed.figures import read_figures
from rules.base import Keys
from rules.base.reading import Unreadable, brief
from rules.ffg import CHARACTERISTICS, SKILLS, Weapon
from rules.ffg.notation import (
    Mention,
    cortosis_in,
    items_in,
    mentions_in,
    ranked_skills,
    read_weapon,
    typed_skill,
    weapons_in,
)

_OF_A_PERSON = {"wt": "the wound threshold", "soak": "soak"} | {
    key: key.title() for key in CHARACTERISTICS
}
_OF_A_CRAFT = {
    "ht": "the hull trauma threshold",
    "sst": "the system strain threshold",
    **{key: key for key in ("armor", "silhouette", "speed", "handling")},
}
_DEFENSES = ("melee-defense", "ranged-defense")
_ZONES = ("fore", "port", "starboard", "aft")


def entries(text: str) -> list[Entry]:
    if not re.search(r"(?i)\b(brawn|br|hull|ht)\b", text):
        return []
    return [Entry(block.name, ffg.SYSTEM, partial(_read, block)) for block in split_blocks(text)]


def _read(block: Block, omissions: Omissions) -> Keys:
    if block.length > limits.BLOCK_LENGTH:
        raise Unreadable(f"it runs past {limits.BLOCK_LENGTH:,} characters; copy less of the prose")
    if not block.figures:
        raise Unreadable("no line has only its characteristics")
    figures = read_figures(block.figures, is_craft=block.is_craft)
    needed = _OF_A_CRAFT if block.is_craft else _OF_A_PERSON
    if missing := [what for key, what in needed.items() if key not in figures]:
        raise Unreadable(f"{missing[0]} is missing")
    defenses = _ZONES if block.is_craft else _DEFENSES
    if not figures.keys() & {*defenses}:
        omissions.assume("it lists no defense, which is taken as 0")
    keys: Keys = {k: figures[k] for k in (*needed, *defenses, "silhouette") if k in figures}

    weapons, mentions = _equipment(block, omissions)
    mentions = [*mentions_in(block.section("traits")), *mentions]
    if "force-rating" in figures:
        mentions.append(Mention("Force Rating", rank=figures["force-rating"]))
    if block.is_craft:
        massive = re.search(r"\bMassive (\d{1,2})\b", block.section("traits"))
        keys |= {"kind": "vehicle", "massive": int(massive[1]) if massive else 0}
    else:
        kind = "pc" if block.kind == "pc" else ffg.adversary_kind(block.kind)
        keys |= {"kind": kind, **ffg.strain_keys(kind, figures.get("st"), omissions)}
        keys |= ffg.skill_keys([*_paired_by_weapons(block), *_skills(block, omissions)])
    return ffg.printed_traits(mentions) | keys | ffg.weapon_keys(weapons)


def _skills(block: Block, omissions: Omissions) -> Iterator[tuple[str, str, int]]:
    for label, rank in ranked_skills(block.section("skills").replace("\n", ",")):
        skill, characteristic = typed_skill(label)
        if rank is None and (block.kind != "minion" or skill not in SKILLS):
            omissions.leave_out(f"the skill “{brief(label, 40)}”", "it has no rank")
            continue
        if skill not in SKILLS:
            omissions.assume(f"{brief(label)} is no skill of the books, and is kept as your own")
        yield skill, characteristic, 1 if rank is None else rank


def _paired_by_weapons(block: Block) -> Iterator[tuple[str, str, int]]:
    for _, figures in weapons_in(block.section("equipment")):
        yield from ((*typed_skill(first), 0) for first in items_in(figures or "", ";,")[:1])


def _equipment(block: Block, omissions: Omissions) -> tuple[list[Weapon], list[Mention]]:
    weapons, mentions = [], []
    for name, figures in weapons_in(block.section("equipment")):
        if figures is not None:
            with omissions.attempting(name):
                weapons.append(_weapon(block, name, figures, omissions))
        elif re.search(r"(?i)soak|armou?r", name):
            mentions += cortosis_in(name)
        elif re.search(r"(?i)\b(damage|crit(ical)?)\W{1,3}\d", name):
            omissions.leave_out(name, "a weapon's figures go in brackets after its name")
    return weapons, mentions


def _weapon(block: Block, name: str, figures: str, omissions: Omissions) -> Weapon:
    weapon, skill, qualities = read_weapon(ffg.rulebook(), name, figures)
    changes = {
        "name": weapon.name[0].upper() + weapon.name[1:],
        "skill": typed_skill(skill)[0] or ("gunnery" if block.is_craft else ""),
        "qualities": ffg.qualities_of(qualities, name, omissions),
        "totalled": block.kind in ffg.ADVERSARIES and not weapon.adds_brawn,
    }
    return weapon.model_copy(update=changes)
