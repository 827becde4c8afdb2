import re

import pytest

from tests.adapters.statblocks.invented import OGGDUDE_CHARACTER, OGGDUDE_VEHICLE, OGGDUDE_WEAPONS
from tests.adapters.statblocks.reading import arms, only, picked, read, refusal, traits, warned

OWNED = "<CharVehicle><ItemKey>TUG</ItemKey><Name>Patience</Name></CharVehicle>"


def test_a_character_is_the_sum_of_its_parts():
    keys = only(OGGDUDE_CHARACTER, OGGDUDE_WEAPONS)
    assert picked(keys, "name kind wt st soak brawn agility") == ["K4-Tey", "pc", 15, 12, 5, 3, 4]
    assert picked(keys, "ranged-defense melee-defense durable lethal-blows") == [1, 0, 2, 0]
    assert picked(keys, "droid cortosis") == [True, True]
    assert keys["skills"] == {"lightsaber": 2}
    assert keys["skill-characteristics"] == {"lightsaber": "intellect"}


def test_attachments_change_a_weapon():
    assert arms(only(OGGDUDE_CHARACTER, OGGDUDE_WEAPONS), "damage adds-brawn crit qualities") == {
        "Spike": [2, True, 2, {"pierce": 3}],
        "Ember": [8, False, 2, {"breach": 1}],
        "Charge": [7, False, 0, {}],
    }


def test_a_hilt_without_a_crystal_is_no_weapon():
    reading = read(OGGDUDE_CHARACTER.replace("DAMSET", "OTHER"), OGGDUDE_WEAPONS)
    assert reading.warnings == ["file 1: K4-Tey: loaded without Ember: the hilt has no crystal."]


def test_an_adversary():
    head = "<Adversary><Name>Brute</Name><Type>Minion</Type>"
    head += "<Talents><CharTalent><Key>ADV</Key><Ranks>2</Ranks></CharTalent></Talents>"
    xml = re.sub("<Character>.*", head, OGGDUDE_CHARACTER).replace("</Character>", "</Adversary>")
    keys, (warning,) = warned(xml, OGGDUDE_WEAPONS)
    assert "without its strain threshold" in warning
    assert picked(keys, "name kind wt adversary") == ["Brute", "minion", 15, 2]
    assert keys["skills"] == {"astrogation": 1, "lightsaber": 1}


def test_a_character_needs_its_thresholds():
    xml = OGGDUDE_CHARACTER.replace("WoundThreshold", "Other")
    assert refusal(xml) == "file 1: K4-Tey: WoundThreshold is missing."


def test_a_vehicle():
    keys = only(OGGDUDE_VEHICLE, OGGDUDE_WEAPONS)
    assert picked(keys, "ht sst armor handling fore aft massive") == [23, 11, 0, -1, 1, 0, 1]
    assert arms(keys, "damage scale qualities") == {
        "Tube": [7, None, {"limited-ammo": 3}],
        "Tube 2": [7, None, {"limited-ammo": 8}],
        "Charge": [7, "personal", {}],
        "Drill": [3, None, {}],
    }


def test_without_the_weapon_list_each_key_is_reported_once():
    reading = read(OGGDUDE_VEHICLE)
    assert len(reading.blocks) == 1
    assert [re.search(r"without (\w+):.*Weapons.xml", w)[1] for w in reading.warnings] == [
        "TUBE",
        "CHARGE",
    ]


def test_an_owned_vehicle_takes_the_numbers_of_its_model():
    owned, model = read(OWNED, OGGDUDE_VEHICLE, OGGDUDE_WEAPONS).blocks
    assert (owned.name, owned.statistics) == ("Patience", model.statistics)
    assert "catalogue's file for TUG" in refusal(OWNED)


def test_entities_are_never_expanded():
    xml = '<!DOCTYPE Vehicle [<!ENTITY a "Tug">]><Vehicle><Name>&a;</Name></Vehicle>'
    assert "declares a DOCTYPE" in refusal(xml)


def adversary(attributes, more=""):
    scores = re.search("<Characteristics>.*</Characteristics>", OGGDUDE_CHARACTER)[0]
    head = "<Name>Hauler</Name><Type>Rival</Type>"
    return f"<Adversary>{head}{scores}<Attributes>{attributes}</Attributes>{more}</Adversary>"


