"""Talents, abilities and armor, as OggDude's data describes them."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from adapters.statblocks.entries import Omissions
from adapters.statblocks.oggdude.catalogues import Catalogues
from adapters.statblocks.oggdude.elements import fitted_mods, flag, number, text
from rules.ffg.notation import Mention, cortosis_in

_IN_THE_NUMBERS = ("SkillModifiers", "StartingSkillTraining", "StartingAttributes")


def character_traits(
    sheet: Element, catalogues: Catalogues, omissions: Omissions
) -> Iterator[Mention]:
    """A character's trees list every talent, bought or not; an adversary lists what it has."""
    trees = sheet.findall("Specializations/CharSpecialization/Talents/CharTalent")
    for held in [t for t in trees if flag(t, "Purchased")] + sheet.findall("Talents/CharTalent"):
        yield _talent(held, catalogues, number(held, "Ranks") or 1)
    for ability in sheet.findall("Abilities/*"):
        yield described(ability)
    for power in sheet.findall("ForcePowers/CharForcePower"):
        if any(flag(each, "Purchased") for each in power.iter("CharForceAbility")):
            yield Mention(f"Force Power: {text(power, 'Name') or text(power, 'Key')}")
    yield from _species(sheet, catalogues, omissions)
    for armor in sheet.findall("Armor/CharArmor"):
        yield from _armor(armor, catalogues, omissions) if flag(armor, "Equipped") else ()


def described(record: Element, rank: int | None = None) -> Mention:
    return Mention(text(record, "Name"), text(record, "Key"), rank, text(record, "Description"))


def _talent(held: Element, catalogues: Catalogues, rank: int) -> Mention:
    record = catalogues.find("Talent", text(held, "Key"))
    return described(held if record is None else record, rank)


def _species(sheet: Element, catalogues: Catalogues, omissions: Omissions) -> Iterator[Mention]:
    key = text(sheet, "Species/SpeciesKey")
    if (species := catalogues.find("Species", key)) is not None:
        chosen = {each.text or "" for each in sheet.findall("Species//OptionKey")}
        yield from species_traits(species, chosen, catalogues)
    elif key == "DROID":
        yield Mention("Droid")
    elif key:
        omissions.leave_out(
            f"the abilities of the species {key}", "import its file from Species with the character"
        )


def species_traits(species: Element, chosen: set[str], catalogues: Catalogues) -> Iterator[Mention]:
    """Each choice with one option is an ability that all of the species have."""
    if text(species, "Key") == "DROID":
        yield Mention("Droid")
    options = [
        option
        for choice in species.iter("OptionChoice")
        for option in choice.findall("Options/Option")
        if len(choice.findall("Options/Option")) == 1 or text(option, "Key") in chosen
    ]
    for giver in (species, *options):
        talents = giver.findall("TalentModifiers/TalentModifier")
        yield from (_talent(each, catalogues, number(each, "RankAdd") or 1) for each in talents)
        is_counted = talents or any(giver.find(tag) is not None for tag in _IN_THE_NUMBERS)
        if giver is not species and not is_counted:
            yield described(giver)


def _armor(worn: Element, catalogues: Catalogues, omissions: Omissions) -> list[Mention]:
    mods, key = fitted_mods(worn), text(worn, "ItemKey")
    if (profile := catalogues.find("Armor", key)) is not None:
        mods += profile.findall("BaseMods/Mod")
    elif key:
        omissions.leave_out(f"any Cortosis of the armor {key}", "import Armor.xml with its wearer")
    return armor_traits(mods)


def armor_traits(mods: list[Element]) -> list[Mention]:
    return [Mention(each.label) for mod in mods for each in cortosis_in(text(mod, "Key"))][:1]
