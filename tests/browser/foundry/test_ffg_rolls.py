"""Rolls in starwarsffg: what the bridge makes of them, and what it does to the next one."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.game import STUNNED, cards, press
from tests.standins.foundry.actors import (
    attachment,
    document,
    ffg_character,
    ffg_vehicle,
    ffg_weapon,
    quality,
)
from tests.standins.foundry.editions import EVERY_FFG, on

STINGER, SLIGHTLY_DAZED, SCATTERED_SENSES, BLINDED = 38, 63, 68, 118
TAILSPIN = 40


def dialog(tab, placed, skill, *dice):
    pool = tab.act("openRoll", actor=placed.actor, skill=skill)
    return [pool[die] for die in dice]


def test_qualities_are_known_by_import_id_and_an_unknown_one_is_reported(ffg):
    qualities = [quality("Perforant", "2", "PIERCE"), quality("Sparkling")]
    ffg.gm.embed(ffg.kira.actor, "Item", ffg_weapon("Fusil", damage="7", qualities=qualities))
    ffg.attack(ffg.kira, ffg.brute, weapon="Fusil")
    ffg.agrees(ffg.brute, "wounds", 6)
    expect(cards(ffg.gm)).to_contain_text("Sparkling")


def test_an_attachments_quality_has_its_whole_rank(ffg):
    gun = ffg_weapon("Modded", damage=7, qualities=[quality("Vicious")])
    gun["system"]["itemattachment"] = [attachment(quality("Pierce", 3), quality("Vicious", 2))]
    ffg.gm.embed(ffg.kira.actor, "Item", gun)
    qualities = lambda: [each["qualities"] for each in ffg.held(ffg.kira)["weapons"]]  # noqa: E731
    ffg.becomes(qualities, [{}, {"pierce": 3, "vicious": 3}])
    ffg.attack(ffg.kira, ffg.brute, weapon="Modded")
    ffg.agrees(ffg.brute, "wounds", 7)


def test_a_roll_that_is_changed_in_the_chat_plays_its_hit_again(ffg):
    message = ffg.attack(ffg.kira, ffg.brute)
    ffg.agrees(ffg.brute, "wounds", 6)
    if ffg.edition.folder and not ffg.gm.act("isFork"):
        pytest.skip("only a fork of the system can change a roll")
    for more, wounds in [(2, 8), (-2, 6)]:
        ffg.gm.act("addSymbols", message=message, symbols={"success": more})
        ffg.agrees(ffg.brute, "wounds", wounds)

    # A change that no paired page saw is found, and the earlier ones are not played again.
    assistant = ffg.join("Assistant")
    ffg.gm.page.close()
    assistant.act("addSymbols", message=message, symbols={"success": 3})
    ffg.gm = ffg.join()
    ffg.agrees(ffg.brute, "wounds", 9)
    expect(cards(ffg.gm)).to_have_count(1)


def test_a_players_change_to_her_roll_is_put_to_the_gm(ffg):
    ana = ffg.join("Ana")
    if ffg.edition.folder and not ana.act("isFork"):
        pytest.skip("only a fork of the system can change a roll")
    message = ffg.attack(ffg.kira, ffg.brute, tab=ana)
    ffg.agrees(ffg.brute, "wounds", 6)
    ana.act("addSymbols", message=message, symbols={"success": 2})
    press(cards(ffg.gm), "Allow")
    ffg.agrees(ffg.brute, "wounds", 8)


def test_a_copied_weapon_is_read_and_not_the_original_that_it_names(ffg):
    original = ffg.gm.run("return fromUuidSync($).items.contents[0].uuid", ffg.brute.actor)
    copy = ffg_weapon("Tuned", damage=12) | {"flags": {"starwarsffg": {"uuid": original}}}
    ffg.gm.embed(ffg.kira.actor, "Item", copy)
    ana = ffg.join("Ana")
    ffg.attack(ffg.kira, ffg.brute, tab=ana, weapon="Tuned")
    ffg.agrees(ffg.brute, "wounds", 9)

    # A GM's page that finds the roll in the chat has already drawn it.
    ffg.gm.page.close()
    ffg.attack(ffg.kira, ffg.brute, tab=ana, weapon="Tuned")
    ffg.gm = ffg.join()
    ffg.agrees(ffg.brute, "wounds", 18)


def test_a_weapon_is_read_once_the_system_has_added_brawn_to_it(ffg):
    axe = ffg_weapon("Axe", damage=2)
    axe["system"]["characteristic"]["value"] = "Brawn"
    ffg.gm.embed(ffg.kira.actor, "Item", axe)
    ffg.becomes(lambda: [weapon["damage"] for weapon in ffg.held(ffg.kira)["weapons"]], [9, 5])


def test_a_players_fast_clock_makes_the_gm_miss_no_later_roll(ffg):
    ana, assistant = ffg.join("Ana"), ffg.join("Assistant")
    ana.run("const now = Date.now; Date.now = () => now() + 3_600_000")
    ffg.attack(ffg.kira, ffg.brute, tab=ana)
    ffg.agrees(ffg.brute, "wounds", 6)
    ffg.drain(ffg.brute)
    ffg.gm.page.close()
    ffg.attack(ffg.brute, ffg.kira, tab=assistant)
    ffg.gm = ffg.join()
    ffg.agrees(ffg.kira, "wounds", 7)


def test_a_player_fires_the_gun_of_a_vehicle_that_she_crews(ffg):
    kira = {"_id": ffg.kira.actor.removeprefix("Actor."), "name": "Kira"}
    cannon = ffg_weapon("Cannon", damage=6, mounted=True)
    skiff = ffg.place(ffg_vehicle("Skiff", crew=[(kira, "Gunner")], items=[cannon]), "Ana")
    barge = ffg.place(ffg_vehicle("Barge"), linked=False)
    ffg.attack(skiff, barge, tab=ffg.join("Ana"), weapon="Cannon", gunner=ffg.kira, success=2)
    ffg.agrees(barge, "wounds", 5, "system.stats.hullTrauma.value")
    expect(cards(ffg.gm)).to_contain_text("Skiff attacks Barge")


@pytest.mark.parametrize("crewed", [True, False])
def test_a_tailspin_hinders_a_vehicles_gun_once(ffg, crewed):
    kira = {"_id": ffg.kira.actor.removeprefix("Actor."), "name": "Kira"}
    cannon = ffg_weapon("Cannon", mounted=True)
    skiff = ffg.place(ffg_vehicle("Skiff", crew=[(kira, "Gunner")] * crewed, items=[cannon]))
    ffg.bridge.gm.do(f"crit Skiff dice={TAILSPIN}")
    ffg.drain(ffg.brute)
    gunner = ffg.kira.actor if crewed else None
    assert ffg.gm.act("openRoll", actor=skiff.actor, weapon="Cannon", gunner=gunner)["setback"] == 2


def test_a_players_roll_for_a_token_that_is_not_hers_waits_for_the_gm(ffg):
    ben = ffg.join("Ben")
    ffg.gm.act("openRoll", actor=ffg.brute.actor, weapon="Carbine")
    ben.target(ffg.kira)
    ben.act("openSentPool", sent=ffg.gm.act("sentPool"))
    ben.act("submitRoll", symbols={"success": 1})
    ffg.offer("Ben asks")
    assert ffg.held(ffg.kira)["wounds"] == 0


def test_a_plain_check_and_a_miss_at_nobody_make_no_card(ffg):
    ffg.gm.act("openRoll", actor=ffg.kira.actor, skill="Perception")
    ffg.gm.act("submitRoll", symbols={"success": 2})
    ffg.attack(ffg.kira, success=0, failure=1)
    ffg.attack(ffg.kira, ffg.brute)
    expect(cards(ffg.gm).last).to_contain_text("Kira attacks Brute")
    expect(cards(ffg.gm)).to_have_count(1)


def test_an_injury_changes_the_victims_next_roll_dialog_once(ffg):
    ana = ffg.join("Ana")
    ffg.bridge.gm.do(f"crit Kira dice={STINGER}")
    ffg.becomes(lambda: dialog(ana, ffg.kira, "Knowledge: Outer Rim", "difficulty"), [3])
    expect(ana.page.locator("#roll-builder")).to_contain_text("+1 difficulty")
    assert ana.act("openSentPool", sent=ana.act("sentPool"))["difficulty"] == 3
    assert ana.act("runMacro", actor=ffg.kira.actor, skill="Cool")["difficulty"] == 3

    dialog(ana, ffg.kira, "Knowledge: Outer Rim")
    ana.act("submitRoll", symbols={"failure": 1})
    ffg.becomes(lambda: dialog(ana, ffg.kira, "Cool", "difficulty"), [2])


def test_upgrades_and_lost_boosts_reach_the_dialog(ffg):
    ffg.gm.toggle_status(ffg.kira.actor, "starwarsffg-boost-once")
    assert dialog(ffg.gm, ffg.kira, "Cool", "boost") == [1]
    ffg.bridge.gm.do(
        f"crit Kira dice={SCATTERED_SENSES}", f"crit Kira dice={BLINDED - 20} bonus=10"
    )
    dice = ("boost", "difficulty", "challenge")
    ffg.becomes(lambda: dialog(ffg.gm, ffg.kira, "Cool", *dice), [0, 0, 2])
    assert dialog(ffg.gm, ffg.kira, "Perception", *dice) == [0, 1, 2]


@on(EVERY_FFG)
def test_the_systems_own_disoriented_is_not_counted_twice(ffg):
    ffg.bridge.gm.do(f"crit Kira dice={SLIGHTLY_DAZED}")
    ffg.becomes(lambda: dialog(ffg.gm, ffg.kira, "Cool", "setback"), [1])
    for status in ("starwarsffg-disoriented", "vttbridge-disoriented"):
        ffg.gm.toggle_status(ffg.kira.actor, "starwarsffg-disoriented")
        shown = lambda: [s for s in ffg.gm.statuses(ffg.kira.actor) if "disoriented" in s]  # noqa: E731
        ffg.becomes(shown, [status])
        assert dialog(ffg.gm, ffg.kira, "Cool", "setback") == [1]


def test_a_turn_is_the_claimants_and_stepping_back_and_forth_ticks_nothing(ffg):
    claim, clock = ffg.gm.claim_slot, ffg.clock
    ffg.gm.start_combat(ffg.kira, ffg.brute)
    claim(ffg.brute)
    ffg.attack(ffg.brute, ffg.kira, critical=STUNNED)
    ffg.becomes(lambda: "Staggered" in ffg.gm.icons(ffg.kira.actor), True)
    ffg.gm.next_turn()
    claim(ffg.kira)
    ffg.becomes(clock, (1, 1, ffg.kira.actor))
    ffg.gm.run("await game.combat.previousTurn(); await game.combat.nextTurn()")
    ffg.drain(ffg.brute)
    assert "Staggered" in ffg.gm.icons(ffg.kira.actor)

    ffg.gm.next_turn()
    ffg.becomes(lambda: "Staggered" in ffg.gm.icons(ffg.kira.actor), False)
    ffg.gm.run("await game.combat.update({ round: 1, turn: 0 }); await game.combat.nextTurn()")
    ffg.drain(ffg.brute)
    assert clock() == (1, 2, None)
    expect(cards(ffg.gm).filter(has_text="Brute's turn")).to_have_count(0)
    ffg.gm.run("await game.combat.delete()")
    ffg.becomes(clock, (2, 1, None))


def test_without_generic_slots_the_combatant_acts(ffg):
    ffg.restart_with("useGenericSlots", False)
    ffg.gm.start_combat(ffg.kira, ffg.brute)
    ffg.becomes(ffg.clock, (1, 1, ffg.kira.actor))


def test_each_copy_of_an_actor_takes_the_turn_that_was_claimed_for_it(ffg):
    troopers = ffg.gm.create(ffg_character("Troopers", "minion"))
    first, second = (ffg.place(troopers, linked=False) for _ in range(2))
    ffg.gm.start_combat(first, second)
    for group in (second, first):
        ffg.gm.claim_slot(group)
        ffg.becomes(ffg.clock, (1, 1, group.actor))
        ffg.gm.next_turn()


def test_a_players_claim_is_for_the_copy_that_she_has_selected(ffg):
    droids = ffg.gm.create(ffg_character("Droid", "rival"), "Ana")
    first, second = (ffg.place(droids, linked=False, disposition=1) for _ in range(2))
    ffg.gm.start_combat(first, second)
    ana = ffg.join("Ana")
    for hers, the_gms in [(second, first), (first, second)]:
        ffg.gm.select(the_gms)
        ana.claim_slot(hers)
        ffg.becomes(ffg.clock, (1, 1, hers.actor))
        ffg.gm.next_turn()
        ana.page.wait_for_function("game.combat.turn === 1 || game.combat.round === 2")


def test_initiative_has_each_rollers_injury_dice_and_uses_up_a_single_one(ffg):
    ffg.bridge.gm.do("set Kira strain=5", "end-encounter")
    waiting = ffg.offer("Kira")
    ffg.bridge.gm.do("status Kira add=disoriented", f"crit Brute dice={STINGER}")
    ffg.gm.toggle_status(ffg.kira.actor, "starwarsffg-disoriented")
    ffg.drain(ffg.kira)
    ffg.gm.start_combat(ffg.kira, ffg.brute, started=False)
    assert ffg.gm.act("rollInitiative", skill="Cool") == ["3da+1ds", "3da+1di"]
    ffg.becomes(lambda: dialog(ffg.gm, ffg.brute, "Cool", "difficulty"), [2])
    assert waiting in ffg.bridge.gm.offers


def test_a_combat_left_open_on_another_scene_does_not_move_the_clock(game):
    elsewhere = game.gm.place(ffg_character("Rook"), scene=game.gm.create_scene("Cantina"))
    combatant = document(sceneId=elsewhere.token.split(".")[1])
    old = {"round": 7, "turn": 0, "combatants": [combatant]}
    game.gm.run("await CONFIG.Combat.documentClass.create($)", old)
    game.pair()
    game.drain(game.place(ffg_character("Kira")))
    assert game.clock() == (1, 1, None)


def test_a_skill_roll_answers_the_offer_that_waits_for_it(ffg):
    ana = ffg.join("Ana")
    ffg.bridge.gm.do("set Brute wounds=8", "medicine Brute by=Kira")
    expect(cards(ana).last).to_contain_text("Enter the roll")
    ana.act("openRoll", actor=ffg.kira.actor, skill="Medicine")
    ana.act("submitRoll", symbols={"success": 2})
    ffg.agrees(ffg.brute, "wounds", 6)
    expect(ana.page.get_by_role("button", name="Enter the roll")).to_have_count(0)


def test_a_resilience_roll_answers_the_try_against_a_critical(ffg):
    ffg.bridge.gm.do(f"crit Kira dice={STUNNED}", "resilience Kira critical=stunned force=yes")
    ffg.becomes(lambda: list(ffg.gm.criticals(ffg.kira.actor)), ["Stunned"])
    ffg.gm.act("openRoll", actor=ffg.kira.actor, skill="Resilience")
    ffg.gm.act("submitRoll", symbols={"success": 1})
    ffg.becomes(lambda: ffg.gm.criticals(ffg.kira.actor), {})


def test_a_players_roll_is_offered_as_the_answer_when_no_medic_was_named(ffg):
    ffg.place(ffg_character("Doc"), "Ben")
    ffg.bridge.gm.do("set Brute wounds=8", "medicine Brute")
    ana = ffg.join("Ana")
    ana.act("openRoll", actor=ffg.kira.actor, skill="Medicine")
    ana.act("submitRoll", symbols={"success": 3})
    press(cards(ffg.gm), "Allow")
    ffg.agrees(ffg.brute, "wounds", 5)
