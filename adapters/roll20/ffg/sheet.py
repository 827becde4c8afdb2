"""Reading a sheet's statistics, and writing its criticals."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from adapters.roll20.attributes import Attributes, Changes, Read
from adapters.roll20.ffg.critical_rows import read_criticals, write_criticals
from adapters.roll20.ffg.sections import BEAST, CHARACTER, NPC, Section, section_of
from adapters.roll20.ffg.weapons import qualities_of
from adapters.roll20.pieces import Piece
from rules import Rulebook, Token
from rules.base import Keys, limits, slug
from rules.ffg import CHARACTERISTICS, SKILLS, Character
from rules.ffg.notation import (
    Mention,
    cortosis_in,
    crit_of,
    damage_of,
    mentions_in,
    skill_id,
    trait_keys,
)
from rules.views import TokenView

DESTINY_POINTS = {"light": "lightSidePoints", "dark": "darkSidePoints"}

_SKILLS = {skill: skill for skill in SKILLS if "-" not in skill} | {
    "planetary": "piloting-planetary",
    "space": "piloting-space",
    "light": "ranged-light",
    "heavy": "ranged-heavy",
    "core": "core-worlds",
    "outer": "outer-rim",
}
_CUSTOM_SKILLS = [f"customskillname{number}" for number in ("", 1, 2, 3, 4, 5)]
_VEHICLE_NUMBERS = {
    "armor": "ship_armor",
    "silhouette": "silhouette",
    "speed": "speed",
    "current-speed": "speed_current",
    "handling": "handling",
    **{zone: f"def{zone}" for zone in ("fore", "aft", "port", "starboard")},
}


def read_sheet(piece: Piece, sheet: Attributes, known: Token | None, rules: Rulebook) -> Read:
    section = section_of(piece, sheet, known)
    if section is None:
        return Read()
    if not sheet.has_maximum(section.tracks["wounds"]):
        raise ValueError(f"`{section.tracks['wounds']}` has no threshold. Fill it in on the sheet")
    if section.is_vehicle:
        statistics = _vehicle(sheet, section)
    else:
        mentions = [*_traits(sheet, section), *_cortosis_from_the_console(known)]
        traits = trait_keys(rules, mentions, printed=section is NPC)
        statistics = _being(piece, sheet, section) | traits
    statistics["weapons"] = [*islice(_weapons(sheet, section, rules), limits.RECORDS_A_TOKEN)]
    return Read(
        statistics=statistics,
        attributes=section.tracks,
        criticals=read_criticals(sheet, section),
    )


def write_sheet(piece: Piece, sheet: Attributes, token: Token, view: TokenView) -> Changes:
    section = section_of(piece, sheet, token)
    return write_criticals(sheet, section, view.injuries) if section else {}


def _vehicle(sheet: Attributes, section: Section) -> Keys:
    own = sheet.under(section.damage)
    return {
        "kind": "vehicle",
        "ht": own.maximum("hull_trauma"),
        "sst": own.maximum("system_strain"),
        **{key: own.number(name) for key, name in _VEHICLE_NUMBERS.items()},
    }


def _being(piece: Piece, sheet: Attributes, section: Section) -> Keys:
    own, traits = sheet.under(section.damage), sheet.under(section.traits)
    kind = "nemesis" if own.has_maximum("strain") else "rival"
    if section is NPC:
        kind = slug(own.text("type")) or kind
    elif section is CHARACTER and piece.controlled:
        kind = "pc"
    statistics: Keys = {
        "kind": kind,
        "wt": own.maximum("wounds"),
        "st": own.maximum("strain"),
        "soak": own.number("soak", 1),
        "melee-defense": own.number("meleedefense"),
        "ranged-defense": own.number("rangeddefense"),
        "count": own.number("minion-group-size", 1) if kind == "minion" else 1,
        **{name: traits.number(name, 1) for name in CHARACTERISTICS},
        **_skills(traits, is_group=kind == "minion"),
    }
    if species := traits.text("species"):
        statistics["droid"] = "droid" in slug(species).split("-")
    if section is BEAST:
        statistics["silhouette"] = own.number("silhouette", 1)
    return statistics


def _skills(traits: Attributes, *, is_group: bool) -> Keys:
    custom = {key: skill_id(traits.text(key)) for key in _CUSTOM_SKILLS}
    ranks: Keys = {}
    paired: Keys = {}
    for key, skill in (_SKILLS | {key: id for key, id in custom.items() if id}).items():
        if rank := traits.number(f"minionskill{key}" if is_group else f"rank{key}"):
            ranks[skill] = rank
        # A chooser's value is a reference, such as `@{npc-agility}`.
        if (chosen := slug(traits.text(f"char{key}")).rpartition("-")[2]) in CHARACTERISTICS:
            paired[skill] = chosen
    return {"skills": ranks, "skill-characteristics": paired}


def _traits(sheet: Attributes, section: Section) -> Iterator[Mention]:
    """A talent may be bought in several trees, and so listed several times."""
    own = section.traits
    for row in sheet.rows(section.talents).values():
        rank = row.number(f"{own}talentrank") or None
        yield Mention(row.text(f"{own}talentname"), "", rank, row.text(f"{own}talentsummary"))
    if section is NPC:
        yield from mentions_in(sheet.text("npc-talents"))
    for row in sheet.rows(f"{own}powers").values():
        if name := row.text(f"{own}forcepowername"):
            yield Mention(f"Force Power: {name}")
    # The sheet does not say which of several suits is worn.
    suits = sheet.rows("armors").values() if section is CHARACTER else [sheet]
    found = [cortosis_in(suit.text(f"{own}armorspecial")) for suit in suits]
    if found and all(found):
        yield from found[0]
    elif any(found):
        yield Mention("Cortosis on one of its suits of armor")


def _cortosis_from_the_console(known: Token | None) -> list[Mention]:
    """An NPC's sheet has no armor. What a sheet's armor gives has that armor's text."""
    held = known.stats.traits if isinstance(known, Character) else ()
    return [Mention(t.name) for t in held if t.id == "cortosis" and not t.text]


def _weapons(sheet: Attributes, section: Section, rules: Rulebook) -> Iterator[Keys]:
    fields = ("weaponmake", "damage", "critical", "weaponrange", "weaponspecial", "weaponskill")
    if section.is_vehicle:
        fields = ("WeaponName", "WeaponDmg", "WeaponCrit", "WeaponRange", "WeaponSpecial", "")
    for row in sheet.rows(section.weapons).values():
        name, damage, crit, reach, special, dice = (row.text(section.traits + f) for f in fields)
        rank = re.search(r"rank(\w+)", dice.casefold())
        # Rolling it says what is wrong with it, and the rest of the sheet is still of use.
        with suppress(ValueError):
            base, adds_brawn = damage_of(damage or "0")
            yield {
                "name": name[: limits.NAME_LENGTH] or "Weapon",
                "skill": "gunnery" if section.is_vehicle else _skill_of(rank[1] if rank else ""),
                "damage": max(0, base),
                "adds-brawn": adds_brawn,
                "crit": crit_of(crit),
                "range": reach[: limits.NAME_LENGTH],
                "qualities": qualities_of(special, rules),
            }


def _skill_of(rank: str) -> str:
    """A weapon's chooser starts on Brawl."""
    return _SKILLS.get(rank or "brawl", "")
