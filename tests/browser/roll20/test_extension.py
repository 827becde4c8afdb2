"""Installing and pairing."""

import io
import json
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser_fixtures import accessibility_violations
from tests.standins.roll20.table import extension


def test_it_asks_only_for_storage_and_the_game_page():
    manifest = json.loads((extension() / "manifest.json").read_bytes())
    assert [key for key in manifest if "permissions" in key] == ["permissions"]
    assert manifest["permissions"] == ["storage"]
    matches = {url for script in manifest["content_scripts"] for url in script["matches"]}
    assert matches == {"https://app.roll20.net/editor*"}


def test_the_bridge_serves_the_zip_and_the_mod(bridge):
    built = extension()
    bridge.restart()
    get = build_opener(ProxyHandler({})).open
    with get(f"{bridge.url}/roll20/extension.zip") as response:
        names = ZipFile(io.BytesIO(response.read())).namelist()
    assert {"manifest.json", "worker.js", "popup.html", "vttbridge-mod.js"} <= {*names}
    with get(f"{bridge.url}/roll20/vttbridge-mod.js") as response:
        assert response.read() == (built / "vttbridge-mod.js").read_bytes()


def test_pairing(ffg_game):
    table = ffg_game
    table.tab("pat")
    popup = table.popup()
    expect(popup.get_by_text("Open your Roll20 game as its GM")).to_be_visible()

    table.tab()
    expect(popup.get_by_role("heading", name="Edge of the Outer Rim")).to_be_visible()
    popup.get_by_label("Pairing code").fill(f"WRONG@localhost:{table.bridge.port}")
    popup.get_by_role("button", name="Pair").click()
    expect(popup.get_by_role("alert")).to_contain_text("That pairing code is wrong")
    assert accessibility_violations(popup) == []
    assert table.game("messages") == []

    table.edit_sheet("Brute", "npc-soak", "abc")
    table.start_mods()
    popup.get_by_label("Pairing code").fill(f"{table.bridge.pairing_code()}@{table.bridge.url}")
    popup.get_by_role("button", name="Pair").click()
    expect(popup.get_by_role("status").first).to_contain_text("Brute: `npc-soak` is “abc”")
    assert accessibility_violations(popup) == []
    assert sorted(table.bridge.gm.tokens) == ["Kira"]

    popup.get_by_role("button", name="Forget this pairing").click()
    expect(popup.get_by_text("Not paired")).to_be_visible()


def test_a_command_with_no_extension_is_answered(ffg_game):
    ffg_game.start_mods()
    ffg_game.say("!vb help", "pat")
    ffg_game.sees("the GM's vttbridge extension is not connected", "pat")
