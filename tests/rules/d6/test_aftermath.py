"""What damage goes on doing to characters, craft and their crews."""

import pytest

from tests.rules.d6.tables import d6, expect, hit

ANA = "add Ana kind=character strength=3D dexterity=3D mechanical=3D move=10"
CUTTER = "add Cutter kind=starship body=4D+2 shields=1D+2 maneuver=1D pilot=Ana"


@pytest.fixture
def game():
    return d6(ANA, CUTTER, packs="episode-d6")


def test_pips_stand_until_another_die_is_lost(game):
    game(hit("Cutter", 25, 4))
    expect(game, "Cutter", "body=0D+2 -hull-failing")
    game(hit("Cutter", 0, 4, 1, 1))
    expect(game, "Cutter", "body=0D +hull-failing")


def test_pips_alone_add_to_a_roll():
    game = d6("add Skiff kind=vehicle body=3D shields=0D+2", ANA, "set Ana level=wounded")
    assert game("attack Skiff damage=1 dice=3,3,3")["resist"] == 11
    assert game("roll Ana pool=1D+2")["total"] == 2


@pytest.mark.parametrize("impact", ["collide Skiff speed=cautious", "fall Skiff meters=4"])
def test_shields_do_not_soften_an_impact(impact):
    game = d6("add Skiff kind=vehicle body=2D shields=2D")
    assert game(f"{impact} dice=2,2,3,3,3,3")["resist"] == 6


def test_lost_moves_stop_a_starship_and_still_destroy_a_vehicle(game):
    game(hit("Cutter", 25, 5), hit("Cutter", 21, 5))
    expect(game, "Cutter", "level=severe top-speed=none")
    game("add Skiff kind=vehicle body=2D", *[hit("Skiff", 4, 5)] * 5)
    expect(game, "Skiff", "level=destroyed")


def test_an_arm_wound_spares_the_legs(game):
    game(hit("Ana", 4, 1))
    assert [game(f"pool Ana skill={s}")["dice"] for s in ("blaster", "running")] == [-1, 0]


def test_a_leg_wound_halves_the_move_until_it_heals(game):
    game(hit("Ana", 4, 6))
    expect(game, "Ana", "move=5")
    game("medpac Ana total=20")
    expect(game, "Ana", "move=10")


def test_the_paralysed_do_not_dodge_and_the_blind_are_reminded(game):
    game("status Ana add=paralyzed,blinded")
    assert "Paralyzed" in game.refusal("roll Ana skill=dodge")
    game(hit("Cutter", -1, by="Ana"))
    assert "it is blind" in game.text()


def test_computer_damage_reaches_the_crews_rolls_with_the_ship(game):
    game(hit("Cutter", 21, 6))
    assert game("roll Ana skill=astrogation dice=4")["total"] == 4
    assert [game(f"pool Ana skill={s}")["dice"] for s in ("sensors", "blaster")] == [-2, 0]


@pytest.mark.parametrize(
    ("status", "effect"),
    [
        ("lost-moves", "top-speed=high"),
        ("shields-blown", "shields=0D+2"),
        ("maneuver-damaged", "maneuver=0D"),
        ("computer-damaged", "penalty=1"),
    ],
)
def test_a_status_by_hand_gives_its_effect(game, status, effect):
    game(f"status Cutter add={status}")
    expect(game, "Cutter", effect)


def test_a_countdown_given_by_hand_runs_out_unless_it_is_stopped():
    game = d6(ANA, CUTTER, "status Cutter add=overloading dice=1", "round", "round")
    expect(game, "Cutter", "level=destroyed")
    game("undo", "repair Cutter what=powerplant total=20", "round")
    expect(game, "Cutter", "level=intact")


def test_an_ionized_weapon_deals_what_its_sheet_shows():
    game = d6(ANA, "add Skiff kind=vehicle body=2D maneuver=5D weapons=Gun (1D+2)")
    game(hit("Skiff", 4, ion="yes"))
    assert game["Skiff"]["armament"][0]["damage"] == "0D"
    assert game("attack Ana by=Skiff weapon=Gun")["damage"] == 0
