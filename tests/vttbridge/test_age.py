"""What years of play leave behind stays small."""

import json

import pytest

from tests.vttbridge.test_migration import run_sql
from vttbridge import limits

KIRA = "add Kira kind=pc wt=12 st=11"


@pytest.fixture
def few_answers(monkeypatch):
    monkeypatch.setattr(limits, "WHOLE_ANSWERS", 20, raising=False)
    monkeypatch.setattr(limits, "OTHER_MESSAGES_A_SECOND", 2_000)
    monkeypatch.setattr(limits, "OTHER_SHARE_OF_TIME", 1)


def stored(bridge, sql):
    return run_sql(bridge.data, sql)[0][0]


def test_an_old_answer_sheds_its_body_and_its_id_stays_used(bridge, few_answers):
    gm = bridge.gm
    gm.do(KIRA)
    first = gm.do("damage Kira wounds=1", id="hit")
    assert not gm.attempt("damage Rex wounds=1", id="slip")["ok"]
    gm.do("add Rex kind=rival wt=9", *["round"] * 100)
    latest = gm.do("round", id="latest")
    assert stored(bridge, "SELECT count(*) FROM answers WHERE body LIKE '%lines%'") <= 25

    bridge.restart()
    gm = bridge.gm
    again = gm.do("damage Kira wounds=1", id="hit")
    assert (again["entry"], again["lines"], gm.tokens["Kira"]["wounds"]) == (first["entry"], [], 1)
    assert "refused" in gm.attempt("damage Rex wounds=1", id="slip")["error"]
    assert gm.do("round", id="latest") == latest


@pytest.mark.parametrize("relayed", [False, True])
def test_a_players_refusals_fill_no_disk_and_push_out_no_answer(bridge, few_answers, relayed):
    first = bridge.gm.do(KIRA, id="first")
    player = bridge.gm if relayed else bridge.connect(bridge.key("player"))
    relay = {"relay": {"role": "player"}} if relayed else {}
    for number in range(100):
        refused = player.attempt("damage Rex wounds=1", id=number, **relay)
    assert stored(bridge, "SELECT count(*) FROM answers") <= 26
    assert bridge.gm.do(KIRA, id="first") == first
    bridge.gm.do("add Rex kind=rival wt=9")
    assert player.attempt("damage Rex wounds=1", id=99, **relay) == refused


def test_a_new_offer_is_sent_alone_to_a_client_that_asks_for_changes(bridge):
    aimless = {"verb": "attack", "values": {"damage": 5, "successes": 1}}
    bridge.gm.ask("command", calls=[aimless] * 50)
    ours, player = bridge.connect(bridge.gm_key), bridge.connect(bridge.key("player"))
    ours.send(type="follow", offers="changes")
    ours.catch_up()

    bridge.gm.ask("command", calls=[aimless])
    update, whole = ours.next("update"), bridge.gm.next("update")["offers"]
    assert (update["offers"], update["changed_offers"], len(whole)) == (None, whole[-1:], 51)
    assert player.next("update")["changed_offers"] == []
    bridge.gm.do("choose dismiss")
    assert ours.next("update")["removed_offers"] == [whole[-1]["id"]]
    assert player.next("update")["removed_offers"] == []


def test_a_pack_edit_stores_that_pack_alone(bridge):
    def save(name, toml):
        call = {"verb": "pack", "targets": name, "values": {"toml": toml}}
        assert bridge.gm.ask("command", calls=[call])["ok"]

    def packs():
        return bridge.gm.ask("get-rules")["reply"]["house_packs"]

    large = f"# {'x' * 50_000}\n"
    save("large", large)
    save("small", "# one")
    save("small", "# two")
    newest = stored(bridge, "SELECT body FROM entries ORDER BY number DESC")
    assert len(json.dumps(newest)) < 1_000

    bridge.gm.do("undo")
    assert packs() == {"large": large, "small": "# one"}
    bridge.gm.do("undo")
    assert packs() == {"large": large}
    bridge.gm.do("redo", "redo", "pack large remove=yes", "undo")
    assert packs() == {"large": large, "small": "# two"}
