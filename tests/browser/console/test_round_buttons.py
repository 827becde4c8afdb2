"""The buttons of a round, away from the plain run of play."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.console.screen import button

PISTOL = "skills=ranged-light 2 weapons=Pistol (ranged-light; damage 6; critical 5; medium)"


@pytest.fixture(autouse=True)
def _cast(bridge):
    bridge.gm.do(
        f"add Kira kind=pc wt=14 st=12 {PISTOL}",
        f"add Rex kind=pc wt=14 st=12 {PISTOL}",
        f"add Thug kind=rival wt=50 {PISTOL}",
    )


def test_only_the_newest_roll_spreads_its_buttons_and_a_lapsed_one_leaves_nothing(bridge, gm):
    bridge.gm.do(
        "attack Thug by=Kira weapon=Pistol successes=1 advantage=2",
        "attack Thug by=Rex weapon=Pistol successes=1 threat=1",
    )
    expect(button(gm.roll("Rex"), "Suffer 1 strain (1 Threat)")).to_be_visible()
    expect(gm.roll("Kira").get_by_role("button")).to_have_text(["Spend"])
    button(gm.roll("Kira"), "Spend").click()
    button(gm.roll("Kira"), "Boost an ally (2 Advantage)").click()  # She has only one.
    expect(gm.card("Rex")).to_contain_text("Boosted")
    button(gm.entries.first, "Undo").click()
    expect(gm.roll("Kira")).to_contain_text("Left: 2 Advantage")

    bridge.gm.do("attack Thug by=Kira weapon=Pistol successes=1")
    expect(gm.roll("Kira")).to_have_count(0)
    expect(gm.log.get_by_text("2 Advantage")).to_have_count(2)  # Its roll, and the undone purchase.


def test_a_story_result_needs_no_note(bridge, gm):
    bridge.gm.do("attack Thug by=Kira weapon=Pistol successes=1 threat=2")
    button(gm.roll("Kira"), "Story complication").click()
    expect(gm.roll("Kira")).to_have_count(0)
    expect(gm.entries.first).to_contain_text("2 Threat")


def test_a_status_ends_on_another_tokens_turn(gm):
    gm.select("Thug")
    gm.click("Status")
    gm.dialog.get_by_label("Lasts").select_option(label="Until a token's next turn ends")
    gm.dialog.get_by_label("Whose turn").select_option(label="Rex")
    button(gm.dialog, "Disoriented").click()
    gm.submit("Close")
    expect(gm.card("Thug")).to_contain_text("Disoriented until Rex’s next turn ends")
    gm.start_turn("Rex")
    gm.start_turn("Kira")
    expect(gm.card("Thug")).not_to_contain_text("Disoriented")


def test_the_gm_sets_the_pool_and_a_player_flips_only_light_points(gm, player_of):
    gm.click(re.compile("^Destiny"))
    gm.submit("Set the pool", {"Light": 1})
    player = player_of("Kira")
    player.click(re.compile("^Destiny"))
    expect(player.dialog.get_by_role("button")).to_have_count(2)  # One closes it.
    player.submit(re.compile("^Flip a light point"))
    expect(gm.tracker).to_contain_text("0 light1 dark")
    player.click(re.compile("^Destiny"))
    button(player.dialog, re.compile("^Flip a light point")).click()
    expect(player.dialog.get_by_role("alert")).to_contain_text("no light Destiny Point")


def test_a_player_who_is_late_rolls_their_own_initiative(bridge, player_of):
    bridge.gm.do("initiative Thug successes=1", "initiative Rex successes=0")
    player = player_of("Kira")
    player.click("Roll initiative for Kira")
    player.tap(player.dialog, success=2)
    player.submit("Apply")
    expect(player.tracker.get_by_role("listitem")).to_have_text(["PC", "NPC", "PC"])
    expect(player.tracker.get_by_role("button", name="Roll initiative")).to_have_count(0)


def test_a_token_has_only_the_macros_that_fit_it(bridge, gm):
    bridge.gm.do("set Rex droid=yes", "add Dart kind=vehicle ht=9 sst=9")
    healing = gm.selection.get_by_role("button", name=re.compile("^(Stimpack|Repair)"))
    for name, label in {
        "Kira": "Stimpack",
        "Rex": "Repair patch",
        "Dart": "Repair in dock",
    }.items():
        gm.select(name)
        expect(healing).to_have_text([re.compile(label)])


def forms_of(gm, name):
    gm.select(name)
    button(gm.selection, "More").click()
    expect(gm.dialog).not_to_contain_text("=")
    forms = gm.dialog.locator(".menu b").all_inner_texts()
    gm.submit("Close")
    return {*forms}


def test_a_token_has_only_the_forms_that_fit_it(bridge, gm):
    bridge.gm.do("set Rex droid=yes", "add Dart kind=vehicle ht=9 sst=9")
    some = {"Bacta", "Oil", "Fall", "Land", "Damage"}
    assert forms_of(gm, "Dart") & some == {"Land", "Damage"}
    assert forms_of(gm, "Rex") & some == {"Oil", "Fall", "Damage"}
    assert forms_of(gm, "Kira") & some == {"Bacta", "Fall", "Damage"}


def test_the_rarer_buttons_have_their_names_in_view(gm):
    gm.start_turn("Kira")
    for name in ("Call a shot", "Good cover", "Mist", "Fog", "Darkness"):
        shown = button(gm.actions("Kira"), name).locator("span[aria-hidden]")
        expect(shown).to_have_text(name)
        expect(shown).to_be_in_viewport(ratio=1)


def test_the_trackers_dialogs_show_how_to_close_them(gm):
    gm.click("Roll initiative")
    expect(button(gm.dialog, "Close").locator("svg")).to_be_visible()
