"""Rolls from the FFG sheet, through the dice roller Mod."""

import pytest

from adapters.roll20.templates import from_text
from tests.standins.roll20.sheets import ffg_check, ffg_reply, ffg_sheet, weapon_label

pytestmark = pytest.mark.usefixtures("dice_script")

STUNNED = 33
SHIP = {"space-hull_trauma": (0, 22), "space-system_strain": (0, 15), "space-ship_armor": 3}


def load_dice(table, *faces):
    table.servers.evaluate("(faces) => game.faces.push(...faces)", faces)


@pytest.mark.parametrize("graphics", ["on", "off"])
def test_a_player_rolls_and_picks_the_target(ffg, graphics):
    ffg.bridge.dice.faces.append(STUNNED)
    ffg.tab("pat")
    ffg.say(f"!eed graphics {graphics}")
    label = weapon_label("Rifle (old)", qualities="Pierce 1")
    ffg.roll_ffg("Kira", label, "pat", Success=2, Advantage=3)
    ffg.press("Pick the target", "pat", pick="Brute")
    ffg.soon(lambda: ffg.token("Brute")["bar1_value"] == "6")
    assert ffg.markers("Brute") == ["half-heart", "broken-heart", "pummeled"]
    ffg.sees("Brute suffers a critical: Stunned", "sam")
    assert "Pick the target" not in ffg.chat("sam")
    assert "soak" not in ffg.chat("pat")

    ffg.press("Take the critical back", "pat")
    ffg.soon(lambda: ffg.markers("Brute") == ["half-heart"])
    ffg.press("Adjust", answers=["damage=10"])
    ffg.soon(lambda: ffg.token("Brute")["bar1_value"] == "9")


@pytest.mark.parametrize("graphics", ["on", "off"])
def test_it_replies_as_the_tests_without_a_browser_assume(ffg_game, graphics):
    ffg_game.start_mods()
    ffg_game.say(f"!eed graphics {graphics}")
    label = weapon_label(qualities="Pierce 1")
    ffg_game.roll_ffg("Kira", label, Success=2, Threat=1)
    assumed = ffg_reply("Kira", label, graphics=graphics == "on", Success=2, Threat=1)
    ffg_game.soon(lambda: ffg_game.game("messages")[-1]["who"] == assumed["who"])
    said, expected = from_text(ffg_game.game("messages")[-1]["content"]), from_text(assumed["text"])
    assert said.fields | {"roll": ""} == expected.fields | {"roll": ""}
    assert said.fields or said.text == expected.text


def test_its_test_dice_are_refused(ffg):
    ffg.roll_ffg("Kira", weapon_label("Latest Blaster"), Success=2)
    ffg.sees("has the letters “test”")


def test_its_critical_takes_effect_and_is_healed_from_the_sheet(ffg):
    ffg.eed("Kira", "crit(roll|character)")
    ffg.soon(lambda: ffg.attribute("Kira", "strain")["current"] == "1")
    assert ffg.critical_rows("Kira") == ["Minor Nick"]

    (row,) = [a["current"] for a in ffg.attributes("Kira").values() if a["name"].endswith("critId")]
    ffg.eed("Kira", f"crit(heal|character|{row})")
    ffg.soon(lambda: ffg.held("Kira")["criticals"] == [])


def test_it_counts_and_heals_a_critical_that_the_bridge_rolled(ffg):
    ffg.bridge.gm.do("crit Kira dice=3")
    ffg.soon(lambda: ffg.critical_rows("Kira") == ["Minor Nick"])
    (row,) = [a["current"] for a in ffg.attributes("Kira").values() if a["name"].endswith("critId")]
    load_dice(ffg, STUNNED - 10)
    ffg.eed("Kira", "crit(roll|character)")
    ffg.soon(lambda: "staggered" in ffg.held("Kira")["statuses"])
    ffg.eed("Kira", f"crit(heal|character|{row})")
    ffg.soon(lambda: ffg.held("Kira")["criticals"] == ["stunned"])


def test_a_ships_critical_is_known_to_be_the_gms(ffg_game):
    ffg_game.add_character("Krayt", SHIP)
    ffg_game.add_token("Krayt", links=["space-hull_trauma"])
    ffg_game.connect()
    ffg_game.eed("Krayt", "critship(add|starship|40)")
    ffg_game.sees("Krayt's critical")
    assert "tailspin" in ffg_game.held("Krayt")["statuses"]


def test_every_part_of_a_sheet_with_three_tokens_rolls_for_itself(table):
    sheet = ffg_sheet("pc", wt=14, st=11, soak=3) | {"brawn": 2, "transport-space-name": "Krayt"}
    sheet |= {"companion-wounds": (0, 8), "companion-brawn": 4, "companion-soak": 0}
    table.add_character("Kira", sheet | SHIP, player="pat")
    table.add_character("-DicePool", {"lightSidePoints": 2, "darkSidePoints": 1})
    table.add_token("Kira", links=["wounds"])
    table.add_token("Pet", "Kira", links=["companion-wounds"])
    table.add_token("Our ship", "Kira", links=["space-hull_trauma"])
    table.connect()

    bite = "Weapon:Companion Bite|Companion Name:Pet|Damage:+1|Critical:4"
    table.roll_ffg("Kira", bite, "pat", Success=1)
    table.sees("Pet's attack has no target")
    table.press("Pick the target", pick="Kira")
    table.soon(lambda: table.attribute("Kira", "wounds")["current"] == "3")

    turret = ffg_check("Weapon:Turret|Vehicle:Krayt|Damage:6|Critical:3", "", Success=1)
    table.say(f"!eed rollPlayer(character:Kira|encum|skill:agility,rankGunnery) {turret}", "pat")
    table.sees("Our ship's attack has no target")

    table.say("!vb crit Kira dice=28")
    table.soon(lambda: table.attribute("-DicePool", "darkSidePoints")["current"] == "2")
