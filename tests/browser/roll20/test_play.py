"""A session with the extension and the Mod, as the GM and the players go through it."""

import json

import pytest

from tests.samples import sample
from tests.standins.roll20.sheets import ffg_reply, ffg_sheet, weapon_label

STUNNED = 33


def until(table, name, key, value):
    table.soon(lambda: table.held(name)[key] == value)


@pytest.mark.parametrize("graphics", [True, False])
def test_a_player_rolls_and_picks_the_target(ffg, graphics):
    ffg.bridge.dice.faces.append(STUNNED)
    ffg.tab("pat")
    label = weapon_label("Rifle (old)", qualities="Pierce 1")
    ffg.roll_ffg("Kira", label, "pat", graphics=graphics, Success=2, Advantage=3)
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


def test_the_real_scripts_messages(table):
    path = sample("samples/roll20/roll20-ffg-script-output.json")
    recorded = {each["name"]: each for each in json.loads(path.read_text(encoding="utf-8"))}
    table.add_character("Kessa", ffg_sheet("pc", wt=14, st=11, soak=3), player="pat")
    table.add_token("Kessa", links=["wounds"])
    table.connect()

    def replay(name):
        each = recorded[name]
        command = each["command"].replace("-CharA", table.characters["Kessa"])
        table.eed(command, each["sendChat"], each["newAttributes"])

    replay("crit roll")
    table.soon(lambda: table.attribute("Kessa", "strain")["current"] == "1")
    assert table.critical_rows("Kessa") == ["Minor Nick"]
    replay("test word")
    table.sees("has the letters “test”")
    replay("attack 6")
    table.press("Pick the target", pick="Kessa")
    table.soon(lambda: table.token("Kessa")["bar1_value"] == "8")


def test_a_d6_hit_reaches_the_sheet_the_bar_and_the_markers(d6):
    d6.roll_d6("Brute", "Damage: Blaster", 15)
    d6.press("Pick the target", pick="Kira")
    d6.press("Roll to resist", "pat", answers=["10"])
    d6.soon(lambda: d6.attribute("Kira", "WoundMod")["current"] == "1")
    assert (d6.token("Kira")["bar1_value"], d6.markers("Kira")) == (
        "2",
        ["half-heart", "back-pain"],
    )

    d6.edit_sheet("Kira", "WoundLevel", 0)
    d6.sees("Kira's sheet now says healthy")
    d6.press("Allow")
    d6.soon(lambda: d6.token("Kira")["bar1_value"] == "0")


def test_copies_are_hurt_one_by_one_and_a_hero_on_every_page(ffg_game):
    table = ffg_game
    table.add_token("Brute", key="Second")
    table.add_token("Kira", key="Elsewhere", _pageid="page-2")
    table.add_token("Brute", key="Ambush", _pageid="page-2")
    table.start_mods()
    table.pair()
    table.say("!vb damage @selected wounds=5", selected=["Second", "Kira"])
    table.soon(lambda: table.token("Second")["bar1_value"] == "5")
    assert sorted(table.bridge.gm.tokens) == ["Brute", "Brute 2", "Kira"]
    assert table.token("Brute")["bar1_value"] == ""
    assert table.attribute("Brute", "npc-wounds")["current"] == "0"
    assert (table.token("Elsewhere")["bar1_value"], table.markers("Elsewhere")) == (
        "5",
        ["half-heart"],
    )

    table.game("edit", "gm", {"_lastpage": "page-2"})
    until(table, "Brute 3", "hidden", True)
    table.game("edit", "campaign", {"playerpageid": "page-2"})
    until(table, "Brute 3", "hidden", False)
    table.soon(lambda: "Brute 2" not in table.bridge.gm.tokens)
    assert table.held("Kira")["wounds"] == 5


def test_a_token_with_no_sheet_takes_a_stat_block_by_its_name(ffg):
    ffg.add_token("Wampa")
    until(ffg, "Wampa", "kind", "blank")
    ffg.say("!vb add Wampa kind=rival wt=20 soak=2")
    ffg.say("!vb attack Wampa damage=7 successes=1")
    ffg.soon(lambda: ffg.token("Wampa")["bar1_value"] == "6")
    ffg.edit("Wampa", bar1_value="2")
    until(ffg, "Wampa", "wounds", 2)


