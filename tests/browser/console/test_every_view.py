"""What must hold on every page and in every dialog."""

import pytest
from playwright.sync_api import expect

from tests.browser.console.conftest import PHONE
from tests.browser.console.screen import button, upload
from tests.browser.console.test_whole_fight import FFG_SQUAD
from tests.browser_fixtures import accessibility_violations

MARKUP = "<img src=x onerror=alert(1)><marquee>&amp;"
PAGES = ["Library", "Downtime", "Macros", "Settings"]
SETTINGS = ["Players and stream", "Rulings", "House rules", "Campaigns"]


def tour(gm, token):
    """Stops at each page and dialog of the console."""
    gm.select(token)
    yield "Fight"
    for opener in ("Edit", "Status", "More", "Add token", "Keys and credits"):
        gm.click(opener)
        yield opener
        gm.submit("Close")
    for name in PAGES + SETTINGS:
        gm.go(name)
        expect(gm.page.get_by_role("link", name=name).first).to_have_attribute(
            "aria-current", "page"
        )
        yield name


def tour_tabs(player):
    for tab in ("Character", "Attack", "Table", "Log"):
        player.click(tab)
        yield tab


@pytest.mark.parametrize(("system", "hero"), [("ffg", "Brannoc"), ("d6", "Odo Brask")])
def test_axe_finds_nothing(bridge, demo, gm, visit, player_of, system, hero):
    demo(system)
    bridge.gm.do("end-encounter", "wait hours=1", "undo")
    found = {}
    for opener in (button(gm.page, "Options"), button(gm.log, "Adjust").first):
        opener.click()
        found[opener] = accessibility_violations(gm.page)
        gm.submit("Close")
    gm.command.fill("a")
    found["Completions"] = accessibility_violations(gm.page)
    found |= {stop: accessibility_violations(gm.page) for stop in tour(gm, hero)}
    player = player_of(hero)
    found |= {tab: accessibility_violations(player.page) for tab in tour_tabs(player)}
    overlay = visit(f"/overlay#key={bridge.key('viewer')}")
    expect(overlay.card(hero)).to_be_visible()
    found["Overlay"] = accessibility_violations(overlay.page)
    assert {stop: faults for stop, faults in found.items() if faults} == {}


def test_markup_in_a_name_stays_text(bridge, gm, visit, player_of):
    weapons = [{"name": MARKUP, "damage": 9, "crit": 1}]
    stats = {"kind": "pc", "wt": 12, "st": 11, "weapons": weapons}
    bridge.gm.ask("command", calls=[{"verb": "add", "targets": [MARKUP], "values": stats}])
    bridge.gm.ask("save-macros", macros=[{"id": "m", "label": MARKUP, "lines": ["round"]}])
    bridge.gm.ask("make-key", role="player", label=MARKUP)
    bridge.gm.ask("create-campaign", name=MARKUP)
    player, overlay = player_of(MARKUP), visit(f"/overlay#key={bridge.key('viewer')}")
    expect(overlay.card(MARKUP)).to_be_visible()
    bridge.gm.do("turn @party", "crit @party dice=73", "medicine @party")
    gm.go("Library")
    gm.import_files(upload("x.json", [FFG_SQUAD[1] | {"name": MARKUP}]))
    expect(gm.region("Library")).to_contain_text(MARKUP)
    gm.go("Fight")

    def check(screen):
        expect(screen.page.locator("body")).to_contain_text(MARKUP)
        assert screen.page.locator("img, marquee").count() == 0

    check(overlay)
    for _ in tour_tabs(player):
        check(player)
    for stop in tour(gm, MARKUP):
        if stop not in ("Settings", "Rulings", "House rules"):
            check(gm)


def test_nothing_is_wider_than_a_phone(bridge, demo, gm):
    demo()
    name = "Grand-Admiral-" * 8
    bridge.gm.do(f"set Brannoc name={name}")
    gm.page.set_viewport_size(PHONE)
    too_wide = """() => [...document.querySelectorAll("html, .scroll, .view, .panel, .dialog-body")]
      .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className)"""
    found = {stop: gm.page.evaluate(too_wide) for stop in tour(gm, name)}
    assert {stop: boxes for stop, boxes in found.items() if boxes} == {}


def test_the_overlay_is_transparent_and_has_no_controls(bridge, demo, visit):
    demo()
    overlay = visit(f"/overlay#key={bridge.key('viewer')}").page
    expect(overlay.get_by_role("listitem")).to_have_count(4)
    for element in ("html", "body", "main"):
        expect(overlay.locator(element)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert overlay.locator("button, input, a").count() == 0
    expect(overlay.get_by_role("status")).to_be_empty()
