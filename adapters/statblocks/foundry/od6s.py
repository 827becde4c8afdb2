"""An exported actor of the OpenD6 Space system, which counts all dice in pips."""

import re

from pydantic import JsonValue

from adapters.foundry.document import Document
from adapters.foundry.od6s.statistics import read_kind, read_statistics
from adapters.notation.d6 import code_of_pips, scale_of_pips, skill_id
from adapters.statblocks.d6.weapons import checked
from adapters.statblocks.entries import Omissions, weapon_name
from adapters.statblocks.foundry.effects import with_effects
from rules.base import Keys, slug
from rules.base.reading import Unreadable, as_text
from rules.d6 import SCALE_DICE, SKILLS, Code, parent_skill, read_weapon

_ATTRIBUTES = {
    "agi": "dexterity",
    "kno": "knowledge",
    "mec": "mechanical",
    "per": "perception",
    "str": "strength",
    "tec": "technical",
}
_PATHS_READ = re.compile(
    r"system\.(attributes\.\w+\.(base|mod)|[pe]r\.mod|(move|shields)\.value"
    r"|(toughness|maneuverability|scale)\.score)"
)
_USUAL_SCALES = {"vehicle": "speeder", "starship": "starfighter"}
_ARMOR_PIPS_LOST = {0: 0, 1: 1, 2: 3}
"""By its damage level. Past these it gives no protection."""


def read_actor(stored: Document, omissions: Omissions) -> Keys:
    kind = read_kind(stored)
    actor = with_effects(stored, _PATHS_READ)
    needed = "system.attributes.str.base" if kind == "character" else "system.toughness.score"
    if actor.get(needed) in (None, ""):
        raise Unreadable(f"{needed} is missing")
    keys: Keys = {"kind": kind, "weapons": _weapons(actor, kind, omissions)}
    if kind != "character":
        return keys | {
            **read_statistics(actor),
            "scale": _scale(actor, omissions, _USUAL_SCALES[kind]) or "character",
            "skill": skill_id(actor.text("system.skill.value")),
        }
    return keys | {
        **{name: code_of_pips(_attribute(actor, key)) for key, name in _ATTRIBUTES.items()},
        "armor-physical": code_of_pips(_armor(actor, "pr")),
        "armor-energy": code_of_pips(_armor(actor, "er")),
        "move": actor.number("system.move.value"),
        "scale": _scale(actor, omissions, "character") or "character",
        "player": actor.type == "character",
        "droid": "droid" in slug(actor.text("system.species.content")).split("-"),
        "character-points": actor.number("system.characterpoints.value"),
        "force-points": actor.number("system.fatepoints.value"),
        **_skills(actor),
    }


def _attribute(actor: Document, key: str) -> int:
    return _own_pips(actor, f"system.attributes.{key}")


def _own_pips(document: Document, path: str) -> int:
    """The stored `score` beside these two is stale, and usually 0."""
    return document.number(f"{path}.base") + document.number(f"{path}.mod")


def _armor(actor: Document, against: str) -> int:
    pips = actor.number(f"system.{against}.mod")
    for piece in actor.items("armor"):
        lost = _ARMOR_PIPS_LOST.get(piece.number("system.damaged"))
        if piece.flag("system.equipped.value") and lost is not None:
            pips += max(0, piece.number(f"system.{against}") - lost)
    return pips


def _skills(actor: Document) -> Keys:
    skills: Keys = {}
    governed: Keys = {}
    for item in actor.items("skill", "specialization"):
        key, own = item.text("system.attribute").casefold(), _own_pips(item, "system")
        parent = item.text("system.skill") if item.type == "specialization" else ""
        id = skill_id(f"{parent} {item.name}")
        if own > 0:
            inherited = 0 if item.flag("system.isAdvancedSkill") else _attribute(actor, slug(key))
            skills[id] = code_of_pips(own + inherited)
            if key in _ATTRIBUTES and not parent_skill(id, SKILLS):
                governed[id] = _ATTRIBUTES[key]
    return {"skills": skills, "skill-attributes": governed}


def _weapons(actor: Document, kind: str, omissions: Omissions) -> list[JsonValue]:
    # A craft also holds the items of a pilot who is built into it.
    types = ("weapon",) if kind == "character" else ("vehicle-weapon", "starship-weapon")
    weapons: list[JsonValue] = []
    for item in actor.items(*types):
        with omissions.attempting(item.name):
            weapons.append(checked(_weapon(item, omissions), omissions))
    return weapons


def _weapon(item: Document, omissions: Omissions) -> Keys:
    melee = slug(item.text("system.subtype")).endswith("melee")
    muscle = item.flag("system.damage.muscle") or (
        melee and item.get("system.damage.str") is not False
    )
    bands = _bands(item)
    pips = item.number("system.damage.score") or next(iter(bands.values()), 0)
    stun_only = item.flag("system.stun.stun_only")
    if stun_only:
        pips = item.number("system.stun.score") or pips
    if not (pips or muscle):
        raise Unreadable("its damage is missing")
    code = code_of_pips(pips + item.number("system.mods.damage"))
    if len(bands) > 1 and not muscle:
        code = "/".join(
            code_of_pips(each + item.number("system.mods.damage")) for each in bands.values()
        )
    named = read_weapon(item.name).keys
    skill = item.text("system.stats.skill") or item.text("system.skill.value")
    return named | {
        "name": weapon_name(item.name),
        "damage": f"STR+{code}" if muscle else code,
        "type": "physical" if item.text("system.damage.type") == "p" else "energy",
        "scale": _scale(item, omissions, None),
        "stun": stun_only or named["stun"],
        "skill": f"{skill} {item.text('system.stats.specialization')}" if skill else "",
        "fire-control": code_of_pips(item.number("system.fire_control.score")),
        "arc": item.text("system.arc.value"),
        "blast-radius": "/".join(bands) if len(bands) > 1 else "",
        **(_difficulty(item) if melee else _ranges(item)),
    }


def _bands(item: Document) -> dict[str, int]:
    """A blast's damage, by the outer edge of each band."""
    zones = (f"system.blast_radius.{zone}" for zone in "1234")
    pips = {as_text(item.get(f"{zone}.range")): item.number(f"{zone}.damage") for zone in zones}
    return {edge: each for edge, each in pips.items() if each}


def _ranges(item: Document) -> Keys:
    ends = [as_text(item.get(f"system.range.{band}")) for band in ("short", "medium", "long")]
    return {"ranges": "/".join(end for end in ends if end not in ("", "0"))}


def _difficulty(item: Document) -> Keys:
    level = item.text("system.difficulty").removeprefix("OD6S.DIFFICULTY_")
    return {} if level in ("", "0") else {"difficulty": level}


def _scale(document: Document, omissions: Omissions, usual: str | None) -> str | None:
    """None for 0, which on a weapon stands for its owner's scale."""
    pips = document.number("system.scale.score")
    nearest = scale_of_pips(pips)
    off_by = abs(pips - Code(SCALE_DICE[nearest]).in_pips)
    scale = nearest if off_by <= Code(dice=1).in_pips else usual
    if off_by:
        taken = f"{scale} scale" if scale else "its owner's"
        omissions.assume(f"{pips} pips is no scale, so {document.name} has {taken}")
    return scale if pips else None
