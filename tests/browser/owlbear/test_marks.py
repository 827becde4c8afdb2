import json

import pytest

from tests.standins.owlbear.room import TAG, image_item

PC = "kind=pc wt=12 st=11"
WOUNDS = "bar/wounds/text"


def drawn_box(room, item):
    script = "document.querySelector(`[data-item='${it}']`).getBoundingClientRect().toJSON()"
    return room.run(script, item["id"])


def bar_on_token(room, id):
    """The bar's middle and width as the picture has them, in shares of the token's size."""
    token = drawn_box(room, room.item(id))
    bar = drawn_box(room, room.marks(id)["bar/strain/plate"])
    middle = [
        (bar[start] + bar[length] / 2 - token[start]) / token[length]
        for start, length in (("x", "width"), ("y", "height"))
    ]
    return pytest.approx([*middle, bar["width"] / token["width"]], abs=0.01)


def shows(room, id, wounds):
    room.soon(lambda: room.words_on(id, WOUNDS) == wounds)


def test_marks_follow_a_move_a_resize_a_flip_a_turn_and_the_grid(room, place, bridge):
    corner = {"dpi": 300, "offset": {"x": 0, "y": 0}}
    kira = place("Kira", PC, x=300, y=300, grid=corner)
    at_first = bar_on_token(room, kira).expected
    assert at_first[0] == pytest.approx(0.5, abs=0.01)
    bridge.stop()
    for change in (
        {"position": {"x": 450, "y": 330}},
        {"scale": {"x": 2, "y": 2}},
        {"scale": {"x": -1, "y": 1}},
        {"rotation": 90},
    ):
        room.update(kira, **change)
        room.soon(lambda: bar_on_token(room, kira) == at_first)
    room.run("(room.dpi = 100, room.tell('grid'))")
    room.soon(lambda: bar_on_token(room, kira) == at_first)
    assert all(m["scale"]["x"] > 0 == m["rotation"] for m in room.marks(kira).values())


def test_a_move_costs_no_write(room, place, bridge):
    kira, zed = place("Kira", PC), place("Zed", PC)
    before = len(room.traffic("_UPDATE_"))
    room.update(kira, position={"x": 600, "y": 150})
    room.update(zed, scale={"x": 2, "y": 2})
    room.soon(lambda: room.marks(zed)[WOUNDS]["scale"]["x"] == 2)
    written = {u["id"] for c in room.traffic("_UPDATE_")[before:] for u in c["data"]["updates"]}
    assert written == {mark["id"] for mark in room.marks(zed).values()}


def test_hiding_a_token_hides_its_marks_at_once_and_then_removes_them(room, place, bridge):
    squad = place("Squad", "kind=minion wt=5 count=4")
    bridge.stop()
    room.update(squad, visible=False)
    assert {mark["visible"] for mark in room.marks(squad).values()} == {False}
    bridge.start()
    room.soon(lambda: room.marks(squad) == {})
    bridge.gm.do("damage Squad wounds=6")
    room.update(squad, visible=True)
    room.soon(lambda: room.words_on(squad, "standing/face") == "3")
    assert {mark["visible"] for mark in room.marks(squad).values()} == {True}


def test_a_deleted_mark_returns_and_a_token_on_another_layer_loses_its_own(room, place):
    kira = place("Kira", PC)
    room.delete(room.marks(kira)[WOUNDS]["id"])
    shows(room, kira, "0/12")
    room.update(kira, layer="PROP")
    room.soon(lambda: room.marks(kira) == {})