WOUNDS = "<WoundThreshold><StartingRanks>10</StartingRanks></WoundThreshold>"
SOAK = "<SoakValue><StartingRanks>3</StartingRanks></SoakValue>"


@pytest.mark.parametrize("tag", ["AvAbility", "AdvAbility"])
def test_an_adversarys_abilities_have_either_tag(tag):
    listed = "".join(f"<{tag}><Name>{name}</Name></{tag}>" for name in ("Droid", "Silhouette 2"))
    keys = only(adversary(WOUNDS + SOAK, f"<Abilities>{listed}</Abilities>"))
    assert picked(keys, "droid silhouette") == [True, 2]


def test_only_the_bought_part_is_worked_out_for_soak_and_refused_for_wounds():
    keys, warnings = warned(adversary(WOUNDS + SOAK.replace("Starting", "Purchased")))
    assert (keys["soak"], "Brawn is added" in warnings[0]) == (6, True)
    bought = adversary(WOUNDS.replace("Starting", "Purchased") + SOAK)
    assert "WoundThreshold holds only the part that was bought" in refusal(bought)


def test_an_empty_element_is_zero():
    keys, warnings = warned(adversary(f"{WOUNDS}<SoakValue/><StrainThreshold/>"))
    assert keys["soak"] == 0
    assert warnings == ["its soak is taken as the file's 0, though its Brawn is 3."]


FURRY = (
    OGGDUDE_CHARACTER.replace(">DROID<", ">FURRY<")
    .replace("<Key>CORTOSIS</Key>", "")
    .replace("<Equipped>", "<ItemKey>MAIL</ItemKey><Equipped>")
    .replace("<Key>LETHALBL</Key>", "<Key>NOSE</Key><Purchased>true</Purchased>")
)


def test_catalogues_give_names_texts_and_the_traits_of_species_and_armor():
    talents = "<Talents><Talent><Key>NOSE</Key><Name>Keen Nose</Name>"
    talents += "<Description>It [B]smells[b].</Description></Talent></Talents>"
    armor = "<Armors><Armor><Key>MAIL</Key><BaseMods><Mod><Key>CORTOSIS</Key></Mod></BaseMods>"
    species = "<Species><Key>FURRY</Key><OptionChoices><OptionChoice><Options><Option>"
    species += "<Key>WOOKABRAGE</Key><Name>Rage</Name></Option></Options></OptionChoice>"
    lists = (talents, f"{armor}</Armor></Armors>", f"{species}</OptionChoices></Species>")
    assert traits(only(FURRY, OGGDUDE_WEAPONS, *lists), "name text") == {
        "durable": ["Durable", ""],
        "keen-nose": ["Keen Nose", "It smells."],
        "wookiee-rage": ["Rage", ""],
        "cortosis": ["Cortosis", ""],
    }


def test_without_them_a_talent_keeps_its_key_and_the_rest_is_named():
    keys, (species, armor) = warned(FURRY, OGGDUDE_WEAPONS)
    assert keys["unapplied"] == ["nose"]
    assert "without the abilities of the species FURRY" in species
    assert "import Armor.xml" in armor


def test_a_vehicle_keeps_its_own_rules_and_counts_its_mounts():
    rule = "<Mod><MiscDesc>[B]Tracked:[b] Ignores mud.</MiscDesc></Mod>"
    rule += "<Mod><MiscDesc>[B]Silhouette:[b] 20.</MiscDesc></Mod></BaseMods>"
    keys = only(OGGDUDE_VEHICLE.replace("</BaseMods>", rule), OGGDUDE_WEAPONS)
    assert traits(keys, "text") == {"tracked": "Ignores mud.", "special-rule-on-silhouette": "20."}
    assert arms(keys, "carried")["Tube"] == [2]


def test_massive_may_have_a_no_break_space():
    typeset = OGGDUDE_VEHICLE.replace("Massive 1", "Massive\N{NO-BREAK SPACE}1")
    assert only(typeset, OGGDUDE_WEAPONS)["massive"] == 1
