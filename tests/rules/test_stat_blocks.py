"""Giving a token that is in play another's statistics."""

import pytest

from rules.base import Refusal
from tests.table import Game


def test_a_d6_character_stays_in_the_party_and_a_craft_keeps_its_crew():
    game = Game("table system=d6", "add Ana kind=character strength=3D dexterity=4D player=yes")
    game("add Skiff kind=vehicle body=3D pilot=Ana crew=Ana")
    game("set Ana kind=character strength=2D whole=yes")
    game("set Skiff kind=starship body=4D whole=yes")
    assert (game["Ana"]["party"], game["Ana"]["dexterity"]) == (True, "0D")
    assert (game["Skiff"]["pilot"], game["Skiff"]["crew"]) == ("Ana", ["Ana"])


def test_a_group_keeps_its_number_and_a_craft_its_speed():
    game = Game("add Troopers kind=minion wt=5 count=4")
    game("add Heron kind=vehicle ht=9 sst=9 speed=3 current-speed=2")
    game("set Troopers kind=minion wt=6 whole=yes")
    game("set Heron kind=vehicle ht=20 sst=9 speed=4 whole=yes")
    assert (game["Troopers"]["standing"], game["Heron"]["current-speed"]) == (4, 2)


def test_a_player_character_leaves_the_party_only_on_the_gms_word():
    game = Game("add Kira kind=pc wt=12 st=11")
    with pytest.raises(Refusal, match="would leave the party") as refused:
        game("set Kira kind=rival wt=9 whole=yes")
    game(refused.value.remedy.call)
    assert game["Kira"]["kind"] == "rival"


def test_a_count_is_refused_where_it_would_do_nothing():
    game = Game("add Troopers kind=minion wt=5 count=4", "set Troopers kind=rival")
    for line in ("add Thug kind=rival wt=9 count=3", "set Troopers count=2"):
        with pytest.raises(Refusal, match="A rival has no `count`"):
            game(line)


def test_a_new_kind_is_told_as_the_form_calls_it():
    game = Game("add Ana kind=nemesis wt=12 st=11")
    game("set Ana kind=pc")
    assert game.text() == "Ana: now a player character."
