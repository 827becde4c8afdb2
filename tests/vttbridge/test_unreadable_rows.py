"""A row that cannot be read is named and kept, and closes no campaign."""

import json
import unicodedata

import pytest

from tests.bridge import RunningBridge
from tests.process import vttbridge
from tests.vttbridge.test_formats import KEY
from tests.vttbridge.test_migration import data, run_sql  # noqa: F401 - a fixture
from vttbridge.store.opening import open_store

GROWN = unicodedata.normalize("NFC", "a" * 119 + "\u095b")
FIRST = "(SELECT min(rowid) FROM parts WHERE part = ?)"


@pytest.fixture
def start(data):  # noqa: F811
    started = []

    def start():
        started.append(bridge := RunningBridge(data))
        return bridge, bridge.connect(KEY)

    yield start
    for bridge in started:
        bridge.stop()


def notices(client):
    client.catch_up()
    return " ".join(message["text"] for message in client.received if message["type"] == "notice")


@pytest.mark.parametrize("body", ['{"name":"Old Ben","ki', '{"name":"Old Ben"}', "[7]"])
@pytest.mark.parametrize(
    "part", ["token", "offer", "link", "macros", "config", "clock", "counters", "binding"]
)
def test_the_campaign_opens_and_the_gm_is_told(data, start, part, body):  # noqa: F811
    open_store(data).close()
    run_sql(data, f"UPDATE parts SET body = ? WHERE rowid = {FIRST}", body, part)
    bridge, gm = start()
    assert "cannot be read" in notices(gm)
    assert gm.tokens["Sergeant"]["wounds"] == 2
    assert notices(bridge.connect(bridge.key("player"))) == ""

    gm.do("table packs=none", "destiny light=1", "round")
    gm.ask("save-macros", macros=[])
    assert run_sql(data, "SELECT body FROM set_aside") == [
        ("7" if part == "macros" and body == "[7]" else body,)
    ]


def test_the_row_is_named_with_its_cause_until_play_has_moved_on(data, start):  # noqa: F811
    run_sql(
        data,
        "UPDATE parts SET body = json_set(body, '$.wounds', 'many') WHERE body LIKE ?",
        '%"name":"Sergeant"%',
    )
    bridge, gm = start()
    assert "The token Sergeant cannot be read" in notices(gm)
    assert "`wounds` must be a whole number" in notices(gm)
    gm.do("round")
    bridge.restart()
    gm = bridge.connect(KEY)
    assert "Sergeant" in notices(gm)
    assert (
        "FIX  Test: The token Sergeant cannot be read" in vttbridge("doctor", "--data", data).stdout
    )

    gm.do(*["move Kira x=0 y=0", "move Kira x=1 y=1"] * 100)
    bridge.restart()
    assert notices(bridge.connect(KEY)) == ""
    assert (
        "ok   Test: The token Sergeant cannot be read" in vttbridge("doctor", "--data", data).stdout
    )


def test_one_bad_macro_leaves_the_others(data, start):  # noqa: F811
    bad = json.dumps({"id": "bad", "label": "Bad", "lines": []})
    run_sql(
        data,
        "UPDATE parts SET body = json_insert(body, '$[#]', json(?)) WHERE part = 'macros'",
        bad,
    )
    _, gm = start()
    assert "The macro Bad" in notices(gm)
    gm.do("macro trip on=R4")


def test_a_game_is_known_by_its_tokens_if_its_settings_are_lost(data, start):  # noqa: F811
    run_sql(data, "UPDATE parts SET body = 'x' WHERE part = 'config'")
    bridge, gm = start()
    chase = gm.ask("list-campaigns")["reply"]["campaigns"][1]
    d6 = bridge.connect(KEY, campaign=chase["id"])
    assert (d6.welcome["table"]["system"], len(d6.tokens)) == ("d6", 4)


def test_a_pack_that_no_longer_loads_is_switched_off_and_kept(data, start):  # noqa: F811
    spoil = "json_set(body, '$.\"house-packs\".house', '[[nonsense]]')"
    run_sql(data, f"UPDATE parts SET body = {spoil} WHERE rowid = {FIRST}", "config")
    _, gm = start()
    assert "nonsense" in notices(gm)
    rules = gm.ask("get-rules")["reply"]
    assert (rules["packs"], rules["house_packs"]) == (["oakthorne"], {"house": "[[nonsense]]"})


def test_an_entry_and_a_stat_block_are_passed_over(data, start):  # noqa: F811
    run_sql(data, "UPDATE entries SET body = '{' WHERE number = 2")
    run_sql(data, "UPDATE library SET body = CAST(x'ff' AS TEXT)")
    open_store(data).close()
    found = vttbridge("doctor", "--data", data).stdout
    assert "log entry 2 " in found
    assert "stat block dock hand " in found

    _, gm = start()
    assert [entry["number"] for entry in gm.welcome["entries"]][:2] == [1, 3]
    assert gm.ask("search-library")["reply"]["blocks"] == []
    assert "log entry 2 " in notices(gm)
    assert "stat block dock hand " in notices(gm)
    gm.do("undo entry=1 force=yes")


def test_a_name_that_grew_as_the_first_release_stored_it_comes_back_whole(data, start):  # noqa: F811
    weapons = json.dumps([{"name": GROWN, "damage": 5}])
    run_sql(
        data,
        "UPDATE parts SET body = json_set(body, '$.stats.weapons', json(?)) WHERE body LIKE ?",
        weapons,
        '%"name":"Sergeant"%',
    )
    run_sql(
        data, "UPDATE parts SET body = json_set(body, '$[0].label', ?) WHERE part = 'macros'", GROWN
    )
    _, gm = start()
    gm.do("set Sergeant soak=1", "remove Sergeant", "undo")
    assert gm.tokens["Sergeant"]["weapons"][0]["name"] == GROWN
    assert GROWN in [macro["label"] for macro in gm.welcome["macros"]]
    assert notices(gm) == ""
