"""The chat as the link: where Roll20 puts it, and how little of it and of the sandbox we use."""

import pytest
from playwright.sync_api import expect

from tests.standins.roll20.sheets import ffg_sheet, weapon_label

RENAME = "([from, to]) => document.getElementById(from).id = to"


def hurt_kira(table, wounds):
    total = str(table.held("Kira")["wounds"] + wounds)
    table.bridge.gm.do(f"damage Kira wounds={wounds}")
    table.soon(lambda: table.token("Kira")["bar1_value"] == total)


def test_the_link_follows_the_chat_into_its_own_window_and_back(ffg):
    with ffg.tab().expect_popup() as opened:
        ffg.tab().evaluate("popOut()")
    hurt_kira(ffg, 1)
    ffg.tab().evaluate("rebuildChat()")
    hurt_kira(ffg, 2)
    ffg.settle()
    assert "VTTBRIDGE" not in opened.value.locator("#textchat").text_content()
    opened.value.close(run_before_unload=True)
    ffg.tab().locator("#textchat").wait_for()
    hurt_kira(ffg, 3)
    ffg.settle()


def test_a_chat_that_is_built_anew_is_heard_and_repeats_no_roll(ffg):
    ffg.roll_ffg("Brute", weapon_label(), Success=2)
    ffg.sees("Pick the target")
    ffg.tab().evaluate("rebuildChat()")
    ffg.edit("Kira", bar1_value="3")
    ffg.soon(lambda: ffg.held("Kira")["wounds"] == 3)
    ffg.settle()
    assert len(ffg.bridge.gm.offers) == 1


@pytest.mark.parametrize("id", ["textchat", "textchat-input"])
def test_a_chat_that_cannot_be_found_is_named_and_nothing_is_typed(ffg, id):
    ffg.settle()
    ffg.tab().evaluate(RENAME, [id, "renamed"])
    popup = ffg.popup()
    expect(popup.get_by_text(f"is off, because Roll20's chat element #{id}")).to_be_visible()
    expect(popup.get_by_text("The chat cannot be found")).to_be_visible()
    ffg.bridge.gm.do("damage Kira wounds=2")
    ffg.soon(lambda: ffg.worker.evaluate("chrome.action.getBadgeText({})") == "!")
    assert ffg.token("Kira")["bar1_value"] == "0"

    ffg.tab().evaluate(RENAME, ["renamed", id])
    ffg.soon(lambda: ffg.token("Kira")["bar1_value"] == "2")
    expect(popup.get_by_text("is off")).to_have_count(0)


def test_a_roll_from_before_the_page_was_opened_is_history(table):
    table.bridge.gm.do("table system=d6")
    table.pair(until="No Mod answers")
    table.tab().close()
    table.roll_d6("Kira", "Damage: From last week", 99, "pat")
    tab = table.open_tab()
    tab.get_by_text("From last week").first.wait_for()
    table.roll_d6("Kira", "Damage: Blaster", 9, "pat")
    table.soon(lambda: any("Blaster" in offer["prompt"] for offer in table.bridge.gm.offers))
    assert len(table.bridge.gm.offers) == 1


def test_a_hit_takes_one_entry_of_the_chat_besides_its_cards(ffg):
    ffg.soon(lambda: ffg.game("all", "macro") != [])
    ffg.settle()
    before = ffg.frames_typed()
    ffg.bridge.gm.do("attack Kira by=Brute damage=7 successes=2")
    ffg.sees("Kira is wounded", "pat")
    ffg.settle()
    assert ffg.token("Kira")["bar1_value"] == "6"
    assert ffg.frames_typed() - before == 1 + 1  # The other is the answer that `settle` waits for.


def test_the_mod_watches_only_the_sheets_on_the_map(ffg_game):
    table = ffg_game
    table.add_character("In the journal", ffg_sheet("rival", wt=9, soak=2))
    table.connect()
    table.settle()
    table.servers.evaluate("game.sandbox.attributesRead.clear()")
    # Another Mod's change fires no event, so only a poll finds it.
    table.servers.evaluate(
        "(id) => game.get(id).current = '4'", table.attribute("Kira", "soak")["_id"]
    )
    table.soon(lambda: table.held("Kira")["soak"] == 4)
    read = table.servers.evaluate("[...game.sandbox.attributesRead]")
    unplayed = {each["_id"] for each in table.attributes("In the journal").values()}
    assert unplayed.isdisjoint(read)
