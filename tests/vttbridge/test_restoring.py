"""Putting a backup back, with `restore` or by hand."""

import shutil
from contextlib import closing

import pytest

from tests.bridge import RunningBridge
from tests.process import serving, vttbridge
from tests.vttbridge.test_faults import HIT, WALL, stored
from tests.vttbridge.test_formats import KEY, STORES
from tests.vttbridge.test_keys import campaign_names, create, make, opens, rows
from tests.vttbridge.test_migration import run_sql
from vttbridge.store.database import FILE_NAME


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "copy"


def run(bridge, *arguments):
    done = vttbridge(*arguments, "--data", bridge.data)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def restore(bridge, backup):
    """Returns where what it replaced is kept."""
    bridge.stop()
    said = run(bridge, "restore", backup)
    bridge.start()
    return said.partition("kept in ")[2].removesuffix(".\n")


def wounds(client):
    return client.tokens["Wall"]["wounds"]


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_backup_put_back_after_a_kill_is_just_as_it_was(tmp_path, copy, by_hand):
    data = tmp_path / "data"
    with serving(data) as bridge:
        gm = bridge.connect()
        gm.do(WALL, *[HIT] * 30)
        vttbridge("backup", copy, "--data", data)
        gm.do(*[HIT] * 3)
    if by_hand:
        shutil.copy(copy / FILE_NAME, data)
    else:
        assert vttbridge("restore", copy, "--data", data).returncode == 0
    with serving(data) as bridge:
        assert wounds(bridge.connect()) == 30
    assert stored(data, "PRAGMA integrity_check") == [("ok",)]


def test_what_is_replaced_can_be_restored_in_turn_and_the_backup_is_untouched(bridge, copy):
    bridge.gm.do(WALL, HIT)
    run(bridge, "backup", copy)
    before = {file: file.read_bytes() for file in copy.iterdir()}
    bridge.gm.do(HIT)
    replaced = restore(bridge, copy)
    assert wounds(bridge.gm) == 1
    assert f"{replaced}\n  Test" in run(bridge, "backups")
    restore(bridge, replaced)
    assert wounds(bridge.gm) == 2
    assert {file: file.read_bytes() for file in copy.iterdir()} == before


HARMS = {
    "garbage": lambda data: b"not a database" * 500,
    "cut short": lambda data: data[: len(data) // 2],
    "last page": lambda data: data[:-4096] + b"\xff" * 4096,
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_file_is_replaced_and_kept_and_no_revoked_key_returns(bridge, copy, harm):
    bridge.gm.do(WALL, *[HIT] * 30)
    secret, id = make(bridge.gm, "Rival")
    run(bridge, "backup", copy)
    bridge.gm.ask("revoke-key", key=id)
    bridge.stop()
    file = bridge.data / FILE_NAME
    file.write_bytes(damaged := HARMS[harm](file.read_bytes()))
    assert "vttbridge restore" in vttbridge("doctor", "--data", bridge.data).stdout

    kept = bridge.data / restore(bridge, copy)
    assert (kept / FILE_NAME).read_bytes() == damaged
    assert (wounds(bridge.gm), opens(bridge, secret)) == (30, False)


@pytest.mark.parametrize("how", ["restore", "by hand", "serve the copy"])
def test_a_revoked_key_stays_revoked(bridge, copy, how):
    secret, id = make(bridge.gm, "Rival")
    spare, _ = make(bridge.connect(secret), "Spare")
    run(bridge, "backup", copy)
    bridge.gm.ask("revoke-key", key=id)
    bridge.stop()
    if how == "restore":
        run(bridge, "restore", copy)
    elif how == "by hand":
        shutil.copy(copy / FILE_NAME, bridge.data)
    else:
        bridge.data = copy
    bridge.start()
    assert (opens(bridge, secret), opens(bridge, spare)) == (False, False)


def test_a_key_made_since_still_works_but_gains_no_later_token(bridge, copy):
    run(bridge, "backup", copy)
    bridge.gm.do("add Kira kind=pc wt=12 st=11")
    player = bridge.key("player", tokens=[bridge.gm.tokens["Kira"]["id"]])
    restore(bridge, copy)
    bridge.gm.do(WALL)
    assert "wounds" not in bridge.connect(player).tokens["Wall"]


def test_a_released_backup_brings_back_no_key_that_the_released_bridge_revoked(tmp_path, copy):
    data = tmp_path / "data"
    for folder in (data, copy):
        folder.mkdir()
        shutil.copy(STORES / "format-1.sqlite3", folder / FILE_NAME)
    run_sql(data, "DELETE FROM keys WHERE use = 'addon'")
    assert vttbridge("restore", copy, "--data", data).returncode == 0
    bridge = RunningBridge(data)
    try:
        gm = bridge.connect(KEY)
        assert ([key["use"] for key in rows(gm)], gm.tokens["Kira"]["wounds"]) == (
            ["person"] * 2,
            3,
        )
    finally:
        bridge.stop()


def test_nothing_changes_under_a_running_bridge_or_for_what_is_no_backup(bridge, copy, tmp_path):
    def refusal(folder):
        done = vttbridge("restore", folder, "--data", bridge.data)
        assert (done.returncode, "Traceback" in done.stderr) == (1, False)
        return done.stderr

    run(bridge, "backup", copy)
    bridge.gm.do(WALL)
    assert "Stop it first" in refusal(copy)
    bridge.stop()
    assert "is not a backup" in refusal(tmp_path)
    assert "the data folder itself" in refusal(bridge.data)
    for content, cause in {
        b"": "is empty",
        (copy / FILE_NAME).read_bytes()[:9000]: "damaged",
    }.items():
        (copy / FILE_NAME).write_bytes(content)
        assert cause in refusal(copy)
    bridge.start()
    assert wounds(bridge.gm) == 0


def test_one_campaign_comes_back_beside_itself_while_the_bridge_runs(bridge, copy):
    bridge.gm.do(WALL, HIT)
    run(bridge, "backup", copy)
    bridge.gm.do(HIT)
    create(bridge.gm, "Later")
    assert "as Test (2)" in run(bridge, "restore", copy, "--table", "test")
    with closing(bridge.connect(bridge.key("gm", table="Test (2)"))) as earlier:
        earlier.do("undo")
        assert (wounds(earlier), wounds(bridge.gm)) == (0, 2)
    assert campaign_names(bridge.gm) == ["Test", "Later"]
