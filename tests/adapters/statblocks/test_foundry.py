import pytest

from tests.adapters.statblocks.invented import (
    FOUNDRY_D6_GUARD,
    FOUNDRY_HERO,
    damage_modifier,
    effect,
)
from tests.adapters.statblocks.reading import (
    arms,
    only,
    picked,
    read,
    refusal,
    traits,
    warned,
)
from tests.standins.foundry.actors import ffg_vehicle, ffg_weapon, quality

SOAK = "system.stats.soak.value"


def carrying(item):
    return FOUNDRY_HERO | {"items": [*FOUNDRY_HERO["items"], item]}


def test_an_ffg_actor_has_its_live_values():
    keys = only(FOUNDRY_HERO)
    assert picked(keys, "kind wt st soak brawn agility") == ["pc", 14, 11, 3, 3, 1]
    assert picked(keys, "durable lethal-blows adversary") == [3, 0, 3]
    assert keys["skills"] == {"ranged-light": 3}
    assert keys["skill-characteristics"] == {"lore": "cunning"}
    assert arms(keys, "damage adds-brawn qualities") == {"Maul": [3, True, {"pierce": 2}]}


def test_a_minion_group():
    group = {
        "unit_wounds": {"value": 4},
        "quantity": {"max": 3},
        "skills": {"Melee": {"groupskill": True}, "Cool": {"rank": 2}},
    }
    keys = only(FOUNDRY_HERO | {"type": "minion", "system": FOUNDRY_HERO["system"] | group})
    assert picked(keys, "wt count skills") == [4, 3, {"melee": 1}]


@pytest.mark.parametrize(
    ("change", "soak"),
    [
        (effect(SOAK, 2), 5),
        (effect("data.stats.soak.value", 2), 5),
        ({"system": {"changes": [{"key": SOAK, "type": "add", "value": 2}]}}, 5),
        (effect(SOAK, 9, mode=5), 9),
        (effect(SOAK, 1, mode=3), 1),
        (effect(SOAK, 2, disabled=True), 3),
        (effect(SOAK, 2, statuses=["cover"]), 3),
        (effect(SOAK, -1, flags={"vttbridge": {"ours": True}}), 3),
        (effect("system.general.age", "@formula"), 3),
    ],
)
def test_only_lasting_effects_count(change, soak):
    assert only(FOUNDRY_HERO | {"effects": [change]})["soak"] == soak


@pytest.mark.parametrize(
    ("actor", "cause"),
    [
        (FOUNDRY_HERO | {"effects": [effect(SOAK, "@brawn")]}, "not a whole number"),
        (FOUNDRY_HERO | {"effects": [effect(SOAK, 1, mode=0)]}, "only Foundry can work out"),
        (
            FOUNDRY_HERO | {"flags": {"starwarsffg": {"config": {"enableEditMode": True}}}},
            "edit mode",
        ),
        (
            carrying({"name": "Coat", "type": "armour", "system": {"soak": {"value": 1}}}),
            "does not hold what Coat adds",
        ),
        ({"name": "Rope", "type": "gear", "system": {}}, "a Foundry “gear”, not an actor"),
    ],
)
def test_an_export_whose_live_values_are_unknown_is_refused(actor, cause):
    assert cause in refusal(actor)


def test_a_bonus_that_is_stored_twice_is_not_guessed_at():
    system = {"damage": {"value": 3}, "attributes": damage_modifier(3)}
    (warning,) = read(carrying({"name": "Axe", "type": "weapon", "system": system})).warnings
    assert "without Axe: it holds +3 both as its damage and as a modifier" in warning


@pytest.mark.parametrize(
    ("name", "damage", "cause"), [("Axe", None, "its damage is missing"), ("", 4, "needs a name")]
)
def test_an_incomplete_weapon_is_left_out(name, damage, cause):
    weapon = {"name": name, "type": "weapon", "system": {"damage": {"value": damage}}}
    (warning,) = read(carrying(weapon)).warnings
    assert cause in warning


