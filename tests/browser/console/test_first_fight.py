"""The steps of docs/first-fight.md. With VTTBRIDGE_PICTURES=docs it takes that page's pictures."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.console.screen import button

STUNNED = 33


def picture(part, name):
    if folder := os.environ.get("VTTBRIDGE_PICTURES"):
        part.screenshot(path=Path(folder) / f"first-fight-{name}.png")


def test_the_first_fight_goes_as_the_manual_says(bridge, demo, gm):
    demo()
    gm.click("Next round")
    gm.start_turn("Sela Marrik")
    button(gm.actions("Sela Marrik"), "Aim").click()
    expect(gm.card("Sela Marrik")).to_contain_text("Aiming")
    # It costs what a second maneuver does, and must still be told from the cheaper Dodge.
    dodge = button(gm.actions("Sela Marrik"), "Dodge (2 strain)")
    expect(dodge.locator("small")).to_have_text("2 strain")
    picture(gm.page, "turn")

    gm.select("Captain Orsk")
    gm.attack.get_by_label("Range").select_option(label="Short")
    expect(gm.attack).to_contain_text("Aim")
    gm.tap(gm.attack, success=2, advantage=4)
    picture(gm.attack, "attack")
    bridge.dice.faces.append(STUNNED - 10)
    gm.click("Apply hit")
    expect(gm.card("Captain Orsk")).to_contain_text("Stunned")
    picture(gm.entries.first, "entry")
    picture(gm.card("Captain Orsk"), "card")

    button(gm.roll("Sela Marrik"), "Boost the next ally (1 Advantage)").click()
    expect(gm.card("Brannoc")).to_contain_text("Boosted")

    button(gm.entries.nth(1), "Adjust").click()
    gm.submit("Play it again", {"Extra damage": 2})
    expect(gm.card("Captain Orsk")).to_contain_text("15/16")
    expect(gm.card("Brannoc")).to_contain_text("Boosted")

    button(gm.selection, "End encounter").click()
    expect(gm.card("Captain Orsk")).not_to_contain_text("through its next turn")
    expect(gm.offers).to_contain_text("Cool or Discipline")
