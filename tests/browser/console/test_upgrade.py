"""A tab that stays open while the bridge is upgraded."""

import pytest
from playwright.sync_api import expect

from tests.browser.console.screen import button, fill

KIRA = "add Kira kind=pc wt=12 st=11"


@pytest.fixture
def upgrade(bridge, monkeypatch):
    """The pages' script stays the old one, as it would behind a cache."""

    def restart():
        monkeypatch.setattr("vttbridge.server.live_table.VERSION", "99.0.0")
        bridge.restart()

    return restart


@pytest.mark.parametrize(
    ("role", "path"), [("gm", "/"), ("player", "/player"), ("viewer", "/overlay")]
)
def test_it_reloads_once(bridge, visit, upgrade, role, path):
    bridge.gm.do(KIRA)
    own = [bridge.gm.tokens["Kira"]["id"]] if role == "player" else []
    screen = visit(f"{path}#key={bridge.key(role, tokens=own)}")
    expect(screen.card("Kira")).to_contain_text("0/12")
    loads = []
    screen.page.on("load", lambda page: loads.append(page.url))
    with screen.page.expect_event("load"):
        upgrade()
    bridge.gm.do("damage Kira wounds=3")
    expect(screen.card("Kira")).to_contain_text("3/12")
    assert len(loads) == 1


@pytest.mark.parametrize("work", ["symbols", "dialog", "command"])
def test_it_waits_for_a_word_while_something_is_entered(bridge, gm, upgrade, work):
    bridge.gm.do(KIRA)
    if work == "symbols":
        gm.tap(gm.attack, success=2)
        gm.go("Library")
    elif work == "dialog":
        gm.click("Add token")
        fill(gm.dialog, {"Name": "Half"})
    else:
        gm.command.fill("damage Ki")
    upgrade()
    banner = gm.page.locator(".banner")
    expect(banner).to_contain_text("has been updated")
    if work == "dialog":
        expect(gm.dialog.get_by_label("Name", exact=True)).to_have_value("Half")
        gm.click("Close")
        gm.submit("Discard them")
    with gm.page.expect_event("load"):
        button(banner, "Reload").click()
    gm.go("Fight")
    bridge.gm.do("damage Kira wounds=3")
    expect(gm.card("Kira")).to_contain_text("3/12")
