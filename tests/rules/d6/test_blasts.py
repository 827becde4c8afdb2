"""One damage roll at several targets, and a tabletop's roll that lacks its scale dice."""

import pytest

from tests.table import Game


def crowd():
    people = (f"add {name} kind=character strength=2D" for name in "AB")
    return Game("table system=d6", *people, "add Skiff kind=vehicle body=2D")


def levels(game):
    return [game[name]["level"] for name in "AB"]


def test_a_blast_is_one_roll_that_each_victim_resists():
    game = crowd()
    game("attack A,B damage=3D")
    assert game("choose all dice=4,4,4,3,3,5,5")["damage"] == 12
    assert (levels(game), game.last.entries[0].title) == (
        ["wounded", "stunned"],
        "Attack on A and B",
    )
    game("amend damage=15")
    assert levels(game) == ["incapacitated", "wounded"]


def test_victims_of_one_scale_share_its_dice():
    game = crowd()
    game("attack A,B,Skiff damage=1D scale=speeder blast=yes dice=2,3,3,2,2,2,2,5,5")
    assert (levels(game), game["Skiff"]["level"]) == (["wounded", "wounded"], "intact")


def test_one_typed_resistance_is_not_everyones():
    game = crowd()
    assert "for one target" in game.refusal("attack A,B damage=9 resist=5 blast=yes")


@pytest.mark.parametrize(
    ("from_tabletop", "keys", "damage"),
    [(True, "", 16), (True, "dice-only=no", 10), (False, "", 10)],
)
def test_scale_dice_are_added_to_a_tabletops_roll_once_the_target_is_known(
    from_tabletop, keys, damage
):
    game = crowd()
    game(f"attack by=Skiff damage=10 resist=9 {keys}", from_tabletop=from_tabletop)
    assert game("choose aim target=A dice=3,3")["damage"] == damage
