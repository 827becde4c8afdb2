"""From a double click on a clean computer to a first hit, doing only what the console says."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.console.screen import Screen, button, fill
from tests.browser.console.test_first_run import ticked
from tests.browser.foundry.game import Game, open_panel, press
from tests.browser_fixtures import watched
from tests.desktop import Desktop
from tests.standins.foundry.actors import ffg_character, ffg_weapon
from tests.standins.foundry.editions import Edition
from tests.standins.owlbear.room import Room, build_extension, same_site
from tests.standins.planarally.people import Group
from tests.standins.planarally.server import StandIn
from tests.standins.roll20.sheets import ffg_sheet, weapon_label
from tests.standins.roll20.table import extension, roll20
from tools.bundle import build


@pytest.fixture(scope="module", autouse=True)
def _built():
    build("console"), build("foundry"), build_extension(), extension()


@pytest.fixture
def gm(browser, tmp_path):
    with Desktop(tmp_path) as desktop, watched(browser.new_context()) as context:
        desktop.double_click()
        yield Screen(context.new_page(), desktop.opened())


def copied(gm, label):
    return gm.page.get_by_label(label).input_value()


def installed_from(gm):
    """All that a stand-in needs of the bridge, to install the add-on."""
    return SimpleNamespace(url=copied(gm, "Manifest address").rsplit("/", 2)[0])


def has_seen_tokens(gm):
    expect(ticked(gm)).to_have_text([re.compile("connected"), "Tokens seen"])


def has_had_a_critical(gm):
    expect(ticked(gm)).to_have_count(3)
    expect(gm.region("You are ready to play")).to_be_visible()
    expect(gm.log).to_contain_text("suffers a critical")


def give_statistics(gm, name):
    expect(gm.region("Getting started")).to_contain_text(f"No statistics yet: {name}")
    gm.select(name)
    gm.click("Give stat block")
    button(gm.dialog, "Enter statistics instead").click()
    gm.submit("Save", {"Wound threshold": 12, "Strain threshold": 11})


def enter_a_critical_hit(form):
    form.get_by_label("Damage").fill("7")
    form.get_by_label("Crit").fill("3")
    for symbol in ["Success"] + ["Advantage"] * 3:
        button(form, re.compile(f"^{symbol}")).click()
    button(form, "Apply hit").click()


def test_foundry(gm, browser):
    gm.click("Foundry VTT")
    with Game(browser, installed_from(gm), Edition("starwarsffg", 13)) as game:
        kira = game.gm.place(ffg_character("Kira", wt=20, items=[ffg_weapon()]), "Ana")
        brute = game.gm.place(ffg_character("Brute", "nemesis", wt=30))
        panel = open_panel(game.gm)
        expect(panel.get_by_role("textbox")).to_have_count(1)
        panel.get_by_label("Pairing code").fill(copied(gm, "Pairing code"))
        press(panel, "Pair")
        has_seen_tokens(gm)
        game.attack(kira, brute, advantage=3)
        has_had_a_critical(gm)
        game.soon(lambda: len(game.gm.criticals(brute.actor)) == 1)


def test_owlbear(gm, page, serve):
    gm.click("Owlbear Rodeo")
    room = Room(page, same_site(serve))
    kira = room.drop("Kira", x=700, y=300)
    room.gm.install(installed_from(gm).url)
    popover = room.gm.open_action()
    expect(popover.get_by_role("textbox")).to_have_count(1)
    popover.get_by_label("Pairing code").fill(copied(gm, "Pairing code"))
    button(popover, "Pair").click()
    has_seen_tokens(gm)
    room.gm.close_popovers()
    give_statistics(gm, "Kira")
    enter_a_critical_hit(room.gm.click_menu("Attack", kira).get_by_role("region", name="Attack"))
    has_had_a_critical(gm)
    room.soon(lambda: "critically-injured" in room.statuses(kira))


def test_roll20(gm, request):
    gm.click("Roll20")
    with gm.page.expect_download() as download:
        gm.go("Download the add-on")
    assert download.value.suggested_filename == "vttbridge-roll20.zip"
    with roll20(request, None) as table:
        table.add_character("Kira", ffg_sheet("pc", wt=14, st=11, soak=3), player="pat")
        table.add_character("Brute", ffg_sheet("nemesis", wt=17, st=13, soak=4))
        table.add_token("Kira", links=("wounds", "strain"))
        table.add_token("Brute")
        table.tab()
        popup = table.popup()
        expect(popup.get_by_role("textbox")).to_have_count(1)
        popup.get_by_label("Pairing code").fill(copied(gm, "Pairing code"))
        button(popup, "Pair").click()
        expect(ticked(gm)).to_have_text(["Add-on connected"])
        expect(gm.region("Getting started")).to_contain_text("Copy the Mod script")
        popup.evaluate("() => { navigator.clipboard.writeText = async (it) => window.copied = it }")
        button(popup, "Copy the Mod script").click()
        table.start_mods(popup.wait_for_function("window.copied").json_value())
        has_seen_tokens(gm)
        table.roll_ffg("Brute", weapon_label(), Success=2, Advantage=3)
        expect(gm.offers).to_be_visible()
        has_seen_tokens(gm)
        table.press("Pick the target", pick="Kira")
        has_had_a_critical(gm)
        table.soon(lambda: len(table.critical_rows("Kira")) == 1)


def test_planarally(gm):
    with StandIn() as server, Group(server.address) as group:
        group.gm.add_token("Kira")
        gm.click("PlanarAlly")
        fill(gm.page, {"Invitation link": f"{group.address}/invite/{group.invitation_code}"})
        gm.click("Connect")
        expect(button(gm.page, "Connect")).to_have_count(0)
        expect(gm.region("Getting started")).to_contain_text("change that account's role to DM")
        group.gm.set_role(*group.invited_bridges(), 1)
        has_seen_tokens(gm)
        give_statistics(gm, "Kira")
        enter_a_critical_hit(gm.attack)
        has_had_a_critical(gm)