def test_a_d6_actor_has_its_live_values():
    keys = only(FOUNDRY_D6_GUARD)
    assert picked(keys, "strength dexterity move player") == ["2D+2", "2D", 9, False]
    assert picked(keys, "armor-physical armor-energy") == ["1D+2", "0D+1"]
    assert keys["skills"] == {"blaster": "3D+1"}
    assert arms(keys, "damage type") == {"Baton": ["STR+1D+1", "physical"]}


def test_an_effect_that_was_copied_from_an_item_counts_once():
    copy = effect("data.attributes.agi.mod", -3, origin="Actor.a.Item.b")
    assert only(FOUNDRY_D6_GUARD | {"effects": [copy]})["dexterity"] == "2D"


def test_armor_that_is_not_worn_adds_nothing_though_its_effect_is_enabled():
    system = {"equippable": {"equipped": False}, "soak": {"value": 2}}
    vest = {"name": "Vest", "type": "armour", "system": system, "effects": [effect(SOAK, 2)]}
    keys, warnings = warned(carrying(vest))
    assert (keys["soak"], warnings) == (3, ["loaded without Vest: it is not worn."])


def test_an_ability_is_kept_with_its_text():
    ability = {"name": "Long Arms", "type": "ability", "system": {"description": "<p>Reach.</p>"}}
    assert traits(only(carrying(ability)), "text")["long-arms"] == "Reach."


def test_a_vehicles_personal_gun_tractor_beam_and_larger_magazine():
    flags = {"flags": {"starwarsffg": {"ffgimportid": "BLASTLTREP"}}}
    magazines = [quality("Limited Ammo", 3), quality("Limited Ammo", 6)]
    items = [
        ffg_weapon("Repeater", damage=11, mounted=True) | flags,
        ffg_weapon("Beam", damage=None, crit=None, qualities=[quality("Tractor", 2)], mounted=True),
        ffg_weapon("Darts", damage=6, qualities=magazines, mounted=True),
    ]
    keys, warnings = warned(ffg_vehicle("Skiff", items=items))
    assert arms(keys, "damage scale qualities") == {
        "Repeater": [11, "personal", {}],
        "Beam": [0, None, {"tractor": 2}],
        "Darts": [6, None, {"limited-ammo": 6}],
    }
    assert warnings == ["Darts: Limited Ammo is listed twice, and is taken as 6."]


def test_a_null_silhouette_is_not_taken_for_0():
    skiff = ffg_vehicle("Skiff")
    skiff["system"]["stats"]["silhouette"]["value"] = None
    assert refusal(skiff) == "file 1: Skiff: its silhouette is missing."


def d6_weapon(name, **system):
    return {"name": name, "type": "weapon", "system": system}


def test_a_d6_export_keeps_ranges_bands_and_points():
    zones = {"1": {"range": 2, "damage": 15}, "2": {"range": 4, "damage": 10}}
    items = [
        d6_weapon("Frag", blast_radius=zones, range={"short": "7", "medium": 20, "long": 40}),
        d6_weapon("Pike", subtype="Melee", damage={"score": 6}, difficulty="OD6S.DIFFICULTY_EASY"),
    ]
    system = {
        "attributes": {"str": {"base": 6}},
        "species": {"content": "Droid"},
        "characterpoints": {"value": 4},
        "fatepoints": {"value": 1},
    }
    keys = only({"name": "KX", "type": "npc", "system": system, "items": items})
    assert picked(keys, "droid character-points force-points") == [True, 4, 1]
    assert arms(keys, "damage blast-radius ranges difficulty") == {
        "Frag": ["5D/3D+1", "2/4", "7/20/40", None],
        "Pike": ["STR+2D", "", "", "easy"],
    }


@pytest.mark.parametrize(("pips", "scale"), [(35, "capital"), (150, "starfighter")])
def test_a_d6_score_that_is_no_scale_is_told(pips, scale):
    system = {"toughness": {"score": 9}, "scale": {"score": pips}}
    keys, told = warned({"name": "Tug", "type": "starship", "system": system})
    assert (keys["scale"], told) == (scale, [f"{pips} pips is no scale, so Tug has {scale} scale."])
