"""A session with the extension and the Mod, as the GM and the players go through it."""

import pytest

from tests.standins.roll20.sheets import weapon_label


def until(table, name, key, value):
    table.soon(lambda: table.held(name)[key] == value)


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
        table.settle()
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

    @pytest.mark.usefixtures("dice_script")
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