def test_every_status_is_drawn_inside_its_badge(room, place, bridge):
    brute = place("Brute", "kind=nemesis wt=9 st=9", x=300, y=300)
    catalog = bridge.gm.ask("get-rules")["reply"]["catalog"]
    statuses = [s["id"] for s in catalog["statuses"] if s["id"] != "wounded"]
    # Neighbours, such as a tank and a dock, may replace each other; and one may lead to another.
    groups = len(statuses) // 4 + 1
    for start in range(groups):
        some = statuses[start::groups]
        bridge.gm.do(f"status Brute add={','.join(some)}")
        room.soon(lambda some=some: room.statuses(brute) >= {*some})
        marks = room.marks(brute)
        for status in some:
            face, plate = (
                drawn_box(room, marks[f"status/{status}/{p}"]) for p in ("face", "plate")
            )
            assert plate["width"] / 2 < max(face["width"], face["height"]) < plate["width"], status
            assert plate["x"] < face["x"] < plate["x"] + plate["width"] / 2, status
        bridge.gm.do("undo")


def test_a_crowd_is_written_in_batches_through_the_rate_limit(room, bridge):
    bridge.gm.do("add Squad kind=minion wt=5 count=4")
    room.add(*(squads := [image_item("Squad") for _ in range(24)]))
    room.soon(lambda: len(bridge.gm.tokens) == len(squads))
    room.soon(
        lambda: all(TAG in item["metadata"] for item in room.items if item["type"] == "IMAGE")
    )
    room.run("room.writesToRefuse = 3")
    bridge.gm.do("damage @all wounds=6")

    def counts():
        return [i["text"]["plainText"] for i in room.items if i["type"] == "TEXT"]

    room.soon(lambda: counts() == ["3"] * len(squads))
    room.soon(lambda: "pips/wounds/full" in room.marks(squads[-1]["id"]))
    assert "RateLimitHit" in [call.get("error") for call in room.traffic()]
    assert [text for text in room.gm.notifications if "could not" in text] == []


def test_a_limit_that_outlasts_the_retries_is_told_once_and_the_map_catches_up(room, place, bridge):
    kira = place("Kira", PC)
    room.run("room.writesToRefuse = 7")
    bridge.gm.do("set Kira wounds=3")
    shows(room, kira, "3/12")
    assert len([text for text in room.gm.notifications if "RateLimitHit" in text]) == 1


def test_the_map_still_follows_after_a_write_that_outlasts_a_restart(room, place, bridge):
    kira = place("Kira", PC)
    room.run("room.writesToRefuse = 100")
    bridge.gm.do("set Kira wounds=3")
    room.soon(lambda: room.run("room.writesToRefuse") < 100)
    bridge.stop()
    room.soon(lambda: room.gm.badge == "!")
    bridge.start()
    room.soon(lambda: room.gm.badge != "!")
    room.run("room.writesToRefuse = 0")
    shows(room, kira, "3/12")
    bridge.gm.do("set Kira wounds=5")
    shows(room, kira, "5/12")


def test_what_another_extension_writes_during_a_retry_survives(room, place, bridge):
    brute = place("Brute", metadata={"com.example/a": 1})
    room.run("room.writesToRefuse = 2")
    bridge.gm.do("set Brute kind=nemesis wt=1377 st=1291")
    room.soon(lambda: room.run("room.writesToRefuse") < 2)
    room.set_metadata({brute: {"com.example/b": 2}})
    kept = {"com.example/a": 1, "com.example/b": 2, TAG: {"item": brute, "token": brute}}
    room.soon(lambda: room.item(brute)["metadata"] == kept)


def test_a_write_that_waits_does_not_land_in_the_next_scene(room, place, bridge):
    kira = place("Kira", PC)
    room.run("room.writesToRefuse = 2")
    bridge.gm.do("status Kira add=prone")
    room.soon(lambda: room.run("room.writesToRefuse") < 2)
    room.open_scene("second")
    place("Zed", PC)
    assert kira not in json.dumps(room.items)
    room.open_scene("first")
    room.soon(lambda: room.statuses(kira) == {"prone"})


def test_a_player_character_keeps_their_wounds_from_scene_to_scene(room, place, bridge):
    kira, _ = place("Kira", PC), place("Thug", "kind=rival wt=9")
    bridge.gm.do("damage Kira wounds=5")
    room.open_scene(None)
    room.soon(lambda: "Thug" not in bridge.gm.tokens)
    room.open_scene("second")
    figure = place("Woman with a rifle")
    room.label(figure, "Kira")
    shows(room, figure, "5/12")
    bridge.gm.do("damage Kira wounds=2")
    room.open_scene("first")
    shows(room, kira, "7/12")
    room.soon(lambda: bridge.gm.tokens.keys() == {"Kira", "Thug"})
    assert [text for text in room.gm.notifications if "could not" in text] == []


