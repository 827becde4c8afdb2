"""Which weapon hits, and from where."""

import pytest

from tests.rules.d6.tables import TWOS, d6, expect, hit


@pytest.mark.parametrize(
    ("typed", "traits"),
    [
        ("Blaster (4D)", ("4D", "energy", False, False)),
        ("Knife (STR+1D)", ("STR+1D", "physical", False, False)),
        ("Club (Strength + 1D)", ("STR+1D", "physical", False, False)),
        ("Shock Whip (STR+1D energy)", ("STR+1D", "energy", False, False)),
        ("Slugthrower (4D+1 Physical)", ("4D+1", "physical", False, False)),
        ("Stun Baton (STR+1D)", ("STR+1D", "physical", True, False)),
        ("Ion Cannon (3D)", ("3D", "energy", False, True)),
        ("Ionenkanone (3D ion)", ("3D", "energy", False, True)),
        ("Scorpion Gun (3D)", ("3D", "energy", False, False)),
    ],
)
def test_a_typed_weapon_has_the_traits_that_it_names(typed, traits):
    (weapon,) = d6(f"add Ana kind=character strength=3D weapons={typed}")["Ana"]["armament"]
    assert (weapon["damage"], weapon["type"], weapon["stun"], weapon["ion"]) == traits


@pytest.mark.parametrize(
    ("keys", "reported"), [("", 0), ("weapons=2", 2), ("weapons=Laser,Ion", ["Laser", "Ion"])]
)
def test_a_crafts_weapons_are_reported_as_given(keys, reported):
    assert d6(f"add Skiff kind=vehicle body=2D {keys}")["Skiff"]["weapons"] == reported


@pytest.fixture
def game():
    return d6(
        "add Ana kind=character strength=3D weapons=Knife (STR+1D),Blaster (4D)",
        "add Trooper kind=character strength=2D armor-physical=2D armor-energy=1D",
        "add Skiff kind=vehicle body=2D maneuver=2D weapons=Cannon (4D) pilot=Ana",
        "add Barge kind=vehicle body=2D",
    )


@pytest.mark.parametrize(
    ("keys", "resist"),
    [("weapon=knife", 8), ("damage=STR+1D", 8), ("weapon=blaster", 6), ("damage=0", 6)],
)
def test_a_blade_meets_physical_armor_and_a_blaster_energy_armor(game, keys, resist):
    assert game(f"attack Trooper by=Ana {keys} {TWOS}")["resist"] == resist


@pytest.mark.parametrize(
    ("keys", "damage", "resist"),
    [
        ("weapon=cannon", 6, 4),
        ("damage=4D", 6, 4),
        ("weapon=blaster", 8, 8),
        ("damage=4D scale=character", 8, 8),
    ],
)
def test_ionization_and_scale_follow_what_is_fired(game, keys, damage, resist):
    game(hit("Skiff", 0))
    assert game(f"attack Barge by=Ana {keys} {TWOS}") == {"damage": damage, "resist": resist}


def test_a_frozen_or_destroyed_craft_does_not_fire(game):
    game(hit("Skiff", 0), hit("Skiff", 0), hit("Barge", 16))
    assert "Frozen" in game.refusal("attack Barge by=Ana damage=4D")
    assert "Destroyed" in game.refusal("attack Skiff by=Barge damage=4D")


def test_ionization_given_by_hand_costs_its_dice(game):
    game("status Skiff add=ionized")
    expect(game, "Skiff", "maneuver=1D")
    assert game["Skiff"]["armament"][0]["damage"] == "3D"


@pytest.mark.parametrize(
    ("typed", "figures"),
    [
        ("Laser (6D; fire control 3D)", {"damage": "6D", "fire-control": "3D"}),
        ("Laser (Damage: 6D, Fire Control: 3D)", {"damage": "6D", "fire-control": "3D"}),
        ("Blade (STR+3D; max 6D+2; Very Easy)", {"max-damage": "6D+2", "difficulty": "very-easy"}),
        ("Horns (STR−1D)", {"damage": "STR-1D", "type": "physical"}),
        ("Pin (STR+2)", {"damage": "STR+0D+2"}),
        ("Frag (5D/4D/3D; radius 0-2/4/6)", {"damage": "5D/4D/3D", "blast-radius": "2/4/6"}),
        ("DL-44 (5D; 3-7/25/50; blaster)", {"ranges": "3-7/25/50", "skill": "blaster"}),
        ("Gun (5D; range 50-300/1.2 km/2km)", {"ranges": "50-300/1200/2000"}),
        ("Gun (5D; walker scale; arc front)", {"scale": "walker", "arc": "front"}),
        ("Tractor Beam (5D)", {"harmless": True}),
        ("Net (no damage; skill thrown weapons)", {"harmless": True, "skill": "thrown-weapons"}),
        ("Blaster (spare)", {"name": "Blaster (spare)", "damage": None}),
    ],
)
def test_a_typed_weapon_keeps_each_of_its_figures(typed, figures):
    (weapon,) = d6(f"add Ana kind=character strength=3D weapons={typed}")["Ana"]["armament"]
    assert {key: weapon[key] for key in figures} == figures


@pytest.mark.parametrize(
    ("typed", "named"), [("Gun (4D; fier control 2D)", "fier"), ("Gun (4D; 30/10)", "rising")]
)
def test_a_figure_that_cannot_be_read_is_named(typed, named):
    assert named in d6().refusal(f"add Ana kind=character strength=3D weapons={typed}")


@pytest.mark.parametrize(
    ("typed", "field"),
    [("Gun (4D; fier 2D)", "weapons"), ("Gun (4D; 30/10)", "weapons.ranges"), ("-1", "weapons")],
)
def test_a_refusal_names_only_keys_that_can_be_typed(typed, field):
    assert f"`{field}`" in d6().refusal(f"add Ana kind=character strength=3D weapons={typed}")


def test_a_tractor_beam_does_no_damage(game):
    game("set Skiff weapons=Tractor beam (5D)")
    assert "no damage" in game.refusal("attack Barge by=Skiff weapon=tractor")


def test_a_copy_of_a_character_has_its_points(game):
    game("set Ana character-points=5 force-points=1", "copy Ana")
    expect(game, "Ana 2", "character-points=5 force-points=1")
