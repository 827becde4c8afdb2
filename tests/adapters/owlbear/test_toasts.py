import pytest

from adapters.core.cards import CardMaker
from adapters.owlbear.platform import PLATFORM
from tests.adapters.owlbear.scene import Scene


@pytest.fixture
def scene():
    scene = Scene()
    scene.drop("brute", "Brute", "kind=nemesis wt=1377 st=1291 soak=4")
    scene.drop("lurker", "Lurker", "kind=rival wt=9", visible=False)
    return scene


def toast(scene, line, *, is_new=True):
    scene.game(line)
    (entry,) = scene.game.last.entries
    return PLATFORM.write_card(
        CardMaker(scene.game.table).card(entry, None, is_new=is_new), scene.context
    )


def test_the_gm_is_told_the_numbers_and_the_players_are_not(scene):
    told = toast(scene, "attack Brute damage=50 successes=1")
    assert "47" in told["gm"]
    assert "Brute" in told["players"]
    assert not any(char.isdigit() for char in told["players"])


def test_players_hear_nothing_of_a_hidden_token(scene):
    assert toast(scene, "attack Lurker damage=3 successes=1")["players"] == ""


@pytest.mark.parametrize("line", ["turn Brute", "round", "set Brute wounds=3"])
def test_bookkeeping_is_no_news(scene, line):
    assert toast(scene, line) is None


def test_an_effect_that_ends_with_the_round_is_news(scene):
    scene.game("status Brute add=prone rounds=1", "round")
    assert "Prone" in toast(scene, "round")["players"]


def test_nothing_is_told_twice(scene):
    assert toast(scene, "attack Brute damage=5 successes=1", is_new=False) is None
