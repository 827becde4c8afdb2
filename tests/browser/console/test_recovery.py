"""Checks whose dice are unknown, and stays in a tank."""

from playwright.sync_api import expect

from tests.browser.console.screen import button, fill

KIRA = "add Kira kind=pc wt=12 st=11"


def test_a_check_whose_dice_are_unknown_asks_for_them(bridge, gm):
    bridge.gm.do(KIRA, "set Kira strain=3", "end-encounter")
    button(gm.offers, "Enter the roll").click()
    expect(gm.dialog).to_contain_text("The dice are not known")
    button(gm.dialog, "Apply").click()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("does not know the dice")
    gm.submit("Roll for me", {"Pool": "2a"})
    expect(gm.log).to_contain_text("Kira rolls 2a")


def test_a_patient_stays_in_the_tank_until_the_gm_says_otherwise(bridge, gm):
    bridge.gm.do(KIRA, "set Kira wounds=9", "downtime hours=2 bacta=Kira")
    gm.go("Downtime")
    ways = gm.page.get_by_role("group", name="Kira")
    expect(ways.get_by_label("Bacta")).to_be_checked()
    ways.get_by_label("Busy").check()
    fill(gm.page, {"Days": 1})
    gm.click("Pass the time")
    expect(gm.region("What came of it")).to_contain_text("In Bacta ends")
    expect(gm.region("Downtime")).to_contain_text("8/12")
