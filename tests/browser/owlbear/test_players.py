"""Players who can load the extension, as with a bridge at a public address."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser_fixtures import accessibility_violations

REQUESTS = "vttbridge/request"
RIFLE = {"name": "Rifle", "skill": "ranged-heavy", "damage": 9, "crit": 3}


@pytest.fixture
def kira(place, ana):
    return place("Kira", "kind=pc wt=12 st=11 wounds=7", createdUserId=ana.id)


@pytest.fixture
def brute(place):
    return place("Brute", "kind=nemesis wt=1377 st=1291 soak=4")


def answers(room):
    news = [call["data"]["data"] for call in room.traffic("BROADCAST")]
    return [told for told in news if told["kind"] == "answer"]


def test_a_players_attack_from_the_menu_lands_and_tells_no_number(room, bridge, ana, kira, brute):
    call = {"verb": "set", "targets": [kira], "values": {"weapons": [RIFLE]}}
    assert bridge.gm.ask("command", calls=[call])["ok"]
    popover = ana.click_menu("Attack", brute)
    expect(popover.get_by_label("Rifle")).to_be_checked()
    popover.get_by_role("button", name="Success").click()
    assert accessibility_violations(room.page.frames[-1]) == []
    popover.get_by_role("button", name="Apply hit").dblclick()
    expect(popover.get_by_role("status")).to_contain_text("Brute")
    room.soon(lambda: any("Brute" in text for text in ana.notifications))
    assert bridge.gm.tokens["Brute"]["wounds"] == 6
    told = [call["data"]["data"].get("text", "") for call in room.traffic("BROADCAST")]
    assert not any(secret in " ".join(told) for secret in ("1377", "soak", "6 wounds"))
    assert "Stat block" not in ana.menu


def test_a_macro_on_her_own_token_runs_and_one_on_a_foe_asks_the_gm(bridge, ana, kira, brute):
    popover = ana.click_menu("Macros", kira)
    popover.get_by_role("button", name="Stimpack").click()
    expect(popover.get_by_role("status")).to_contain_text("Kira")
    assert bridge.gm.tokens["Kira"]["wounds"] == 2
    ana.select(brute)
    popover.get_by_role("heading", name="Brute").wait_for()
    popover.get_by_role("button", name="Critical", exact=True).click()
    expect(popover.get_by_role("status")).to_have_text(
        "Your request: Critical for Brute. A request waits for the GM."
    )
    assert [offer["prompt"] for offer in bridge.gm.offers] == ["Ana asks: Critical for Brute"]


def test_she_answers_her_own_offer_in_the_popover(room, bridge, ana, kira):
    bridge.gm.do("set Kira strain=5", "recover Kira")
    popover = ana.open_action()
    (offer,) = bridge.gm.offers
    panel = popover.get_by_role("region", name=offer["prompt"])
    panel.get_by_role("button", name=offer["options"][0]["label"]).click()
    panel.get_by_role("button", name="Success").click()
    panel.get_by_role("button", name="Apply").click()
    expect(panel).to_have_count(0)
    assert bridge.gm.tokens["Kira"]["strain"] == 4


def test_her_own_d6_roll_hits_the_token_that_she_picks(room, place, bridge, ana):
    bridge.gm.do("table system=d6")
    place("Kira", "kind=character strength=3D player=yes", createdUserId=ana.id)
    thug = place("Thug", "kind=character strength=1D")
    bridge.dice.faces.append(3)
    ana.roll(4, 4)
    ana.click_menu("Hit with my roll", thug)
    room.soon(lambda: bridge.gm.tokens["Thug"]["level"] == "wounded")
    room.soon(lambda: "Hit with my roll" not in ana.menu)


def test_the_sender_is_who_owlbear_says_and_a_repeat_counts_once(room, bridge, ana, kira):
    claim = {"sender": {"role": "GM", "name": "GM"}, "role": "GM", "selected": [kira]}
    for _ in range(2):
        ana.broadcast(REQUESTS, {"kind": "request", "id": "1", "command": "heal wounds=7", **claim})
    room.soon(lambda: len(answers(room)) == 2)
    assert bridge.gm.tokens["Kira"]["wounds"] == 7
    assert [offer["prompt"][:9] for offer in bridge.gm.offers] == ["Ana asks:"]


def test_nothing_worded_for_a_gm_is_broadcast(room, ana, brute):
    room.join("Co-GM", "GM").broadcast(REQUESTS, {"kind": "request", "id": "1", "command": "show"})
    ana.broadcast(REQUESTS, {"kind": "request", "id": "2", "command": "show"})
    (answer,) = room.soon(lambda: answers(room) or False)
    assert (answer["id"], "Brute" in answer["text"]) == ("2", True)
    assert "1377" not in json.dumps(room.traffic("BROADCAST"))


def test_a_player_cannot_speak_as_the_bridge(room, bridge, ana, kira):
    room.join("Bo").broadcast("vttbridge/news", {"kind": "toast", "text": "Kira is dead."})
    bridge.gm.do("status Kira add=prone")
    room.soon(lambda: ana.notifications == ["Kira: Prone."])


@pytest.mark.parametrize("command", [None, 7, "", {"verb": []}])
def test_a_malformed_request_is_refused_with_a_reason(room, ana, command):
    ana.broadcast(REQUESTS, None)
    ana.broadcast(REQUESTS, {"kind": "request", "id": "1", "command": command})
    (answer,) = room.soon(lambda: answers(room) or False)
    assert not answer["ok"]
    assert "fault in vttbridge" not in answer["text"]


def test_she_is_told_while_the_bridge_is_off_and_goes_on_after(room, bridge, ana, kira):
    popover = ana.open_action()
    popover.get_by_role("button", name="Macros").wait_for()
    bridge.stop()
    popover.get_by_role("heading", name="Waiting for the GM").wait_for()
    bridge.start()
    popover.get_by_role("button", name="Macros").wait_for()


def test_she_is_seated_again_when_the_gm_reloads(room, bridge, ana, kira):
    room.gm.install(bridge.url)
    room.soon(lambda: len(room.traffic("BROADCAST")) and room.gm.badge is None)

    def hears():
        bridge.gm.do("status Kira add=prone")
        return "Kira: Prone." in ana.notifications

    room.soon(hears)


def test_she_fires_the_ship_that_she_owns_and_is_aboard(place, ana, kira, brute):
    place("Heron", "kind=vehicle ht=20 sst=12 pilot=Kira", createdUserId=ana.id)
    attackers = ana.click_menu("Attack", brute).get_by_label("Attacker").get_by_role("option")
    expect(attackers).to_have_text(["Kira", "Heron"])


def test_the_gm_says_who_plays_a_token_that_the_gm_placed(room, place, bridge, ana):
    kira = place("Kira", "kind=pc wt=12 st=11")
    popover = room.gm.open_action()
    popover.get_by_role("button", name="Room").click()
    choice = popover.get_by_role("group", name="Kira").get_by_text("Ana")

    def characters():
        seats = [call["data"]["data"].get("seat") for call in room.traffic("BROADCAST")]
        return [character["id"] for character in [*filter(None, seats)][-1]["characters"]]

    choice.click()
    room.soon(lambda: characters() == [kira])
    request = {"kind": "request", "id": "1", "command": "show Kira", "selected": []}
    ana.broadcast("vttbridge/request", request)
    room.soon(lambda: "0/12" in json.dumps(room.traffic("BROADCAST")))
    choice.click()
    room.soon(lambda: characters() == [])
