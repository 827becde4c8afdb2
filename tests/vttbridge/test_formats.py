"""Every store format keeps opening, whole. A file in `stores/` is never written again."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from adapters.core.platform import Link
from rules import Entry
from tests.bridge import RunningBridge
from vttbridge.store import campaigns, tables
from vttbridge.store.database import FILE_NAME, Database
from vttbridge.store.opening import open_store
from vttbridge.store.parts import Parts

STORES = Path(__file__).parent / "stores"
KEY = "a key for this test"


@pytest.fixture(params=sorted(STORES.iterdir()), ids=lambda file: file.stem)
def data(request, tmp_path):
    shutil.copy(request.param, tmp_path / FILE_NAME)
    return tmp_path


@pytest.fixture
def gm(data):
    bridge = RunningBridge(data)
    yield bridge.connect(KEY), bridge
    bridge.stop()


def holds(loaded, stored):
    """Whether every stored value is still there. A later release may add to them."""
    if isinstance(stored, dict):
        return all(holds(loaded[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return all(holds(*pair) for pair in zip(loaded, stored, strict=True))
    return loaded == stored


def test_every_stored_value_is_loaded(data):
    with closing(open_store(data)) as database:
        entries = [body for (body,) in database.query("SELECT body FROM entries")]
        pairs = [(Entry.model_validate_json(body), body) for body in entries]
        for row in campaigns.all_campaigns(database):
            parts = Parts(database, row.id)
            table = tables.load_table(parts)
            pairs += [(table.tokens[id], body) for id, body in parts.bodies("token").items()]
            pairs += [(table.offers[id], body) for id, body in parts.bodies("offer").items()]
            pairs += [(Link.model_validate_json(b), b) for b in parts.bodies("link").values()]
            for part in ("config", "clock"):
                pairs += [(getattr(table, part), body) for body in parts.bodies(part).values()]
    assert len(pairs) > 50
    for model, body in pairs:
        assert holds(model.model_dump(mode="json"), json.loads(body)), body


def test_play_goes_on_from_where_it_stopped(gm):
    gm, _ = gm
    kira = gm.tokens["Kira"]
    assert (kira["wounds"], kira["criticals"]) == (3, ["stunned", "bleeding-out"])
    assert (kira["position"], gm.tokens["Hunter"]["agility"]) == ([0.25, 0.5], 1)
    assert (gm.welcome["table"]["light"], gm.welcome["table"]["dark"]) == (2, 2)
    assert gm.welcome["tabletop"]["platform"] == "foundry"
    assert gm.ask("get-rules")["reply"]["packs"] == ["oakthorne", "house"]
    assert [block["name"] for block in gm.ask("search-library")["reply"]["blocks"]] == ["Dock Hand"]

    gm.do("damage Sergeant wounds=2", id="kept")
    gm.do("choose left-arm", "macro trip on=R4", "round", "turn Kira")
    tokens = gm.tokens
    assert (tokens["Sergeant"]["wounds"], tokens["Kira"]["wounds"]) == (2, 4)
    assert "staggered" not in tokens["Kira"]["statuses"]
    assert tokens["R4"]["injuries"][0]["name"] == "Crippled (Left arm)"


def test_the_whole_history_of_both_games_can_be_undone(gm):
    gm, bridge = gm
    chase = gm.ask("list-campaigns")["reply"]["campaigns"][1]
    d6 = bridge.connect(KEY, campaign=chase["id"])
    levels = [token["level"] for token in d6.tokens.values()]
    assert levels == ["wounded", "mortally-wounded", "light", "medium"]
    for client in (gm, d6):
        for entry in reversed(client.welcome["entries"]):
            if not entry["undone"]:
                client.do(f"undo entry={entry['number']}")
        assert (client.tokens, client.offers) == ({}, [])
    assert bridge.connect(KEY).welcome["table"]["light"] == 0


def schema_of(database):
    tables = "FROM sqlite_schema AS t JOIN pragma_table_xinfo(t.name) AS c"
    others = "SELECT name, sql FROM sqlite_schema WHERE type != 'table'"
    return {*database.query(f"SELECT t.name, c.* {tables}"), *database.query(others)}


def test_a_kept_file_ends_with_the_schema_of_a_new_one(data):
    """A change to `schema.sql` needs a step in `migrations.py`."""
    with closing(open_store(data)) as kept, closing(Database(data / "new")) as new:
        assert schema_of(kept) == schema_of(new)
