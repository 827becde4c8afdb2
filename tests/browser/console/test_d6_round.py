"""A D6 firefight and a dogfight, by a GM and a player, with buttons only."""

import pytest
from playwright.sync_api import expect

from tests.browser.console.screen import button
from tests.browser_fixtures import accessibility_violations

HERO = "kind=character player=yes strength=3D dexterity=3D mechanical=3D perception=3D"
GUARD = "kind=character strength=2D dexterity=2D perception=2D skills=blaster 4D"
LASER = "weapons=Laser (5D; fire control 2D; 1-3/12/25)"


@pytest.fixture
def dice(bridge):
    """`dice(5, 5)` has those fall next, and then a 2 on every die."""

    def load(*faces):
        bridge.dice.faces.clear()
        bridge.dice.faces.extend([*faces, *[2] * 200])

    load()
    return load


def attack(screen, target, range_, **selects):
    for label, choice in {"Target": target, **selects}.items():
        screen.attack.get_by_label(label, exact=True).select_option(label=choice)
    if range_:
        screen.choose(range_)
    screen.click("Roll attack")


def test_a_firefight(bridge, gm, player_of, dice):
    bridge.gm.do(
        "table system=d6",
        f"add Ana {HERO} character-points=5 force-points=1 skills=blaster 5D,dodge 5D "
        "weapons=Blaster pistol (4D; 3-10/30/120),Grenade (5D/4D/3D/2D; radius 2/4/6/10)",
        *(f"add {name} {GUARD} weapons=Blaster rifle (5D)" for name in ("Guard", "Sentry")),
    )
    player = player_of("Ana")
    gm.click("Roll initiative")
    gm.click("Next slot")
    expect(player.tracker).to_contain_text("Ana's turn")

    # Two shots at 4D. The first falls short, and a Character Point carries it home.
    button(player.actions("Ana"), "2 actions").click()
    expect(player.actions("Ana")).to_contain_text("0 of 2 actions taken")
    player.click("Attack")
    attack(player, "Guard", "Medium")
    expect(player.entries.first).to_contain_text("Ana misses Guard")
    dice(3)
    button(player.roll("Ana"), "+1D to hit").click()
    expect(gm.card("Guard")).to_contain_text("Wounds Wounded")
    expect(gm.card("Ana")).to_contain_text("CP 4")

    # The guard's shot would kill her. Her dodge is too low, and her points make it a wound.
    player.click("End my turn")
    expect(gm.tracker).to_contain_text("Guard's turn")
    gm.click("Next slot")
    player.click("Character")
    button(player.actions("Ana"), "Dodge").click()
    expect(gm.card("Ana")).to_contain_text("Dodging")
    button(player.roll("Ana"), "+1D to dodge").click()
    expect(gm.entries.nth(1)).to_contain_text("Adjusted")
    expect(gm.tracker).to_contain_text("Sentry's turn")
    dice(2, 2, 2, 2, 4, 4, 4, 4, 4)
    attack(gm, "Ana", None)
    expect(gm.card("Ana")).to_contain_text("Wounds Mortally wounded")
    for left in (2, 1):
        dice(4)
        button(player.roll("Ana"), "+1D to resist").click()
        expect(gm.card("Ana")).to_contain_text(f"CP {left}")
    expect(gm.entries.first).to_contain_text("Ana is wounded")
    assert accessibility_violations(gm.page) == accessibility_violations(player.page) == []

    # Her second action comes after everyone's first. The shot strikes a door, which the GM names.
    gm.click("Next slot")
    expect(player.tracker).to_contain_text("Round 1Ana's turn")
    player.click("Attack")
    attack(player, "Sentry", "Point blank", Cover="Half")
    expect(gm.entries.first).to_contain_text("Ana hits the cover of Sentry")
    button(gm.entries.first, "Blast Door (6D)").click()
    expect(player.entries.first).to_contain_text("The cover stops it")

    # A new round, a Force Point, and a grenade for both.
    dice(5, 5)
    player.click("End my turn")
    expect(player.tracker).to_contain_text("Round 2Ana's turn")
    gm.select("Ana")
    button(gm.actions("Ana"), "Force Point (1 left)").click()
    expect(gm.card("Ana")).to_contain_text("Force Point")
    gm.select("Guard")
    button(gm.card("Sentry"), "Sentry").click(modifiers=["Shift"])
    gm.choose("Grenade")
    gm.choose("Short")
    gm.click("Roll attack")
    expect(gm.offers).to_contain_text("How far is Guard from the blast?")
    button(gm.offers, "Within 2 m: 5D").click()
    expect(gm.offers).to_contain_text("How far is Sentry")
    button(gm.offers, "Within 4 m: 4D").click()
    expect(gm.entries.first).to_contain_text("Ana hits Guard and Sentry")
    expect(gm.entries.first).to_contain_text("Guard is wounded twice")
    expect(gm.entries.first).to_contain_text("Sentry is wounded")


