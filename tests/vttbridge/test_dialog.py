"""A command that comes with a tabletop's roll dialog."""

import pytest

from tests.vttbridge.test_access import paired_key

QUERY = "pool Kira against=Rex skill=melee"
DIALOG = {"pool": {"ability": 3, "difficulty": 2}, "hasTarget": True}


@pytest.fixture
def gm(bridge):
    bridge.gm.do("add Kira kind=pc wt=12 st=12", "add Rex kind=rival wt=9 melee-defense=1")
    return bridge.gm


def test_the_campaigns_platform_answers_and_a_spoilt_dialog_is_only_refused(bridge, gm):
    assert "no roll dialog" in gm.attempt(QUERY, dialog=DIALOG)["error"]
    paired_key(bridge)
    for line, dialog in [
        (QUERY, []),
        (QUERY, {"defense": [], "markers": 0.5}),
        ("actions Rex", {}),
    ]:
        assert not gm.attempt(line, dialog=dialog)["ok"]
    assert gm.do(QUERY, dialog=DIALOG)["result"]["dice"]["setback"] == 1


def test_a_player_is_refused_as_she_is_without_one(bridge, gm):
    paired_key(bridge)
    answer = gm.attempt(QUERY, dialog=DIALOG, relay={"role": "player"})
    assert answer["error"] == gm.attempt(QUERY, relay={"role": "player"})["error"]
    assert (answer["ok"], answer["result"]) == (False, {})


def test_a_command_that_was_played_is_answered_as_played(bridge, gm):
    paired_key(bridge)
    assert gm.do("damage Rex wounds=2", dialog=DIALOG)["entry"]
