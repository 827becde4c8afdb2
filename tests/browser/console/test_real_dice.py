"""What was tapped or typed into the attack form, and working it by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.console.screen import button, fill

ARMS = (
    "agility=3 skills=ranged-heavy 1 weapons=Rifle (ranged-heavy; damage 9; long; Auto-fire),"
    "Knife (melee; damage 3; engaged)"
)


@pytest.fixture
def cast(bridge):
    bridge.gm.do(
        f"add Kira kind=pc wt=14 st=12 {ARMS}",
        "add Rex kind=pc wt=14 st=12",
        "add Thug kind=rival wt=50",
        "turn Kira",
    )


def test_tapped_symbols_outlast_a_change_of_weapon_turn_and_page(cast, gm):
    gm.select("Thug")
    gm.tap(gm.attack, success=2)
    gm.choose("Knife")
    gm.start_turn("Rex")
    gm.go("Library", "Fight")
    gm.start_turn("Kira")
    gm.click("Apply hit")
    expect(gm.card("Thug")).to_contain_text("5/50")


def test_a_second_enter_plays_no_second_attack(bridge, cast, gm):
    gm.select("Thug")
    gm.tap(gm.attack, success=1)
    button(gm.attack, "Apply hit").press("Enter")
    expect(button(gm.attack, "Roll attack")).to_be_visible()
    gm.page.keyboard.press("Enter")
    gm.start_turn("Rex")
    expect(gm.entries.filter(has_text="Kira attacks")).to_have_count(1)


def test_a_typed_weapon_waits_for_its_owners_next_turn(cast, gm):
    gm.start_turn("Rex")
    gm.select("Thug")
    fill(gm.attack, {"Damage": 7})
    gm.tap(gm.attack, success=1)
    gm.click("Apply hit")
    expect(gm.card("Thug")).to_contain_text("8/50")
    gm.start_turn("Thug")
    expect(gm.attack.get_by_label("Damage")).to_be_empty()
    gm.start_turn("Rex")
    expect(gm.attack.get_by_label("Damage")).to_have_value("7")


def test_auto_fire_is_offered_before_the_roll(cast, gm):
    gm.select("Thug")
    gm.attack.get_by_label("Auto-fire").check()
    expect(gm.attack.get_by_role("group", name="Dice pool").locator("code")).to_have_text("1p2a3d")


def test_a_stun_weapons_switch_is_on_and_can_be_switched_off(bridge, gm):
    bridge.gm.do(
        "table system=d6",
        "add Kira kind=character strength=3D weapons=Baton (4D; stun)",
        "add Thug kind=character strength=2D",
        "turn Kira",
    )
    gm.select("Thug")
    expect(gm.attack.get_by_label("Stun")).to_be_checked()
    gm.attack.get_by_label("Stun").uncheck()
    fill(gm.attack, {"Damage": 10, "Resistance": 5})
    gm.click("Apply hit")
    expect(gm.card("Thug")).to_contain_text("Wounds Wounded")


def test_a_whole_attack_takes_ten_keys(bridge, cast, gm):
    bridge.gm.do("round")
    expect(gm.tracker).to_contain_text("Round 2")
    for key in ("r", "Enter", "t"):
        gm.page.keyboard.press(key)
    expect(gm.tracker).to_contain_text("Kira's turn")
    for key in ("a", "ArrowDown", "ArrowDown", "1", "3", "2", "Enter"):
        gm.page.keyboard.press(key)
    expect(gm.entries.first).to_contain_text("2 successes, 1 Advantage, 1 Triumph")
    expect(gm.entries.first).to_contain_text("Kira attacks Thug")


def test_keys_work_from_the_target_list_and_escape_leaves_a_field(cast, gm):
    target, keyboard = gm.attack.get_by_label("Target"), gm.page.keyboard
    target.select_option(label="Thug")
    target.press("d")
    expect(gm.dialog).to_contain_text("Damage: Thug")
    gm.submit("Close")
    gm.attack.get_by_label("Boost").press("Escape")
    keyboard.press("r")
    expect(button(gm.card("Thug"), "Thug")).to_be_focused()
    expect(gm.selection.get_by_role("heading")).to_have_text(re.compile("Thug"))


def test_the_attacker_and_what_was_declared_outlast_a_look_elsewhere(bridge, cast, gm):
    bridge.gm.do("turn Rex")
    expect(gm.tracker).to_contain_text("Rex's turn")
    gm.attack.get_by_label("Attacker").select_option(label="Kira")
    gm.select("Thug")
    gm.attack.get_by_label("Auto-fire").check()
    gm.command.fill("status Thug add=")
    gm.go("Library")
    expect(gm.region("Import")).to_be_visible()
    gm.go("Fight")
    expect(gm.attack.get_by_label("Auto-fire")).to_be_checked()
    expect(gm.command).to_have_value("status Thug add=")
    gm.tap(gm.attack, success=1)
    gm.click("Apply hit")
    expect(gm.entries.first).to_contain_text("Kira attacks Thug")
    expect(gm.attack.get_by_label("Auto-fire")).not_to_be_checked()


def test_leaving_the_page_with_symbols_tapped_asks(cast, gm):
    gm.tap(gm.attack, success=2)
    with gm.page.expect_event("dialog") as asked:
        gm.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()


def test_no_dialog_drops_tapped_symbols_unasked(bridge, cast, gm):
    def tap_and_slip():
        gm.tap(gm.dialog, threat=2)
        gm.page.keyboard.press("Escape")
        gm.click("Keep editing")
        expect(button(gm.dialog, "Threat 2")).to_be_visible()
        gm.click("Close")
        gm.submit("Discard them")

    bridge.gm.do("attack Rex by=Kira weapon=Rifle successes=1", "medicine Rex")
    button(gm.offers, re.compile("[Rr]oll$")).click()
    tap_and_slip()
    button(gm.log, "Adjust").click()
    tap_and_slip()
    gm.select("Rex")
    button(gm.selection, "More").click()
    button(gm.dialog, re.compile("^Recover")).click()
    tap_and_slip()


def test_a_players_half_made_check_outlasts_a_look_at_the_log(cast, player_of):
    player = player_of("Kira")
    fill(player.region("Kira rolls"), {"Difficulty": 3})
    player.click("Log")
    player.click("Character")
    expect(player.region("Kira rolls").get_by_label("Difficulty")).to_have_value("3")
