"""Making, changing and placing tokens without typing a command."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.bridge import eventually
from tests.browser.console.screen import button, fill


def assert_apart(pieces):
    boxes = pieces.evaluate_all("(all) => all.map((it) => it.getBoundingClientRect().toJSON())")
    for a, b in combinations(boxes, 2):
        is_beside = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert is_beside or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]


def test_a_token_is_made_with_a_skill_and_a_weapon(bridge, gm):
    expect(gm.region("Roster")).to_contain_text("Nobody is here yet")
    gm.click("Add token")
    gm.dialog.get_by_label("Kind").select_option(label="Rival")
    fill(gm.dialog, {"Name": 'Jo "Ace", Sr.', "Wound threshold": 9})
    gm.click("Add to skills")
    fill(gm.dialog, {"Skills: name": "Ranged (Light)"})
    weapons = gm.dialog.get_by_role("group", name="Weapons")
    for name in ("Spare", "Pistol"):
        gm.click("Add to weapons")
        weapons.get_by_label("Name", exact=True).last.fill(name)
    gm.click("Remove Spare")
    gm.click("Add to qualities")
    fill(weapons, {"Damage": 6, "Qualities: name": "Pierce", "Qualities: value of Pierce": 2})
    gm.submit("Add to the table")
    assert bridge.gm.tokens['Jo "Ace", Sr.']["base"] == {
        "wt": 9,
        "skills": {"ranged-light": 1},
        "weapons": [{"name": "Pistol", "damage": 6, "qualities": {"pierce": 2}}],
    }


def test_an_edit_keeps_a_hit_that_lands_meanwhile(bridge, demo, gm):
    demo()
    gm.select("Brannoc")
    gm.click("Edit")
    bridge.gm.do("damage Brannoc wounds=2")
    gm.dialog.get_by_label("Name", exact=True).first.fill("Bran")
    gm.submit("Save", {"Soak": 6, "Brawn": ""})
    edited = bridge.gm.tokens["Bran"]
    assert (edited["wounds"], edited["soak"], edited["brawn"]) == (10, 6, 2)


def test_crew_is_assigned_and_a_negative_number_typed(bridge, demo, gm):
    demo()
    gm.select("Errant Heron")
    gm.click("Edit")
    gm.dialog.get_by_label("Pilot").select_option(label="Brannoc")
    gm.dialog.get_by_role("checkbox", name="T4-LO").check()
    gm.dialog.get_by_label("Handling").clear()
    gm.dialog.get_by_label("Handling").press_sequentially("-2")
    gm.submit("Save")
    ship = bridge.gm.tokens["Errant Heron"]
    assert (ship["pilot"], ship["crew"], ship["handling"]) == ("Brannoc", ["Brannoc", "T4-LO"], -2)


def test_a_refused_edit_stays_open_and_names_the_field(demo, gm):
    demo("d6")
    gm.select("Odo Brask")
    gm.click("Edit")
    fill(gm.dialog, {"Strength": "lots"})
    gm.click("Save")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("“Strength”")
    gm.dialog.get_by_label("Level").select_option(label="Healthy")
    gm.submit("Save", {"Strength": "4d"})
    expect(gm.card("Odo Brask")).to_contain_text("Str 4D")
    expect(gm.card("Odo Brask")).to_contain_text("Healthy")


def test_a_status_is_given_to_several_and_shows_on_their_next_roll(demo, gm):
    demo()
    gm.select("Sela Marrik")
    gm.piece("T4-LO").click(modifiers=["Shift"])
    gm.click("Status")
    gm.dialog.get_by_label("Lasts").select_option(label="2 rounds")
    gm.click("Disoriented")
    expect(button(gm.dialog, "Disoriented")).to_have_attribute("aria-pressed", "true")
    gm.submit("Close")
    for name in ("Sela Marrik", "T4-LO"):
        expect(gm.card(name)).to_contain_text("round 3")
        expect(gm.card(name)).to_contain_text("+1 setback on all checks")
    button(gm.card("T4-LO"), "End Disoriented").click()
    expect(gm.card("T4-LO")).not_to_contain_text("setback")


def test_a_critical_says_which_checks_it_hinders_until_it_is_healed(bridge, demo, gm):
    demo()
    bridge.gm.do("crit T4-LO dice=48")
    expect(gm.card("T4-LO")).to_contain_text("+1 difficulty on Intellect, Cunning checks")
    gm.click("Heal Head Ringer")
    expect(gm.card("T4-LO")).not_to_contain_text("difficulty")


def test_a_token_is_dragged_and_stepped_across_the_map(bridge, gm):
    bridge.gm.do("add Kira kind=pc wt=12 st=11")
    gm.piece("Kira").hover()
    before = gm.piece("Kira").bounding_box()
    gm.page.mouse.down()
    gm.page.mouse.move(
        before["x"] + before["width"] / 2 + 150, before["y"] + before["height"] / 2, steps=4
    )
    gm.page.mouse.up()
    x, y = eventually(lambda: bridge.gm.tokens["Kira"]["position"] or False)
    expect(gm.piece("Kira")).to_have_attribute("aria-pressed", "false")
    gm.page.reload()
    assert gm.piece("Kira").bounding_box()["x"] == pytest.approx(before["x"] + 150, abs=2)
    gm.piece("Kira").press("ArrowUp")
    eventually(lambda: bridge.gm.tokens["Kira"]["position"] == pytest.approx([x, y - 0.04]))


@pytest.mark.parametrize("foes", [3, 9, 20])
def test_tokens_without_a_place_do_not_cover_each_other(bridge, gm, foes):
    bridge.gm.do("add Kira kind=pc wt=12 st=11", "copy Kira times=3")
    bridge.gm.do("add Raider kind=rival wt=9", f"copy Raider times={foes - 1}")
    pieces = gm.region("Map").get_by_role("button")
    expect(pieces).to_have_count(4 + foes)
    assert_apart(pieces)


def test_twelve_a_side_keep_their_names_and_icons_apart_in_mid_attack(bridge, gm):
    arms = "weapons=Pistol (ranged-light; damage 6; medium),Knife (melee; damage 3; engaged)"
    bridge.gm.do(f"add Rebel kind=pc wt=12 st=11 agility=2 {arms}", "copy Rebel times=11")
    bridge.gm.do("add Stormtrooper kind=nemesis wt=9 st=9", "copy Stormtrooper times=11")
    bridge.gm.do("status @all add=prone,staggered,disoriented", "turn Rebel")
    expect(gm.attack.get_by_label("Two weapons")).to_be_visible()
    parts = gm.region("Map").locator(".name, .face, .status-icons")
    expect(parts).to_have_count(3 * 24)
    eventually(lambda: assert_apart(parts))


def test_long_names_on_the_map_keep_what_tells_them_apart(bridge, gm):
    names = ["Stormtrooper: Death Squad Leader", "Stormtrooper Scout", "Imperial Navy Engineer"]
    bridge.gm.do(*(f'add "{name}" kind=rival wt=9' for name in names))
    bridge.gm.do('copy "Imperial Navy Engineer" times=20')
    expect(gm.piece("Stormtrooper: Death").locator(".name")).to_have_text("Death Squad Leader")
    expect(gm.piece("Stormtrooper Scout").locator(".name")).to_have_text("Scout")
    numbered = gm.piece("Imperial Navy Engineer 21").locator(".name")
    expect(numbered.locator("span")).to_have_text("Imperial Navy Engineer")
    assert numbered.evaluate("(name) => name.scrollWidth <= name.clientWidth")


def test_a_name_is_not_cut_down_to_look_like_another(bridge, gm):
    names = ["Imperial Stormtrooper", "Imperial Gunner", "Stormtrooper Sergeant"]
    bridge.gm.do(*(f'add "{name}" kind=rival wt=9' for name in names))
    bridge.gm.do('copy "Imperial Gunner" times=20')
    expect(gm.piece("Imperial Stormtrooper").locator(".name")).to_have_text("Stormtrooper")
    expect(gm.piece("Stormtrooper Sergeant").locator(".name")).to_have_text("Sergeant")


def test_a_tall_attack_form_leaves_every_action_in_view(bridge, gm):
    gun = {"damage": 10, "crit": 2, "skill": "ranged-heavy", "range": "medium"}
    gun["qualities"] = {"accurate": 2, "auto-fire": 1}
    names = ["Modified Blaster Carbine", "Wrist Flamethrower", "Backpack Missile Tube", "Snare"]
    hunter = {"kind": "nemesis", "wt": 18, "st": 18, "agility": 5, "skills": {"ranged-heavy": 4}}
    hunter["weapons"] = [gun | {"name": name} for name in names]
    bridge.gm.ask("command", calls=[{"verb": "add", "targets": ["Hunter"], "values": hunter}])
    bridge.gm.do("add Quarry kind=nemesis wt=9 st=9 traits=Adversary 3", "turn Hunter")
    gm.select("Quarry")
    expect(gm.attack).to_contain_text("Adversary")
    expect(gm.actions("Quarry").get_by_role("button").last).to_be_in_viewport(ratio=1)
    column = gm.page.locator(".fight > .scroll")
    assert column.evaluate("(it) => it.scrollHeight <= it.clientHeight")


@pytest.mark.parametrize("height", [650, 760])
def test_the_attacks_button_is_in_view_in_a_low_window(demo, gm, height):
    demo()
    gm.page.set_viewport_size({"width": 1366, "height": height})
    gm.select("Sela Marrik")
    expect(button(gm.actions("Sela Marrik"), "Aim")).to_be_in_viewport(ratio=1)
    expect(button(gm.attack, "Roll attack")).to_be_in_viewport(ratio=1)


def test_a_newcomer_keeps_clear_of_the_tokens_that_have_a_place(bridge, demo, gm):
    demo()
    bridge.gm.do("add Raider kind=rival wt=9", "copy Raider times=2")
    expect(gm.region("Map").get_by_role("button")).to_have_count(10)
    eventually(lambda: assert_apart(gm.region("Map").get_by_role("button")))


def test_one_of_a_crowd_is_found_by_name_and_then_shown_on_the_map(bridge, gm):
    bridge.gm.do("add Raider kind=rival wt=9", *["copy Raider times=20"] * 4)
    expect(gm.region("Map")).to_contain_text("81 more are in the roster")
    fill(gm.page, {"Find a token": "der 7"})
    expect(gm.region("Roster").get_by_role("listitem")).to_have_count(11)
    gm.click("Select all: Others")
    expect(gm.region("Map").get_by_role("button")).to_have_count(11)
    gm.click("Remove")
    expect(gm.region("Roster")).to_contain_text("Nobody has that name")


def test_a_crafts_damage_is_edited_under_its_own_names(bridge, demo, gm):
    demo()
    gm.select("Errant Heron")
    gm.click("Edit")
    gm.submit("Save", {"Hull trauma": 4})
    assert bridge.gm.tokens["Errant Heron"]["wounds"] == 4


def test_a_player_sees_the_partys_ship_on_their_own_side(demo, player_of):
    demo()
    player = player_of("T4-LO")
    player.click("Table")
    expect(player.region("Roster").get_by_role("list").first).to_contain_text("Errant Heron")
