"""What years of play leave behind stays small."""

import json
from contextlib import closing
from random import Random

import pytest

from rules.base import limits as rules_limits
from tests.table import Game
from tests.vttbridge.test_migration import data, run_sql  # noqa: F401 - a fixture
from vttbridge import limits
from vttbridge.server.live_table import LiveTable
from vttbridge.store import campaigns
from vttbridge.store.opening import open_store

KIRA = "add Kira kind=pc wt=12 st=11"
AIMLESS = "attack damage=5 successes=1"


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
    bridge.gm.do(*[AIMLESS] * 50)
    ours, player = bridge.connect(bridge.gm_key), bridge.connect(bridge.key("player"))
    ours.send(type="follow", offers="changes")
    ours.catch_up()

    bridge.gm.do(AIMLESS)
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


def test_play_goes_on_at_the_limit_of_offers(bridge, monkeypatch):
    monkeypatch.setattr(rules_limits, "OFFERS", 10)
    monkeypatch.setattr(rules_limits, "OFFERS_BEFORE_PLAYERS_WAIT", 5)
    gm = bridge.gm
    gm.do(KIRA, "add Thug kind=rival wt=99", "damage Kira strain=2", "crit Kira bonus=50 dice=48")
    gm.do(*[AIMLESS] * 9)
    which_limb, _, *rest = full = gm.offers
    assert len(full) == 10

    told = gm.do("crit Thug bonus=50 dice=48")["lines"]
    assert any("lapses: The attack has no target" in line["text"] for line in told)
    assert gm.offers[:-1] == [which_limb, *rest]
    gm.do("undo")
    assert len(gm.offers) == 10

    player = bridge.connect(bridge.key("player", tokens=[gm.tokens["Kira"]["id"]]))
    assert "Too many offers" in player.attempt("heal Kira strain=1")["error"]


def test_a_players_hit_lands_however_many_offers_wait():
    game = Game(KIRA, "add Thug kind=rival wt=99", *[AIMLESS] * 500)
    hit = "attack Thug by=Kira damage=5 successes=1 advantage=3 crit=3 linked=1"
    game(hit, actor=game.player("Kira"), from_tabletop=True)
    assert (game["Thug"]["wounds"], len(game.offers())) == (6, 500)
    assert "the oldest lapses" in game.text()


def test_an_encounter_ends_however_many_offers_must_wait(bridge, monkeypatch):
    monkeypatch.setattr(rules_limits, "OFFERS", 3)
    bridge.gm.do(KIRA, "damage Kira strain=2")
    bridge.gm.do("crit Kira bonus=50 dice=48")
    for name in "AB":
        bridge.gm.do(f"add {name} kind=rival wt=9", f"crit {name} bonus=50 dice=48")
    bridge.gm.do("end-encounter")
    assert len(bridge.gm.offers) == 4


def test_a_released_store_puts_its_departed_tokens_away(data):  # noqa: F811
    def token_named(name):
        return f"FROM parts WHERE part = 'token' AND body ->> 'name' = '{name}'"

    ((campaign, body),) = run_sql(data, f"SELECT campaign, body {token_named('Sergeant')}")
    rows = []
    for id in (f"gone{number}" for number in range(1, 3001)):
        token = json.loads(body) | {"id": id, "name": "Gone", "on-map": False}
        rows += [
            ["token", id, token],
            ["link", id, {"token": id, "name": "Gone", "present": False}],
        ]
    insert = "INSERT INTO parts SELECT ?, value ->> 0, value ->> 1, value -> 2 FROM json_each(?)"
    run_sql(data, insert, campaign, json.dumps(rows))
    off_map = """json_set(body, '$."on-map"', json('false'))"""
    run_sql(
        data,
        f"UPDATE parts SET body = {off_map} WHERE rowid = (SELECT rowid {token_named('Kira')})",
    )

    with closing(open_store(data)) as database:
        live = LiveTable(campaigns.all_campaigns(database)[0], database, None, Random())
        names = [token.name for token in live.table.tokens.values()]
        assert ("Kira" in names, "Gone" in names, [*live.world.links]) == (True, False, ["destiny"])
        assert live.world.context.link("gone3000").name == "Gone"
        assert live.table.token("gone3000").wounds == 2


def test_an_attack_on_a_crowd_is_aimed_without_a_button_for_each():
    game = Game(
        "add Thug kind=rival wt=9", "copy Thug times=50", "attack @all damage=5 successes=1"
    )
    assert [option.id for option in game.offers()[0].options] == ["aim", "dismiss"]
    game('choose aim target="Thug 40"')
    assert game["Thug 40"]["wounds"] == 6
