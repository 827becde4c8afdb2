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
    expect(gm.log).to_contain_text("Kira is no longer in bacta")
    expect(gm.region("Downtime")).to_contain_text("8/12")


def test_downtime_warns_of_a_death_and_shows_and_undoes_what_came_of_it(bridge, gm):
    bridge.gm.do("table system=d6", "add R4 kind=character strength=3D player=yes droid=yes")
    bridge.gm.do(*(f"add {name} kind=character strength=3D player=yes" for name in ("Ana", "Rhen")))
    bridge.gm.do("attack Ana damage=24 resist=10", "first-aid Ana total=30")
    bridge.gm.do("attack Rhen damage=15 resist=10")
    gm.go("Downtime")
    expect(gm.page.get_by_role("group", name="R4")).to_have_text("R4RestDockBusy")
    ana = gm.page.get_by_role("group", name="Ana")
    ana.get_by_label("Busy").check()
    fill(gm.page, {"Days": 3})
    gm.go("Fight", "Downtime")
    gm.click("Pass the time")
    expect(gm.region("Downtime").get_by_role("alert")).to_contain_text("Ana may not survive")

    ana.get_by_label("Bacta").check()
    gm.click("Pass the time")
    button(gm.offers, "Roll to heal").click()
    gm.submit("Apply", {"Total": 12})
    expect(gm.entries.first).to_contain_text("roll to heal is 12")
    button(gm.entries.first, "Undo").click()
    expect(button(gm.offers, "Roll to heal")).to_be_visible()
