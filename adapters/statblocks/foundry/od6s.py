"""An exported actor of the OpenD6 Space system, which counts all dice in pips."""

import re

from pydantic import JsonValue

from adapters.foundry.document import Document
from adapters.foundry.od6s.statistics import read_kind, read_statistics
from adapters.notation.d6 import code_of_pips, damage_traits, scale_of_pips, skill_id
from adapters.statblocks.entries import Omissions, weapon_name
from adapters.statblocks.foundry.effects import with_effects
from rules.base import Keys, slug
from rules.base.reading import Unreadable
from rules.d6 import SKILLS, parent_skill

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
            "skill": skill_id(actor.text("system.skill.value")),
        }
    return keys | {
        **{name: code_of_pips(_attribute(actor, key)) for key, name in _ATTRIBUTES.items()},
        "armor-physical": code_of_pips(_armor(actor, "pr")),
        "armor-energy": code_of_pips(_armor(actor, "er")),
        "move": actor.number("system.move.value"),
        "scale": _scale(actor) or "character",
        "player": actor.type == "character",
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
            weapons.append(_weapon(item))
    return weapons


def _weapon(item: Document) -> Keys:
    melee = slug(item.text("system.subtype")).endswith("melee")
    muscle = item.flag("system.damage.muscle") or (
        melee and item.get("system.damage.str") is not False
    )
    pips = item.number("system.damage.score") or item.number("system.blast_radius.1.damage")
    stun_only = item.flag("system.stun.stun_only")
    if stun_only:
        pips = item.number("system.stun.score") or pips
    if not (pips or muscle):
        raise Unreadable("its damage is missing")
    code = code_of_pips(pips + item.number("system.mods.damage"))
    traits = damage_traits(item.name)
    return {
        "name": weapon_name(item.name),
        "damage": f"STR+{code}" if muscle else code,
        "type": "physical" if item.text("system.damage.type") == "p" else "energy",
        "scale": _scale(item),
        "stun": stun_only or traits["stun"],
        "ion": traits["ion"],
        "skill": item.text("system.stats.skill") or item.text("system.skill.value"),
        "fire-control": code_of_pips(item.number("system.fire_control.score")),
        "arc": item.text("system.arc.value"),
    }


def _scale(document: Document) -> str | None:
    """None for 0, which on a weapon stands for its owner's scale."""
    pips = document.number("system.scale.score")
    return scale_of_pips(pips) if pips else None
