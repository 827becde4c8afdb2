"""What a key opens, and what ends with it."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest
from websockets.exceptions import ConnectionClosed

from tests.bridge import RunningBridge, eventually
from tests.vttbridge.test_access import ADDON, hello, pair
from tests.vttbridge.test_formats import KEY, STORES
from tests.vttbridge.test_wire import closing_of
from vttbridge.store.database import FILE_NAME


def on_loop(bridge, coroutine):
    return asyncio.run_coroutine_threadsafe(coroutine, bridge.loop).result()


def host_link(bridge):
    """As each start of `serve` prints."""
    return on_loop(bridge, bridge.bridge.host_key("My campaign", "ffg"))[0]


def opens(bridge, key, campaign=None):
    with closing(hello(bridge, key, campaign=campaign)) as client:
        try:
            client.next("welcome")
        except ConnectionClosed:
            return False
    return True


def create(client, name):
    return client.ask("create-campaign", name=name)["reply"]["created"]["id"]


def make(client, label, role="gm"):
    """Returns the secret and the id."""
    reply = client.ask("make-key", role=role, label=label)["reply"]
    return reply["secret"], next(key["id"] for key in reply["keys"] if key["label"] == label)


def rows(client):
    return client.ask("list-keys")["reply"]["keys"]


def campaign_names(client):
    return [campaign["name"] for campaign in client.ask("list-campaigns")["reply"]["campaigns"]]


def test_a_guest_opens_only_the_campaign_that_they_were_invited_to(bridge):
    main, (own,) = bridge.gm.welcome["campaign"]["id"], rows(bridge.gm)
    secret, _ = make(bridge.connect(bridge.gm_key, campaign=create(bridge.gm, "One-shot")), "Guest")
    guest = bridge.connect(secret)
    assert campaign_names(guest) == ["One-shot"]
    assert not opens(bridge, secret, main)
    assert not guest.ask("start-pairing", campaign=main)["ok"]
    assert own["id"] not in str(guest.ask("list-keys"))
    assert not guest.ask("revoke-key", key=own["id"])["ok"]


def test_revoking_a_gm_ends_the_keys_codes_and_sockets_that_came_of_them(bridge):
    secret, id = make(bridge.gm, "Co-GM")
    co_gm = bridge.connect(secret)
    spare, _ = make(bridge.connect(secret, campaign=create(co_gm, "Side")), "Spare")
    player = bridge.connect(make(bridge.connect(spare), "Ann", "player")[0])
    addon = pair(bridge, co_gm.ask("start-pairing")["reply"]["code"]).next("paired")["key"]
    code = co_gm.ask("start-pairing")["reply"]["code"]

    assert bridge.gm.ask("revoke-key", key=id)["ok"]
    assert [opens(bridge, key) for key in (secret, spare, addon)] == [False] * 3
    assert closing_of(player).code == closing_of(pair(bridge, code)).code == 1008


def test_a_key_that_is_revoked_while_it_makes_another_leaves_none_behind(bridge):
    secret, id = make(bridge.gm, "Co-GM")
    co_gm = bridge.connect(secret)
    for number in range(100):
        co_gm.send(type="make-key", id=number, role="gm", label="Spare")
    co_gm.next("result")
    assert bridge.gm.ask("revoke-key", key=id)["ok"]
    closing_of(co_gm)
    bridge.restart()
    assert [key["label"] for key in rows(bridge.gm)] == ["GM"]


def test_a_guest_cannot_revoke_the_gm_who_invited_them(bridge):
    guest = bridge.connect(make(bridge.gm, "Guest")[0])
    inviter, own = rows(guest)
    assert "Your own key came from GM" in guest.ask("revoke-key", key=inviter["id"])["error"]
    assert [(key["yours"], key["revocable"]) for key in (inviter, own)] == [
        (False, False),
        (True, True),
    ]


def test_the_host_sees_and_revokes_the_key_that_created_a_campaign(bridge):
    side = create(bridge.gm, "Side")
    host = bridge.connect(host_link(bridge), campaign=side)
    (creator,) = host.ask("list-keys")["reply"]["creators"]
    assert host.ask("revoke-key", key=creator["id"])["ok"]
    assert not opens(bridge, bridge.gm_key, side)


def test_retiring_a_link_of_the_hosts_ends_nothing_else(bridge):
    old_link = host_link(bridge)
    old, new = bridge.connect(old_link), bridge.connect(host_link(bridge))
    guest, _ = make(old, "Guest")
    code = old.ask("start-pairing")["reply"]["code"]
    assert new.ask("revoke-key", key=next(key["id"] for key in rows(old) if key["yours"]))["ok"]
    assert (opens(bridge, old_link), opens(bridge, guest)) == (False, True)
    assert bridge.connect(pair(bridge, code).next("paired")["key"], addon=ADDON)


def test_a_bookmark_outlives_any_number_of_starts_which_add_no_rows(bridge):
    bookmark = host_link(bridge)
    bridge.connect(bookmark).catch_up()
    unopened = [host_link(bridge) for _ in range(25)]
    host = bridge.connect(bookmark)
    own, others = (key for key in rows(host) if key["use"] == "host")
    assert (own["yours"], others["yours"], others["used_at"]) == (True, False, None)

    assert (opens(bridge, unopened[-11]), opens(bridge, unopened[-10])) == (False, True)
    eventually(lambda: len(rows(host)) == 4)
    host.ask("revoke-key", key=others["id"])
    assert [link for link in unopened if opens(bridge, link)] == [unopened[-10]]


@pytest.fixture
def upgraded(tmp_path):
    """On the kept file, in which Chase was made from Test, with more keys and a third campaign."""
    shutil.copy(STORES / "format-1.sqlite3", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as store, store:
        ids = dict(store.execute("SELECT name, id FROM campaigns"))
        store.execute("INSERT INTO campaigns VALUES ('third', 'Third', ?, 0)", [ids["Test"]])
        for secret, campaign, role, use in [
            ("guest", "Chase", "gm", "person"),
            ("player", "Test", "player", "person"),
            ("addon", "Test", "gm", "addon"),
            *((f"host {number}", "Chase", "gm", "host") for number in range(10)),
        ]:
            row = secret, sha256(secret.encode()).hexdigest(), ids[campaign], role, use
            store.execute("INSERT INTO keys VALUES (?, ?, ?, ?, ?, 'Old', '[]')", row)
    bridge = RunningBridge(tmp_path)
    yield bridge, ids | {"Third": "third"}
    bridge.stop()


def test_a_released_key_for_a_first_campaign_keeps_those_made_from_it_and_no_other_does(upgraded):
    bridge, ids = upgraded
    host_link(bridge)
    for secret, expected in {
        KEY: ["Test", "Chase", "Third"],
        "guest": ["Chase"],
        "player": ["Test"],
        "addon": ["Test"],
        "host 0": ["Test", "Chase", "Third"],
    }.items():
        assert [name for name, id in ids.items() if opens(bridge, secret, id)] == expected
