"""What a token's card tells of its injuries, and what a player is told of the GM."""

import re

from playwright.sync_api import expect

from tests.browser.console.screen import button

SHIP = (
    "add Heron kind=vehicle ht=50 sst=50 silhouette=4 speed=3 handling=1 fore=1 "
    "weapons=Laser (gunnery; damage 6; close)"
)


def test_a_ship_shows_its_top_speed_and_each_figure_that_a_critical_took(bridge, gm):
    bridge.gm.do(SHIP)
    card = gm.card("Heron")
    expect(card).to_contain_text("Speed 0Top speed 3")
    expect(card).to_contain_text("Aft 0")
    expect(card).not_to_contain_text("Handling")
    bridge.gm.do("crit Heron dice=19", "crit Heron dice=36", "choose weapon-system")
    expect(card).to_contain_text("Fore 0 from 1")
    expect(card).to_contain_text(re.compile(r"\(fore\)"))
    expect(card).to_contain_text(re.compile(r"\(.*Laser\)"))


def test_a_d6_ship_counts_its_lost_moves_and_ionized_controls(bridge, gm):
    bridge.gm.do("table system=d6", "add Hawk kind=starship body=4D maneuver=4D space=6")
    bridge.gm.do(*["attack Hawk damage=5 resist=5 ion=yes"] * 2)
    expect(gm.card("Hawk")).to_contain_text("Ionized 2")
    bridge.gm.do("status Hawk add=lost-moves")
    expect(gm.card("Hawk")).to_contain_text("Lost Moves 1")


def test_a_critical_whose_effect_has_ended_no_longer_states_it(bridge, gm):
    bridge.gm.do("add Kira kind=pc wt=12 st=12", "crit Kira dice=73")
    expect(gm.card("Kira")).to_contain_text("free maneuver")
    bridge.gm.do("end-encounter")
    expect(gm.card("Kira")).to_contain_text("Hamstrung on record, with no effect now")
    expect(gm.card("Kira")).not_to_contain_text("free maneuver")


def test_a_player_reads_which_request_waits_and_when_it_no_longer_does(demo, gm, player_of):
    demo()
    player, other = player_of("Brannoc"), player_of("T4-LO")
    player.click("Critical")
    for screen in (player, other):
        screen.click("Log")
        expect(screen.entries.first).to_contain_text("A request waits for the GM")
    expect(player.entries.first).to_contain_text("Critical for Brannoc")
    expect(other.log).not_to_contain_text("Critical for Brannoc")
    button(gm.offers, "Dismiss").click()
    expect(player.entries.first).to_contain_text("The GM has turned a request down")
    expect(player.log).not_to_contain_text("waits")
    player.page.reload()
    player.click("Log")
    expect(player.log).to_contain_text("Critical for Brannoc")
    expect(player.log).not_to_contain_text("waits")


def test_a_player_is_not_told_to_start_the_bridge(bridge, demo, player_of):
    demo()
    player = player_of("Brannoc")
    expect(player.card("Brannoc")).to_be_visible()
    bridge.stop()
    expect(player.page.get_by_text("Your GM's bridge is off")).to_be_visible()
    expect(player.page.get_by_role("main")).not_to_contain_text("Start vttbridge")
    bridge.start()


def test_a_d6_craft_names_the_weapon_that_it_lost_and_no_person_is_repaired(bridge, gm):
    bridge.gm.do("table system=d6", "add Ana kind=character strength=3D")
    bridge.gm.do("add Skiff kind=starship body=3D weapons=Cannon")
    bridge.gm.do("attack Skiff damage=25 resist=14 dice=2")
    expect(gm.card("Skiff")).to_contain_text("Cannon disabled")
    gm.select("Skiff")
    expect(button(gm.selection, "Repair")).to_be_visible()
    gm.select("Ana")
    expect(button(gm.selection, "Repair")).to_have_count(0)


def test_many_unknown_traits_are_folded_and_leave_the_rolls_buttons_in_view(bridge, gm):
    traits = [{"name": f"Trick {name}", "text": f"{name} " * 60} for name in "ABCDEF"]
    boss = {"kind": "nemesis", "wt": 20, "st": 20, "traits": traits}
    bridge.gm.ask("command", calls=[{"verb": "add", "targets": ["Boss"], "values": boss}])
    bridge.gm.do("add Kira kind=pc wt=14 st=12")
    bridge.gm.do("attack Kira by=Boss damage=5 successes=1 advantage=1")
    expect(gm.roll("Boss")).to_be_in_viewport(ratio=1)
    last = gm.entries.first.get_by_text("Trick F is not applied")
    expect(last).to_be_hidden()
    gm.entries.first.get_by_text("Not applied: 6 notes").click()
    expect(last).to_be_visible()
