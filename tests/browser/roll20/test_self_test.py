"""The self-test, and what the add-on does in a Roll20 that lacks something."""

import pytest
from playwright.sync_api import expect

from tests.browser_fixtures import accessibility_violations
from tests.standins.roll20.sheets import weapon_label

OBJECTS = ("character", "attribute", "graphic", "page")


def start(table):
    popup = table.popup()
    popup.get_by_role("button", name="Run the self-test").click()
    return popup


def report_of(popup):
    return popup.get_by_label("Report").input_value(timeout=90_000)


def lines(report, outcome):
    return [line for line in report.splitlines() if line.startswith(f"{outcome}:")]


def everything(table):
    return [table.game("all", kind) for kind in OBJECTS], table.turn_order()


def passes_and_leaves_no_trace(table):
    table.settle()
    before, revision = (
        everything(table),
        table.bridge.connect(table.bridge.gm_key).welcome["revision"],
    )
    popup = start(table)
    report = report_of(popup)
    assert report.startswith("The self-test passed: 9 passed, 0 failed, 0 skipped."), report
    assert everything(table) == before
    assert table.bridge.connect(table.bridge.gm_key).welcome["revision"] == revision
    assert table.game("chatOf", "pat") == []
    expect(table.tab().get_by_text("self-test")).to_have_count(0)
    for secret in (table.secret, "Outer Rim", "Kira", "localhost"):
        assert secret not in report
    return popup


def test_it_passes_with_the_ffg_sheet(dice_script, ffg):
    assert accessibility_violations(passes_and_leaves_no_trace(ffg)) == []
    ffg.roll_ffg("Brute", weapon_label(), Success=2)
    ffg.press("Pick the target", pick="Kira")
    ffg.soon(lambda: ffg.held("Kira")["wounds"] == 6)


def test_it_passes_with_the_d6_sheet(d6):
    passes_and_leaves_no_trace(d6)


def test_it_leaves_a_fight_in_the_turn_order_alone(ffg):
    ffg.start_combat("Kira", "Brute")
    order = ffg.turn_order()
    assert lines(report_of(start(ffg)), "skipped") == [
        "skipped: The turn is followed. The turn order is in use, and the test leaves it alone."
    ]
    assert ffg.turn_order() == order


def test_without_a_mod_it_tries_the_chat(ffg_game):
    ffg_game.pair(until="No Mod answers")
    report = report_of(start(ffg_game))
    assert "skipped: Scratch tokens are read. No Mod answers" in report
    assert "passed: The controls are visible." in report
    assert lines(report, "failed") == []


def test_it_is_offered_after_pairing_and_in_a_new_sandbox(ffg):
    popup = ffg.popup()
    expect(popup.get_by_text("Run the self-test, to see")).to_be_visible()
    popup.get_by_role("button", name="Not now").click()
    ffg.soon(lambda: ffg.worker.evaluate("chrome.action.getBadgeText({})") == "")
    ffg.servers.evaluate("game.version = '2.0'")
    ffg.start_mods()
    expect(popup.get_by_text("version has changed")).to_be_visible()
    expect(popup.get_by_text("Mod sandbox 1.0 and 1.5, and this is 2.0")).to_be_visible()
    ffg.bridge.gm.do("damage Kira wounds=2")
    ffg.soon(lambda: ffg.token("Kira")["bar1_value"] == "2")


def test_a_reload_in_the_middle_leaves_nothing_and_its_buttons_are_dead(ffg):
    ffg.bridge.gm.do("damage Kira wounds=2")
    ffg.settle()
    before = everything(ffg)
    ffg.tab().add_style_tag(content=".message a[href*=undo] { display: none !important }")
    start(ffg)
    undo = ffg.tab().locator(".message", has_text="self-test").locator("a[href*=undo]").last
    command = undo.get_attribute("href")
    assert everything(ffg) != before
    ffg.tab().reload()
    ffg.soon(lambda: everything(ffg) == before)
    ffg.say(command)
    ffg.settle()
    assert (ffg.held("Kira")["wounds"], ffg.bridge.gm.offers) == (2, [])


