"""Rulings, packs, campaigns, and who holds which key."""

from playwright.sync_api import expect

from tests.bridge import eventually
from tests.browser.console.screen import button, fill, upload


def rules(bridge):
    return bridge.gm.ask("get-rules")["reply"]


def heading(screen):
    return screen.page.get_by_role("heading", level=1)


def test_every_ruling_is_explained_and_can_be_set_and_reset(bridge, gm):
    gm.go("Settings", "Rulings")
    for setting in rules(bridge)["catalog"]["settings_schema"]["properties"].values():
        expect(gm.region("Rulings")).to_contain_text(setting["description"].replace("`", ""))
    gm.page.get_by_role("checkbox", name="Confirm attacks").click()
    price = gm.page.get_by_role("spinbutton", name="Repair credits")
    price.fill("250")
    price.press("Enter")
    chosen = {"confirm-attacks": True, "repair-credits": 250}
    eventually(lambda: rules(bridge)["own_settings"] == chosen)
    gm.click("Reset Repair credits")
    expect(price).to_have_value("500")


def test_a_faulty_pack_is_refused_with_its_row_and_mended_in_place(bridge, gm):
    gm.go("Settings", "House rules")
    faulty = '[[injury]]\r\nid = "hamstrung"\r\nseverity = "bad"\r\n'
    gm.page.get_by_label("Choose a pack file").set_input_files(
        upload("Ours.toml", faulty.encode("utf-8-sig"))
    )
    refusal = gm.region("Your own pack").get_by_role("alert")
    for part in ("ours.toml", "hamstrung", "severity"):
        expect(refusal).to_contain_text(part)
    fill(gm.page, {"TOML": faulty.replace('"bad"', "3")})
    gm.click("Save and switch on")
    expect(gm.page.get_by_role("checkbox", name="ours")).to_be_checked()
    gm.page.get_by_role("checkbox", name="Oakthorne").click()
    eventually(lambda: rules(bridge)["packs"] == ["ours", "oakthorne"])


def test_the_example_pack_loads(bridge, gm):
    gm.go("Settings", "House rules")
    example = gm.page.get_by_label("TOML", exact=True).get_attribute("placeholder")
    fill(gm.page, {"Pack name": "example", "TOML": example})
    gm.click("Save and switch on")
    eventually(lambda: rules(bridge)["packs"] == ["example"])


def test_campaigns_are_created_and_switched(demo, gm):
    demo()
    gm.go("Settings", "Campaigns")
    fill(gm.page, {"Name of the campaign": "Second"})
    gm.click("Create and open")
    expect(heading(gm)).to_have_text("Second")
    gm.page.reload()
    expect(gm.region("Roster")).to_contain_text("Nobody is here yet")
    gm.go("Settings", "Campaigns", "Open Test")
    expect(gm.card("Brannoc")).to_be_visible()


def test_a_player_is_given_a_character_and_then_shut_out(demo, gm, visit):
    demo()
    player = visit(gm.make_link("Player"))
    expect(player.page.get_by_text("You have no character yet")).to_be_visible()
    gm.click("Characters of Player")
    gm.dialog.get_by_label("Brannoc").check()
    gm.submit("Save")
    expect(player.card("Brannoc")).to_contain_text("8/18")
    gm.click("Revoke Player")
    gm.click("Revoke for good")
    expect(heading(player)).to_have_text("This link does not work")
    expect(player.card("Brannoc")).to_have_count(0)


def test_keys_leave_the_address_and_are_kept_apart(bridge, gm):
    links = {"/player": bridge.key("player"), "/overlay": bridge.key("viewer")}
    expect(gm.page).to_have_url(f"{bridge.url}/?campaign={bridge.gm.welcome['campaign']['id']}")
    for path, key in links.items():
        gm.page.goto(f"{bridge.url}{path}#key={key}")
        expect(gm.page).to_have_url(bridge.url + path)
    gm.page.goto(f"{bridge.url}/#key=stale")
    expect(heading(gm)).to_have_text("This link does not work")
    for path, title in {"/player": "Test", "/overlay": "The party", "/": "Test"}.items():
        gm.page.goto(bridge.url + path)
        expect(heading(gm)).to_have_text(title)


def test_a_gms_key_shows_nothing_on_the_overlay(bridge, demo, visit):
    demo()
    overlay = visit(f"/overlay#key={bridge.gm_key}")
    expect(heading(overlay)).to_have_text("This key is for another page")
    overlay.page.goto(f"{bridge.url}/overlay")
    expect(heading(overlay)).to_have_text("This page needs its link")


def test_the_console_says_when_the_bridge_is_off_and_comes_back(bridge, demo, gm):
    demo()
    gm.select("Brannoc")
    bridge.stop()
    banner = gm.page.get_by_text("The bridge is out of reach")
    expect(banner).to_be_visible()
    button(gm.selection, "Stimpack").click()
    expect(gm.page.get_by_text("Not sent")).to_be_visible()
    bridge.start()
    expect(banner).to_have_count(0)
    button(gm.selection, "Stimpack").click()
    expect(gm.card("Brannoc")).to_contain_text("3/18")


def test_a_macros_label_needs_a_letter(gm):
    gm.go("Macros")
    gm.click("New macro")
    fill(gm.dialog, {"Label": "🔥", "Commands, one a line": "round"})
    expect(gm.dialog.get_by_role("alert")).to_contain_text("needs a letter")
    gm.submit("Save", {"Label": "🔥 Fire"})


def test_a_d6_character_joins_the_party_with_its_link_which_shows_as_connected(bridge, gm, visit):
    bridge.gm.do("table system=d6", "add Ana kind=character strength=3D")
    link = gm.make_link("Player", "Ana")
    assert bridge.gm.tokens["Ana"]["party"]
    row = gm.region("Who has a key").get_by_role("listitem").filter(has_text="Plays Ana")
    expect(row).not_to_contain_text("Connected")
    visit(link)
    expect(row).to_contain_text("Connected")
