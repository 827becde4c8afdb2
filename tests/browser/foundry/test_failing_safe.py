"""A Foundry or a system that lacks something: the module says what is off, and harms nothing."""

from playwright.sync_api import expect

from tests.browser.foundry.game import cards, indicator, open_panel, press, shows_state
from tests.standins.foundry.editions import FFG_13, on

pytestmark = on([FFG_13])


def reload_with(game, breakage):
    game.gm.page.add_init_script(f"globalThis.beforeReady = () => {{ {breakage} }}")
    game.gm.reload()
    shows_state(game.gm, "connected")


def says(game, words):
    expect(open_panel(game.gm)).to_contain_text(words)


def test_without_the_systems_functions_their_features_are_off_and_a_hit_still_lands(ffg):
    reload_with(
        ffg, "delete game.ffg.CombatFFG.prototype.claimSlot; delete DicePoolFFG.fromContainer"
    )
    says(ffg, "Adding dice to initiative is off, because the function DicePoolFFG.fromContainer")
    says(ffg, "Claiming a slot for one copy of an actor is off")
    ffg.attack(ffg.brute, ffg.kira)
    ffg.agrees(ffg.kira, "wounds", 7)


def test_a_roll_dialog_that_cannot_be_amended_still_opens_and_says_so(ffg):
    ffg.gm.run("delete DicePoolFFG.prototype.upgradeDifficulty")
    ffg.gm.act("openRoll", actor=ffg.kira.actor, weapon="Carbine")
    expect(ffg.gm.page.locator("#roll-builder")).to_contain_text("could not add its dice")
    says(ffg, "the field upgradeDifficulty of the system's dice pool is missing")


def test_without_the_list_of_players_the_indicator_finds_another_place(ffg):
    reload_with(ffg, "document.querySelector('#players').id = 'users'")
    says(ffg, "the element #players is missing")
    expect(indicator(ffg.gm).locator("summary")).to_be_in_viewport()


def test_hooks_that_stay_silent_are_found_out_in_play(ffg):
    drop = "standin.droppedHooks.add($)"
    ffg.gm.run(drop, "updateActor")
    ffg.gm.run(drop, "renderChatMessageHTML")
    ffg.attack(ffg.brute, ffg.kira)
    says(ffg, "Following edits of sheets is off, because the hook updateActor is missing")
    says(ffg, "the hook renderChatMessageHTML is missing")
    ffg.gm.run(drop, "preCreateChatMessage")
    ffg.attack(ffg.brute, ffg.kira)
    says(ffg, "Knowing a roll's target and skill is off")
    ffg.gm.run(drop, "createChatMessage")
    ffg.gm.run(drop, "updateCombat")
    ffg.attack(ffg.brute, ffg.kira)
    ffg.gm.start_combat(ffg.kira)
    says(ffg, "Following rolls is off")
    says(ffg, "Following the turn is off")
    ffg.agrees(ffg.kira, "wounds", 7)


def test_a_card_with_no_place_for_buttons_keeps_its_text(ffg):
    ffg.gm.run("standin.markup.content = 'message-body'")
    ffg.attack(ffg.brute, ffg.kira)
    says(ffg, "the element .message-content is missing")
    expect(ffg.gm.page.locator(".chat-log")).to_contain_text("Kira is wounded")


def test_a_sheet_whose_wounds_have_moved_is_not_read_as_unhurt(ffg):
    ffg.attack(ffg.brute, ffg.kira)
    ffg.agrees(ffg.kira, "wounds", 7)
    moved = {"system.stats.wounds.-=value": None, "system.stats.wounds.current": 7}
    ffg.gm.update(ffg.kira.actor, moved)
    says(ffg, "Kira cannot be read: the field system.stats.wounds.value is missing")
    ffg.drain(ffg.brute)
    assert ffg.held(ffg.kira)["wounds"] == 7
    assert ffg.gm.get(ffg.kira.actor, "system.stats.wounds.value") is None


def test_a_write_that_a_sheet_does_not_keep_loses_no_hit(ffg):
    ffg.gm.run("Hooks.on('preUpdateActor', (_, changes) => void delete changes.system)")
    ffg.attack(ffg.brute, ffg.kira)
    says(ffg, "it does not keep what is written to the field system.stats.wounds.value")
    assert ffg.held(ffg.kira)["wounds"] == 7
    ffg.gm.reload()
    ffg.agrees(ffg.kira, "wounds", 7)
    press(cards(ffg.gm), "Undo")
    ffg.agrees(ffg.kira, "wounds", 0)


def test_a_roll_whose_symbols_have_moved_is_not_taken_for_a_miss(ffg):
    ffg.gm.run("Hooks.on('ffgDiceMessage', (roll) => void delete roll.ffg.success)")
    ffg.attack(ffg.brute, ffg.kira)
    expect(ffg.gm.page.locator("#notifications")).to_contain_text("symbols.success is missing")
    expect(cards(ffg.gm)).to_have_count(0)
