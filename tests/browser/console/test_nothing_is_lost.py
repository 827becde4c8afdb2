"""What is typed or stored outside the fight survives a look elsewhere, a slip and a reload."""

import re

from playwright.sync_api import expect

from tests.bridge import eventually
from tests.browser.console.screen import Screen, button, fill, upload
from tests.browser.console.test_settings import heading, rules

CONFIRMING = "[settings]\nconfirm-attacks = true"
CHEAP = "[settings]\nrepair-credits = 5"


def test_a_pack_is_not_replaced_dropped_or_removed_unasked(bridge, gm):
    def stored():
        return rules(bridge)["house_packs"]

    gm.go("Settings", "House rules")
    fill(gm.page, {"Pack name": "Our rules", "TOML": CONFIRMING})
    gm.go("Fight", "Settings", "House rules")
    expect(gm.page.get_by_label("TOML", exact=True)).to_have_value(CONFIRMING)
    gm.click("Save and switch on")
    expect(gm.page.get_by_role("checkbox", name="our-rules")).to_be_checked()

    fill(gm.page, {"Pack name": "our Rules!", "TOML": CHEAP})
    gm.click("Edit our-rules")
    gm.submit("Cancel")
    gm.page.get_by_label("Choose a pack file").set_input_files(upload("other.toml", b"name = 'x'"))
    gm.submit("Cancel")
    gm.click("Save and switch on")
    expect(gm.region("Your own pack")).to_contain_text("already a pack named our-rules")
    assert stored() == {"our-rules": CONFIRMING}
    gm.click("Replace it")
    eventually(lambda: stored() == {"our-rules": CHEAP})

    gm.click("Remove our-rules")
    gm.click("Remove it")
    expect(gm.region("Last change")).to_contain_text("is removed")
    gm.click("Undo")
    eventually(lambda: stored() == {"our-rules": CHEAP})

    gm.go("Campaigns")
    gm.page.get_by_role("group", name="Test plays").get_by_label("Star Wars D6").click()
    expect(gm.dialog).to_contain_text("1 pack")
    gm.submit("Cancel")
    assert rules(bridge)["packs"] == ["our-rules"]
    expect(gm.page.get_by_role("group", name="Test plays").get_by_label("FFG")).to_be_checked()


def test_drafts_outlast_a_look_elsewhere_and_closing_asks(gm):
    link = gm.make_link("Player")
    gm.go("Library")
    fill(gm.page, {"Or paste a stat block": "Half a block"})
    gm.page.get_by_label("Add hidden").check()
    gm.go("Settings", "Players and stream")
    expect(gm.page.get_by_label("The new link")).to_have_value(link)
    gm.go("Library")
    expect(gm.page.get_by_label("Or paste a stat block")).to_have_value("Half a block")
    expect(gm.page.get_by_label("Add hidden")).to_be_checked()

    for page, opener, field in (("Macros", "New macro", "Label"), ("Fight", "Add token", "Name")):
        gm.go(page)
        gm.click(opener)
        fill(gm.dialog, {field: "Half"})
        gm.page.keyboard.press("Escape")
        gm.click("Keep editing")
        expect(gm.dialog.get_by_label(field, exact=True)).to_have_value("Half")
        gm.click("Close")
        gm.submit("Discard them")

    with gm.page.expect_event("dialog") as asked:
        gm.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()


def test_each_tab_keeps_its_campaign_and_its_player(bridge, gm):
    def another_tab(path):
        return Screen(gm.page.context.new_page(), bridge.url + path)

    expect(heading(gm)).to_have_text("Test")
    expect(gm.page).to_have_url(re.compile(r"/\?campaign=[\w-]+$"))
    other = another_tab(f"/#key={bridge.key('gm', table='Other')}")
    expect(other.page).to_have_url(re.compile(r"/\?campaign=[\w-]+$"))
    gm.page.reload()
    expect(heading(gm)).to_have_text("Test")

    players = {}
    for name in ("Kira", "Rex"):
        bridge.gm.do(f"add {name} kind=pc wt=12 st=11")
        key = bridge.key("player", tokens=[bridge.gm.tokens[name]["id"]])
        players[name] = another_tab(f"/player#key={key}")
        expect(players[name].page).to_have_url(f"{bridge.url}/player")
    players["Kira"].page.reload()
    expect(players["Kira"].card("Kira")).to_contain_text("0/12")


def test_a_token_whose_removal_is_undone_is_back_in_its_place(bridge, gm):
    bridge.gm.do(*(f"add {name} kind=rival wt=5" for name in ("One", "Two", "Three")))
    expect(gm.card("Three")).to_be_visible()
    bridge.gm.do("remove One")
    expect(gm.card("One")).to_have_count(0)
    button(gm.entries.first, "Undo").click()
    cards = gm.region("Roster").get_by_role("listitem", name=re.compile("^(One|Two|Three)$"))
    expect(cards).to_contain_text(["One", "Two", "Three"])
    gm.page.reload()
    expect(cards).to_contain_text(["One", "Two", "Three"])


def test_a_stat_block_from_the_menu_keeps_the_party_and_the_crew(bridge, gm):
    bridge.gm.do("table system=d6", "add Ana kind=character strength=2D player=yes")
    bridge.gm.do("add Skiff kind=vehicle body=2D pilot=Ana")
    gm.go("Library")
    gm.import_files(
        upload("thug.txt", b"Thug: All stats are 3D except: blaster 4D"),
        upload("sled.txt", b"Sled\nScale: Speeder\nManeuverability: 1D\nBody Strength: 4D"),
    )
    expect(gm.region("Library")).to_contain_text("2 stat blocks")
    gm.go("Fight")
    for name, block, figure in (("Ana", "Thug", "Str 3D"), ("Skiff", "Sled", "Body 4D")):
        gm.select(name)
        button(gm.selection, "More").click()
        button(gm.dialog, re.compile("^Stat block")).click()
        gm.submit(f"Use: {block}")
        expect(gm.card(name)).to_contain_text(figure)
    expect(gm.card("Skiff")).to_contain_text("Crew Ana")
    expect(gm.region("Roster").get_by_role("heading", level=3)).to_have_text(["Party"])
