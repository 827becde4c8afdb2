"""Character Points on a roll that has been seen, and Force Points."""

import pytest

from rules.base import ONLOOKER
from tests.rules.d6.tables import TWOS, buttons, d6, expect, faces, hit


@pytest.fixture
def game():
    return d6(
        "add Ana kind=character strength=3D dexterity=3D technical=3D player=yes "
        "character-points=9 force-points=2 weapons=Blaster (4D)",
        "add Guard kind=character strength=2D dexterity=2D weapons=Blaster (4D)",
    )


def test_a_player_buys_off_a_wound_on_the_same_dice(game):
    ana = game.player("Ana")
    game(f"attack Ana damage=23 {faces(2, 2, 2)}")
    expect(game, "Ana", "level=dead")
    totals = [game(buttons(game, ana)["+1D to resist"], actor=ana)["resist"] for _ in range(5)]
    assert totals == list(range(8, 18, 2))
    expect(game, "Ana", "level=wounded character-points=4 -unconscious")
    assert not buttons(game, ana)
    game("undo")
    expect(game, "Ana", "level=incapacitated character-points=5")


def test_points_go_on_a_resistance_that_was_rolled_in_the_tabletop(game):
    game("attack Ana by=Guard damage=15", "choose roll total=10", from_tabletop=True)
    assert game("character-point Ana dice=3", "character-point Ana dice=3")["resist"] == 16
    expect(game, "Ana", "level=healthy character-points=7")


def test_points_turn_a_miss_into_a_hit_and_then_go_on_its_damage(game):
    game("strike Guard by=Ana range=medium total=9 " + TWOS)
    assert [*buttons(game, game.player("Ana"))] == ["+1D to hit"]
    assert game("character-point Ana dice=3")["damage"] == 8
    assert [*buttons(game, game.player("Ana"))] == ["+1D on damage"]
    assert game("character-point Ana dice=5")["damage"] == 13
    expect(game, "Guard", "level=incapacitated")


def test_points_save_a_check(game):
    game(hit("Guard", 4), "medpac Guard by=Ana total=3", "character-point Ana dice=4")
    expect(game, "Guard", "level=healthy")
    game("undo")
    expect(game, "Guard", "level=wounded")
    expect(game, "Ana", "character-points=9")


def test_a_specialization_takes_five(game):
    game("set Ana skills=search: tracking 5D", "roll Ana skill=search-tracking")
    game(*["character-point Ana"] * 5)
    assert "no such roll" in game.refusal("character-point Ana")


def test_each_victim_of_a_blast_spends_their_own(game):
    game("set Guard character-points=1", f"attack Ana,Guard damage=7 blast=yes {TWOS}")
    game("character-point Ana dice=5", "character-point Guard dice=5")
    expect(game, "Ana", "level=healthy character-points=8")
    expect(game, "Guard", "level=healthy character-points=0")


def test_points_come_back_when_the_hit_is_moved(game):
    game(hit("Ana", 9), "character-point Ana dice=2", "amend Guard")
    expect(game, "Ana", "level=healthy character-points=9")
    expect(game, "Guard", "level=incapacitated")


def test_points_stay_when_the_hit_is_amended(game):
    assert game(hit("Ana", 9), "character-point Ana dice=2", "amend damage=13")["resist"] == 12
    expect(game, "Ana", "level=stunned character-points=8")


def test_amend_looks_past_a_point_on_a_dodge(game):
    game(hit("Guard", 4), "dodge Ana total=5", "character-point Ana", "amend damage=1")
    expect(game, "Guard", "level=healthy")


def test_once_another_has_rolled_the_gm_is_asked(game):
    game("dodge Ana total=5", f"strike Ana by=Guard total=4 {TWOS}")
    game("character-point Ana", actor=game.player("Ana"))
    expect(game, "Ana", "character-points=9")
    game("choose allow")
    expect(game, "Ana", "character-points=8")


def test_a_point_on_a_dodge_plays_a_later_shot_again(game):
    game("add Skiff kind=vehicle body=2D pilot=Ana", "dodge Skiff total=5")
    game("strike Skiff by=Guard total=6 damage=15 resist=10 dice=5")
    game("character-point Ana dice=4")
    expect(game, "Skiff", "level=intact")
    game("undo")
    expect(game, "Skiff", "level=light")
    expect(game, "Ana", "character-points=9")


def test_the_button_goes_with_the_round(game):
    game("dodge Ana total=5", "round")
    assert "no such roll" in game.refusal("character-point Ana")


def test_nobody_else_learns_of_a_characters_points(game):
    game("set Guard character-points=3", hit("Guard", 4))
    ana = game.player("Ana")
    assert not buttons(game, ana)
    game("character-point Guard", actor=ana)
    assert game.last.entries[0].kind == "request"
    game("character-point Guard dice=1")
    assert "11" not in game.text(ONLOOKER)


def test_the_two_kinds_of_point_do_not_share_a_round(game):
    game("dodge Ana total=5", "character-point Ana")
    assert "rules out" in game.refusal("force-point Ana")
    game("round", "force-point Ana", hit("Ana", 4))
    assert [*buttons(game)] == ["Undo"]
    assert "already" in game.refusal("force-point Ana")
    expect(game, "Ana", "force-points=1")


def test_a_force_point_needs_one_to_spend(game):
    assert "no Force Point" in game.refusal("force-point Guard")


def test_a_force_point_doubles_strength_before_the_cap_and_armors_penalty(game):
    game("set Ana armor-penalty=1D weapons=Club (STR+1D),Blade (STR+3D; max 7D)", "force-point Ana")
    assert game(f"attack Guard by=Ana weapon=club resist=99 {TWOS}")["damage"] == 14
    assert game(f"attack Guard by=Ana weapon=blade resist=99 {TWOS}")["damage"] == 14
    assert game(f"roll Ana skill=dodge {TWOS}")["total"] == 10


def test_between_encounters_a_force_point_is_for_one_roll(game):
    game("end-encounter", "force-point Ana")
    assert [game(f"roll Ana skill=security {TWOS}")["total"] for _ in range(2)] == [12, 6]


def test_undoing_the_roll_itself_gives_its_points_back(game):
    game("dodge Ana total=5")
    dodge = game.last.entries[0].number
    game("character-point Ana", "character-point Ana", f"undo entry={dodge} force=yes")
    expect(game, "Ana", "character-points=9 -dodging")
    game("redo")
    expect(game, "Ana", "character-points=7 +dodging")
