"""A minion group's size, when the GM changes it on the sheet."""

import pytest

from tests.standins.roll20.sheets import ffg_sheet


@pytest.fixture
def desk(ffg):
    for id in ("Gang", "second"):
        ffg.place("Gang", ffg_sheet("minion", wt=5, soak=0, count=4), id=id)
    return ffg


def resize(desk, size):
    for id in ("Gang", "second"):
        desk.pieces[id]["attributes"]["npc-minion-group-size"][0] = str(size)
    desk.sync()


def standing(desk):
    return desk["Gang"]["standing"], desk["Gang 2"]["standing"]


@pytest.mark.parametrize("size", [2, 3])
def test_lowering_it_for_the_fallen_drops_nobody_in_either_copy(desk, size):
    desk.do("damage Gang wounds=11")
    resize(desk, size)
    assert standing(desk) == (2, 4)
    assert "defeated" not in desk["Gang"]["statuses"]


def test_nor_does_it_when_the_bar_is_edited_in_the_same_report(desk):
    desk.do("damage Gang wounds=1")
    desk.graphic("Gang")["bars"][0]["value"] = "11"
    resize(desk, 2)
    assert desk["Gang"]["standing"] == 2


@pytest.mark.parametrize("size", [3, 6])
def test_before_anyone_has_fallen_the_sheet_decides(desk, size):
    desk.do("damage Gang wounds=2")
    resize(desk, size)
    assert standing(desk) == (size, size)
