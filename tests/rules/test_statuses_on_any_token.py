"""A GM may use any status as a marker, on any kind of token."""

import pytest

from rules import rulebook_for
from tests.rules.ffg.duel import SHIP, add, duel


@pytest.mark.parametrize("name", ["Bo", "Ship"])
def test_every_ffg_status_can_be_added_by_hand(name):
    game = duel()
    game(add("Ship", **SHIP))
    for status in rulebook_for(game.table.config).statuses:
        game(f"status {name} add={status}")
        assert status in game[name]["statuses"]
        game("undo")
