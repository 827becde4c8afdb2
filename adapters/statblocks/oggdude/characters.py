"""A player character or an adversary, as OggDude's generator and GM tools export them."""

from collections import Counter
from xml.etree.ElementTree import Element

from adapters.notation.ffg.talents import talent_of
from adapters.statblocks import ffg
from adapters.statblocks.entries import Omissions
from adapters.statblocks.oggdude.elements import fitted_mods, flag, number, skill, text, total
from adapters.statblocks.oggdude.weapons import WeaponList, modified
from rules.base import Keys
from rules.ffg import Weapon

_CHARACTERISTICS = {
    "BR": "brawn",
    "AG": "agility",
    "INT": "intellect",
    "CUN": "cunning",
    "WIL": "willpower",
    "PR": "presence",
}


def read_character(sheet: Element, weapon_list: WeaponList, omissions: Omissions) -> Keys:
    kind = "pc" if sheet.tag == "Character" else ffg.adversary_kind(text(sheet, "Type"))
    ranks = {
        text(each, "Key"): each.find("Rank")
        for each in sheet.findall("Characteristics/CharCharacteristic")
    }
    keys: Keys = {
        "kind": kind,
        "wt": total(sheet.find("Attributes/WoundThreshold"), "WoundThreshold", None),
        "soak": total(sheet.find("Attributes/SoakValue"), "SoakValue", None),
        "melee-defense": total(sheet.find("Attributes/DefenseMelee"), "DefenseMelee"),
        "ranged-defense": total(sheet.find("Attributes/DefenseRanged"), "DefenseRanged"),
        **{id: total(ranks.get(key), id.title(), None) for key, id in _CHARACTERISTICS.items()},
        **_talents(sheet),
        **_skills(sheet, grouped=kind == "minion"),
        **ffg.weapon_keys(_weapons(sheet, weapon_list, omissions)),
        "droid": _is_droid(sheet),
        "cortosis": _wears_cortosis(sheet),
    }
    if kind in ("pc", "nemesis"):
        keys["st"] = total(sheet.find("Attributes/StrainThreshold"), "StrainThreshold", None)
    return keys


def _talents(sheet: Element) -> Counter[str]:
    """A character's trees list every talent, bought or not; an adversary lists what it has."""
    trees = sheet.findall("Specializations/CharSpecialization/Talents/CharTalent")
    bought = [talent for talent in trees if flag(talent, "Purchased")]
    ranks: Counter[str] = Counter()
    for held in bought + sheet.findall("Talents/CharTalent"):
        if talent := talent_of(key=text(held, "Key")):
            ranks[talent.id] += number(held, "Ranks") or 1
    return ranks


def _skills(sheet: Element, *, grouped: bool) -> Keys:
    skills = []
    for each in sheet.findall("Skills/CharSkill"):
        key = text(each, "Key")
        ranks = total(each.find("Rank"), key)
        if grouped:
            ranks = int(ranks > 0 or flag(each, "isCareer"))
        skills.append((skill(key), _CHARACTERISTICS.get(text(each, "CharKeyOverride"), ""), ranks))
    return ffg.skill_keys(skills)


def _weapons(sheet: Element, weapon_list: WeaponList, omissions: Omissions) -> list[Weapon]:
    weapons = []
    for carried in sheet.findall("Weapons/CharWeapon"):
        key, own_name = text(carried, "ItemKey"), text(carried, "Rename")
        custom = carried.find("CustomWeap")
        if custom is None and key in ("", "UNARMED"):
            continue
        with omissions.attempting(own_name or key or text(carried, "CustomWeap/Name")):
            profile = weapon_list.profile(key) if custom is None else custom
            weapon = modified(profile, fitted_mods(carried))
            weapons.append(weapon.model_copy(update={"name": own_name or weapon.name}))
    return weapons


def _is_droid(sheet: Element) -> bool:
    abilities = [text(each, "Name") for each in sheet.findall("Abilities/AdvAbility")]
    return "DROID" in map(str.upper, [text(sheet, "Species/SpeciesKey"), *abilities])


def _wears_cortosis(sheet: Element) -> bool:
    worn = [armor for armor in sheet.findall("Armor/CharArmor") if flag(armor, "Equipped")]
    return any(text(mod, "Key") == "CORTOSIS" for armor in worn for mod in fitted_mods(armor))
