"""Three FFG rounds from initiative to recovery, by a GM and a player, with buttons only."""

import re

from playwright.sync_api import expect

from tests.browser.console.screen import button
from tests.browser_fixtures import accessibility_violations

SKILLS = "agility=3 skills=ranged-light 2,gunnery 1,piloting-space 2"
PISTOL = "Pistol (ranged-light; damage 6; critical 4; medium)"
HOLDOUT = "Holdout (ranged-light; damage 5; critical 4; medium)"
LASER = "weapons=Laser (gunnery; damage 6; critical 5; close)"
FIGHTER = f"kind=vehicle ht=14 sst=10 armor=3 silhouette=3 speed=5 {LASER}"
BLANK = 1
"""The face of an ability die."""
TWO_LIGHT, ONE_DARK = 12, 1
"""Faces of a Force die."""


def expect_order(screen, *slots):
    expect(screen.tracker.get_by_role("listitem")).to_have_text(list(slots))


def expect_pool(screen, dice):
    expect(screen.attack.get_by_role("group", name="Dice pool").locator("code")).to_have_text(dice)


def hit(screen, target, **symbols):
    screen.attack.get_by_label("Target").select_option(label=target)
    screen.tap(screen.attack, **symbols)
    screen.click("Apply hit")
    expect(button(screen.attack, "Roll attack")).to_be_visible()


def next_slot(gm, then):
    gm.click("Next slot")
    expect(gm.tracker).to_contain_text(then)


def recover(gm, player, strain):
    button(gm.selection, "End encounter").click()
    for screen in (gm, player):
        expect(screen.tracker).to_contain_text("Between encounters")
        expect_order(screen)
        expect(screen.page.get_by_role("group", name=re.compile("'s roll$"))).to_have_count(0)
    player.click("Character")
    button(player.offers, "Roll").click()
    player.tap(player.dialog, success=1)
    player.submit("Apply")
    expect(gm.card("Kira")).to_contain_text(f"Strain {strain}")


def test_on_foot(bridge, gm, player_of):
    bridge.gm.do(
        f"add Kira kind=pc wt=14 st=12 soak=3 traits=Side Step {SKILLS} weapons={PISTOL},{HOLDOUT}",
        f"add Rex kind=pc wt=14 st=12 soak=3 {SKILLS} weapons={PISTOL}",
        f"add Vel kind=pc wt=14 st=12 soak=3 {SKILLS} weapons={PISTOL}",
        f"add Thug kind=rival wt=30 soak=3 {SKILLS} weapons={PISTOL}",
    )
    player = player_of("Kira")

    bridge.dice.faces.extend([TWO_LIGHT, ONE_DARK, ONE_DARK])
    gm.click(re.compile("^Destiny"))
    gm.submit(re.compile("^Roll a new pool"))
    expect(player.tracker).to_contain_text("2 light2 dark")

    gm.click("Roll initiative")
    gm.dialog.get_by_label("Kira").check()
    gm.dialog.get_by_label("The players roll their own").check()
    bridge.dice.faces.extend([BLANK] * 2)
    gm.submit("Roll")
    expect(player.offers).to_contain_text("Cool")
    button(player.offers, "Roll").click()
    player.tap(player.dialog, success=3)
    player.submit("Apply")
    for name in ("Rex", "Vel"):
        button(gm.offers.get_by_role("listitem").filter(has_text=name), "Roll").click()
        gm.tap(gm.dialog, success=1)
        gm.submit("Apply")
    expect_order(player, "PC", "PC", "PC", "NPC")

    # Round 1: Kira aims and passes a boost, which Rex's roll uses up.
    next_slot(gm, "PC slot")
    expect(player.tracker.get_by_role("group").get_by_role("button")).to_have_text(["Kira"])
    player.claim_slot("Kira")
    button(player.actions("Kira"), "Aim").click()
    button(player.actions("Kira"), "Cover (2 strain)").wait_for()
    player.click("Attack")
    player.attack.get_by_label("Target").select_option(label="Thug")
    expect_pool(player, "2p1a1b2d")
    hit(player, "Thug", success=1, advantage=3)
    expect(gm.roll("Kira")).to_contain_text("Left: 3 Advantage")
    gm.select("Thug")
    button(player.roll("Kira"), "Boost the next ally (1 Advantage)").click()
    button(player.roll("Kira"), "Setback for the target (2 Advantage)").click()
    expect(gm.roll("Kira")).to_have_count(0)
    expect(gm.card("Thug")).to_contain_text("Hindered")
    player.click("End my turn")

    gm.claim_slot("Rex")
    expect_pool(gm, "2p1a1b2d")
    hit(gm, "Thug", success=1, threat=3)
    button(gm.roll("Rex"), "Fall prone (3 Threat)").click()
    expect(gm.card("Rex")).to_contain_text("Prone")
    next_slot(gm, "Vel's turn")
    expect_pool(gm, "2p1a2d")
    button(gm.actions("Vel"), "Assist").click()
    button(gm.actions("Vel"), "Kira").click()
    expect(gm.card("Kira")).to_contain_text("Boosted")

    gm.page.keyboard.press("n")
    expect(gm.tracker).to_contain_text("Thug's turn")
    button(gm.actions("Thug"), "Upgrade its ability (dark point)").click()
    expect(player.tracker).to_contain_text("3 light1 dark")
    gm.select("Kira")
    expect_pool(gm, "3p2d1s")
    hit(gm, "Kira", success=2, advantage=1)
    expect(gm.card("Kira")).to_contain_text("5/14")

    # Round 2: a hidden foe arrives, and Kira fires both pistols.
    next_slot(gm, "Round 2")
    bridge.gm.do(f"add Sniper kind=rival wt=8 hidden=yes {SKILLS} weapons={PISTOL}")
    gm.click("Roll initiative for Sniper")
    bridge.dice.faces.extend([BLANK] * 2)
    gm.submit("Roll")
    expect_order(gm, "PC", "PC", "PC", "NPC", "NPC")
    expect_order(player, "PC", "PC", "PC", "NPC")
    gm.claim_slot("Rex")
    button(gm.actions("Rex"), "Stand up").click()
    button(gm.actions("Rex"), "Cover (2 strain)").click()
    expect(gm.card("Rex")).to_contain_text("2/12")
    next_slot(gm, "PC slot")
    player.claim_slot("Kira")
    player.click("Character")
    button(player.actions("Kira"), re.compile("^Side Step")).click()
    button(player.actions("Kira"), "Upgrade its ability (light point)").click()
    expect(gm.tracker).to_contain_text("2 light2 dark")
    button(player.actions("Kira"), "Move (2 strain)").click()
    player.click("Attack")
    player.attack.get_by_label("Two weapons: with the Holdout").check()
    expect_pool(player, "3p1b3d")
    hit(player, "Thug", success=1, advantage=2, triumph=1)
    expect(player.roll("Kira")).to_be_in_viewport(ratio=0.99)
    button(player.offers, "Second weapon (2 Advantage)").click()
    expect(gm.roll("Kira")).to_contain_text("Left: 1 Triumph")
    button(player.roll("Kira"), "With a note: Story result").click()
    player.page.get_by_label("Note", exact=True).fill("The <b>door</b> jams")
    player.click("Spend")
    expect(gm.log).to_contain_text("The <b>door</b> jams")
    player.click("End my turn")
    expect(gm.tracker).to_contain_text("Vel's turn")
    next_slot(gm, "Thug's turn")
    hit(gm, "Rex", failure=1, threat=2, despair=1)
    assert accessibility_violations(gm.page) == accessibility_violations(player.page) == []
    button(gm.roll("Thug"), "More").click()
    button(gm.roll("Thug"), "Out of ammunition (1 Despair)").click()
    next_slot(gm, "Sniper's turn")

    # Round 3: the fallen lose their slot.
    next_slot(gm, "Round 3")
    gm.claim_slot("Vel")
    hit(gm, "Sniper", success=5)
    expect(gm.tracker.get_by_role("listitem").last).to_have_accessible_name(
        "NPC: nobody is left for it."
    )
    recover(gm, player, "2/12")
    assert not any(b"Sniper" in frame for frame in player.frames)


