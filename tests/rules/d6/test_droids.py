"""Ion, stun and repair."""

import pytest

from tests.rules.d6.tables import TWOS, d6, expect, hit


@pytest.fixture
def game():
    return d6(
        "add R2 kind=character strength=2D droid=yes player=yes",
        "add Ana kind=character strength=2D technical=2D skills=droid repair 4D",
    )


def test_an_ion_weapon_set_to_stun_shuts_a_droid_down(game):
    game(hit("R2", 5, ion="yes", stun="yes"))
    expect(game, "R2", "level=healthy +unconscious")


def test_its_player_resists_ion_and_is_not_asked_about_stun(game):
    game("attack R2 damage=15 stun=yes", from_tabletop=True)
    assert not game.offers()
    game("attack R2 damage=15 ion=yes", "choose roll total=10", from_tabletop=True)
    expect(game, "R2", "level=wounded")


@pytest.mark.parametrize(
    "care", ["medpac R2 total=30", "first-aid R2 total=30", "bacta R2", "downtime days=9 bacta=R2"]
)
def test_medicine_is_refused_in_favour_of_repair(game, care):
    game(hit("R2", 9))
    assert "`repair`" in game.refusal(care)


def test_a_broken_droid_neither_heals_nor_dies_by_itself(game):
    game(hit("R2", 13), *["round"] * 13, "rest R2 days=40", "downtime days=40 rest=R2")
    expect(game, "R2", "level=mortally-wounded")
    assert not game.offers()


@pytest.mark.parametrize(("margin", "difficulty"), [(4, 6), (9, 16), (13, 21), (16, 31)])
def test_repair_is_as_hard_as_the_wound(game, margin, difficulty):
    game(hit("R2", margin), f"repair R2 total={difficulty - 1}")
    assert game["R2"]["level"] != "healthy"
    game(f"repair R2 total={difficulty}")
    expect(game, "R2", "level=healthy -unconscious")


def test_the_bridge_rolls_droid_repair(game):
    assert game(hit("R2", 4), f"repair R2 by=Ana {TWOS}")["total"] == 8


def test_a_wrecked_droids_repair_is_offered_and_a_workshop_needs_no_roll(game):
    game(hit("R2", 16), "repair R2", "choose droid total=31")
    expect(game, "R2", "level=healthy")
    game(hit("R2", 9), "downtime days=1 dock=R2")
    expect(game, "R2", "level=healthy")
