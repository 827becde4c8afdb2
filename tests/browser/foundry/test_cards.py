"""The chat card: who reads what on it, and what its buttons do."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.game import STUNNED, cards, fill_in, open_panel, press, shows_state
from tests.standins.foundry.actors import ffg_character, ffg_vehicle, ffg_weapon, talent


def labels(card):
    return card.locator("[data-entry] > .buttons button")


def test_everyone_reads_the_outcome_and_only_the_gm_the_arithmetic(ffg):
    ana, ben = ffg.join("Ana"), ffg.join("Ben")
    boss = ffg.place(ffg_character("Boss", "nemesis", soak=4, items=[talent("Reflect", 2)]))
    ffg.attack(ffg.kira, boss, tab=ana, critical=STUNNED)

    expect(cards(ffg.gm)).to_contain_text("10 damage − 4 soak = 6 wounds")
    expect(labels(cards(ffg.gm))).to_have_text(
        ["Undo", "Take the critical back", "Reflect 2", "Adjust"]
    )
    expect(cards(ben)).to_contain_text("Stunned")
    expect(labels(cards(ben))).to_have_count(0)
    expect(labels(cards(ana))).to_have_text(["Take the critical back"])
    assert "soak" not in ffg.sent_to_players() and "Reflect" not in ffg.sent_to_players()

    press(cards(ana), "Take the critical back")
    expect(labels(cards(ana))).to_have_text(["Buy the critical"])
    ffg.becomes(lambda: ffg.gm.criticals(boss.actor), {})
    expect(cards(ffg.gm)).to_have_count(1)


def test_a_name_that_only_its_owner_sees_is_on_no_players_card(ffg):
    ana = ffg.join("Ana")
    masked = ffg.place(ffg_character("Vex", "nemesis"), displayName=20)
    ffg.attack(ffg.kira, masked, tab=ana)
    expect(cards(ana)).to_contain_text("Someone")
    assert "Vex" not in ffg.sent_to_players()


def test_the_defender_reflects_from_the_card(ffg):
    ana = ffg.join("Ana")
    ffg.gm.embed(ffg.kira.actor, "Item", talent("Renvoi", 2, "REFLECT"))
    ffg.attack(ffg.brute, ffg.kira)
    press(cards(ana), "Reflect 2")
    ffg.agrees(ffg.kira, "wounds", 3)
    ffg.agrees(ffg.kira, "strain", 3)


@pytest.mark.parametrize(
    ("change", "wounds", "strain", "criticals"),
    [
        ({"damage": 5}, 3, 0, ["Stunned"]),
        ({"stun": True}, 0, 7, ["Stunned"]),
        ({"no_critical": True}, 7, 0, []),
        ({"reflect": 1}, 4, 3, ["Stunned"]),
    ],
)
def test_adjust_plays_the_hit_again_on_its_own_card(ffg, change, wounds, strain, criticals):
    ffg.attack(ffg.brute, ffg.kira, critical=STUNNED)
    press(cards(ffg.gm), "Adjust")
    fill_in(ffg.gm, **change)
    expect(cards(ffg.gm)).to_contain_text("played again")
    ffg.agrees(ffg.kira, "wounds", wounds)
    ffg.agrees(ffg.kira, "strain", strain)
    ffg.becomes(lambda: list(ffg.gm.criticals(ffg.kira.actor)), criticals)

    press(cards(ffg.gm), "Undo")
    expect(cards(ffg.gm)).not_to_contain_text("played again")
    ffg.agrees(ffg.kira, "wounds", 7)


def test_adjust_moves_a_hit_to_another_target(ffg):
    other = ffg.place(ffg_character("Rook", soak=5))
    ffg.attack(ffg.brute, ffg.kira)
    press(cards(ffg.gm), "Adjust")
    fill_in(ffg.gm, target="Rook")
    ffg.agrees(other, "wounds", 5)
    ffg.agrees(ffg.kira, "wounds", 0)


def test_adjust_moves_a_hit_on_a_vehicle_to_another_zone(ffg):
    ship = ffg.place(ffg_vehicle("Skiff"))
    barge = ffg.place(ffg_vehicle("Barge", items=[ffg_weapon("Cannon", damage=6, mounted=True)]))
    ffg.attack(barge, ship, weapon="Cannon", critical=22)
    ffg.agrees(ship, "fore", 1, "system.stats.shields.fore")
    press(cards(ffg.gm), "Adjust")
    fill_in(ffg.gm, zone="Aft")
    ffg.agrees(ship, "aft", 0, "system.stats.shields.aft")
    ffg.agrees(ship, "fore", 2, "system.stats.shields.fore")


def test_a_player_who_forgot_to_target_picks_the_target_afterwards(ffg):
    ana, ben = ffg.join("Ana"), ffg.join("Ben")
    ffg.attack(ffg.kira, tab=ana)
    press(cards(ana), "Pick the target")
    expect(ana.page.locator("#notifications")).to_contain_text("Target the token first")
    expect(cards(ben)).to_have_count(0)
    ana.target(ffg.brute)
    cards(ana).get_by_role("button", name="Pick the target").dblclick()
    ffg.agrees(ffg.brute, "wounds", 6)
    expect(ana.page.get_by_role("button", name="Pick the target")).to_have_count(0)
    assert "answered" not in ana.notifications()


@pytest.mark.parametrize(
    ("answer", "wounds"), [("It replaces the first", 9), ("It is another attack", 16)]
)
def test_a_second_attack_in_one_turn_asks_whether_it_is_a_reroll(ffg, answer, wounds):
    ffg.bridge.gm.do("turn Brute")
    ffg.attack(ffg.brute, ffg.kira)
    ffg.attack(ffg.brute, ffg.kira, success=3)
    press(cards(ffg.gm), answer)
    ffg.agrees(ffg.kira, "wounds", wounds)


def test_an_undo_that_changes_later_entries_says_how_and_keeps_them(ffg):
    ffg.attack(ffg.brute, ffg.kira)
    ffg.attack(ffg.brute, ffg.kira)
    ffg.agrees(ffg.kira, "wounds", 14)
    press(cards(ffg.gm).first, "Undo")
    dialog = ffg.gm.page.locator(".vttbridge-dialog")
    expect(dialog).to_contain_text("Kira: wounds 14 → 7")
    press(dialog, "Go ahead")
    ffg.agrees(ffg.kira, "wounds", 7)
    expect(cards(ffg.gm).filter(has_text="Undone.")).to_have_count(1)


def test_a_cleared_chat_stays_clear_and_its_offers_wait_at_the_indicator(ffg):
    ffg.attack(ffg.brute)
    expect(cards(ffg.gm)).to_have_count(1)
    ffg.drain(ffg.kira)
    # A card follows its sheet's write, and one that was still due would rightly be posted later.
    newest = ffg.bridge.connect(ffg.bridge.gm_key).welcome["entries"][-1]["number"]
    ffg.becomes(lambda: ffg.gm.setting("vttbridge", "lastCard")["value"], newest)
    ffg.gm.run("for (const message of game.messages.contents) await message.delete()")
    ffg.gm.reload()
    shows_state(ffg.gm, "connected")
    ffg.gm.target(ffg.kira)
    press(open_panel(ffg.gm), "Pick the target")
    expect(cards(ffg.gm)).to_contain_text("Brute attacks Kira")


def test_a_bridge_restored_from_a_backup_posts_new_cards_and_rewrites_no_old_one(ffg, tmp_path):
    ffg.bridge.stop()
    shutil.copytree(ffg.bridge.data, tmp_path / "backup")
    for count, target in enumerate([ffg.kira, ffg.brute], 1):
        shows_state(ffg.gm, "offline")
        shutil.rmtree(ffg.bridge.data)
        shutil.copytree(tmp_path / "backup", ffg.bridge.data)
        ffg.bridge.start()
        shows_state(ffg.gm, "connected")
        ffg.attack(ffg.brute, target)
        expect(cards(ffg.gm)).to_have_count(count)
        ffg.agrees(ffg.kira, "wounds", 7)
        ffg.bridge.stop()
    assert "Kira" in ffg.sent_to_players() and "Brute" in ffg.sent_to_players()


def test_a_players_message_that_poses_as_a_card_gets_no_buttons(ffg):
    ben = ffg.join("Ben")
    ffg.attack(ffg.brute, ffg.kira)
    expect(cards(ben)).to_have_count(1)
    ben.run("""const { flags } = game.messages.contents.at(-1);
        await ChatMessage.create({ content: "posing", flags })""")
    expect(ffg.gm.page.locator(".chat-log")).to_contain_text("posing")
    expect(cards(ffg.gm)).to_have_count(1)


def test_a_card_in_a_window_of_its_own_is_kept_up_to_date(ffg):
    ffg.attack(ffg.brute, ffg.kira)
    expect(cards(ffg.gm)).to_have_count(1)
    with ffg.gm.page.expect_popup() as opening:
        ffg.gm.act("detachChat")
    card = opening.value.locator(".vttbridge-card")
    # Foundry redraws a message that changes, but the GM's side must follow the bridge by itself.
    ffg.gm.run("standin.lag.hold('ChatMessage')")
    press(card, "Undo")
    expect(card).to_contain_text("Undone.")


def test_a_player_who_joins_later_finds_her_buttons(ffg):
    ffg.attack(ffg.kira, ffg.brute, critical=STUNNED)
    expect(cards(ffg.gm)).to_have_count(1)
    expect(cards(ffg.join("Ana")).get_by_role("button").first).to_be_visible()
