"""The backups that the bridge makes unasked."""

import threading
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from tests.bridge import PATIENCE, eventually
from tests.vttbridge.test_faults import HIT, WALL, stored
from tests.vttbridge.test_keys import make
from vttbridge.server import daily_backup
from vttbridge.store import backups
from vttbridge.store.database import FILE_NAME, Database, StoreError
from vttbridge.store.opening import held_store


@pytest.fixture
def next_day(monkeypatch):
    class Calendar(datetime):
        ahead = timedelta()

        @classmethod
        def now(cls):
            return super().now().replace(hour=12) + cls.ahead

    def turn_the_page():
        Calendar.ahead += timedelta(days=1)

    for module in (backups, daily_backup):
        monkeypatch.setattr(module, "datetime", Calendar)
    return turn_the_page


def entries_in_each(data):
    return [stored(each, "SELECT count(*) FROM entries")[0][0] for each in backups.kept(data)]


def test_each_day_of_play_has_one_and_the_oldest_go(next_day, bridge, monkeypatch):
    monkeypatch.setitem(backups.KEPT, "daily", 2)
    for line, expected in ((WALL, [1]), (HIT, [3, 1]), (HIT, [5, 3])):
        bridge.gm.do(line)
        bridge.restart()
        bridge.gm.do(HIT)
        bridge.restart()
        assert entries_in_each(bridge.data) == expected
        next_day()
    make(bridge.gm, "Not play")
    bridge.stop()
    assert entries_in_each(bridge.data) == [5, 3]


def test_a_bridge_that_runs_for_days_makes_one_on_each(next_day, bridge):
    bridge.gm.do(WALL)
    eventually(lambda: entries_in_each(bridge.data) == [1])
    next_day()
    eventually(lambda: bridge.gm.do(HIT) and len(backups.kept(bridge.data)) == 2)


def test_play_goes_on_while_one_is_made_and_stopping_gives_it_up(bridge, monkeypatch):
    started = threading.Event()

    def endless(database, _):
        started.set()
        database.query(
            "WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT count(*) FROM n"
        )

    monkeypatch.setattr(backups, "keep", endless)
    monkeypatch.setattr(daily_backup, "_SECONDS_TO_FINISH", 0)
    bridge.gm.do(WALL)
    assert started.wait(PATIENCE)
    bridge.gm.do(HIT)
    bridge.stop()
    assert [*bridge.data.glob("*-wal")] == []


def test_a_damaged_store_pushes_out_no_good_backup(tmp_path, monkeypatch):
    monkeypatch.setitem(backups.KEPT, "daily", 1)
    with held_store(tmp_path) as database:
        good = backups.keep(database, "daily")
    file = tmp_path / FILE_NAME
    file.write_bytes(file.read_bytes()[:-4096] + b"\xff" * 4096)
    with closing(Database(tmp_path)) as database, pytest.raises(StoreError, match="damaged"):
        backups.keep(database, "daily")
    assert backups.kept(tmp_path) == [good]


def test_one_that_has_been_played_on_is_never_removed(tmp_path, monkeypatch):
    monkeypatch.setitem(backups.KEPT, "daily", 1)
    with held_store(tmp_path) as database, held_store(served := backups.keep(database, "daily")):
        newest = [backups.keep(database, "daily") for _ in range(2)][-1]
    assert backups.kept(tmp_path) == [newest, served]


def test_commits_reach_the_disk_itself_and_deleted_rows_are_wiped(tmp_path):
    with closing(Database(tmp_path)) as database:
        pragmas = ("synchronous", "fullfsync", "secure_delete")
        assert [database.query(f"PRAGMA {name}")[0][0] for name in pragmas] == [2, 1, 1]
