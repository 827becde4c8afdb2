"""Pairing, a tabletop's status, and the tokens that arrive from it without statistics."""

import socket

import pytest
from playwright.sync_api import expect

from tests.browser.console.screen import button, fill, upload
from tests.browser.console.test_whole_fight import FFG_SQUAD
from tests.standins.planarally.people import Group
from tests.standins.planarally.server import StandIn
from vttbridge.server.live_table import VERSION


@pytest.fixture
def planarally(bridge):
    with StandIn() as server, Group(server.address) as group:
        yield group
        bridge.stop()


def test_a_world_is_paired_to_a_new_campaign_and_unpaired(bridge, gm):
    gm.go("Pair a tabletop")
    gm.choose("A new campaign")
    fill(gm.page, {"Name of the campaign": "Old Republic"})
    gm.choose("Star Wars D6")
    gm.click("Continue")
    expect(gm.page.get_by_label("Manifest address")).to_have_value(
        f"{bridge.url}/foundry/module.json"
    )
    addon = {"platform": "foundry", "version": VERSION, "world": "w", "world_name": "Outer Rim"}
    pairing = bridge.connect()
    code, address = gm.page.get_by_label("Pairing code").input_value().split("@")
    assert address == bridge.url
    pairing.send(type="pair", code=code, addon=addon)
    foundry = bridge.connect(pairing.next("paired")["key"], addon=addon)
    assert foundry.welcome["campaign"]["name"] == "Old Republic"
    assert foundry.welcome["table"]["system"] == "d6"

    status = gm.region("Foundry VTT: Outer Rim")
    expect(status).to_contain_text("Connected")
    expect(gm.region("Pair Foundry VTT")).to_contain_text("That code has been used")
    gm.click("Done")
    foundry.send(type="report", serial=1, tokens={"lost": {"name": "Lost One"}})
    expect(status).to_contain_text("These tokens cannot be read")
    foundry.close()
    expect(status).to_contain_text("Offline")
    gm.click("Unpair")
    gm.click("Unpair, and keep the tokens")
    expect(gm.region("Pair a tabletop")).to_be_visible()


def test_planarally_is_joined_and_its_tokens_take_statistics(bridge, gm, planarally):
    for name in ("Thug", "Kira"):
        planarally.gm.add_token(name)
    account = planarally.account()
    gm.go("Pair a tabletop")
    gm.choose("PlanarAlly")
    gm.go("Continue")
    gm.choose("With an account")
    typed = {
        "Address": account["address"],
        "Campaign": account["campaign"],
        "The bridge's account": account["username"],
    }
    fill(gm.page, typed | {"Password": "not this one"})
    gm.click("Connect")
    expect(gm.region("Pair PlanarAlly").get_by_role("alert")).to_contain_text("password")
    fill(gm.page, {"Password": account["password"]})
    gm.click("Connect")
    expect(gm.page.get_by_text("Connected", exact=True)).to_be_visible()

    gm.go("Fight")
    expect(gm.card("Thug")).to_contain_text("No statistics yet")
    gm.select("Thug")
    gm.click("Give stat block")
    gm.dialog.get_by_text("Import more").click()
    gm.import_files(upload("squad.json", FFG_SQUAD))
    gm.submit("Use: Raid Boss")
    expect(gm.card("Thug")).to_contain_text("0/37")

    gm.select("Kira")
    gm.click("Give stat block")
    button(gm.dialog, "Enter statistics instead").click()
    gm.submit("Save", {"Wound threshold": 12, "Strain threshold": 11})
    assert bridge.gm.tokens["Kira"]["kind"] == "pc"


def test_planarally_is_joined_by_invitation_and_the_gm_is_told_what_is_left(bridge, gm, planarally):
    gm.go("Pair a tabletop")
    gm.choose("PlanarAlly")
    gm.go("Continue")
    link = f"/invite/{planarally.invitation_code}"
    fill(gm.page, {"Invitation link": link, "Address": planarally.address})
    gm.click("Connect")
    status = gm.region("PlanarAlly: Outer Rim")
    expect(status).to_contain_text("change that account's role to DM")
    planarally.gm.set_role(*planarally.invited_bridges(), 1)
    expect(status).to_contain_text("Connected")


def test_a_lost_code_says_so_and_back_keeps_the_choice(bridge, gm):
    gm.go("Pair a tabletop")
    gm.choose("Roll20")
    gm.go("Continue")
    expect(gm.page.get_by_text("Works once")).to_be_visible()
    bridge.pairing_code()
    expect(gm.page.get_by_text("no longer works")).to_be_visible()
    expect(gm.page.get_by_label("Pairing code")).to_have_count(0)
    gm.click("Back")
    expect(gm.page.get_by_role("radio", name="Roll20")).to_be_checked()


def test_a_corrected_address_does_not_wait_for_the_wrong_one(gm, planarally):
    gm.go("Pair a tabletop")
    gm.choose("PlanarAlly")
    gm.go("Continue")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        wrong = f"http://127.0.0.1:{silent.getsockname()[1]}"
        fill(
            gm.page, {"Invitation link": f"/invite/{planarally.invitation_code}", "Address": wrong}
        )
        gm.click("Connect")
        expect(gm.page.get_by_text("Connecting…")).to_be_visible()
        fill(gm.page, {"Address": planarally.address})
        gm.click("Connect")
        expect(gm.region("PlanarAlly: Outer Rim")).to_be_visible()
