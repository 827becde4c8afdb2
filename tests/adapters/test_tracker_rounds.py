import pytest

from adapters.core.events import tracker_moved
from tests.table import Game


@pytest.mark.parametrize("number", [1, 2, 5])
def test_a_tracker_that_is_joined_between_encounters_gives_its_own_round(number):
    game = Game("add Kira kind=pc wt=12 st=11", "round", "end-encounter")
    game.play(tracker_moved(game.table, game.id("Kira"), number))
    assert (game.table.clock.round, game.table.clock.between_encounters) == (number, False)
