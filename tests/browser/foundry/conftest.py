import pytest

from tests.browser.foundry.game import Game
from tests.standins.foundry.actors import ffg_character, ffg_weapon
from tests.standins.foundry.editions import FFG


@pytest.fixture(params=FFG)
def edition(request):
    return request.param


@pytest.fixture
def game(edition, browser, bridge):
    """A world whose GM has not paired yet."""
    with Game(browser, bridge, edition) as world:
        yield world


@pytest.fixture
def ffg(game):
    """A paired FFG world. Ana's Kira and the GM's Brute each deal 10 damage with one success."""
    game.pair()
    game.kira = game.place(ffg_character("Kira", wt=20, items=[ffg_weapon()]), "Ana")
    game.brute = game.place(ffg_character("Brute", "nemesis", wt=30, soak=4, items=[ffg_weapon()]))
    return game
