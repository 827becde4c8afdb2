"""A player's part in an FFG round, in a room with no tracker."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.console.screen import button
from tests.browser_fixtures import accessibility_violations

SKILLS = "skills=ranged-light 2 weapons=Pistol (ranged-light; damage 6; critical 5; medium)"
HOLDOUT = "Holdout (ranged-light; damage 5; critical 5; medium)"
REQUESTS = "vttbridge/request"


@pytest.fixture
def kira(place, ana):
    place("Rex", f"kind=pc wt=12 st=11 {SKILLS}")
    return place("Kira", f"kind=pc wt=12 st=11 {SKILLS},{HOLDOUT}", createdUserId=ana.id)


@pytest.fixture
def brute(place):
    return place("Brute", f"kind=rival wt=1377 {SKILLS}")


def test_she_claims_a_slot_aims_spends_and_ends_her_turn(room, bridge, place, ana, kira, brute):
    lurker = place("Lurker", f"kind=rival wt=9 {SKILLS}", visible=False)
    bridge.gm.do("destiny light=2 dark=1", "initiative Rex successes=9", "initiative Brute,Lurker")
    ana.select(brute)
    popover = ana.open_action()
    tracker = popover.get_by_role("region", name="Turn tracker")
    button(tracker, "Roll initiative for Kira").click()
    expect(tracker.get_by_role("listitem")).to_have_count(3)
    button(popover, "Actions").click()
    button(popover, "Flip a light point").click()
    expect(tracker).to_contain_text("1 light2 dark")

    console = room.gm.open_action()
    button(console, "Next slot").click()
    button(tracker, "Kira").click()
    expect(console.get_by_role("region", name="Kira's actions")).to_be_visible()
    button(popover, "Assist").click()  # Rex is her only ally.
    button(popover, "Aim (2 strain)").click()
    room.soon(lambda: "aiming" in bridge.gm.tokens["Kira"]["statuses"])
    assert "boosted" in bridge.gm.tokens["Rex"]["statuses"]

    button(popover, "Attack").click()
    pool = popover.get_by_role("group", name="Dice pool")
    expect(pool).to_contain_text("Aim +1 boost")
    pool.get_by_label("Two weapons: with the Holdout").check()
    expect(pool.locator("code")).to_have_text("2p1b3d")
    pool.get_by_label("Two weapons: with the Holdout").uncheck()
    for symbol in ("Success", "Advantage", "Advantage", "Despair", "Success"):
        button(popover, re.compile(f"^{symbol}")).click()
    popover.get_by_label("Holdout", exact=True).check()
    button(popover, "Apply hit").press("Enter")
    expect(button(popover, "Roll attack")).not_to_be_focused()
    roll = popover.get_by_role("group", name="Kira's roll")
    expect(roll).to_contain_text("Left: 2 Advantage and 1 Despair")
    expect(button(roll, re.compile("Despair"))).to_have_count(0)
    frame = popover.locator("body").element_handle().owner_frame()
    assert accessibility_violations(frame) == []
    button(roll, "Setback for the target (2 Advantage)").click()
    expect(roll).to_have_count(0)
    assert "hindered" in bridge.gm.tokens["Brute"]["statuses"]
    button(tracker, "End my turn").click()
    expect(tracker).not_to_contain_text("Kira's turn")

    told = json.dumps(room.traffic("BROADCAST"))
    assert not any(secret in told for secret in ("1377", "Lurker", lurker))


@pytest.mark.parametrize(("verb", "name"), [("actions", "Brute"), ("stimpack", "Kira")])
def test_a_query_tells_of_no_foe_and_plays_nothing(room, ana, kira, brute, verb, name):
    ana.broadcast(REQUESTS, {"kind": "query", "id": "1", "call": {"verb": verb, "targets": [name]}})

    def answers():
        news = (call["data"]["data"] for call in room.traffic("BROADCAST"))
        return [told for told in news if told["kind"] == "answer"] or False

    (answer,) = room.soon(answers)
    assert (answer["ok"], answer.get("result")) == (False, None)


def test_a_tracker_that_leads_is_left_to_it(room, bridge, kira, brute):
    console = room.gm.open_action()
    expect(button(console, "Roll initiative")).to_be_visible()
    room.roll_initiative(brute, kira)
    room.next_turn()
    expect(console.get_by_role("region", name="Turn tracker")).to_contain_text("Brute's turn")
    expect(button(console, "Roll initiative")).to_have_count(0)
    expect(button(console, "Next round")).to_be_visible()
