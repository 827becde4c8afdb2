"""`add` draws on the library, on a running bridge and in a script."""

import json

import pytest
from typer.testing import CliRunner

from tests.adapters.statblocks.invented import BARGE, D6_SHORT, SMUGGLER
from vttbridge.cli import app

GUARD = SMUGGLER | {"name": "Dock Guard", "type": "Minion", "derived": {"soak": 4, "wounds": 5}}


def imported(gm, *records):
    files = [{"name": "a.json", "data": json.dumps(records)}]
    return gm.ask("import", files=files)["reply"]


@pytest.fixture
def gm(bridge):
    imported(bridge.gm, GUARD, BARGE)
    return bridge.gm


def test_other_keys_override_the_blocks(gm):
    gm.do('add Left block="dock guard" count=3 soak=6 adversary=0')
    left = gm.tokens["Left"]
    assert [left[key] for key in ("wt", "count", "soak", "adversary", "parry")] == [5, 3, 6, 0, 4]


def test_a_blocks_name_is_enough(gm):
    gm.do('add "dock guard"')
    gm.do("add Dock Guard count=2 numbered=yes")
    assert {name: token["count"] for name, token in gm.tokens.items()} == {
        "Dock Guard": 1,
        "Dock Guard 2": 2,
    }


def test_a_macro_sets_up_a_fight(gm):
    lines = ['add "Dock Guard" count={n}', 'add Getaway block="Ore Barge"']
    macro = {"id": "docks", "label": "Docks", "lines": lines, "asks": "Guards"}
    assert gm.ask("save-macros", macros=[macro])["ok"]
    gm.do("docks n=4")
    assert (gm.tokens["Dock Guard"]["count"], gm.tokens["Getaway"]["ht"]) == (4, 41)


@pytest.mark.parametrize("line", ['add Left block="Dock Gaurd"', "add Dock Gaurd"])
def test_a_mistyped_block_gets_the_near_matches(gm, line):
    assert "Did you mean dock guard?" in gm.ask("command", line=line)["error"]


def test_a_player_learns_nothing_of_the_library(bridge, gm):
    gm.do("add Kira kind=pc wt=12 st=11")
    player = bridge.connect(bridge.key("player", tokens=["Kira"]))
    answers = [player.ask("command", line=f"add {name}") for name in ("Ore Barg", "Ore Barge")]
    assert [answer["ok"] for answer in answers] == [True, True]
    assert "barge" not in str(answers[0]).casefold()
    assert "Ore Barge" not in gm.tokens


def test_an_import_names_the_blocks_that_it_replaces(gm):
    reply = imported(gm, BARGE | {"name": "ORE BARGE"}, BARGE | {"name": "Tug"})
    assert reply["warnings"] == ["Replaced 1 stat block of the same name: ORE BARGE."]


def test_a_script_takes_libraries_and_goes_on_past_their_faults(tmp_path):
    files = {
        "a.json": json.dumps([BARGE, {"name": "Broken"}]),
        "b.txt": D6_SHORT,
        "fight": "add Tug block=Ore Barge\nadd Vék’s Bouncer\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    libraries = ["--library", str(tmp_path), "--library", str(tmp_path / "gone.json")]
    result = CliRunner().invoke(app, ["run", str(tmp_path / "fight"), "--json", *libraries])
    tug, bouncer = map(json.loads, result.stdout.splitlines())
    assert tug["tokens"]["Tug"]["ht"] == 41
    assert bouncer["error"] == "The library's Vék’s Bouncer is not for Star Wars FFG."
    assert "a.json: Broken: " in result.stderr
    assert "gone.json: No such file" in result.stderr


def previewed(gm, *records):
    files = [{"name": "a.json", "data": json.dumps(records)}]
    return gm.ask("import", files=files, preview=True)["reply"]


def test_a_preview_shows_both_blocks_of_a_name_and_stores_neither(gm):
    reply = previewed(gm, SMUGGLER, GUARD | {"derived": {"soak": 9, "wounds": 5}})
    new, changed = reply["previewed"]
    assert (reply["replaced"], new["replaces"]) == (["Dock Guard"], None)
    assert [changed[side]["statistics"]["soak"] for side in ("replaces", "block")] == [4, 9]
    held = gm.ask("search-library")["reply"]["blocks"]
    assert (len(held), held[0]) == (2, changed["replaces"])


def test_a_long_preview_starts_with_what_it_replaces(gm):
    reply = previewed(gm, *[GUARD | {"name": f"Guard {n}"} for n in range(150)], BARGE)
    assert (len(reply["names"]), len(reply["previewed"])) == (151, 100)
    assert reply["previewed"][0]["block"]["name"] == "Ore Barge"