def test_a_dogfight(bridge, gm, visit, dice):
    bridge.gm.do(
        "table system=d6",
        f"add Ana {HERO} character-points=2 skills=starship gunnery 5D,starfighter piloting 5D",
        f"add Dart kind=starship body=3D shields=1D maneuver=3D pilot=Ana {LASER} "
        "skill=starfighter piloting",
        f"add TIE kind=starship body=2D maneuver=2D {LASER} "
        "skills=starship gunnery 4D,starfighter piloting 4D",
    )
    own = [bridge.gm.tokens[name]["id"] for name in ("Ana", "Dart")]
    player = visit(f"/player#key={bridge.key('player', tokens=own)}")
    gm.start_turn("TIE")

    # Shields to the rear, and a dodge at 5D, 3D of maneuverability, and 1D less for the shields.
    player.choose("Dart")
    button(player.actions("Dart"), "Shields back").click()
    expect(gm.card("Dart")).to_contain_text("Arcs 1D back")
    button(player.actions("Dart"), "Dodge").click()
    expect(gm.entries.first).to_contain_text("shots need 14")
    attack(gm, "Dart", None)
    dice(3, 3, 3, 3, 3, 3, 2, 2, 2, 2, 1)
    button(gm.offers, "Back").click()
    expect(gm.entries.first).to_contain_text("4D (3D body + 1D shields)")
    expect(gm.card("Dart")).to_contain_text("Shields Blown")

    # She fires 5D and 2D of fire control, with nothing for scale. The TIE dodges after all.
    gm.click("Next round")
    player.click("Attack")
    attack(player, "TIE", "Medium")
    expect(player.entries.first).to_contain_text("7D (5D + 2D fire control)")
    expect(gm.card("TIE")).to_contain_text("Damage Light")
    dice(5, 5, 5, 5, 5, 5)
    button(gm.entries.first, "Dodge first").click()
    expect(player.entries.first).to_contain_text("Ana misses TIE")
    expect(gm.card("TIE")).to_contain_text("Damage Intact")

    # The GM corrects the roll, and the TIE's pilot then fumbles a turn.
    button(gm.entries.first, "Adjust").click()
    gm.submit("Play it again", {"Rolled to hit": 30})
    expect(gm.card("TIE")).to_contain_text("Damage Light")
    gm.select("TIE")
    dice(1, 1, 1, 1, 1, 1)
    button(gm.actions("TIE"), "Piloting roll").click()
    expect(gm.card("TIE")).to_contain_text("Slipping")


def test_a_turn_out_of_order_is_taken_in_the_tokens_own_slot(bridge, gm):
    totals = {"Ana": 15, "Guard": 10, "Sentry": 5, "Thug": 1}
    bridge.gm.do("table system=d6", *(f"add {name} {GUARD}" for name in totals))
    bridge.gm.do(*(f"initiative {name} total={total}" for name, total in totals.items()))
    bridge.gm.do("next", "status Thug add=dead")
    slots = gm.tracker.get_by_role("listitem")
    gm.start_turn("Sentry")
    expect(slots).to_have_text(["An", "Gu", "Se", "Th"])
    expect(gm.tracker.locator("[aria-current=step]")).to_have_text(["Se"])
    gm.click("Next slot")
    expect(gm.tracker.locator("[aria-current=step]")).to_have_text(["Gu"])
    expect(slots.nth(2)).to_have_accessible_name("Sentry: over.")