@pytest.mark.parametrize(
    ("lost", "failure"),
    [
        ("graphic.statusmarkers", "with its icon. The graphic property statusmarkers is missing."),
        ("graphic.layer", "are read. The graphic property layer is missing."),
        ("campaign.turnorder", "is followed. A turn order that can be read is missing."),
        ("the shared message", "penalty. The chat message that Mods pass on to each other is"),
    ],
)
def test_it_names_what_the_sandbox_lacks(ffg, lost, failure):
    ffg.restart_mods_without(lost)
    ffg.soon(lambda: ffg.hellos() == 2)
    assert failure in lines(report_of(start(ffg)), "failed")[0]
    assert ffg.game("chatOf", "pat") == []


def test_it_names_a_dice_roller_that_is_not_there(ffg):
    ffg.game("startMods", ffg.mod_script(ffg.secret))
    ffg.soon(lambda: ffg.hellos() == 2)
    (failure,) = lines(report_of(start(ffg)), "failed")
    assert "The FFG dice roller Mod's answer to an amended roll is missing." in failure


def test_it_names_a_selector_that_finds_nothing(ffg):
    ffg.tab().evaluate("document.querySelector('#textchat-input').id = 'renamed'")
    ffg.popup().get_by_text("The chat cannot be found").wait_for()
    failure = lines(report_of(start(ffg)), "failed")[0]
    assert "Roll20's chat element #textchat-input textarea is missing." in failure


def test_it_names_a_button_that_is_hidden(ffg):
    ffg.tab().add_style_tag(content=".message a { display: none !important }")
    failure = lines(report_of(start(ffg)), "failed")[0]
    assert "The button “Pick the target” in the chat is missing." in failure


class TestFailingSafe:
    @pytest.mark.parametrize(
        ("lost", "notice"),
        [
            ("graphic.bar1_value", "Showing damage on bars is off"),
            ("graphic.statusmarkers", "Showing status icons is off"),
            ("graphic.tooltip", "Showing criticals in tooltips is off"),
            ("campaign.turnorder", "Following the turn order is off"),
        ],
    )
    def test_the_rest_goes_on_and_no_wound_is_lost(self, ffg, lost, notice):
        ffg.bridge.gm.do("damage Brute wounds=5")
        ffg.soon(lambda: ffg.token("Brute")["bar1_value"] == "5")
        ffg.restart_mods_without(lost)
        expect(ffg.popup().get_by_text(notice)).to_be_visible()
        ffg.bridge.gm.do("damage @all wounds=1", "status @all add=prone")
        ffg.soon(lambda: ffg.attribute("Kira", "wounds")["current"] == "1")
        ffg.settle()
        assert ffg.held("Brute")["wounds"] == 6

    def test_unreadable_sheets_heal_nobody(self, ffg):
        ffg.bridge.gm.do("damage Kira wounds=5")
        ffg.soon(lambda: ffg.token("Kira")["bar1_value"] == "5")
        ffg.restart_mods_without("attribute.current")
        notice = "Following the tokens is off, because the attribute property current is missing."
        expect(ffg.popup().get_by_text(notice)).to_be_visible()
        assert (ffg.held("Kira")["wounds"], ffg.held("Kira")["on_map"]) == (5, True)

    def test_where_fog_cannot_be_read_foes_stay_hidden(self, ffg_game):
        ffg_game.lose("page.dynamic_lighting_enabled")
        ffg_game.connect()
        assert (ffg_game.held("Brute")["hidden"], ffg_game.held("Kira")["hidden"]) == (True, False)

    def test_a_roll_that_missed_its_dice_is_said(self, ffg):
        ffg.lose("the shared message")
        ffg.bridge.gm.do("status Kira add=disoriented")
        ffg.settle()
        ffg.roll_ffg("Kira", weapon_label(), "pat", Success=1)
        expect(ffg.popup().get_by_text("Adding dice to rolls is off")).to_be_visible()

    def test_a_page_that_does_not_say_which_game_it_is(self, table):
        table.tab().add_init_script("Object.defineProperty(window, 'campaign_id', {set() {}})")
        table.tab().reload()
        expect(table.popup().get_by_text("variable campaign_id is missing")).to_be_visible()
