"""Other makers' initiative extensions."""

import pytest

from tests.browser.owlbear.test_extensions import clock
from tests.standins.owlbear.room import INITIATIVE
from tests.standins.owlbear.trackers import BattleBoard, Clash, PrettySordid


@pytest.fixture
def abc(place):
    return [place(name, "kind=rival wt=9") for name in "ABC"]


def turns(bridge):
    """Every turn that the bridge has started, as its round and the token's name."""
    names = {token["id"]: name for name, token in bridge.gm.tokens.items()}
    tables = [message["table"] for message in bridge.gm.received if "table" in message]
    seen = [f"{table['round']}{names[table['turn']]}" for table in tables if table["turn"]]
    return " ".join(turn for at, turn in enumerate(seen) if seen[at - 1 : at] != [turn])


@pytest.mark.parametrize("kind", [PrettySordid, BattleBoard, Clash])
def test_turns_and_rounds_follow_and_stepping_back_plays_nothing_twice(room, bridge, abc, kind):
    tracker = kind(room)
    tracker.start(*abc)
    for move in ["next", "next", "back", "next", "next", "back", "back", "next", "next", "next"]:
        getattr(tracker, move)()
    first = "" if kind is Clash else "1A "
    room.soon(lambda: turns(bridge).endswith("2B"))
    assert turns(bridge) == f"{first}1B 1C 2A 2B"
    tracker.end()
    room.soon(lambda: clock(bridge) == (2, 1, None))


def test_a_sort_begins_a_round_only_when_everyone_has_acted(room, bridge, abc):
    a, b, c = abc
    tracker = PrettySordid(room)
    tracker.start(a, b, c)
    tracker.next()
    tracker.sort(c, a, b)
    room.soon(lambda: turns(bridge) == "1A 1B 1C")
    tracker.sort(b, c, a)
    tracker.next()
    tracker.next()
    tracker.sort(a, b, c)
    room.soon(lambda: turns(bridge) == "1A 1B 1C 2B 2C 2A 3A")


def test_ticks_are_turns_in_any_order_and_a_reset_is_a_round(room, bridge, abc):
    a, b, c = abc
    tracker = PrettySordid(room)
    tracker.start_checkboxes(a, b, c)
    for id in (c, a, b):
        tracker.tick(id)
    tracker.untick(b, a)
    tracker.tick(b)
    tracker.reset()
    tracker.tick(b)
    room.soon(lambda: turns(bridge) == "1C 1A 1B 2B")


def test_every_member_of_a_group_gets_a_turn(room, bridge, abc):
    a, b, c = abc
    tracker = BattleBoard(room)
    tracker.start((a, b), c)
    for _ in range(3):
        tracker.next()
    room.soon(lambda: turns(bridge) == "1A 1B 1C 2A 2B 2C")


def test_a_list_that_runs_upwards_is_followed_upwards(room, bridge, abc):
    tracker = Clash(room)
    room.set_room_metadata({f"{Clash.PREFIX}setting_reverselist": True})
    tracker.start(*abc)
    tracker.next()
    tracker.next()
    room.soon(lambda: turns(bridge) == "1B 1A")


@pytest.mark.parametrize(
    ("metadata", "missing"),
    [
        ({"com.example/data": {"initiative": 4}}, "a list in Initiative Tracker, Pretty Sordid"),
        ({INITIATIVE: {"count": "4", "isActive": True}}, '"active" of the Initiative Tracker'),
    ],
)
def test_a_tracker_that_cannot_be_read_is_named_until_one_can(room, place, metadata, missing):
    thug = place("Thug", metadata=metadata)
    room.soon(lambda: any(missing in text for text in room.gm.notifications))
    popover = room.gm.open_action()
    popover.get_by_role("button", name="Room").click()
    notice = popover.get_by_text("Following the turn is off")
    notice.wait_for()
    room.roll_initiative(thug)
    notice.wait_for(state="detached")
