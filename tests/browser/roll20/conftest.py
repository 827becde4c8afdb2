"""A test that uses `dice_script` runs on our imitation of the FFG dice roller, and again on the
real script in ROLLER_DIR. That keeps the imitation honest. The real runs carry the `roller` mark.
"""

import os
from pathlib import Path

import pytest

from tests.standins.roll20.sheets import d6_sheet, ffg_sheet
from tests.standins.roll20.table import IMITATION, roll20


@pytest.fixture
def real_script():
    folder = os.environ.get("ROLLER_DIR") or pytest.skip("needs ROLLER_DIR")
    versions = sorted(Path(folder).rglob("FFG-SWRPG-Dice-Roller.js"))
    assert versions, f"There is no FFG-SWRPG-Dice-Roller.js in {folder}."
    return versions[-1]


@pytest.fixture(params=["imitation", pytest.param("real", marks=pytest.mark.roller)])
def dice_script(request):
    return request.getfixturevalue("real_script") if request.param == "real" else IMITATION


@pytest.fixture
def table(request, bridge, playwright):
    """An empty game, with no Mod running and nothing paired."""
    with roll20(request, bridge) as game:
        yield game


@pytest.fixture
def ffg_game(table):
    table.add_character("Kira", ffg_sheet("pc", wt=14, st=11, soak=3), player="pat")
    table.add_character("Brute", ffg_sheet("nemesis", wt=17, st=13, soak=4))
    table.add_token("Kira", links=("wounds", "strain"))
    table.add_token("Brute")
    return table


@pytest.fixture
def d6_game(table):
    table.bridge.gm.do("table system=d6")
    table.add_character("Kira", d6_sheet("character", "3D", player=True), player="pat")
    table.add_character("Brute", d6_sheet("character", "2D+1"))
    table.add_token("Kira")
    table.add_token("Brute")
    return table


@pytest.fixture
def ffg(ffg_game):
    ffg_game.connect()
    return ffg_game


@pytest.fixture
def d6(d6_game):
    d6_game.connect()
    return d6_game
