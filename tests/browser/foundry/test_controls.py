"""Setting up, and the ways in which a person gives the bridge a command."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.foundry.game import (
    STUNNED,
    cards,
    fill_in,
    indicator,
    open_hud,
    open_panel,
    press,
    shows_state,
)
from tests.standins.foundry.actors import ffg_character, ffg_weapon
from tests.standins.foundry.editions import EVERY_FFG, on

ROOT = Path(__file__).parents[3]


def test_pairing_says_what_is_wrong_and_keeps_its_key_out_of_the_world(game):
    kira = game.gm.place(ffg_character("Kira", items=[ffg_weapon()]))
    game.attack(kira, kira)
    panel = indicator(game.gm)
    expect(panel).to_contain_text("Bridge not paired")
    panel.get_by_label("Pairing code").fill(f"000000@{game.bridge.url}")
    press(panel, "Pair")
    expect(panel.get_by_role("alert")).to_contain_text("code")

    game.pair()
    game.drain(kira)
    assert game.held(kira)["wounds"] == 0 and game.bridge.gm.offers == []
    stored = game.gm.run("return localStorage['vttbridge.foundry.outer-reach.pairing']")
    assert json.loads(stored)["key"] not in json.dumps(game.server.changes)
    expect(indicator(game.join("Ana"))).to_have_count(0)


def test_a_player_who_joins_does_not_interrupt_the_typing_of_the_code(game):
    code = indicator(game.gm).get_by_label("Pairing code")
    code.click()
    game.gm.page.keyboard.type("123")
    game.join("Ana")
    expect(game.gm.page.locator("#players")).to_contain_text("Ana")
    game.gm.page.keyboard.type("456")
    expect(code).to_have_value("123456")


def test_a_new_gm_is_welcomed_and_finds_the_module_and_its_help_in_the_settings(game):
    panel, page = indicator(game.gm), game.gm.page
    expect(panel).to_contain_text("Welcome")
    game.pair()
    expect(open_panel(game.gm).get_by_text("Welcome")).to_be_hidden()
    panel.locator("summary").click()

    game.gm.act("showSettings", namespace="vttbridge")
    press(page.locator("#settings-config"), "Open the bridge's panel")
    expect(panel.get_by_text("Connected to the campaign")).to_be_visible()
    press(page.locator("#settings-config"), "Help")
    manual = page.locator(".vttbridge-dialog").get_by_role("link", name="The whole manual")
    [manifest] = game.server.modules
    assert manifest["compatibility"]["verified"] == "13"
    for path, words in [
        (manual.get_attribute("href"), "# Foundry VTT"),
        (f"modules/vttbridge/{manifest['readme']}", "# Foundry VTT"),
        (f"modules/vttbridge/{manifest['license']}", "Permission"),
    ]:
        assert words in game.gm.run("return await (await fetch($)).text()", path)


def test_a_revoked_key_asks_to_be_paired_again(ffg):
    keys = ffg.bridge.gm.ask("list-keys")["reply"]["keys"]
    ffg.bridge.gm.ask("revoke-key", key=next(key["id"] for key in keys if key["use"] == "addon"))
    shows_state(ffg.gm, "refused")
    expect(open_panel(ffg.gm)).to_contain_text("revoked")
    ffg.pair()
    ffg.drain(ffg.kira)


def test_a_world_paired_with_a_new_campaign_keeps_its_wounds_and_criticals(ffg):
    ffg.attack(ffg.brute, ffg.kira, critical=STUNNED)
    ffg.agrees(ffg.kira, "wounds", 7)
    ffg.forget_pairing()
    ffg.bridge.gm = ffg.bridge.connect(ffg.bridge.key("gm", table="Second"))
    ffg.pair()
    ffg.drain(ffg.kira)
    ffg.attack(ffg.brute, ffg.kira, critical=STUNNED - 10)
    ffg.agrees(ffg.kira, "wounds", 14)
    assert ffg.held(ffg.kira)["criticals"] == ["stunned", "stunned"]
    assert ffg.gm.run("return fromUuidSync($).items.size", ffg.kira.actor) == 3


def test_the_token_hud_runs_a_macro_on_the_selected_tokens(ffg):
    ffg.gm.select(ffg.kira, ffg.brute)
    press(open_hud(ffg.gm, ffg.kira), "Damage")
    fill_in(ffg.gm, n=4)
    ffg.agrees(ffg.kira, "wounds", 4)
    ffg.agrees(ffg.brute, "wounds", 4)


def test_a_status_has_a_tooltip_and_comes_off_unless_it_follows_from_damage(ffg):
    ffg.attack(ffg.brute, ffg.kira, critical=STUNNED)
    ffg.agrees(ffg.kira, "wounds", 7)
    hud = open_hud(ffg.gm, ffg.kira)
    staggered = hud.get_by_role("button", name="Staggered")
    tooltip = "Staggered: Takes no actions. Lasts through its next turn. Click to remove."
    expect(staggered).to_have_attribute("data-tooltip-text", tooltip)
    staggered.click()
    hud.get_by_role("button", name="Wounded").click()
    ffg.becomes(lambda: ffg.held(ffg.kira)["statuses"], ["wounded", "critically-injured"])
    ffg.becomes(lambda: sorted(ffg.gm.icons(ffg.kira.actor)), ["Critically Injured", "Wounded"])


def test_the_stock_macros_go_on_the_hotbar_once(ffg):
    stock = [macro["label"] for macro in ffg.bridge.gm.welcome["macros"]]
    hotbar = ffg.gm.page.locator("#hotbar")
    for _ in range(2):
        press(open_panel(ffg.gm), "Add the macros to my hotbar")
        expect(hotbar.get_by_role("button")).to_have_text(stock)
    ffg.bridge.gm.do("set Kira wounds=9")
    ffg.gm.select(ffg.kira)
    press(hotbar, "Stimpack")
    ffg.agrees(ffg.kira, "wounds", 4)
    press(hotbar, "Undo")
    ffg.agrees(ffg.kira, "wounds", 9)


@on(EVERY_FFG)
def test_the_chat_command_acts_answers_and_refuses(ffg):
    droid = ffg.place(ffg_character("R&D <3>"))
    ffg.gm.say('/vb damage "R&D <3>" wounds=2')
    ffg.agrees(droid, "wounds", 2)
    ffg.gm.say("/vb damage Kiera wounds=2")
    expect(ffg.gm.page.locator("#notifications")).to_contain_text("No token is named `Kiera`")
    ffg.gm.say("/VB")
    expect(ffg.gm.page.locator(".vttbridge-dialog")).to_contain_text("stimpack")
    ffg.gm.say("about /vb")
    expect(ffg.gm.page.locator(".chat-log")).to_contain_text("about /vb")


def test_a_player_acts_for_her_own_token_and_asks_for_anything_else(ffg):
    ana = ffg.join("Ana")
    ffg.bridge.gm.do("set Kira,Brute wounds=9")
    ana.select(ffg.kira)
    ana.say("/vb stimpack @selected")
    ffg.agrees(ffg.kira, "wounds", 4)
    ana.say("/vb heal Kira wounds=4")
    ffg.offer("Ana asks")
    assert ffg.held(ffg.kira)["wounds"] == 4
    press(cards(ffg.gm), "Allow")
    ffg.agrees(ffg.kira, "wounds", 0)

    ffg.gm.page.close()
    ana.page.wait_for_function("!game.users.activeGM")
    ana.say("/vb stimpack @selected")
    expect(ana.page.locator("#notifications")).to_contain_text("The GM must be in the game")


def test_a_gms_own_script_uses_the_api(ffg):
    ffg.gm.select(ffg.brute)
    script = """const { api } = game.modules.get("vttbridge");
        const answers = [await api.command("damage Kira strain=2"), await api.macro("damage", 5)];
        await api.command("show Brute");
        return [answers.map(({ ok }) => ok), api.report(fromUuidSync($)).wounds]"""
    assert ffg.gm.run(script, ffg.brute.actor) == [[True, True], 5]
    ffg.agrees(ffg.kira, "strain", 2)


def test_the_language_file_has_every_phrase_that_the_module_names():
    phrases = json.loads((ROOT / "manifests/foundry/lang/en.json").read_bytes())["VTTBRIDGE"]
    keys = {
        *phrases,
        *(
            f"{group}.{key}"
            for group, keys in phrases.items()
            if isinstance(keys, dict)
            for key in keys
        ),
    }
    sources = "".join(p.read_text("utf-8") for p in (ROOT / "adapters/foundry/addon").rglob("*.ts"))
    named = set(re.findall(r'\btext\("([^"]+)"', sources))
    assert len(named) > 20 and named <= keys
