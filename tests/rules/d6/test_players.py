"""Tabletop hits, amendments, permissions and secrets."""

import pytest

from adapters.core.events import skill_rolled
from rules.base.actors import ONLOOKER
from tests.rules.d6.tables import d6, expect, faces_drawn, hit


@pytest.fixture
def game():
    return d6(
        "add Ana kind=character strength=3D player=yes weapons=Blaster (4D)",
        "add Thug kind=character strength=2D",
        "add Skiff kind=vehicle body=2D shields=1D maneuver=2D pilot=Ana",
    )


def test_a_tabletops_hit_waits_for_the_players_resistance_roll(game):
    assert game("attack Ana damage=15 by=Thug", from_tabletop=True) == {"damage": 15}
    expect(game, "Ana", "level=healthy")
    (offer,) = game.offers(game.player("Ana"))
    assert "15" not in offer.prompt
    answer = skill_rolled(game.table, game.id("Ana"), "resistance", {"total": 11})
    game(answer, actor=game.player("Ana"), from_tabletop=True)
    expect(game, "Ana", "level=wounded")
    game("amend resist=13")
    expect(game, "Ana", "level=stunned")


def test_the_player_may_let_the_bridge_roll_and_may_not_dismiss_the_hit(game):
    game("attack Ana damage=60 stun=yes", from_tabletop=True)
    game("end-encounter")
    game("choose dismiss", actor=game.player("Ana"))
    game("choose roll", actor=game.player("Ana"))
    expect(game, "Ana", "level=healthy +unconscious")


def test_the_offer_survives_the_gms_confirmation(game):
    game("table confirm-attacks=yes")
    game("attack Ana damage=15", from_tabletop=True)
    game(f"choose {game.id('Ana')}")
    assert game.offers()[0].skills == ("resistance",)


@pytest.mark.parametrize(
    ("line", "from_tabletop"),
    [
        ("attack Thug damage=15", True),
        ("attack Ana damage=15", False),
        ("attack Ana damage=15 resist=3", True),
        ("attack Ana damage=15 ion=yes", True),
    ],
)
def test_every_other_hit_lands_at_once(game, line, from_tabletop):
    assert "resist" in game(line, from_tabletop=from_tabletop)
    assert game.offers() == []


def test_an_amended_hit_keeps_each_rolls_own_dice(game):
    game("attack Skiff damage=3D dice=5,4,3,2,2,2,5")
    assert game("amend damage=2D") == {"damage": 8, "resist": 6}
    expect(game, "Skiff", "level=intact shields=0D lost-moves=0")
    game("amend damage=3D")
    assert faces_drawn(game) == [5, 4, 3, 2, 2, 2, 5]
    expect(game, "Skiff", "level=light shields=1D lost-moves=1")


def test_one_undo_restores_a_craft_and_all_aboard(game):
    before = game.table
    game(hit("Skiff", 16), "undo")
    assert game.table == before


@pytest.mark.parametrize(
    ("line", "is_allowed"),
    [
        ("attack Thug by=Ana weapon=blaster", True),
        ("attack Thug by=Ana damage=9 resist=0", False),
        ("attack Skiff by=Ana damage=9 shields=0D", False),
        ("attack Thug damage=9", False),
        ("roll Ana pool=3D", True),
        ("roll Thug pool=3D", False),
        ("medpac Ana total=9", True),
        ("medpac Ben by=Ana total=9", True),
        ("medpac Thug by=Ana total=9", False),
        ("operate Barge by=Ana land=yes total=20", False),
        ("resist Ana damage=9", True),
        ("resist Skiff damage=99 total=0", False),
        ("collide Ferry speed=all-out", False),
        ("medpac Thug total=9", False),
        ("medpac Ana total=2 difficulty=1", False),
        ("fall Ana meters=3", True),
        ("fall Thug meters=3", False),
        ("collide Skiff speed=cautious", True),
        ("operate Skiff total=20", True),
        ("repair Skiff what=shields total=9", True),
        ("repair Skiff what=all", False),
        ("passenger-damage Thug level=light", False),
        ("bacta Ana total=9", False),
        ("rest Ana days=3", False),
        ("downtime days=1 rest=Ana", False),
    ],
)
def test_what_a_player_may_do(game, line, is_allowed):
    game("add Ben kind=character strength=2D player=yes", "add Barge kind=vehicle body=2D")
    game("add Ferry kind=vehicle body=2D pilot=Thug crew=Ana")
    game("set Ana,Ben,Thug level=wounded", hit("Skiff", 0))
    game(line, actor=game.player("Ana"))
    assert (game.last.entries[0].kind != "request") is is_allowed


@pytest.mark.parametrize("line", ["first-aid Ana total=20", "medpac Ana by=Ana total=20 force=yes"])
def test_a_player_who_is_down_acts_only_with_the_gms_word(game, line):
    game(hit("Ana", 13))
    game(line, actor=game.player("Ana"))
    assert game.last.entries[0].kind == "request"
    game("choose allow")
    assert "succeeds" in game.text()


def test_a_roll_that_is_made_another_way_is_no_longer_offered(game):
    game("set Ana level=wounded-twice", "medpac Ana", "medpac Ana")
    assert len(game.offers()) == 1
    game("medpac Ana total=9")
    assert game.offers() == []
    game("medpac Ana", hit("Ana", 16))
    assert game.offers() == []


def test_others_read_the_result_and_none_of_the_numbers(game):
    game("attack Thug damage=17 dice=5,4")
    assert game.text(ONLOOKER) == game.text(game.player("Ana")) == "Thug is wounded."
    game("attack Skiff damage=10 dice=3,3,3")
    assert "shields 1D → 0D" in game.text()
    assert game.text(ONLOOKER) == "Skiff loses shields."
    assert "strength" not in game.views(ONLOOKER)["Thug"].model_dump()


def test_nothing_is_told_of_a_hidden_passenger(game):
    game("set Thug hidden=yes", "set Skiff crew=Thug", hit("Skiff", 16))
    assert "Thug" in game.text()
    assert "Thug" not in game.text(game.player("Ana"))


@pytest.mark.parametrize(
    ("line", "example"),
    [
        ("attack Thug damage=6 successes=2", "damage=4D+2"),
        ("damage Thug wounds=3", "damage=4D+2"),
        ("stimpack Thug", "medpac Tirog total="),
        ("fall Thug range=short", "meters=15"),
        ("rest Thug nights=1", "days=3"),
        ("add Kira kind=pc wt=12", "kind=character strength="),
        ("set Thug wounds=3", "level="),
        ("table system=ffg", "cannot change its game"),
    ],
)
def test_ffg_is_refused_with_an_example_of_d6(game, line, example):
    assert example in game.refusal(line)
