"""An empty console's questions, the sample fight, and the list that ticks itself."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.console.screen import button
from tests.browser_fixtures import accessibility_violations
from vttbridge import limits

WELCOME = "Welcome to vttbridge"


def ticked(gm):
    """The titles of the list's items that are done."""
    done = gm.page.get_by_role("img", name="Done", exact=True)
    return gm.page.locator(".checklist > li", has=done).locator("> div > h3")


def test_with_no_tabletop_the_list_ticks_itself_and_then_stays_away(gm):
    expect(gm.region(WELCOME)).to_contain_text("PlanarAlly")
    assert accessibility_violations(gm.page) == []
    gm.click("None, just this page")
    expect(gm.region("Getting started")).to_contain_text("Press Add token")
    gm.page.reload()
    gm.command.fill("add Thug kind=rival wt=9")
    gm.command.press("Enter")
    expect(ticked(gm)).to_have_text(["Tokens seen"])
    assert accessibility_violations(gm.page) == []
    gm.command.fill("attack Thug damage=5 successes=1")
    gm.command.press("Enter")
    expect(ticked(gm)).to_have_text(["Tokens seen", "First hit"])
    expect(gm.region("You are ready to play")).to_be_visible()
    gm.page.reload()
    expect(gm.card("Thug")).to_be_visible()
    expect(gm.page.locator(".first-run")).to_have_count(0)


@pytest.mark.parametrize("game", ["Star Wars FFG", "Star Wars D6"])
def test_the_sample_is_one_campaign_of_its_own_with_a_way_back(bridge, gm, game):
    # It is checked only once the bridge has answered, which `choose` would not wait for.
    gm.page.get_by_role("radio", name=game).click()
    expect(gm.page.get_by_title("Switch campaign")).to_contain_text(game)
    for _ in range(2):
        gm.click("Try the sample fight")
        expect(gm.region("This is a sample")).to_be_visible()
        expect(gm.page.get_by_title("Switch campaign")).to_contain_text(f"Sample: {game}")
        expect(gm.entries.filter(has_text="Adjust").first).to_be_visible()
        gm.go("Back to my campaign")
        expect(gm.region(WELCOME)).to_be_visible()
    assert bridge.gm.tokens == {}
    assert len(bridge.gm.ask("list-campaigns")["reply"]["campaigns"]) == 2


def test_a_campaign_in_use_is_not_welcomed_and_a_hidden_welcome_stays_hidden(bridge, gm):
    expect(gm.region(WELCOME)).to_be_visible()
    bridge.gm.do("add Thug kind=rival wt=9")
    expect(gm.region(WELCOME)).to_have_count(0)
    bridge.gm.do("undo")
    gm.click("Hide")
    gm.page.reload()
    expect(gm.region("Roster")).to_be_visible()
    expect(gm.region(WELCOME)).to_have_count(0)


def test_a_wrong_choice_can_be_taken_back_and_safari_is_warned_of(gm):
    gm.click("Roll20")
    gm.click("Back")
    gm.click("Owlbear Rodeo")
    expect(gm.region("Getting started")).to_contain_text("Safari cannot load it")


def test_a_code_that_ran_out_is_renewed_when_the_gm_comes_back(gm, monkeypatch):
    monkeypatch.setattr(limits, "PAIRING_SECONDS", 1)
    gm.click("Foundry VTT")
    expect(gm.page.get_by_text("The code has run out.")).to_be_visible()
    monkeypatch.undo()
    gm.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(gm.page.get_by_label("Pairing code")).to_have_value(re.compile(r"^\w{4}-\w{4}@http://"))


def test_the_list_leaves_a_tokens_buttons_in_view(bridge, gm):
    gm.click("None, just this page")
    bridge.gm.do("add Kira kind=pc wt=14 st=12 weapons=Pistol (ranged-light; damage 6; medium)")
    gm.start_turn("Kira")
    expect(gm.region("Getting started")).to_be_in_viewport(ratio=1)
    aim = button(gm.actions("Kira"), "Aim").bounding_box()
    assert aim["y"] + aim["height"] <= gm.attack.bounding_box()["y"]
