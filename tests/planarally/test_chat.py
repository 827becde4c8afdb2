"""Commands and dice coming in, and results going out."""

import pytest

from rules.base import limits
from tests.bridge import eventually


def test_a_command_waits_for_the_gm_whoever_signs_it(game, kira):
    game.player.say("!damage Kira wounds=5", author=game.gm.name)
    game.player.say("damage Kira wounds=1, I said!")
    game.settle()
    (offer,) = game.bridge.gm.offers
    assert "Damage Kira (Wounds 5)" in offer["prompt"]
    game.holds("Kira", wounds=0)
    assert game.told() == ["A request waits for the GM."]
    game.answer("allow")
    game.shows(kira, "Wounds", 5)


def test_a_mistake_and_a_question_are_answered_in_the_chat(game, kira):
    game.player.say("!atack Kira")
    game.player.say("!help")
    game.settle()
    refusal, help_text = game.told()
    assert "Did you mean attack" in refusal
    assert "stimpack" in help_text
    assert game.bridge.gm.offers == []


def test_the_chat_gives_no_secret_to_someone_who_signs_as_the_gm(game):
    game.place("Lurker", "kind=rival wt=1377", layer="dm")
    game.place("Brute", "kind=rival wt=1377")
    for line in ("!show", "!show Brute", "!show Lurk", "!damage Nobody wounds=1", "!show @all"):
        game.player.say(line, author=game.gm.name)
    game.settle()
    told = "\n".join(game.told())
    assert "Brute" in told
    assert "Lurker" not in told and "1377" not in told


def test_a_name_that_players_cannot_see_stays_out_of_the_chat(game):
    vader = game.place("Vader", "kind=nemesis wt=20 st=20")
    game.gm.set_option(vader, "NameVisible", False)
    game.settle()
    game.do("attack Vader damage=9 successes=1")
    game.settle()
    (told,) = game.told()
    assert "Someone" in told and "Vader" not in told


def test_an_undo_is_told_once_even_after_a_restart(game, kira):
    game.do("attack Kira damage=7 successes=2", "undo")
    game.settle()
    game.bridge.restart()
    eventually(lambda: game.status["connected"])
    game.settle()
    hit, undone = game.told()
    assert undone == f"**Undone:**  \n{hit}"


class TestDice:
    @pytest.fixture
    def han(self, game):
        game.do("table system=d6")
        game.place("Thug", "kind=character strength=2D")
        return game.place("Han", "kind=character strength=3D player=yes", owner=game.player)

    def test_a_roll_is_offered_as_damage(self, game, han):
        game.player.roll([5, 3, 3, 5], 2)
        game.player.roll([17], die="d20")
        game.settle()
        (offer,) = game.bridge.gm.offers
        assert "Damage 18" in offer["prompt"]
        assert game.told() == []
        game.bridge.dice.faces += [5, 5]
        game.answer("allow")
        game.answer("aim", target=["Thug"])
        game.holds("Thug", level="wounded")

    def test_a_roll_is_offered_as_the_answer_to_its_players_check(self, game, han):
        game.gm.roll([5, 3, 3, 5], 2)
        game.answer("allow")
        game.answer("aim", target=["Han"])
        game.player.roll([6, 5, 2])
        game.settle()
        game.holds("Han", level="healthy")
        assert "Is it for Han's check?" in game.bridge.gm.offers[-1]["prompt"]
        game.answer("allow")
        game.holds("Han", level="wounded")
        assert game.bridge.gm.offers == []

    def test_rolls_cannot_use_up_the_offers_that_are_kept_for_the_gm(self, game, han, monkeypatch):
        monkeypatch.setattr(limits, "OFFERS_BEFORE_PLAYERS_WAIT", 3)
        game.gm.roll([5, 3, 3, 5], 2)
        game.answer("allow")
        game.answer("aim", target=["Han"])
        for _ in range(5):
            game.player.roll([6, 5, 2])
        game.settle()
        assert len(game.bridge.gm.offers) == 3

    def test_what_comes_of_a_roll_for_the_dm_alone_stays_out_of_the_chat(self, game, han):
        game.gm.roll([5, 3, 3, 5], 2, share="dm")
        game.bridge.dice.faces += [5, 5]
        game.answer("allow")
        game.answer("aim", target=["Thug"])
        game.holds("Thug", level="wounded")
        game.settle()
        assert game.told() == []


def test_an_ffg_table_ignores_dice(game):
    game.player.roll([5, 3])
    game.settle()
    assert game.bridge.gm.offers == []
