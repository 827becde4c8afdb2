"""Traits as a form sends them, one row each."""

import pytest

from rules.base import Call
from tests.table import Game


def edit(**values):
    return Call(verb="set", targets=("Hulk",), values=values)


@pytest.fixture
def game():
    return Game("add Hulk kind=rival wt=9")


@pytest.mark.parametrize("row", [{"name": "Silhouette 2"}, {"name": "silhouette", "rank": 2}])
def test_a_row_sets_its_statistic(game, row):
    game(edit(traits=[{"name": "Droid"}, row]))
    assert (game["Hulk"]["droid"], game["Hulk"]["silhouette"]) == (True, 2)


def test_a_rank_may_be_written_into_a_rows_name(game):
    game(edit(traits=[{"name": "Point Blank 2"}]))
    assert game["Hulk"]["traits"] == {"point-blank": 2}


def test_an_old_row_leaves_a_statistic_that_was_set_since(game):
    row = {"id": "silhouette", "name": "Silhouette", "rank": 2}
    game(edit(traits=[row]), "set Hulk silhouette=3", edit(traits=[row, {"name": "Grit"}]))
    assert game["Hulk"]["silhouette"] == 3
    game(edit(traits=[row | {"rank": 4}]))
    assert game["Hulk"]["silhouette"] == 4


def test_a_vehicle_keeps_its_own_silhouette_and_may_list_droid():
    values = {"kind": "vehicle", "ht": 9, "sst": 9, "silhouette": 3}
    rows = [{"name": "Droid"}, {"name": "Silhouette 2"}]
    game = Game(Call(verb="add", targets=("Tank",), values=values | {"traits": rows}))
    assert game["Tank"]["silhouette"] == 3
