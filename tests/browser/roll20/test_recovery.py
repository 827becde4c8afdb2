"""Whichever part stops, no hit and no edit is lost."""

import pytest
from playwright.sync_api import expect

from tests.standins.roll20.sheets import row, weapon_label

DEAF_TO_MODS = """() => {
    const fire = game.sandbox.fire;
    game.sandbox.fire = function (name, said) {
        if (said?.playerid !== "API") fire.call(this, name, said);
    };
}"""


def bar(table, name="Kira"):
    return table.token(name)["bar1_value"]


def test_a_stopped_worker_comes_back_with_the_roll_that_it_missed(ffg):
    ffg.roll_ffg("Brute", weapon_label(), Success=2)
    ffg.press("Dismiss")
    ffg.soon(lambda: ffg.bridge.gm.offers == [])
    devtools = ffg.context.new_cdp_session(ffg.tab())
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    ffg.roll_ffg("Brute", weapon_label(), Success=3)
    ffg.soon(lambda: ffg.hellos() > 1 and ffg.chat().count("Pick the target") == 2)
    ffg.press("Pick the target", pick="Kira")
    ffg.soon(lambda: bar(ffg) == "7")
    assert ffg.bridge.gm.offers == []


def test_a_crashed_sandbox_gets_the_hit_when_it_is_back(ffg):
    ffg.game("stopMods")
    ffg.bridge.gm.do("damage Kira wounds=4")
    ffg.sees("Kira is wounded", "pat")
    ffg.tab().reload()
    with ffg.popup() as popup:
        expect(popup.get_by_text("No Mod answers")).to_be_visible()
    ffg.bridge.gm.do("damage Brute wounds=1")
    ffg.sees("Brute is wounded", "pat")
    assert ffg.held("Brute")["on_map"]
    ffg.start_mods()
    ffg.soon(lambda: (bar(ffg), bar(ffg, "Brute")) == ("4", "1"))


def test_an_edit_that_races_a_hit_is_added_to_it(ffg):
    ffg.game("hold")
    ffg.bridge.gm.do("damage Kira wounds=4")
    ffg.soon(lambda: any("write" in each["content"] for each in ffg.game("held")))
    ffg.edit("Kira", bar1_value="1")
    ffg.game("release")
    ffg.soon(lambda: bar(ffg) == "5")
    assert ffg.held("Kira")["wounds"] == 5


def test_news_that_the_tab_missed_is_fetched_again(ffg):
    sent = len(ffg.game("messages"))
    ffg.servers.evaluate("game.cutOff = true")
    ffg.edit("Kira", bar1_value="3")
    ffg.soon(lambda: len(ffg.game("messages")) > sent)
    ffg.servers.evaluate("game.cutOff = false")
    ffg.edit("Brute", bar1_value="2")
    ffg.soon(lambda: (ffg.held("Kira")["wounds"], ffg.held("Brute")["wounds"]) == (3, 2))


def test_the_game_goes_on_by_hand_while_the_bridge_is_off(ffg):
    ffg.bridge.gm.do("status Kira add=prone")
    ffg.soon(lambda: ffg.markers("Kira") == ["back-pain"])
    ffg.bridge.stop()
    with ffg.popup() as popup:
        expect(popup.get_by_text("Not connected")).to_be_visible()
    ffg.edit("Kira", bar1_value="3", statusmarkers="back-pain,red")
    ffg.roll_ffg("Brute", weapon_label(), Success=2)
    ffg.say("!vb damage Kira wounds=9")
    ffg.sees("Not sent.")
    ffg.say("!vb-clear")
    ffg.soon(lambda: (ffg.markers("Kira"), ffg.token("Kira")["tooltip"]) == (["red"], ""))

    ffg.bridge.start()
    ffg.sees("1 roll made while the bridge was off")
    ffg.soon(lambda: ffg.markers("Kira") == ["red", "half-heart", "back-pain"])
    assert ffg.held("Kira")["wounds"] == 3


def test_two_gm_tabs_make_one_hit_and_the_second_takes_over(ffg):
    ffg.open_tab()
    ffg.soon(lambda: ffg.hellos() == 2)
    ffg.roll_ffg("Brute", weapon_label(), Success=2)
    ffg.press("Pick the target", pick="Kira")
    ffg.sees("Kira is wounded", "pat")
    ffg.tab().close()
    ffg.bridge.gm.do("damage Kira wounds=1")
    ffg.soon(lambda: bar(ffg) == "7")
    assert ffg.chat().count("Pick the target") == ffg.chat().count("Brute attacks Kira") == 1


