"""The plain readers of Foundry's JSON."""

import pytest

from adapters.foundry.document import Document
from adapters.foundry.od6s import levels
from adapters.foundry.starwarsffg.qualities import read_qualities
from adapters.foundry.starwarsffg.statistics import read_statistics
from adapters.foundry.starwarsffg.weapons import read_weapon
from rules.base.reading import Unreadable
from rules.d6 import Character, Craft
from tests.adapters.statblocks.reading import RULES
from tests.standins.foundry.actors import document, ffg_character, ffg_weapon, quality


@pytest.mark.parametrize(
    ("stored", "number"),
    [(3, 3), (" 3 ", 3), ("+4", 4), ("-1", -1), (2.0, 2), ("", 0), (None, 0)],
)
def test_a_number_is_read_however_it_is_stored(stored, number):
    assert Document({"soak": {"value": stored}}).number("soak.value") == number


@pytest.mark.parametrize("stored", ["abc", "3-1", 2.5, True, [3], "1e9", "9" * 5000])
def test_anything_else_is_refused_by_its_path(stored):
    with pytest.raises(Unreadable, match=r"^soak\.value is"):
        Document({"soak": {"value": stored}}).number("soak.value")


def test_our_own_effects_are_left_out_of_a_statistic():
    actor = ffg_character("Kira", soak=2)
    actor["ownChanges"] = [{"key": "system.characteristics.Brawn.value", "add": -2}]
    read = read_statistics(Document(actor), RULES)
    assert (read["brawn"], read["agility"], read["soak"]) == (5, 3, 2)


def test_a_statistic_that_an_effect_took_below_zero_is_zero():
    assert read_statistics(Document(ffg_character("Kira", soak=-1)), RULES)["soak"] == 0


@pytest.mark.parametrize(("equipped", "counts"), [(True, True), (False, False)])
def test_cortosis_counts_while_the_armor_is_worn(equipped, counts):
    system = {"equippable": {"equipped": equipped}, "itemmodifier": [quality("Cortosis Quality")]}
    armor = document(name="Weave", type="armour", system=system)
    traits = read_statistics(Document(ffg_character("Kira", items=[armor])), RULES)["traits"]
    assert [trait["id"] for trait in traits] == ["cortosis"] * counts


@pytest.mark.parametrize(
    ("modifier", "ranks"),
    [
        (quality("Perforant", "2", "PIERCE"), {"pierce": 2}),
        (quality("Pierce Quality", 2), {"pierce": 2}),
        (quality("Pierce 3"), {"pierce": 3}),
        (quality("Stun Quality", 3), {"stun": 3}),
        (quality("Stun Setting", None), {"stun-setting": 1}),
        (quality("Stun Damage Quality"), {"stun-damage": 1}),
        (quality("Stun Damage (Droid Only) Quality"), {"stun-damage-droid": 1}),
        (quality("Auto-Fire"), {"auto-fire": 1}),
    ],
)
def test_a_quality_is_known_by_its_import_id_or_else_its_name(modifier, ranks):
    assert read_qualities(Document(ffg_weapon(qualities=[None, modifier])), RULES).ranks == ranks


def test_free_text_adds_only_the_qualities_that_have_no_item():
    weapon = ffg_weapon(qualities=[quality("Pierce", 2)])
    weapon["system"]["special"] = {"value": "<p>Pierce 1,&nbsp;Vicious 2. Smells of ozone</p>"}
    qualities = read_qualities(Document(weapon), RULES)
    assert (qualities.ranks, qualities.unknown) == ({"pierce": 2, "vicious": 2}, [])


def test_an_attachment_adds_the_mods_that_are_installed():
    mods = [quality("Pierce"), quality("Vicious")]
    mods[0]["system"]["active"] = True
    weapon = ffg_weapon(qualities=[quality("Pierce", 2)])
    weapon["system"]["itemattachment"] = [{"system": {"itemmodifier": mods}}]
    assert read_qualities(Document(weapon), RULES).ranks == {"pierce": 3}


def test_a_mod_that_the_system_applies_itself_is_not_an_unknown_quality():
    barrel = quality("Damage +1")
    barrel["system"]["attributes"] = {"a": {"mod": "damage", "value": 1}}
    weapon = ffg_weapon(qualities=[barrel, quality("Sparkling")])
    assert read_qualities(Document(weapon), RULES).unknown == ["Sparkling"]


def test_a_weapon_has_its_adjusted_figures_or_else_its_stored_ones():
    stored = read_weapon(Document(ffg_weapon(damage="6", crit="-")), RULES)
    assert (stored.damage, stored.crit) == (6, 0)
    live = ffg_weapon(damage=3)
    live["system"]["damage"]["adjusted"] = 7
    assert read_weapon(Document(live), RULES).damage == 7


@pytest.mark.parametrize("deadliness", range(1, 6))
def test_every_level_is_written_as_an_index_of_every_deadliness_table(deadliness):
    read_back = {
        level: levels.wound_level(levels.wound_indexes(level)[deadliness][0], deadliness)
        for level in Character.LEVELS
    }
    lacking = {
        4: {"stunned": "healthy"},
        5: {"stunned": "healthy", "incapacitated": "mortally-wounded"},
    }
    assert {k: v for k, v in read_back.items() if k != v} == lacking.get(deadliness, {})


@pytest.mark.parametrize("prefix", ["OD6S", "NONEX_IST_OD6S"])
def test_every_craft_level_is_written_as_one_of_the_systems(prefix):
    read_back = [
        levels.craft_level(f"{prefix}.{levels.craft_damages(each)[0]}") for each in Craft.LEVELS
    ]
    assert read_back == ["intact", "light", "light", "heavy", "severe", "destroyed"]
    assert levels.craft_level(f"{prefix}.DAMAGE_NONE") == "intact"


def test_a_value_off_the_systems_tables_is_refused():
    with pytest.raises(Unreadable, match="deadliness table 4 does not have"):
        levels.wound_level(6, 4)
    with pytest.raises(Unreadable, match="not a damage level"):
        levels.craft_level("OD6S.DENTED")
