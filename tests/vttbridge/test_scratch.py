"""The table that an add-on's self-test plays on."""

import sqlite3
from contextlib import closing

import pytest

from tests.vttbridge.test_access import ADDON, hello, paired_key
from tests.vttbridge.test_wire import closing_of
from vttbridge import limits
from vttbridge.store.database import FILE_NAME

ROOM = ADDON | {"platform": "owlbear"}
TARGET = "vttbridge self-test target"
HIT = "attack t damage=7 crit=3 successes=2 advantage=3"


@pytest.fixture
def key(bridge):
    return paired_key(bridge, platform="owlbear")


def report(client, **names):
    tokens = {id: {"name": name, "visible": True, "fog": False} for id, name in names.items()}
    client.send(type="report", serial=1, tokens=tokens)


def scratch_with_target(bridge, key):
    scratch = bridge.connect(key, addon=ROOM, scratch=True)
    report(scratch, t=TARGET, k="Kira")
    scratch.do("set t kind=nemesis wt=14 st=12 soak=3")
    return scratch


def everything_stored(bridge):
    with closing(sqlite3.connect(bridge.data / FILE_NAME)) as database:
        return [*database.iterdump()]


def test_it_stores_nothing_and_no_other_client_hears_of_it(bridge, key):
    real = bridge.connect(key, addon=ROOM)
    bridge.gm.catch_up()
    real.catch_up()
    before, heard = everything_stored(bridge), len(bridge.gm.received + real.received)
    scratch = scratch_with_target(bridge, key)
    scratch.do(HIT, "turn t", "round")
    assert scratch.tokens[TARGET]["criticals"] == ["slightly-dazed"]
    bridge.gm.catch_up()
    real.catch_up()
    assert len(bridge.gm.received + real.received) == heard + 2
    assert everything_stored(bridge) == before


def test_it_has_the_campaigns_game_and_none_of_its_tokens(bridge):
    key = paired_key(bridge, platform="owlbear", system="d6")
    bridge.gm.do("add Kira kind=character strength=3D")
    welcome = bridge.connect(key, addon=ROOM, scratch=True).welcome
    assert (welcome["table"]["system"], welcome["tokens"]) == ("d6", [])


def test_each_table_takes_only_its_own_tokens(bridge, key):
    real = bridge.connect(key, addon=ROOM)
    report(real, t=TARGET, k="Kira")
    assert [*real.tokens] == ["Kira"]
    assert [*scratch_with_target(bridge, key).tokens] == [TARGET]


def test_a_real_token_may_be_named_much_like_a_scratch_one(bridge, key):
    real = bridge.connect(key, addon=ROOM)
    report(real, a="vttbridge self-test", b=f"{TARGET} 2")
    assert [*real.tokens] == ["vttbridge self-test", f"{TARGET} 2"]


def test_a_key_has_few_at_once_and_they_never_cost_it_its_campaign(bridge, key, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_A_KEY", 3)
    real = bridge.connect(key, addon=ROOM)
    *older, second_last, last = (bridge.connect(key, addon=ROOM, scratch=True) for _ in range(4))
    assert [client.tokens for client in (real, second_last, last)] == [{}] * 3
    assert all("newer self-test" in closing_of(client).reason for client in older)


def test_it_ends_when_the_tabletop_is_unpaired(bridge, key):
    scratch = scratch_with_target(bridge, key)
    bridge.gm.ask("unpair")
    assert closing_of(scratch).code == 1008


def test_its_cards_are_for_the_gm_alone(bridge, key):
    scratch = scratch_with_target(bridge, key)
    scratch.do(HIT)
    scratch.catch_up()
    (card,) = (card for message in scratch.received for card in message.get("cards", []))
    assert ("Slightly Dazed" in card["gm"], card["players"]) == (True, "")


def test_it_ends_with_its_socket(bridge, key):
    scratch = scratch_with_target(bridge, key)
    scratch.close()
    again = hello(bridge, key, addon=ROOM, scratch=True, campaign="self-test")
    assert "ended with its connection" in closing_of(again).reason
    assert bridge.connect(key, addon=ROOM, scratch=True).tokens == {}


def test_one_that_is_left_open_is_closed(bridge, key, monkeypatch):
    monkeypatch.setattr(limits, "SCRATCH_SECONDS", 0.01)
    assert "too long" in closing_of(hello(bridge, key, addon=ROOM, scratch=True)).reason


def test_it_cannot_fill_the_memory(bridge, key, monkeypatch):
    monkeypatch.setattr(limits, "SCRATCH_BYTES", 2**17)
    scratch = scratch_with_target(bridge, key)
    errors = (scratch.attempt("round")["error"] for _ in range(1000))
    assert "is full" in next(filter(None, errors))


def test_it_manages_nothing(bridge, key):
    scratch = bridge.connect(key, addon=ROOM, scratch=True)
    assert "only for play" in scratch.ask("save-macros", macros=[])["error"]


def test_it_is_for_a_paired_addon_in_its_own_world(bridge, key):
    assert "paired add-on" in closing_of(hello(bridge, bridge.gm_key, scratch=True)).reason
    elsewhere = hello(bridge, key, addon=ROOM | {"world": "other"}, scratch=True)
    assert "another world" in closing_of(elsewhere).reason
