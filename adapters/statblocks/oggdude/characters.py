"""A player character or an adversary, as OggDude's generator and GM tools export them."""

from xml.etree.ElementTree import Element

from adapters.statblocks import ffg
from adapters.statblocks.entries import Omissions
from adapters.statblocks.oggdude.catalogues import Catalogues
from adapters.statblocks.oggdude.elements import fitted_mods, flag, number, skill, text, total
from adapters.statblocks.oggdude.traits import character_traits
from adapters.statblocks.oggdude.weapons import modified
from rules.base import Keys
from rules.base.reading import Unreadable
from rules.ffg import Weapon
from rules.ffg.notation import trait_keys

_CHARACTERISTICS = {
    "BR": "brawn",
    "AG": "agility",
    "INT": "intellect",
    "CUN": "cunning",
    "WIL": "willpower",
    "PR": "presence",
}


def read_character(sheet: Element, catalogues: Catalogues, omissions: Omissions) -> Keys:
    kind = "pc" if sheet.tag == "Character" else ffg.adversary_kind(text(sheet, "Type"))
    ranks = {
        text(each, "Key"): each.find("Rank")
        for each in sheet.findall("Characteristics/CharCharacteristic")
    }
    scores = {id: total(ranks.get(key), id.title(), None) for key, id in _CHARACTERISTICS.items()}
    has_strain = kind in ("pc", "nemesis")
    strain = sheet.find("Attributes/StrainThreshold")
    threshold = _attribute(sheet, "StrainThreshold") if has_strain else total(strain, "strain")
    return {
        "kind": kind,
        "wt": _attribute(sheet, "WoundThreshold"),
        "soak": _soak(sheet, scores["brawn"], omissions),
        "melee-defense": total(sheet.find("Attributes/DefenseMelee"), "DefenseMelee"),
        "ranged-defense": total(sheet.find("Attributes/DefenseRanged"), "DefenseRanged"),
        **scores,
        **ffg.strain_keys(kind, threshold, omissions),
        **trait_keys(ffg.rulebook(), character_traits(sheet, catalogues, omissions)),
        **_skills(sheet, grouped=kind == "minion"),
        **ffg.weapon_keys(_weapons(sheet, catalogues, omissions)),
    }


def _attribute(sheet: Element, tag: str) -> int:
    """With only what was bought, the rest comes from a species that the file does not hold."""
    element = sheet.find(f"Attributes/{tag}")
    parts = {part.tag for part in ([] if element is None else element)}
    if parts == {"PurchasedRanks"} and tag != "SoakValue":
        raise Unreadable(
            f"its {tag} holds only the part that was bought; add the rest as <StartingRanks>"
        )
    return total(element, tag, None)


def _soak(sheet: Element, brawn: int, omissions: Omissions) -> int:
    soak = _attribute(sheet, "SoakValue")
    if [part.tag for part in sheet.findall("Attributes/SoakValue/*")] == ["PurchasedRanks"]:
        omissions.assume(f"its soak holds only the {soak} that was bought, and Brawn is added")
        return soak + brawn
    if soak < brawn:
        omissions.assume(f"its soak is taken as the file's {soak}, though its Brawn is {brawn}")
    return soak


def _skills(sheet: Element, *, grouped: bool) -> Keys:
    skills = []
    for each in sheet.findall("Skills/CharSkill"):
        key = text(each, "Key")
        ranks = total(each.find("Rank"), key)
        if grouped:
            ranks = int(ranks > 0 or flag(each, "isCareer"))
        skills.append((skill(key), _CHARACTERISTICS.get(text(each, "CharKeyOverride"), ""), ranks))
    return ffg.skill_keys(skills)


def _weapons(sheet: Element, catalogues: Catalogues, omissions: Omissions) -> list[Weapon]:
    weapons = []
    for carried in sheet.findall("Weapons/CharWeapon"):
        key, own_name = text(carried, "ItemKey"), text(carried, "Rename")
        custom = carried.find("CustomWeap")
        if custom is None and key in ("", "UNARMED"):
            continue
        with omissions.attempting(own_name or key or text(carried, "CustomWeap/Name")):
            profile = catalogues.weapon(key) if custom is None else custom
            weapon = modified(profile, fitted_mods(carried))
            is_total = custom is not None and sheet.tag == "Adversary" and not weapon.adds_brawn
            own = {"name": own_name or weapon.name, "carried": number(carried, "Count") or None}
            weapons.append(Weapon.model_validate(weapon.keys() | own | {"totalled": is_total}))
    return weapons
