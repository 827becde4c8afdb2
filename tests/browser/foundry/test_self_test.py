"""The self-test, which a GM runs in their own world."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.game import STUNNED, cards, open_panel, press, shows_state
from tests.standins.foundry.actors import d6_character, ffg_character, ffg_weapon
from tests.standins.foundry.editions import EVERY_D6, EVERY_FFG, FFG_13, on

WORLD = """return JSON.stringify([
    ["actors", "scenes", "combats", "messages"].map((kind) => game[kind].contents),
    ["lastRoll", "lastCard", "lastMinute"].map((name) => game.settings.get("vttbridge", name)),
    game.time.worldTime, canvas.scene.id,
    [canvas.tokens.controlled, game.user.targets].map((tokens) => [...tokens].map(({ id }) => id)),
])"""
LONGEST_RUN_MS = 120_000


def report_of_a_run(tab):
    panel = open_panel(tab)
    press(panel, "Run the self-test")
    panel.get_by_role("button", name="Copy the report").click(timeout=LONGEST_RUN_MS)
    return tab.until(lambda: tab.run("return game.clipboard.text"))


def failures(report):
    return [line for line in report.splitlines() if line.startswith("failed: ")]


def campaign(game):
    welcome = game.bridge.connect(game.bridge.gm_key).welcome
    return [welcome[key] for key in ("revision", "table", "tokens", "entries")]


@on([*EVERY_FFG, *EVERY_D6])
def test_it_passes_in_mid_fight_and_leaves_no_trace(game):
    game.pair()
    is_ffg = game.edition.game == "ffg"
    sheet = ffg_character("Kira", items=[ffg_weapon()]) if is_ffg else d6_character("Kira")
    kira = game.place(sheet, "Ana")
    game.gm.start_combat(kira)
    game.gm.select(kira)
    game.gm.target(kira)
    ana, second_tab = game.join("Ana"), game.join()
    shows_state(second_tab, "standby")
    game.drain(kira)
    newest = game.bridge.connect(game.bridge.gm_key).welcome["entries"][-1]["number"]
    game.becomes(lambda: game.gm.setting("vttbridge", "lastCard")["value"], newest)
    expect(cards(ana)).to_have_count(cards(game.gm).count())
    ana.run(
        """globalThis.seen = new Set();
        const look = () => /self-test|privately/.test(document.body.innerText) && seen.add(
          document.body.innerText);
        new MutationObserver(look).observe(document.body, { childList: true, subtree: true })"""
    )
    before = game.gm.run(WORLD), campaign(game)

    report = report_of_a_run(game.gm)
    assert report.startswith("The self-test passed") and "notice:" not in report, report
    assert report.count("skipped: ") == (0 if is_ffg else 1)
    assert f"Foundry {game.edition.generation}." in report and game.system in report
    assert (game.gm.run(WORLD), campaign(game)) == before
    assert ana.run("return [...seen]") == []
    pairing = json.loads(
        game.gm.run("return localStorage['vttbridge.foundry.outer-reach.pairing']")
    )
    assert not any(secret in report for secret in (pairing["key"], "127.0.0.1", "Kira", "Outer"))


def test_play_goes_on_after_it(ffg):
    assert failures(report_of_a_run(ffg.gm)) == []
    ffg.attack(ffg.brute, ffg.kira, critical=STUNNED)
    ffg.agrees(ffg.kira, "wounds", 7)
    press(cards(ffg.gm), "Undo")
    ffg.agrees(ffg.kira, "wounds", 0)


def dropped(hook):
    return pytest.param(f"standin.droppedHooks.add('{hook}')", f"hook {hook} is missing", id=hook)


@pytest.mark.parametrize(
    ("breakage", "cause"),
    [
        dropped("preCreateChatMessage"),
        dropped("createChatMessage"),
        dropped("renderChatMessageHTML"),
        dropped("renderRollBuilderFFG"),
        dropped("renderTokenHUD"),
        dropped("updateActor"),
        dropped("updateCombat"),
        pytest.param(
            "standin.markup.content = 'message-body'",
            "element .message-content is missing",
            id="message-content",
        ),
        pytest.param(
            "document.styleSheets[0].insertRule('#token-hud { display: none }')",
            "The token's buttons cannot be seen",
            id="hidden-hud",
        ),
        pytest.param(
            "delete game.ffg.DiceHelpers.rollItem",
            "function game.ffg.DiceHelpers.rollItem is missing",
            id="rollItem",
        ),
    ],
)
@on([FFG_13])
def test_it_names_what_is_broken_and_still_tidies_up(game, breakage, cause):
    game.pair()
    game.gm.run(breakage)
    found = failures(report_of_a_run(game.gm))
    assert found and cause in found[0], found
    script = "return [game.actors, game.scenes, game.combats, game.messages].map((c) => c.size)"
    assert game.gm.run(script) == [0, 1, 0, 0]
    assert not any(change["data"][0].get("rolls") for change in posted(game))


def posted(game):
    made = (change for change in game.server.changes if change.get("action") == "create")
    return [change for change in made if change["type"] == "ChatMessage"]


def test_a_reload_in_mid_run_leaves_nothing_behind(ffg):
    ffg.gm.run("standin.lag.hold('Combat')")
    press(open_panel(ffg.gm), "Run the self-test")
    ffg.gm.page.wait_for_function("standin.lag.held > 0", timeout=LONGEST_RUN_MS)
    ffg.gm.reload()
    names = "return [...game.actors, ...game.scenes, ...game.messages].map(({ name }) => name)"
    ffg.becomes(lambda: ffg.gm.run(names), ["Kira", "Brute", "Hangar"])
    ffg.drain(ffg.kira)
    assert sorted(ffg.bridge.gm.tokens) == ["Brute", "Kira"] and ffg.bridge.gm.offers == []


@on([FFG_13])
def test_it_is_offered_after_pairing_and_in_a_new_foundry_which_is_not_refused(ffg):
    panel = open_panel(ffg.gm)
    expect(panel).to_contain_text("Run the self-test, to see that all works")
    press(panel, "Not now")
    expect(panel).not_to_contain_text("Run the self-test, to see")
    ffg.server.upgrade_foundry(15)
    ffg.gm.reload()
    expect(open_panel(ffg.gm)).to_contain_text("version has changed")
    expect(panel).to_contain_text("made for Foundry 13 and 14, and this is 15")
    ffg.attack(ffg.brute, ffg.kira)
    ffg.agrees(ffg.kira, "wounds", 7)