def test_in_space(bridge, gm, player_of, visit):
    bridge.gm.do(
        f"add Kira kind=pc wt=14 st=12 {SKILLS}",
        f"add Baron kind=nemesis wt=14 st=12 {SKILLS}",
        f"add Dart {FIGHTER} current-speed=3 pilot=Kira",
        f"add TIE {FIGHTER} current-speed=4 pilot=Baron",
    )
    own = [bridge.gm.tokens[name]["id"] for name in ("Kira", "Dart")]
    player = visit(f"/player#key={bridge.key('player', tokens=own)}")

    gm.click("Roll initiative")
    gm.dialog.get_by_label("The whole party").check()
    bridge.dice.faces.extend([BLANK] * 4)
    gm.submit("Roll")
    expect_order(gm, "PC", "NPC")

    # Round 1: both fly evasively.
    next_slot(gm, "Kira's turn")
    player.actions("Kira").get_by_label("Dart").check()
    button(player.actions("Dart"), "Accelerate").click()
    expect(gm.card("Dart")).to_contain_text("Speed 4")
    button(player.actions("Dart"), re.compile(r"^Evasive Maneuvers \(2 strain")).click()
    expect(gm.card("Kira")).to_contain_text("2/12")
    player.click("End my turn")
    expect(gm.tracker).to_contain_text("Baron's turn")
    gm.actions("Baron").get_by_label("TIE").check()
    button(gm.actions("TIE"), "Evasive Maneuvers").click()
    gm.select("Dart")
    expect_pool(gm, "1p2a2c")
    hit(gm, "Dart", success=1, threat=1)
    button(gm.roll("Baron"), "Suffer 1 strain (1 Threat)").click()
    expect(gm.card("TIE")).to_contain_text("System strain 1/10")

    # Round 2: Kira gets on its tail.
    next_slot(gm, "Kira's turn")
    expect(player.tracker).to_contain_text("Round 2")
    player.actions("Kira").get_by_label("Dart").check()
    bridge.dice.faces.extend([4, 4, BLANK, BLANK, BLANK])
    button(player.actions("Dart"), "Gain the Advantage (action)").click()
    expect(gm.card("Dart")).to_contain_text("Has the Advantage")
    player.click("End my turn")
    expect(gm.tracker).to_contain_text("Baron's turn")

    # Round 3: its evasion is no use.
    next_slot(gm, "Kira's turn")
    player.actions("Kira").get_by_label("Dart").check()
    button(player.actions("Dart"), "Stay on Target").click()
    expect(gm.card("Dart")).to_contain_text("Stay on Target")
    player.click("Attack")
    player.attack.get_by_label("Target").select_option(label="TIE")
    expect_pool(player, "2p1a2d")
    hit(player, "TIE", success=2, advantage=2)
    button(player.roll("Kira"), "Setback for the target (2 Advantage)").click()
    expect(gm.card("TIE")).to_contain_text("Hull trauma 5/14")
    expect(gm.card("TIE")).to_contain_text("Hindered")
    recover(gm, player, "1/12")
