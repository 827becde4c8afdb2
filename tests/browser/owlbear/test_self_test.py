"""The self-test, and what the extension says when Owlbear is not as it expects."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.owlbear.test_extensions import clock
from tests.standins.owlbear.room import DICE, MARK

PC = "kind=pc wt=12 st=11"
SCRATCH = "vttbridge self-test"


def start(room):
    popover = room.gm.open_action()
    popover.get_by_role("button", name="Run the self-test").click()
    return popover


def report_in(popover):
    return popover.get_by_label("Report").input_value(timeout=90_000)


def failures(report):
    return [line for line in report.splitlines() if line.startswith("failed")]


def scratch_in(room):
    return [item for item in room.items if item["name"].startswith(SCRATCH)]


@pytest.mark.parametrize("system", ["ffg", "d6"])
def test_it_passes_in_mid_fight_and_leaves_no_trace(room, place, bridge, ana, system):
    bridge.gm.do(f"table system={system}")
    kira = place("Kira", PC if system == "ffg" else "kind=character strength=3D player=yes")
    room.fill_fog()
    room.roll_initiative(kira, place("Thug"))
    room.next_turn()
    room.soon(lambda: clock(bridge) == (1, 1, kira))
    second = room.join("Co-GM", "GM")
    second.install(bridge.url)
    room.soon(lambda: room.marks(kira) and second.badge != "!")
    second.select(kira)
    room.soon(lambda: "Stat block" in second.menu)
    room.run("owlbear.shown = []")
    room.run("room.addEventListener('items', () => owlbear.shown.push(...room.items))")
    bridge.gm.catch_up()
    items, heard, told = room.items, len(bridge.gm.received), ana.notifications
    broadcasts = len(room.traffic("BROADCAST"))

    report = report_in(start(room))
    assert report.startswith("The self-test passed: 8 passed, 0 failed, 1 skipped."), report
    assert room.items == items
    assert {*room.run("owlbear.shown.filter((it) => it.visible).map((it) => it.id)")} == {
        item["id"] for item in items
    }
    bridge.gm.catch_up()
    assert {message["type"] for message in bridge.gm.received[heard:]} == {"pong"}
    assert ana.notifications == told
    sent = room.traffic("BROADCAST")[broadcasts:]
    assert [call for call in sent if SCRATCH in json.dumps(call)] == []
    assert [c["data"]["options"] for c in sent if "self-test" in c["data"]["channel"]] == [
        {"destination": "LOCAL"}
    ]


def test_it_is_offered_after_each_pairing_until_it_is_declined(room, bridge):
    popover = room.gm.open_action()
    popover.get_by_role("button", name="Not now").click()
    expect(popover.get_by_role("button", name="Run the self-test")).to_have_count(0)
    room.gm.install(bridge.url)
    popover = room.gm.open_action()
    popover.get_by_role("button", name="Room").click()
    expect(popover.get_by_role("button", name="Run the self-test")).to_be_enabled()
    expect(popover.get_by_role("button", name="Not now")).to_have_count(0)
    popover.get_by_role("button", name="Disconnect this browser").click()
    popover.get_by_role("button", name="Disconnect", exact=True).click()
    room.gm.pair(bridge)
    room.gm.open_action().get_by_role("button", name="Not now").wait_for()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("room.broken = ['SCENE_ITEMS_EVENT_CHANGE']", "event for a changed item is missing"),
        ("room.broken = ['SCENE_ITEMS_ADD_ITEMS']", "not add items: No SCENE_ITEMS_ADD_ITEMS"),
        ("room.broken = ['BROADCAST_MESSAGE']", "event for a broadcast is missing"),
        ("room.broken = ['SCENE_GRID_GET_DPI']", "not take our marks: No SCENE_GRID_GET_DPI"),
        ("room.broken = ['ACTION_GET_TITLE']", "not read the extension's button"),
        ("room.droppedFields = ['text']", 'token\'s field "text" is missing'),
        ("room.droppedFields = ['metadata']", "metadata of a mark that was just added is missing"),
        ("room.open(null)", "No scene is open"),
    ],
)
def test_it_fails_with_the_cause_and_still_tidies_up(room, fault, cause):
    room.run(fault)
    (failure,) = failures(report := report_in(start(room)))
    assert cause in failure
    assert "passed: The scratch tokens are removed" in report
    assert room.run("[...room.scenes.get('first')]") == []


def test_its_report_names_no_person_token_campaign_room_or_address(room, place, bridge):
    place("Darth Ferrous")
    room.join("Ana")
    said = f"Ana moved Darth Ferrous in Test, room1, at {bridge.url}/ws with {bridge.gm_key}"
    room.run("room.refusal = it", said)
    room.break_off("ACTION_GET_TITLE")
    (failure,) = failures(report_in(start(room)))
    assert failure.endswith("X moved X in X, X, at X with X.".replace("X", "[withheld]"))


def held_up(room):
    """Starts a run that waits, with its tokens down, for a broadcast that never comes."""
    room.break_off("BROADCAST_MESSAGE")
    popover = start(room)
    popover.get_by_text("Scratch tokens are read").wait_for()
    assert len(scratch_in(room)) == 2
    return popover


def test_a_reload_in_mid_test_leaves_nothing(room, bridge):
    held_up(room)
    room.gm.install(bridge.url)
    room.soon(lambda: room.items == [])
    assert bridge.gm.tokens == {}


def test_tokens_left_in_another_scene_go_when_it_is_opened_again(room):
    popover = held_up(room)
    room.open_scene("second")
    report_in(popover)
    room.open_scene("first")
    room.soon(lambda: room.items == [])


def test_a_lost_connection_ends_it_and_leaves_nothing(room, bridge):
    popover = held_up(room)
    bridge.restart()
    assert "The connection to the bridge was lost" in report_in(popover)
    assert (room.items, bridge.gm.tokens) == ([], {})


def test_it_fails_if_owlbear_refuses_the_token_menu(bridge, unpaired):
    unpaired.break_off("CONTEXT_MENU_CREATE")
    unpaired.gm.pair(bridge)
    says(unpaired, "The token menu is off")
    (failure,) = failures(report_in(start(unpaired)))
    assert "entries in a token's menu is missing" in failure


def says(room, words):
    room.soon(lambda: any(words in text for text in room.gm.notifications))


def test_marks_that_cannot_be_known_again_are_taken_back_and_no_more_are_made(room, place, bridge):
    kira = place("Kira")
    room.run("room.droppedFields = ['metadata']")
    bridge.gm.do(f"set {kira} {PC}")
    says(room, "Drawing bars and icons is off, because the metadata of a mark")
    bridge.gm.do("damage Kira wounds=3")
    place("Thug")
    assert [item["name"] for item in room.items] == ["Kira", "Thug"]
    assert len(room.traffic("_ADD_")) == 1


def test_with_no_answer_about_fog_a_foe_is_kept_from_the_players(room, place, bridge):
    room.break_off("SCENE_FOG_GET_FILLED")
    place("Thug", "kind=rival wt=9")
    says(room, "answer about fog is missing")
    assert bridge.gm.tokens["Thug"]["hidden"]


def test_a_token_that_does_not_say_whether_it_is_hidden_is_left_alone(room, place, bridge):
    bridge.gm.do("add Squad kind=minion wt=5 count=4")
    room.run("room.droppedFields = ['visible']")
    room.drop("Squad")
    says(room, 'Reading some tokens is off, because their field "visible" is missing')
    room.run("room.droppedFields = []")
    place("Thug")
    assert MARK not in json.dumps(room.items)


def test_a_dice_tray_of_another_shape_is_said_to_be_unread(room):
    room.gm.change(metadata={f"{DICE}/roll": {"groups": []}})
    says(room, 'Reading the dice tray is off, because its field "dice" is missing')
