"""The attack form, offers and the log, on the demo's fights."""

import pytest
from playwright.sync_api import expect

from tests.browser.console.screen import button, fill


@pytest.mark.parametrize(
    ("system", "arithmetic", "token", "icon"),
    [
        ("ffg", "Critical 53 + 20 Vicious = 73: Hamstrung", "Brannoc", "Hamstrung"),
        ("d6", "24 damage − 11 resistance", "Dust Skipper", "Ionized"),
    ],
)
def test_a_demo_opens_on_a_hit_and_its_icons(demo, gm, system, arithmetic, token, icon):
    demo(system)
    expect(gm.log.get_by_text(arithmetic)).to_be_in_viewport()
    expect(gm.piece(token).get_by_role("img", name=icon).locator("path[d]")).to_be_visible()


def test_a_usual_hit_takes_three_clicks(bridge, demo, gm):
    demo()
    gm.start_turn("Sela Marrik")
    gm.piece("Gantry Sniper").click()
    # Her two proficiency dice show two successes each, and every other die is blank.
    bridge.dice.faces.extend([4, 4, *[1] * 6])
    gm.click("Roll attack")
    expect(gm.entries.first).to_contain_text("7 base + 4 successes = 11 damage")
    expect(gm.card("Gantry Sniper")).to_contain_text("8/11")


def test_a_tapped_triumph_brings_its_success(demo, gm):
    demo()
    gm.select("Gantry Sniper")
    gm.tap(gm.attack, success=2, triumph=2, failure=1)
    gm.click("One Triumph fewer")
    gm.click("Apply hit")
    expect(gm.entries.first).to_contain_text("9 base + 2 successes = 11 damage")


def test_a_double_click_is_one_hit(bridge, demo, gm):
    demo("d6")
    gm.select("Customs Skiff")
    button(gm.attack, "Apply hit").dblclick(delay=100)
    gm.click("Next round")
    expect(gm.entries.first).to_contain_text("Round 2")
    expect(gm.entries.filter(has_text="Nyra Tessen hits")).to_have_count(1)


def test_a_gunner_fires_the_ship_and_spends_from_an_offer(demo, gm):
    demo()
    gm.select("Errant Heron")
    gm.click("Duplicate")
    gm.attack.get_by_label("Attacker").select_option(label="Brannoc")
    gm.choose("Dorsal laser turret")
    expect(gm.attack).to_contain_text("Linked 1")
    gm.select("Errant Heron 2")
    gm.tap(gm.attack, success=1, advantage=3)
    gm.click("Apply hit")
    expect(gm.card("Errant Heron 2")).to_contain_text("4/22")
    gm.offers.get_by_role("button", name="Linked").click()
    expect(gm.card("Errant Heron 2")).to_contain_text("8/22")


def test_a_hit_is_adjusted_to_another_target_and_more_damage(demo, gm):
    demo()
    gm.select("Gantry Sniper")
    gm.tap(gm.attack, success=1)
    gm.click("Apply hit")
    expect(gm.card("Gantry Sniper")).to_contain_text("7/11")
    button(gm.entries.first, "Adjust").click()
    gm.dialog.get_by_label("Target").select_option(label="Sela Marrik")
    gm.tap(gm.dialog, success=2)
    gm.submit("Play it again")
    expect(gm.card("Gantry Sniper")).to_contain_text("0/11")
    expect(gm.card("Sela Marrik")).to_contain_text("9/12")
    expect(gm.entries.nth(1)).to_contain_text("Adjusted")


def test_an_older_entry_says_what_its_undo_changes_and_keeps_its_arithmetic(bridge, demo, gm):
    demo()
    bridge.gm.do("damage Brannoc wounds=1")
    button(gm.entries.filter(has_text="Captain Orsk attacks"), "Undo").click()
    expect(gm.page.get_by_text("Brannoc: wounds 9 → 1, loses Hamstrung")).to_be_visible()
    gm.click("Go ahead")
    expect(gm.card("Brannoc")).to_contain_text("1/18")
    expect(gm.log.get_by_text("Critical 53 + 20 Vicious = 73")).to_be_visible()
    expect(gm.card("Brannoc")).not_to_contain_text("Hamstrung")
    gm.click("Redo")
    expect(gm.card("Brannoc")).to_contain_text("9/18")


def test_a_limit_is_lifted_from_its_refusal(bridge, demo, gm):
    demo()
    bridge.gm.do("medicine Brannoc by=T4-LO successes=1")
    gm.select("Brannoc")
    gm.click("More")
    gm.dialog.get_by_role("button", name="Medicine A Medicine check").click()
    gm.tap(gm.dialog, success=3)
    gm.click("Apply")
    gm.submit("Allow anyway")
    expect(gm.card("Brannoc")).to_contain_text("3/18")


