"""A character of Hyperdrive, whose JSON holds OggDude's records with their totals worked out."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from adapters.foundry.document import Document
from adapters.statblocks import ffg
from adapters.statblocks.entries import Entry, Omissions, require_few
from adapters.statblocks.oggdude.catalogues import Catalogues
from adapters.statblocks.oggdude.elements import flag, number, skill, text
from adapters.statblocks.oggdude.traits import armor_traits, described, species_traits
from adapters.statblocks.oggdude.weapons import read_weapon, with_quality_mods
from rules.base import Keys, limits, slug
from rules.base.reading import as_text, whole
from rules.ffg import CHARACTERISTICS, Weapon
from rules.ffg.notation import Mention, trait_keys, typed_skill

_ITEM_TAGS = {"Qualities": "Quality", "Options": "Option", "OptionChoices": "OptionChoice"}
"""The lists that have lost the XML's inner tag."""
_FREE_RANKS = ("CareerRanks", "SpecRanks", "Species.SelectedSkills")


def entries(record: Mapping[str, Any]) -> list[Entry]:
    """None at all, if this is no such character."""
    if not ({"Characteristics", "Soak"} <= record.keys() and "Derived" not in record):
        return []
    sheet = Document(record)
    name = sheet.text("Name") or f"{sheet.text('Species.Name')} {sheet.text('Career.Name')}"
    return [Entry(name, ffg.SYSTEM, partial(_read, sheet))]


def _read(sheet: Document, omissions: Omissions) -> Keys:
    if not sheet.text("Name"):
        omissions.assume("it has no name, and is named for its species and career")
    for vehicle in sheet.each("Vehicles"):
        omissions.leave_out(vehicle.text("Name") or "a vehicle", "import a vehicle's own file")
    weapons = []
    for carried in _listed(sheet, "Weapons"):
        with omissions.attempting(carried.text("Name")):
            weapons.append(_weapon(carried, omissions))
    return {
        "kind": "pc",
        "wt": whole(sheet.get("Wounds"), "Wounds"),
        "st": whole(sheet.get("Strain"), "Strain"),
        "soak": whole(sheet.get("Soak"), "Soak"),
        "melee-defense": sheet.number("Defense.Melee"),
        "ranged-defense": sheet.number("Defense.Ranged"),
        **{
            id: whole(sheet.get(f"Characteristics.{id.title()}"), id.title())
            for id in CHARACTERISTICS
        },
        **_skills(sheet),
        **trait_keys(ffg.rulebook(), _traits(sheet, omissions)),
        **ffg.weapon_keys(weapons),
    }


def _skills(sheet: Document) -> Keys:
    """A skill holds only its bought ranks. The free ones are listed by where they came from."""
    ranks = Counter(typed_skill(name)[0] for path in _FREE_RANKS for name in sheet.texts(path))
    paired = {}
    for each in _listed(sheet, "Skills"):
        id = skill(each.text("Key")) or typed_skill(each.text("skill"))[0]
        ranks[id] += each.number("value")
        paired[id] = slug(each.text("characteristic"))
    for modifier in _element(sheet.get("Species")).findall("SkillModifiers/SkillModifier"):
        ranks[skill(text(modifier, "Key"))] += number(modifier, "RankStart")
    return ffg.skill_keys((id, paired.get(id, ""), rank) for id, rank in ranks.items())


def _traits(sheet: Document, omissions: Omissions) -> Iterator[Mention]:
    for talent in _listed(sheet, "BoughtTalents"):
        if rank := talent.number("count"):
            mention = described(_element(talent.get("data")), rank)
            yield mention._replace(key=mention.key or talent.text("key"))
    powers = (each.text("data.Power") for each in sheet.each("BoughtPowers") if each.get("count"))
    yield from (Mention(f"Force Power: {power}") for power in dict.fromkeys(powers) if power)
    species = _element(sheet.get("Species"))
    chosen = {each.text or "" for each in species.iter("Selected")}
    yield from species_traits(species, chosen, Catalogues())
    for armor in (_element(each.data) for each in _listed(sheet, "Armor")):
        found = armor_traits([*armor.iter("Quality"), *armor.iter("BaseMods"), *armor.iter("Mod")])
        if flag(armor, "Equipped") or flag(armor, "equipped"):
            yield from found
        elif found:
            omissions.leave_out(
                f"the Cortosis of {text(armor, 'Name')}", "it is not marked as worn"
            )


def _weapon(carried: Document, omissions: Omissions) -> Weapon:
    profile = _element(carried.data)
    weapon = with_quality_mods(read_weapon(profile), profile.findall("Qualities/Quality"))
    changes = carried.get("TalentMods")
    is_total = isinstance(changes, Mapping) and any("damage" in key.casefold() for key in changes)
    if is_total:
        omissions.assume(f"{weapon.name}'s damage is taken to hold what talents always add")
    known = {"totalled": is_total, "carried": max(0, carried.number("Quantity")) or None}
    return weapon.model_copy(update=known)


def _listed(sheet: Document, key: str) -> list[Document]:
    require_few(found := sheet.each(key), key)
    return found


def _element(value: object, tag: str = "Record", depth: int = limits.NESTING) -> Element:
    """Back into the XML that it was made from, where a list is a repeated tag."""
    element = Element(tag)
    if not isinstance(value, Mapping):
        element.text = as_text(value)
        return element
    for key, held in value.items() if depth else ():
        items = held if isinstance(held, list) else [held]
        inner = _ITEM_TAGS.get(key)
        is_bare = inner and not (isinstance(held, Mapping) and inner in held)
        parent, name = (SubElement(element, key), inner) if inner and is_bare else (element, key)
        parent.extend([_element(item, name, depth - 1) for item in items])
    return element
