"""The bridge's account: registering one by invitation, and where its password is kept."""

import asyncio
import json
import os
import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from tests.bridge import RunningBridge, eventually
from tests.planarally.game import KIRA, Game
from tests.process import vttbridge
from tests.vttbridge.test_formats import STORES
from vttbridge.store.database import FILE_NAME

PUBLIC = "https://bridge.example"


def holding(secret, folder):
    """The files below a folder that have these bytes anywhere in them."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in files if secret.encode() in path.read_bytes()]


def accept(game, **changes):
    link = f"{game.group.address}/invite/{game.group.invitation_code}"
    return game.bridge.gm.ask("connect-planarally", account={"invitation": link} | changes)


def promote(game):
    (name,) = game.group.invited_bridges()
    eventually(lambda: f"{name} is not a DM" in game.status["message"])
    game.gm.set_role(name, 1)
    eventually(lambda: game.status["connected"])


def test_an_invitation_is_enough_and_its_account_goes_with_the_pairing(group, bridge):
    game = Game(bridge, group)
    assert accept(game)["ok"]
    bridge.restart()
    promote(game)
    kira = game.place("Kira", KIRA, owner=game.player)
    game.do("damage Kira wounds=5")
    game.shows(kira, "Wounds", 5)
    (name,) = group.invited_bridges()
    assert holding(group.invitation_code, bridge.data) == []

    assert bridge.gm.ask("unpair")["ok"]
    assert (group.invited_bridges(), holding(name, bridge.data / "accounts")) == ([], [])
    assert game.player.trackers(kira) == {}


def test_a_link_with_no_address_as_a_new_server_shows_it_needs_one_beside_it(group, bridge):
    game, link = Game(bridge, group), f" /invite/{group.invitation_code} "
    assert "address" in accept(game, invitation=link)["error"]
    assert accept(game, invitation=link, address=f"{group.address}/game/gm/Rim")["ok"]
    promote(game)


def test_connecting_anew_leaves_no_earlier_account_of_the_bridges_behind(group, bridge):
    game = Game(bridge, group)
    assert accept(game)["ok"]
    first = group.invited_bridges()
    assert accept(game)["ok"]
    (second,) = group.invited_bridges()
    assert [second] != first
    game.connect()
    assert group.invited_bridges() == []
    assert bridge.gm.ask("unpair")["ok"]
    assert group.bridge.name in game.gm.members()


def test_an_invitation_that_fails_says_why_and_leaves_no_account(rigged, standin):
    accounts = standin.accounts
    assert "invitation link" in accept(rigged, invitation=f"{standin.address}/game/a/b")["error"]
    assert "no such invitation" in accept(rigged, invitation=f"{standin.address}/invite/x")["error"]
    standin.allows_signups = False
    assert "lets nobody register" in accept(rigged)["error"]
    assert (standin.accounts, rigged.status) == (accounts, None)


def test_a_typed_password_is_in_one_private_file_and_only_until_unpairing(rigged, tmp_path_factory):
    game, backup = rigged.connect(), tmp_path_factory.mktemp("backups") / "copy"
    data, password = game.bridge.data, game.group.bridge.password
    assert vttbridge("backup", backup, "--data", data).returncode == 0
    (file,) = holding(password, data)
    assert (file.parent.name, holding(password, backup)) == ("accounts", [])
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0
    assert game.bridge.gm.ask("unpair")["ok"]
    assert holding(password, data) == []


def test_an_account_whose_campaign_is_no_longer_paired_is_dropped_at_the_start(rigged):
    game = rigged.connect()
    game.bridge.stop()
    with closing(sqlite3.connect(game.bridge.data / FILE_NAME)) as store, store:
        store.execute("DELETE FROM parts WHERE part = 'binding'")
    game.bridge.start()
    assert (game.status, holding(game.group.bridge.password, game.bridge.data)) == (None, [])


def test_a_damaged_account_file_stops_nothing_and_is_named(rigged):
    game = rigged.connect()
    game.bridge.stop()
    (file,) = holding(game.group.bridge.password, game.bridge.data)
    file.write_text(file.read_text()[:-9])
    game.bridge.start()
    assert "cannot be read" in game.status["message"]
    game.connect()


@pytest.mark.parametrize("settings", [{}, {"public_url": PUBLIC}], ids=["local", "hosted"])
def test_a_released_stores_password_moves_out_and_it_stays_connected(group, tmp_path, settings):
    path, campaign = f"{group.gm.name}/{group.campaign}", "abb107aa7c48"
    binding = {"platform": "planarally", "world": sha256(path.encode()).hexdigest()}
    shutil.copy(STORES / "format-1.sqlite3", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as store, store:
        store.executemany(
            "INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?)",
            [
                (campaign, "binding", "", json.dumps(binding)),
                (campaign, "note", "planarally-account", json.dumps(group.account(campaign=path))),
            ],
        )
    group.gm.add_token("Newcomer")
    bridge = RunningBridge(tmp_path, **settings)
    try:
        eventually(lambda: bridge.connect(bridge.key("gm", table=campaign)).tokens["Newcomer"])
        assert [file.parent.name for file in holding(group.bridge.password, tmp_path)] == [
            "accounts"
        ]
    finally:
        bridge.stop()


def test_opening_the_bridge_to_phones_keeps_a_local_server_and_lets_no_guest_reach_one(rigged):
    game = rigged.connect()
    game.bridge.settings = {"public_url": PUBLIC}
    game.bridge.restart()
    eventually(lambda: game.status["connected"])
    for refused in (game.try_to_connect(), accept(game)):
        assert "only to public addresses" in refused["error"]


def test_the_host_of_a_hosted_bridge_may_connect_it_to_a_local_server(rigged):
    bridge = rigged.bridge
    bridge.settings = {"public_url": PUBLIC}
    bridge.restart()
    made = asyncio.run_coroutine_threadsafe(bridge.bridge.host_key("Test", "ffg"), bridge.loop)
    bridge.gm = bridge.connect(made.result()[0])
    rigged.connect()
    bridge.restart()
    eventually(lambda: rigged.status["connected"])


def test_deleting_a_campaign_removes_its_account_here_and_on_the_server(group, bridge):
    game, first = Game(bridge, group), bridge.gm
    side = first.ask("create-campaign", name="One-shot")["reply"]["created"]["id"]
    bridge.gm = bridge.connect(bridge.gm_key, campaign=side)
    assert accept(game)["ok"]
    (name,) = group.invited_bridges()
    assert [file.name for file in holding(name, bridge.data / "accounts")] == [f"{side}.json"]
    bridge.gm.close()
    assert first.ask("delete-campaign", campaign=side)["ok"]
    assert (group.invited_bridges(), [*(bridge.data / "accounts").iterdir()]) == ([], [])