def test_what_a_player_may_not_do_waits_for_the_gm(demo, gm, player_of):
    demo()
    player = player_of("Sela Marrik")
    player.click("Log")
    player.command.fill('heal "Sela Marrik" strain=3')
    player.command.press("Enter")
    expect(player.entries.first).to_contain_text("A request waits for the GM")
    button(gm.offers, "Allow").click()
    expect(gm.card("Sela Marrik")).to_contain_text("0/13")


def test_hidden_offers_come_back_with_a_new_one(bridge, demo, gm):
    demo("d6")
    button(gm.offers, "Hide").click()
    expect(button(gm.offers, "Roll to land")).to_have_count(0)
    bridge.gm.do("attack damage=4D")
    button(gm.offers, "Pick the target").click()
    gm.dialog.get_by_label("Sergeant Voll").check()
    gm.submit("Apply")
    expect(gm.entries.first).to_contain_text("Sergeant Voll resists")


def test_a_player_rolls_a_skill(bridge, demo, gm, player_of):
    demo("d6")
    player = player_of("Odo Brask")
    player.page.get_by_label("Skill").select_option(label="Blaster 5D+1 (−1D)")
    bridge.dice.faces.extend([2, 2, 2, 2])
    player.click("Roll")
    expect(player.page.get_by_role("status")).to_contain_text("= 9")
    expect(gm.entries.first).to_contain_text("Odo Brask rolls 4D+1")


def test_the_log_reaches_back_past_its_first_page(bridge, visit):
    bridge.gm.do("add Kira kind=rival wt=9", *["round"] * 60)
    gm = visit(f"/#key={bridge.gm_key}")
    expect(gm.entries).to_have_count(50)
    gm.click("Show older")
    expect(gm.entries.last).to_contain_text("Kira joins the table")
    expect(button(gm.log, "Show older")).to_have_count(0)


def test_downtime_heals_the_party_and_lists_the_checks_due(bridge, demo, gm):
    demo()
    bridge.gm.do("damage @all wounds=1", "heal Brannoc wounds=1")
    gm.go("Downtime")
    fill(gm.page, {"Days": 7})
    gm.page.get_by_role("group", name="Errant Heron").get_by_label("Dock").check()
    gm.click("Pass the time")
    expect(gm.region("Downtime")).to_contain_text("1/18")
    expect(gm.region("Downtime")).to_contain_text("0/22")
    expect(gm.log).to_contain_text("credits")
    expect(gm.offers).to_contain_text("Resilience")


def test_an_adjustment_stays_open_while_what_was_in_its_way_is_undone(bridge, demo, gm):
    demo()
    hit = "attack T4-LO damage=5 successes=1 triumph=1 crit=3 dice=33"
    bridge.gm.do(hit, "heal T4-LO critical=stunned")
    button(gm.entries.filter(has_text="5 base"), "Adjust").click()
    fill(gm.dialog, {"Damage": 1})
    gm.click("Play it again")
    gm.dialog.get_by_role("button", name="Undo “Heal T4-LO").click()
    expect(gm.card("T4-LO")).to_contain_text("Stunned")
    gm.submit("Play it again")
    expect(gm.card("T4-LO")).to_contain_text("0/11")


def test_an_adjustment_shows_what_it_does_to_later_entries_first(bridge, demo, gm):
    demo()
    bridge.gm.do("attack T4-LO damage=5 successes=1", "damage T4-LO wounds=1")
    button(gm.entries.filter(has_text="5 base"), "Adjust").click()
    for damage, wounds in ((8, 7), (9, 8)):
        fill(gm.dialog, {"Damage": damage})
        expect(button(gm.dialog, "Go ahead")).to_have_count(0)
        gm.click("Play it again")
        expect(gm.dialog).to_contain_text(f"T4-LO: wounds 4 → {wounds}")
    gm.submit("Go ahead")
    expect(gm.card("T4-LO")).to_contain_text("8/11")


def test_a_refusal_leaves_with_the_next_success_page_or_connection(bridge, demo, gm):
    demo()
    patch = {"id": "mend", "label": "Mend", "lines": ["patch @selected"]}
    bridge.gm.ask("save-macros", macros=[patch])
    gm.select("Brannoc")
    for move_on in (
        lambda: gm.click("Roll attack"),
        lambda: gm.go("Macros", "Fight"),
        bridge.restart,
    ):
        gm.click("Mend")
        expect(refusal := gm.page.get_by_text("Brannoc is no droid")).to_be_visible()
        move_on()
        expect(refusal).to_have_count(0)


def test_a_player_reads_what_came_of_a_button_beside_it(demo, player_of):
    demo()
    player = player_of("Brannoc")
    player.click("Critical")
    expect(player.page.get_by_text("A request waits for the GM")).to_be_in_viewport()
    expect(player.page.locator("kbd")).to_have_count(0)
