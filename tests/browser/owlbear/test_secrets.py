"""What the extension tells the bridge of fog, labels and owners."""

from playwright.sync_api import expect

from tests.standins.owlbear.room import image_item


def test_players_learn_of_a_foe_in_fog_when_one_of_them_picks_it(room, bridge, place):
    watcher, ana = bridge.connect(bridge.key("player")), room.join("Ana")
    ambush, lurker = (place(name, "kind=rival wt=9") for name in ("Ambush", "Lurker"))
    room.fill_fog()
    room.soon(lambda: watcher.tokens == {})
    room.gm.select(lurker)
    ana.select(ambush, lurker)
    ana.select(ambush)
    room.soon(lambda: [*watcher.tokens] == ["Ambush"])
    room.fill_fog(False)
    room.soon(lambda: len(watcher.tokens) == 2)
    room.add(image_item("Drawn fog", layer="FOG"))
    room.soon(lambda: watcher.tokens == {})

    popover = room.gm.open_action()
    room.gm.select(lurker)
    expect(popover.get_by_role("listitem", name="Lurker")).to_contain_text("Under fog")
    popover.get_by_role("button", name="Reveal").click()
    room.soon(lambda: [*watcher.tokens] == ["Lurker"])


def test_a_player_reads_no_images_name(room, bridge, place, ana):
    watcher = bridge.connect(bridge.key("player"))
    spy = place("Traitor", "kind=rival wt=9", labelled=False)
    assert [*watcher.tokens] == ["Someone"]
    expect(ana.click_menu("Attack", spy).get_by_role("heading", name="A token")).to_be_visible()


def test_a_players_namesake_becomes_the_character_when_the_gm_allows_it(room, bridge, place, ana):
    place("Kira", "kind=pc wt=12 st=11 wounds=7")
    hers = place("Kira", createdUserId=ana.id)
    (offer,) = room.soon(lambda: bridge.gm.offers or False)
    assert offer["prompt"].startswith("A token of Ana claims to be Kira.")
    assert room.marks(hers) == {}
    bridge.gm.press(offer["options"][0])
    room.soon(lambda: room.words_on(hers, "bar/wounds/text") == "7/12")
    assert [*bridge.gm.tokens] == ["Kira"]
