"""An import is shown before it is stored."""

from playwright.sync_api import expect

from tests.adapters.statblocks.invented import D6_CRAFT, D6_SHORT, FFG_BOOK, SMUGGLER
from tests.browser.console.screen import button, fill, upload
from tests.browser_fixtures import accessibility_violations


def stored(bridge):
    blocks = bridge.gm.ask("search-library")["reply"]["blocks"]
    return {block["name"]: block["statistics"] for block in blocks}


def test_a_d6_paste_shows_what_is_read_left_out_and_replaced(bridge, gm):
    bridge.gm.do("table system=d6")
    bridge.gm.ask("import", files=[{"name": "old.txt", "data": D6_SHORT}])
    before = stored(bridge)
    gm.go("Library")
    changed = D6_SHORT.replace("2D+1", "4D").replace("rope", "kit (security 4D)")
    gm.preview_text(f"{changed}\nGhost: Dexterity 3D, dodge 4D.\n\n{D6_CRAFT}")

    preview = gm.region("Preview")
    expect(preview).to_contain_text("Read 2 stat blocks")
    expect(preview.get_by_role("group", name="Cannot be imported")).to_contain_text("Ghost")
    expect(preview.get_by_role("group", name="Left out or assumed")).to_contain_text("kit")
    expect(preview.get_by_role("list", name="Changes")).to_have_text("Dexterity: 2D+1 → 4D")
    expect(gm.card("Picket Boat")).to_contain_text("New")
    expect(gm.card("Picket Boat")).to_contain_text("Fire control 2D")
    assert accessibility_violations(gm.page) == []
    assert stored(bridge) == before

    gm.store_preview()
    expect(button(gm.page, "Add: Picket Boat")).to_be_visible()
    assert stored(bridge)["Vék’s Bouncer"]["dexterity"] == "4D"


def test_an_ffg_file_is_shown_and_can_be_cancelled(bridge, gm):
    gm.go("Library")
    gm.preview_files(upload("runner.json", SMUGGLER))
    expect(gm.card("Vék’s Runner")).to_contain_text("Wound threshold17")
    expect(gm.card("Vék’s Runner").get_by_role("term")).to_contain_text(
        ["Brawn", "Agility", "Intellect", "Cunning", "Willpower", "Presence"]
    )
    gm.click("Cancel")
    expect(gm.region("Preview")).to_have_count(0)
    assert stored(bridge) == {}


def test_editing_the_text_withdraws_its_preview(gm):
    gm.go("Library")
    gm.preview_text(FFG_BOOK)
    expect(gm.region("Preview")).to_be_visible()
    fill(gm.page, {"Or paste a stat block": "Dear diary"})
    expect(gm.region("Preview")).to_have_count(0)
    gm.click("Read the text")
    expect(gm.region("Preview")).to_contain_text("Read 0 stat blocks")
    expect(gm.region("Preview").get_by_role("button")).to_have_text(["Cancel"])
