"""Importing stat blocks, finding them, and giving one to a map's token."""

import json

from playwright.sync_api import expect

from tests.adapters.statblocks.invented import FFG_BOOK
from tests.bridge import eventually
from tests.browser.console.screen import button, fill, upload
from tests.browser.console.test_whole_fight import FFG_SQUAD

BOSS = FFG_SQUAD[1]

DROP = """([zone, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "squad.json"));
  zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_a_dropped_file_loads_all_but_the_entry_that_it_names(gm):
    gm.go("Library")
    broken = BOSS | {"name": "Broken One", "derived": {"soak": "abc", "wounds": 5}}
    zone = gm.page.get_by_text("Drop files here").element_handle()
    gm.page.evaluate(DROP, [zone, json.dumps([*FFG_SQUAD, broken])])
    gm.store_preview()
    expect(gm.region("Import")).to_contain_text("Imported 2 stat blocks")
    expect(gm.page.get_by_role("group", name="Not imported")).to_contain_text("Broken One")
    gm.click("Forget Raiders")
    gm.click("Forget it")
    expect(gm.region("Library").get_by_role("listitem")).to_have_count(1)


def test_a_pasted_block_is_added_from_the_command_box_and_its_replacement_is_told(bridge, gm):
    gm.go("Library")
    gm.import_text(FFG_BOOK)
    expect(gm.region("Library")).to_contain_text("Vék’s Warden")
    gm.import_text(FFG_BOOK)
    expect(gm.region("Import")).to_contain_text("Replaced 1 stat block of the same name")
    gm.go("Fight")
    gm.command.fill('add Boss block="vék’s warden" wt=20')
    gm.page.keyboard.press("Enter")
    expect(gm.card("Boss")).to_contain_text("0/20")
    assert bridge.gm.tokens["Boss"]["traits"]["point-blank"] == 2


def test_a_file_reaches_the_bridge_as_windows_saved_it(gm):
    gm.go("Library")
    text = json.dumps([BOSS | {"name": "Twi’lek Boss"}], indent=1, ensure_ascii=False)
    gm.import_files(upload("boss.json", text.replace("\n", "\r\n").encode("utf-16")))
    expect(gm.region("Library")).to_contain_text("Twi’lek Boss Rival · WT 37 · Soak 3")


def test_1500_entries_stay_off_the_map_and_are_searched(bridge, gm):
    gm.go("Library")
    gm.import_files(upload("all.json", [BOSS | {"name": f"Boss {n}"} for n in range(1500)]))
    expect(gm.region("Library")).to_contain_text("1,500 stat blocks")
    fill(gm.page, {"Search the library": "1499 bo"})
    expect(gm.region("Library").get_by_role("listitem")).to_have_count(1)
    assert bridge.gm.tokens == {}


def test_an_import_that_is_too_large_is_refused_and_the_page_stays_connected(gm):
    gm.go("Library")
    gm.preview_files(upload("huge.json", b" " * 17_000_000))
    expect(gm.region("Import")).to_contain_text("16 MB at most")
    gm.import_files(upload("squad.json", FFG_SQUAD))
    expect(button(gm.page, "Add: Raiders")).to_be_visible()


def test_every_click_adds_as_many_copies_as_are_asked_for(bridge, gm):
    gm.go("Library")
    gm.import_files(upload("squad.json", FFG_SQUAD))
    button(gm.page, "Add: Raid Boss").click(click_count=5)
    eventually(lambda: len(bridge.gm.tokens) == 5)
    fill(gm.page, {"Copies": 3})
    gm.click("Add: Raiders")
    expect(gm.region("Last change")).to_contain_text("Raiders 3 joins")
    gm.click("Undo")
    eventually(lambda: len(bridge.gm.tokens) == 5)
