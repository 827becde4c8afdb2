"""How a file of an older format is brought up to date."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.process import vttbridge
from tests.vttbridge.test_formats import STORES
from vttbridge.store import backups, migrations
from vttbridge.store.database import FILE_NAME, FORMAT_VERSION, StoreError
from vttbridge.store.lock import only_bridge
from vttbridge.store.opening import open_store


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(STORES / "format-1.sqlite3", tmp_path / "data" / FILE_NAME)
    return tmp_path / "data"


def run_sql(folder, sql, *parameters):
    """As a SQLite that leaves deleted rows in the file."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        connection.execute("PRAGMA secure_delete = OFF")
        return connection.execute(sql, parameters).fetchall()


def contents(folder):
    names = [
        name for (name,) in run_sql(folder, "SELECT name FROM sqlite_schema WHERE type='table'")
    ]
    tables = {name: run_sql(folder, f"SELECT * FROM {name}") for name in names}
    return run_sql(folder, "PRAGMA user_version")[0][0], tables


def test_one_backup_in_the_old_format_is_made_first(data):
    _, before = contents(data)
    for _ in range(2):
        open_store(data).close()
    (backup,) = backups.kept(data)
    version, saved = contents(backup)
    assert (version, saved["entries"], saved["keys"]) == (1, before["entries"], before["keys"])
    assert contents(data)[0] == FORMAT_VERSION


def test_a_step_that_fails_leaves_the_file_as_it_was(data, monkeypatch):
    before = contents(data)
    steps = [*migrations.STEPS[2], lambda database: database.query("SELECT * FROM nowhere")]
    monkeypatch.setitem(migrations.STEPS, 2, steps)
    with pytest.raises(StoreError, match="nowhere"):
        open_store(data)
    assert contents(data) == before


def test_nothing_is_migrated_without_a_backup(data):
    (data / backups.FOLDER_NAME).touch()
    with pytest.raises(StoreError, match="No backup can be written"):
        open_store(data)
    assert contents(data)[0] == 1


def test_nothing_is_migrated_under_a_running_bridge(data, tmp_path):
    with only_bridge(data):
        refused = vttbridge("key", "--table", "Test", "--role", "gm", "--data", data)
        assert vttbridge("backup", tmp_path / "copy", "--data", data).returncode == 0
    assert "An older vttbridge is running" in refused.stderr
    assert contents(data)[0] == 1


def test_no_backup_of_an_old_file_holds_a_password_even_a_deleted_one(data, tmp_path):
    for campaign, password in (("abb107aa7c48", "in-use"), ("2813dd23089b", "unpaired" * 999)):
        account = {"address": "http://127.0.0.1:9", "campaign": "gm/Rim", "username": "bridge"}
        body = json.dumps(account | {"password": f"sesame-{password}"})
        run_sql(data, "INSERT INTO parts VALUES (?,'note','planarally-account',?)", campaign, body)
    run_sql(data, "DELETE FROM parts WHERE part = 'note' AND campaign = '2813dd23089b'")
    assert b"unpaired" in (data / FILE_NAME).read_bytes()

    assert vttbridge("backup", tmp_path / "copy", "--data", data).returncode == 0
    open_store(data).close()
    for folder in (tmp_path / "copy", *backups.kept(data)):
        stored = b"".join(file.read_bytes() for file in folder.iterdir())
        assert (b"Kira" in stored, b"sesame" in stored, b"unpaired" in stored) == (
            True,
            False,
            False,
        )
    assert b"unpaired" not in (data / FILE_NAME).read_bytes()