@pytest.mark.parametrize("is_given_up_on", [False, True], ids=["briefly", "for long"])
def test_a_tab_that_lags_when_it_takes_over_undoes_nothing(ffg, is_given_up_on):
    second = ffg.open_tab()
    ffg.soon(lambda: ffg.hellos() == 2)
    ffg.settle()
    second.evaluate("fallBehind()")
    ffg.bridge.gm.do("damage Kira wounds=6")
    ffg.soon(lambda: bar(ffg) == "6")
    ffg.edit("Brute", bar1_value="2")
    ffg.soon(lambda: ffg.held("Brute")["wounds"] == 2)
    ffg.settle()

    ffg.tab().close()
    typed = ffg.frames_typed()
    revision = ffg.bridge.gm.do("damage Kira wounds=1")["entry"]
    ffg.soon(lambda: ffg.frames_typed() > typed)
    if is_given_up_on:
        with ffg.popup() as popup:
            # Its requests and two hellos each wait ten seconds.
            expect(popup.get_by_text("No Mod answers")).to_be_visible(timeout=90_000)
    second.evaluate("catchUp()")
    ffg.soon(lambda: bar(ffg) == "7")
    assert (ffg.held("Kira")["wounds"], ffg.held("Brute")["wounds"]) == (7, 2)
    assert ffg.bridge.gm.do("round")["entry"] == revision + 1


def test_a_big_map_crosses_the_chat_in_parts(ffg_game):
    table = ffg_game
    weapons = {
        k: v for n in range(60) for k, v in row("weapons", f"-{n}", weaponmake=f"Ω{n}").items()
    }
    table.add_character("Rex", {"wounds": (0, 9), "strain": (0, 9)} | weapons, player="sam")
    table.add_token("Rex")
    for number in range(60):
        table.add_token("Brute", key=f"copy {number}")
    table.connect()
    table.say("!vb damage @all wounds=2")
    table.soon(lambda: all(token["bar1_value"] == "2" for token in table.game("all", "graphic")))
    table.sees("Brute 61 suffers 2 wounds")
    assert len(table.held("Rex")["weapons"]) == 60


def test_a_mod_that_answers_too_late_is_asked_again(ffg_game):
    ffg_game.start_mods()
    ffg_game.game("hold")
    ffg_game.pair(until="No Mod answers")
    ffg_game.game("release")
    ffg_game.soon(lambda: ffg_game.held("Kira")["wt"] == 14)


def test_the_mod_falls_silent_only_once_the_extension_has_gone(ffg):
    def edit_minutes_later(value):
        ffg.servers.evaluate("() => { const now = Date.now; Date.now = () => now() + 120_000; }")
        ffg.edit("Kira", bar1_value=value)

    def last_message():
        return ffg.game("messages")[-1]["content"]

    for value in (1, 2, 3):
        edit_minutes_later(str(value))
        ffg.soon(lambda value=value: ffg.held("Kira")["wounds"] == value)
        ffg.say(f"!vb show nobody{value}")
        ffg.sees(f"nobody{value}")
    assert ffg.hellos() == 1

    ffg.tab().close()
    edit_minutes_later("4")
    ffg.soon(lambda: "wantsAnswer_22_3Atrue" in last_message())
    edit_minutes_later("5")
    ffg.soon(lambda: "beacon" in last_message())
    ffg.say("!vb help")
    ffg.sees("extension is not connected")


def test_a_roll_that_mods_do_not_hear_is_read_from_the_page(ffg):
    ffg.servers.evaluate(DEAF_TO_MODS)
    ffg.roll_ffg("Brute", weapon_label(), Success=2)
    ffg.press("Allow")
    ffg.press("Pick the target", pick="Kira")
    ffg.soon(lambda: bar(ffg) == "6")


def test_a_reload_repeats_no_roll_though_the_gms_clock_is_slow(ffg):
    ffg.servers.evaluate("() => { const now = Date.now; Date.now = () => now() + 3_600_000; }")
    ffg.roll_ffg("Brute", weapon_label(), Success=2)
    ffg.press("Dismiss")
    ffg.sees("Dismiss. Undo")
    ffg.tab().add_init_script("window.isSlow = true")
    ffg.tab().reload()
    ffg.soon(lambda: ffg.hellos() == 2)
    ffg.tab().evaluate("loadHistory()")
    ffg.tab().get_by_text("Pick the target").wait_for()

    # Only the page has this one, so it comes after any roll from the chat's history.
    ffg.servers.evaluate(DEAF_TO_MODS)
    ffg.roll_ffg("Kira", weapon_label(), Success=2)
    ffg.sees("signing as Kira")
    assert len(ffg.bridge.gm.offers) == 1


def test_a_command_that_the_gms_tab_did_not_answer_never_lands_later(ffg):
    ffg.say("!vb damage Kira wounds=1", "pat")
    ffg.sees("Kira suffers 1 wound", "pat")
    ffg.tab().close()
    ffg.say("!vb damage Kira wounds=2", "pat")
    ffg.sees("extension has not answered", "pat")
    ffg.open_tab()
    ffg.soon(lambda: ffg.hellos() == 2)
    ffg.say("!vb damage Kira wounds=4", "pat")
    ffg.sees("Kira suffers 4 wounds", "pat")
    assert ffg.held("Kira")["wounds"] == 5