def test_token_actions(ffg):
    def actions():
        return {macro["name"]: macro for macro in ffg.game("all", "macro")}

    ffg.soon(lambda: "vb-Stimpack" in actions())
    assert all(macro["istokenaction"] for macro in actions().values())
    assert (actions()["vb-Damage"]["visibleto"], actions()["vb-Undo"]["visibleto"]) == ("all", "")
    press = "([token, action]) => { selected = [token]; answers = ['7']; submit(action); }"
    for name in ("vb-Damage", "vb-Stimpack"):
        ffg.tab("pat").evaluate(press, [ffg.tokens["Kira"], actions()[name]["action"]])
    ffg.sees("Kira recovers 5 wounds", "pat")
    ffg.soon(lambda: ffg.token("Kira")["bar1_value"] == "2")

    ffg.game("destroy", actions()["vb-Rest"]["_id"])
    own = {
        "id": "burn",
        "label": "Burn @{x}",
        "asks": "How [[hot]]",
        "lines": ["damage @selected wounds={n}"],
    }
    assert ffg.bridge.gm.ask("save-macros", macros=[own])["ok"]
    ffg.soon(lambda: actions()["vb-Burn-x"]["action"] == "!vb macro burn n=?{How hot}")
    assert "vb-Rest" not in actions()


def test_a_refusal_comes_with_its_remedy_and_an_undo_is_told_once(ffg):
    ffg.bridge.gm.do("set Kira wounds=5 stimpacks=5")
    ffg.say("!vb stimpack Kira", "pat")
    ffg.soon(lambda: "stimpack" in ffg.chat("pat"))
    assert "Allow anyway" not in ffg.chat("pat")
    ffg.say("!vb stimpack Kira")
    ffg.press("Allow anyway")
    until(ffg, "Kira", "stimpacks", 6)
    ffg.press("Undo")
    ffg.sees("Undone")
    ffg.tab().reload()
    ffg.press("Redo")
    until(ffg, "Kira", "stimpacks", 6)
    assert ffg.chat().count("Redo") == 1


class TestTurnOrder:
    def clock(self, table):
        """Once the bridge has taken all that went before."""
        marker = f"nobody{len(table.chat())}"
        table.say(f"!vb show {marker}")
        table.sees(marker)
        view = table.bridge.connect(table.bridge.gm_key).welcome["table"]
        names = {token["id"]: name for name, token in table.bridge.gm.tokens.items()}
        return view["encounter"], view["round"], names.get(view["turn"])

    def test_steps_back_and_sorts_tick_nothing(self, ffg):
        ffg.add_token("Brute", key="Second")
        ffg.start_combat("Second")
        ffg.start_combat("Brute", "Second")
        ffg.start_combat("Kira", "Brute", "Second")
        assert self.clock(ffg) == (1, 1, "Kira")
        for by in (1, 1, 1, -1, -1, 1, 1):
            ffg.step(by)
        assert self.clock(ffg) == (1, 2, "Kira")
        ffg.step()
        ffg.set_turn_order(ffg.turn_order()[1:])
        assert self.clock(ffg) == (1, 2, "Brute 2")
        ffg.step()
        assert self.clock(ffg) == (1, 3, "Kira")
        ffg.set_turn_order([])
        assert self.clock(ffg) == (2, 1, None)

    def test_ffg_slots_are_taken_by_attacking_or_by_the_token_action(self, ffg):
        ffg.start_combat("NPC", "PC")
        ffg.roll_ffg("Brute", weapon_label(), Success=1)
        ffg.sees("has no target")
        assert self.clock(ffg) == (1, 1, "Brute")
        ffg.step()
        ffg.say("!vb turn @selected", "pat", ["Kira"])
        assert self.clock(ffg) == (1, 1, "Kira")
        ffg.step()
        assert self.clock(ffg) == (1, 2, None)


def test_the_mod_passes_on_every_part_of_a_sheet_with_three_tokens(table):
    sheet = ffg_sheet("pc", wt=14, st=11, soak=3) | {"brawn": 2, "transport-space-name": "Krayt"}
    sheet |= {"companion-wounds": (0, 8), "companion-brawn": 4, "companion-soak": 0}
    sheet |= {"space-hull_trauma": (0, 22), "space-system_strain": (0, 15), "space-ship_armor": 3}
    table.add_character("Kira", sheet, player="pat")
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

    turret = "Weapon:Turret|Vehicle:Krayt|Damage:6|Critical:3"
    command = f"!eed rollPlayer(character:Kira|encum|skill:agility,rankGunnery) label({turret})"
    table.eed(command, [ffg_reply("Kira", turret, Success=1)], player="pat")
    table.sees("Our ship's attack has no target")

    table.say("!vb crit Kira dice=28")
    table.soon(lambda: table.attribute("-DicePool", "darkSidePoints")["current"] == "2")
