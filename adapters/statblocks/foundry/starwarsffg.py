"""An exported actor of the `starwarsffg` system."""

import re

from adapters.foundry.document import Document
from adapters.foundry.starwarsffg.statistics import read_kind, read_statistics
from adapters.foundry.starwarsffg.weapons import WEAPON_TYPES, read_weapon
from adapters.statblocks import ffg
from adapters.statblocks.entries import Omissions, require_few, weapon_name
from adapters.statblocks.foundry.effects import is_stowed, with_effects, with_value
from rules.base import Keys, slug
from rules.base.reading import Unreadable, brief, whole
from rules.ffg import Weapon
from rules.ffg.notation import typed_skill

_PATHS_READ = re.compile(
    r"system\.(characteristics\.\w+\.value|skills\.[^.]+\.rank|unit_wounds\.value|quantity\.max"
    r"|stats\.((wounds|strain|hullTrauma|systemStrain|speed)\.max|(defence|shields)\.\w+"
    r"|(soak|armour|silhouette|handling)\.value))"
)
_STATISTICS_MODIFIED = re.compile(
    "brawn|agility|intellect|cunning|willpower|presence|wounds|strain|soak|defence.*"
    "|armou?r|handling|speed|silhouette|hulltrauma|systemstrain|shields"
)


def read_actor(stored: Document, omissions: Omissions) -> Keys:
    kind = read_kind(stored)
    _require_effects(stored)
    actor = with_value(with_effects(stored, _PATHS_READ), "talentList", _talent_list(stored))
    weapons = []
    for item in actor.items(*WEAPON_TYPES):
        with omissions.attempting(item.name):
            weapons.append(_weapon(item, actor, omissions))
    keys: Keys = {"kind": kind, **read_statistics(actor, ffg.rulebook())}
    keys |= ffg.weapon_keys(weapons)
    if kind == "vehicle":
        whole(actor.get("system.stats.silhouette.value"), "its silhouette")
        return keys
    for armor in filter(is_stowed, actor.items("armour")):
        omissions.leave_out(armor.name, "it is not worn")
    return keys | {
        "melee-defense": actor.number("system.stats.defence.melee"),
        "ranged-defense": actor.number("system.stats.defence.ranged"),
        **_skills(actor, grouped=kind == "minion"),
    }


def _require_effects(actor: Document) -> None:
    """Refuses an export whose live values cannot be told from what it holds."""
    if actor.flag("flags.starwarsffg.config.enableEditMode"):
        raise Unreadable(
            "it was exported in edit mode, which switches its effects off; leave edit mode and "
            "export it again"
        )
    for item in actor.each("items"):
        if _changes_statistics(item) and not item.each("effects"):
            raise Unreadable(
                f"the export does not hold what {brief(item.name)} adds to its statistics; open "
                "it with version 2 of the system and export it again"
            )


def _changes_statistics(item: Document) -> bool:
    if is_stowed(item) or item.type == "weapon":
        return False
    if item.type == "armour":
        return bool(item.number("system.soak.value") or item.number("system.defence.value"))
    modifiers = item.each("system.attributes")
    modifiers += [each for node in _learned(item) for each in node.each("attributes")]
    return any(
        _STATISTICS_MODIFIED.fullmatch(slug(modifier.text("mod")))
        and modifier.get("value") not in (0, "0", "", None)
        for modifier in modifiers
    )


def _learned(tree: Document) -> list[Document]:
    return [node for node in tree.each("system.talents") if node.flag("islearned")]


def _talent_list(actor: Document) -> list[Keys]:
    """As the add-on sends the system's own."""
    nodes = (node for tree in actor.items("specialization") for node in _learned(tree))
    rows: list[Keys] = [{"name": n.name, "description": n.text("description")} for n in nodes]
    return rows + [
        {
            "name": item.name,
            "rank": item.number("system.ranks.current") or 1,
            "description": item.text("system.description"),
        }
        for item in actor.items("talent")
    ]


def _skills(actor: Document, *, grouped: bool) -> Keys:
    stored = actor.get("system.skills")
    named = stored.items() if isinstance(stored, dict) else ()
    skills = {name: Document(skill) for name, skill in named if isinstance(skill, dict)}
    require_few(skills, "skills")
    return ffg.skill_keys(
        (
            typed_skill(name)[0],
            slug(skill.text("characteristic")),
            int(skill.flag("groupskill")) if grouped else skill.number("rank"),
        )
        for name, skill in skills.items()
    )


def _weapon(item: Document, owner: Document, omissions: Omissions) -> Weapon:
    # A stored `adjusted` is stale where it is not 0.
    for stale in ("damage.adjusted", "crit.adjusted", "range.adjusted", "adjusteditemmodifier"):
        item = with_value(item, f"system.{stale}", None)
    plain = read_weapon(item, ffg.rulebook())
    characteristic = "" if owner.type == "vehicle" else item.text("system.characteristic.value")
    bonus = _modification(item, "damage")
    # A tractor beam or a net has only its qualities.
    has_effect = characteristic or bonus or plain.qualities.ranks
    if item.get("system.damage.value") in (None, "") and not has_effect:
        raise Unreadable("its damage is missing")
    if bonus and bonus == plain.damage:
        raise Unreadable(
            f"it holds +{bonus} both as its damage and as a modifier; remove one in Foundry"
        )
    fitted = _fitted(item)
    damage = plain.damage + bonus + sum(_modification(each, "damage") for each in fitted)
    if characteristic not in ("", "Brawn"):
        damage += owner.number(f"system.characteristics.{characteristic}.value")
    crit = plain.crit + sum(_modification(each, "critical") for each in fitted)
    for assumption in plain.qualities.assumed:
        omissions.assume(f"{brief(plain.name)}: {assumption}")
    own_scale = plain.mounted == (owner.type == "vehicle")
    return Weapon(
        name=weapon_name(plain.name),
        skill=typed_skill(plain.skill)[0],
        damage=damage,
        adds_brawn=characteristic == "Brawn",
        crit=max(1, crit) if plain.crit else 0,
        range=item.text("system.range.value"),
        scale=None if own_scale else "planetary" if plain.mounted else "personal",
        qualities=plain.qualities.with_unknown(),
        carried=quantity if (quantity := item.number("system.quantity.value")) > 1 else None,
    )


def _fitted(weapon: Document) -> list[Document]:
    attachments = weapon.each("system.itemattachment")
    mods = [mod for each in attachments for mod in each.each("system.itemmodifier")]
    installed = [mod for mod in mods if mod.flag("system.active")]
    return weapon.each("system.itemmodifier") + attachments + installed


def _modification(item: Document, statistic: str) -> int:
    return item.number("system.rank", 1) * sum(
        modifier.number("value")
        for modifier in item.each("system.attributes")
        if (modifier.text("modtype"), modifier.text("mod")) == ("Weapon Stat", statistic)
    )
