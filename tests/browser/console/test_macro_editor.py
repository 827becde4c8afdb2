"""Saving macros, and which one a button or a key then plays."""

from playwright.sync_api import expect

from tests.browser.console.screen import button, fill

LINES = "Commands, one a line"


def test_a_macro_is_checked_before_it_is_saved(gm):
    gm.go("Macros")
    gm.click("New macro")
    fill(gm.dialog, {"Label": "repair patch", LINES: "round"})
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Repair patch already goes by")
    for line, refusal in {
        "": f"“{LINES}” cannot be empty.",
        "status @selected add=pron": "Did you mean prone?",
        "status @selcted add=prone": "@selcted is not @selected",
    }.items():
        fill(gm.dialog, {"Label": "Trip", LINES: line})
        gm.click("Save")
        expect(gm.dialog.get_by_role("alert")).to_contain_text(refusal)
    gm.submit("Save", {LINES: "status @selected add=prone"})


def test_a_macros_key_plays_that_macro_or_nothing(bridge, gm):
    trip = {"id": "repair-patch", "label": "Trip", "lines": ["status @selected add=prone"]}
    assert bridge.gm.ask("save-macros", macros=[trip | {"shortcut": "N"}])["ok"]
    bridge.gm.do("add Thug kind=rival wt=5")
    expect(button(gm.page, "Trip")).to_be_disabled()
    gm.page.keyboard.press("n")
    gm.select("Thug")
    expect(button(gm.page, "Trip")).to_be_enabled()
    gm.page.keyboard.press("n")
    expect(gm.card("Thug")).to_contain_text("Prone")
    expect(gm.entries).to_have_count(2)
