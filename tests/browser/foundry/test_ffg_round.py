"""Leftover symbols on the card, maneuvers on the token, and what they carry to the next roll."""

from playwright.sync_api import expect

from tests.browser.foundry.game import cards, fill_in, open_hud, press
from tests.standins.foundry.actors import ffg_character, ffg_weapon


def spending(tab):
    return cards(tab).locator(".vttbridge-roll")


def buy(tab, result):
    button = spending(tab).locator(f'button[data-id="{result}"]')
    expect(button).to_be_attached()
    if button.is_hidden():
        spending(tab).get_by_text("More").click()
    button.click()


def dice(tab, placed, die, **what):
    return tab.act("openRoll", actor=placed.actor, **what)[die]


def test_the_roller_spends_advantage_and_the_gm_threat_and_the_next_rolls_have_it(ffg):
    rook = ffg.place(ffg_character("Rook", items=[ffg_weapon()]), "Ben")
    ana, ben = ffg.join("Ana"), ffg.join("Ben")
    ffg.attack(ffg.kira, ffg.brute, tab=ana, advantage=2, despair=1)
    for tab in (ana, ffg.gm):
        expect(spending(tab)).to_contain_text("Left: 2 Advantage")
    expect(cards(ben)).to_have_count(1)
    expect(spending(ben)).to_have_count(0)
    expect(spending(ana).get_by_role("button", name="Despair", include_hidden=True)).to_have_count(
        0
    )

    buy(ana, "boost-next-ally")
    expect(spending(ana)).to_contain_text("Left: 1 Advantage")
    expect(cards(ana).first).not_to_contain_text("left to spend")
    buy(ffg.gm, "harder-for-self")
    ffg.becomes(lambda: dice(ana, ffg.kira, "challenge", skill="Cool"), 1)
    assert dice(ben, rook, "boost", weapon="Carbine") == 1
    assert dice(ben, rook, "boost", skill="Athletics") == 1
    ben.act("submitRoll", symbols={"success": 1})
    ffg.becomes(lambda: dice(ben, rook, "boost", skill="Athletics"), 0)

    ffg.attack(ffg.kira, ffg.brute, tab=ana)
    ffg.becomes(lambda: dice(ana, ffg.kira, "challenge", skill="Cool"), 0)
    for tab in (ana, ffg.gm):
        expect(spending(tab)).to_have_count(0)


def test_a_checks_card_is_for_its_roller_and_goes_with_its_buttons(ffg):
    ana, ben = ffg.join("Ana"), ffg.join("Ben")
    ffg.gm.start_combat(ffg.kira, ffg.brute)
    ffg.gm.claim_slot(ffg.kira)
    ffg.becomes(ffg.clock, (1, 1, ffg.kira.actor))
    dice(ana, ffg.kira, "boost", skill="Athletics")
    ana.act("submitRoll", symbols={"success": 1, "advantage": 1})
    expect(spending(ana)).to_contain_text("1 success, 1 Advantage")
    ffg.soon(lambda: ben.run("return game.messages.some((each) => each.flags.vttbridge?.card)"))
    expect(cards(ben)).to_have_count(0)

    dice(ana, ffg.kira, "boost", skill="Athletics")
    ana.act("submitRoll", symbols={"success": 1})
    for tab in (ana, ffg.gm):
        expect(cards(tab)).to_have_count(0)


def test_a_rarer_result_is_folded_away_and_a_story_takes_a_note(ffg):
    ffg.attack(ffg.brute, ffg.kira, advantage=2)
    rare = spending(ffg.gm).locator("details button")
    expect(rare.first).to_be_hidden()
    spending(ffg.gm).get_by_text("More").click()
    expect(rare.first).to_be_visible()
    assert "Advantage)" not in ffg.sent_to_players()
    buy(ffg.gm, "story")
    fill_in(ffg.gm, note="The door jams")
    expect(cards(ffg.gm).last).to_contain_text("The door jams")
    expect(spending(ffg.gm)).to_have_count(0)


def test_a_maneuver_is_one_click_on_the_token_and_the_attack_uses_it_up(ffg):
    ana = ffg.join("Ana")
    aim = open_hud(ana, ffg.kira).locator(".actions").get_by_role("button", name="Aim", exact=True)
    aim.click()
    expect(aim).to_have_attribute("aria-pressed", "true")
    press(open_hud(ffg.gm, ffg.brute).locator(".actions"), "Cover")
    ffg.becomes(lambda: ffg.gm.statuses(ffg.brute.actor), ["vttbridge-in-cover"])

    ana.target(ffg.brute)
    pool = ana.act("openRoll", actor=ffg.kira.actor, weapon="Carbine")
    assert (pool["boost"], pool["setback"]) == (1, 1)
    ana.act("submitRoll", symbols={"success": 1})
    ffg.becomes(lambda: ana.statuses(ffg.kira.actor), [])
    assert dice(ana, ffg.kira, "boost", weapon="Carbine") == 0
