"""Which entries are worth a message, on every platform alike."""

import pytest

from adapters.core.cards import CardMaker
from tests.table import Game

CAST = ("table system=d6", "add Kira kind=character strength=3D player=yes")


@pytest.mark.parametrize(
    ("line", "event", "is_routine"),
    [
        ("turn Kira", "tracker", True),
        ("round", None, True),
        ("set Kira level=wounded", None, True),
        ("copy Kira", None, True),
        ("roll Kira skill=search total=9", "roll", True),
        ("roll Kira skill=strength", "request", False),
        ("status Kira add=prone", None, False),
        ("attack Kira damage=3 resist=20", "roll", False),
    ],
)
def test_what_the_table_has_seen_for_itself_is_routine(line, event, is_routine):
    game = Game(*CAST)
    game(line, from_tabletop=event == "roll")
    assert (
        CardMaker(game.table).card(*game.last.entries, event, is_new=True).is_routine == is_routine
    )
