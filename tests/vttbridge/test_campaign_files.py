"""Exporting a campaign, and importing it on another bridge."""

import gzip
import json
import shutil
from base64 import b64decode, b64encode
from contextlib import closing

import pytest

from tests.bridge import RunningBridge
from tests.process import vttbridge
from tests.vttbridge.test_faults import stored
from tests.vttbridge.test_formats import KEY, STORES
from tests.vttbridge.test_keys import campaign_names, create, opens
from tests.vttbridge.test_migration import run_sql
from tests.vttbridge.test_restoring import run
from vttbridge import limits
from vttbridge.store import campaign_rows
from vttbridge.store.database import FILE_NAME, Database


def export(client):
    file, size = b"", 1
    while len(file) < size:
        id = client.welcome["campaign"]["id"]
        reply = client.ask("export-campaign", campaign=id, offset=len(file))["reply"]
        file, size = file + b64decode(reply["data"]), reply["size"]
    return file


def send(client, file, piece=1_000):
    for offset in range(0, len(file) or 1, piece):
        data, more = b64encode(file[offset : offset + piece]).decode(), offset + piece < len(file)
        result = client.ask("import-campaign", data=data, offset=offset, more=more)
    return result


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A bridge on the kept campaign, which has every kind of row."""
    data = tmp_path_factory.mktemp("source")
    shutil.copy(STORES / "format-1.sqlite3", data / FILE_NAME)
    run_sql(data, "INSERT INTO parts VALUES ('abb107aa7c48', 'note', 'login', '\"sesame\"')")
    bridge = RunningBridge(data)
    yield bridge
    bridge.stop()


@pytest.fixture(scope="module")
def file(source):
    return export(source.gm)


def rows(bridge, campaign):
    """Without the mark that a link has been copied."""
    with closing(Database(bridge.data)) as database:
        found = str([row for row in campaign_rows.read(database, campaign) if row[0] != "answers"])
    return found.replace(',"restored":true', "")


def test_another_bridge_gets_every_row_in_pieces_and_plays_on(source, bridge, monkeypatch):
    monkeypatch.setattr(limits, "PIECE_BYTES", 1_000)
    created = send(bridge.gm, export(source.gm))["reply"]["created"]
    note = ", ('parts', {'part': 'note', 'id': 'login', 'body': '\"sesame\"'})"
    assert rows(bridge, created["id"]) == rows(source, "abb107aa7c48").replace(note, "")

    gm = bridge.connect(bridge.gm_key, campaign=created["id"])
    assert gm.welcome | {"campaign": None} == source.gm.welcome | {"campaign": None}
    assert (created["name"], opens(bridge, KEY, created["id"])) == ("Test (2)", False)
    gm.do("choose left-arm", "macro trip on=R4", "undo", "undo", "undo")


def test_the_file_holds_no_key_and_no_login(source, file):
    text = gzip.decompress(file).decode()
    secrets = [value for row in stored(source.data, "SELECT id, hash FROM keys") for value in row]
    assert [each for each in ("Kira", "sesame", *secrets) if each in text] == ["Kira"]


def test_the_command_line_moves_one_to_a_new_folder(source, tmp_path):
    run(source, "campaigns", "export", "2813dd23089b", tmp_path / "chase.vttbridge")
    again = vttbridge(
        "campaigns", "export", "Test", tmp_path / "chase.vttbridge", "--data", source.data
    )
    assert "already exists" in again.stderr
    imported = vttbridge(
        "campaigns", "import", tmp_path / "chase.vttbridge", "--data", tmp_path / "new"
    )
    assert imported.stdout == "Imported Chase.\n"
    assert stored(tmp_path / "new", "SELECT host_name, revision FROM campaigns") == [("Chase", 11)]


def with_line(line):
    return lambda file: gzip.compress(gzip.decompress(file) + json.dumps(line).encode())


def part(name, id, body):
    return with_line(["parts", {"part": name, "id": id, "body": json.dumps(body)}])


def replacing(old, new):
    def spoil(file):
        assert old in gzip.decompress(file)
        return gzip.compress(gzip.decompress(file).replace(old, new, 1))

    return spoil


FAULTS = {
    "empty": (lambda file: b"", "not a campaign"),
    "another kind of file": (lambda file: b"add Kira kind=pc", "not a campaign"),
    "cut short": (lambda file: file[:-200], "cut short"),
    "a changed byte": (lambda file: file[:-6] + bytes([file[-6] ^ 1]) + file[-5:], "damaged"),
    "newer": (replacing(b'"format":2', b'"format":3'), "format 3"),
    "a key": (with_line(["keys", {"id": "a", "hash": "b"}]), "no export holds"),
    "a login": (part("note", "planarally-account", {}), "no export holds"),
    "another's row": (replacing(b'{"part"', b'{"campaign": "x", "part"'), "just these values"),
    "text for a number": (replacing(b'"number": 2,', b'"number": "x",'), "wrong kind of value"),
    "no row": (with_line({"a": 1}), "is not a row"),
    "a row twice": (part("config", "", {}), "UNIQUE"),
    "a bad token": (part("token", "t99.1", {"name": "Ben"}), "cannot be read"),
    "a bad link": (part("link", "x", [7]), "cannot be read"),
    "a bad pack": (replacing(b"oakthorne", b"nowhere"), "nowhere"),
    "an unknown platform": (replacing(b"foundry", b"nowhere"), "nowhere"),
    "a bad entry": (
        with_line(["entries", {"number": 0, "undone_at": None, "event": None, "body": "{"}]),
        "entry 0",
    ),
    "entries from the future": (replacing(b'"revision":28', b'"revision":20'), "wrong number"),
    "a bad stat block": (
        with_line(["library", {"folded_name": "x", "body": "{}"}]),
        "stat block x",
    ),
    "too large a table": (part("link", "x", " " * 2**19), "Its table holds over"),
    "too large": (lambda file: gzip.compress(gzip.decompress(file) + b" " * 2**21), "over 1 MiB"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_file_is_refused_whole_with_its_cause(bridge, file, monkeypatch, fault):
    monkeypatch.setattr(limits, "CAMPAIGN_BYTES", 2**20)
    spoil, cause = FAULTS[fault]
    before = stored(bridge.data, "SELECT * FROM parts"), {*bridge.data.iterdir()}
    error = send(bridge.gm, spoil(file), piece=2**20)["error"]
    assert cause in error and str(bridge.data) not in error
    assert (stored(bridge.data, "SELECT * FROM parts"), {*bridge.data.iterdir()}) == before
    assert campaign_names(bridge.gm) == ["Test"]


def test_a_piece_out_of_turn_is_refused(bridge):
    id = bridge.gm.welcome["campaign"]["id"]
    assert "interrupted" in bridge.gm.ask("export-campaign", campaign=id, offset=5)["error"]
    assert "interrupted" in bridge.gm.ask("import-campaign", data="", offset=5)["error"]
    bridge.gm.ask("import-campaign", data="AAAA", more=True)
    assert "starts at 3" in bridge.gm.ask("import-campaign", data="", offset=5)["error"]
    assert "base64" in bridge.gm.ask("import-campaign", data="é")["error"]


def test_an_import_counts_toward_a_gms_campaigns(bridge, file, monkeypatch):
    monkeypatch.setattr(limits, "CAMPAIGNS_AN_OWNER", 2)
    assert [send(bridge.gm, file)["ok"] for _ in range(2)] == [True, False]


def test_a_campaign_with_unreadable_rows_can_still_be_moved_and_deleted(bridge):
    side = bridge.connect(bridge.gm_key, campaign=create(bridge.gm, "Side"))
    side.do("round", "round", "round")
    run_sql(bridge.data, "UPDATE entries SET body = CAST(x'7bff' AS TEXT) WHERE number = 1")
    created = send(bridge.gm, export(side))["reply"]["created"]
    assert bridge.connect(bridge.gm_key, campaign=created["id"]).welcome["table"]["round"] == 4
    assert bridge.gm.ask("delete-campaign", campaign=side.welcome["campaign"]["id"])["ok"]