def test_a_copied_token_is_a_fresh_one_with_the_same_statistics(room, place, bridge):
    squad = place("Squad", "kind=minion wt=5 count=4")
    bridge.gm.do("damage Squad wounds=6")
    room.soon(lambda: room.words_on(squad, "standing/face") == "3")
    assert room.run("room.attached(it, 'COPY')", squad) == []
    copy = room.paste(room.item(squad), name="Reinforcements")
    room.soon(lambda: room.words_on(copy, "standing/face") == "4")
    assert room.words_on(squad, "standing/face") == "3"


def test_with_the_bridge_off_the_gm_can_clear_the_marks_and_they_return(room, place, bridge):
    kira = place("Kira", PC)
    room.add(ring := image_item("Ring", layer="ATTACHMENT", attachedTo=kira))
    bridge.stop()
    room.gm.click_menu("Clear all bars and icons", kira)
    room.soon(lambda: [item["id"] for item in room.items] == [kira, ring["id"]])
    assert room.gm.badge == "!"
    bridge.start()
    shows(room, kira, "0/12")


UNDOINGS = {
    "removed": "room.delete([mark.id])",
    "moved": "room.update([{ id: mark.id, rotation: 9 }], 'rival')",
}


@pytest.mark.parametrize("undoing", UNDOINGS)
def test_there_is_no_tug_of_war_with_something_that_undoes_each_write(room, place, bridge, undoing):
    find = 'room.items.find((item) => item.type === "TEXT" && item.rotation === 0)'

    def has_given_up():
        return any("keeps changing" in text for text in room.gm.notifications)

    place("Squad", "kind=minion wt=5 count=4")
    for crate in ("Crate A", "Crate B", "Crate C", "Crate D"):
        room.soon(lambda: has_given_up() or bool(room.run(find)))
        if has_given_up():
            break
        # Reports go in order, so once a new token has arrived, the bridge has seen the mark too.
        room.add(image_item(crate))
        room.soon(lambda name=crate: name in bridge.gm.tokens)
        room.run(f"((mark) => {{ {UNDOINGS[undoing]} }})({find})")
    room.soon(has_given_up)
    assert len(room.traffic("_ADD_") + room.traffic("_UPDATE_")) < 10


@pytest.mark.parametrize("following", [None, "second"])
def test_a_scene_that_closes_under_a_write_is_no_fault(room, place, bridge, following):
    kira = place("Kira", PC)
    room.run("room.beforeNextWrite = () => room.open(it)", following)
    bridge.gm.do("status Kira add=prone")
    room.soon(lambda: not bridge.gm.tokens["Kira"]["on_map"])
    if following:
        room.soon(lambda: room.traffic("_DELETE_") and room.items == [])
    else:
        assert "MissingDataError" in room.traffic("_ADD_")[-1]["error"]
    room.open_scene("first")
    room.soon(lambda: room.statuses(kira) == {"prone"})
    assert [text for text in room.gm.notifications if "vttbridge" in text] == []


def test_a_whole_party_is_drawn_and_resized_without_meeting_the_limits(room, bridge):
    party = [room.drop(f"Hero {number}") for number in range(4)]
    room.soon(lambda: len(bridge.gm.tokens) == len(party))
    bridge.gm.do(*(f"set {id} {PC} wounds=3 strain=2" for id in party), "status @all add=prone")
    room.soon(lambda: all(room.statuses(id) == {"prone"} for id in party))
    room.run("(room.dpi *= 2, room.tell('grid'))")
    room.soon(lambda: all(m["scale"]["x"] == 2 for id in party for m in room.marks(id).values()))
    assert [call["id"] for call in room.traffic() if "error" in call] == []
