"""Connecting, following the DM, outages, silent failures and unpairing."""

import pytest
from structlog.testing import capture_logs

from adapters.planarally import following
from adapters.planarally.board import BRIDGE_VIEWPORT
from rules.base import Refusal
from tests.bridge import RunningBridge, eventually
from tests.planarally.game import KIRA, Game


def back_online(game):
    eventually(lambda: game.status["connected"])
    game.settle()


def test_each_mistake_has_its_own_message_and_pairs_nothing(group, bridge):
    game, player = Game(bridge, group), group.player
    mistakes = {
        "refused the password": {"password": "hunter2"},
        "is in no campaign named Inner Rim": {"campaign": "Inner Rim"},
        "is not a DM": {"username": player.name, "password": player.password},
        "such as http://": {"address": "ftp://localhost"},
    }
    for message, changes in mistakes.items():
        assert message in game.try_to_connect(**changes)["error"]
    assert game.status is None


def test_an_untested_release_is_named(rigged, standin):
    standin.release = "2027.1.0"
    rigged.connect()
    eventually(lambda: "2027.1.0" in rigged.status["message"])
    assert "2026.1.2" in rigged.status["message"]


def test_the_password_reaches_no_log_and_no_client(group, bridge, capfd, caplog):
    caplog.set_level("INFO")
    game = Game(bridge, group)
    game.try_to_connect(campaign="Inner Rim")
    game.connect()
    bridge.restart()
    back_online(game)
    said = f"{capfd.readouterr()} {caplog.text} {bridge.gm.received}"
    assert "connected" in said
    assert group.bridge.password not in said


def test_the_account_may_come_from_the_settings(group, tmp_path, monkeypatch):
    for key, value in group.account().items():
        monkeypatch.setenv(f"VTTBRIDGE_PLANARALLY_{key.upper()}", value)
    monkeypatch.setenv("VTTBRIDGE_PLANARALLY_TABLE", "Test")
    group.gm.add_token("Kira")
    bridge = RunningBridge(tmp_path)
    try:
        eventually(lambda: bridge.gm.tokens["Kira"])
    finally:
        bridge.stop()
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert group.bridge.password.encode() not in stored


def test_the_log_says_why_an_account_from_the_settings_gave_up(standin, tmp_path, monkeypatch):
    account = {"ADDRESS": standin.address, "CAMPAIGN": "Rim", "USERNAME": "bot", "PASSWORD": "x"}
    for key, value in account.items():
        monkeypatch.setenv(f"VTTBRIDGE_PLANARALLY_{key}", value)
    standin.stop()
    with capture_logs() as logs:
        bridge = RunningBridge(tmp_path)
        try:
            eventually(lambda: "does not answer" in str(logs))
            standin.start()
            eventually(lambda: "refused the password" in str(logs))
        finally:
            bridge.stop()
    assert str(logs).count("does not answer") == 1


def test_half_an_account_in_the_settings_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("VTTBRIDGE_PLANARALLY_ADDRESS", "localhost")
    with pytest.raises(Refusal, match="`password` is missing"):
        RunningBridge(tmp_path)


def test_a_hosted_bridge_keeps_out_of_its_hosts_network(rigged, tmp_path):
    hosted = RunningBridge(tmp_path / "hosted", public_url="https://bridge.example")
    try:
        refusal = Game(hosted, rigged.group).try_to_connect()["error"]
    finally:
        hosted.stop()
    assert "only to public addresses" in refusal


def test_connecting_again_leaves_one_connection(game, kira):
    game.connect()
    back_online(game)
    game.do("damage Kira wounds=3")
    game.shows(kira, "Wounds", 3)
    members = {m["core"]["name"]: m["clients"] for m in game.gm.latest("Players.Info.Set")}
    assert len(members[game.group.bridge.name]) == 1


def test_a_second_table_cannot_join_the_same_campaign(game):
    other = game.bridge.connect(game.bridge.key("gm", table="Another"))
    refusal = other.ask("connect-planarally", account=game.group.account())["error"]
    assert "already plays in Outer Rim" in refusal


def test_a_player_cannot_pass_for_a_bridge(group, bridge):
    group.player.send("Client.Viewport.Set", BRIDGE_VIEWPORT)
    Game(bridge, group).connect()


def test_the_gms_own_account_will_do(group, bridge):
    game = Game(bridge, group)
    assert game.try_to_connect(username=group.gm.name, password=group.gm.password)["ok"]
    game.gm.new_location("hangar")
    kira = game.place("Kira", KIRA)
    game.gm.edit_tracker(kira, "Wounds", 4)
    game.holds("Kira", wounds=4)


def test_a_fault_that_recurs_is_told_and_retried_ever_more_slowly(rigged, monkeypatch):
    with monkeypatch.context() as broken, capture_logs() as logs:
        broken.setattr(following.Follower, "join_the_dm", None)
        assert rigged.try_to_connect()["ok"]
        eventually(lambda: [log["retry_seconds"] for log in logs if "exc_info" in log][1:2] == [1])
        assert "met a fault" in rigged.status["message"]
    back_online(rigged)


def test_losing_the_dm_role_is_told_and_regaining_it_is_enough(game, kira):
    game.gm.set_role(game.group.bridge, 0)
    eventually(lambda: "is not a DM" in game.status["message"])
    game.do("damage Kira wounds=3")
    game.gm.set_role(game.group.bridge, 1)
    game.shows(kira, "Wounds", 3)
    eventually(lambda: game.status["message"] == "")


def test_the_bridge_follows_the_dm_and_a_character_keeps_its_wounds(game, kira):
    start = game.gm.location_of(game.gm)
    game.place("Trooper", "kind=rival wt=12")
    game.do("damage Kira,Trooper wounds=5")
    game.gm.new_location("hangar")
    kira_again = game.gm.add_token("Kira")
    game.shows(kira_again, "Wounds", 5)
    game.has_left("Trooper")
    assert game.player.texts() == []
    game.do("damage Kira wounds=1")
    game.gm.go_to(start)
    game.shows(kira, "Wounds", 6)
    game.holds("Trooper", on_map=True, wounds=5)


def test_a_bridge_that_is_sent_to_another_location_comes_back(game, kira, monkeypatch):
    monkeypatch.setattr(following, "ROUTINE_SECONDS", 600)
    start = game.gm.location_of(game.gm)
    hangar = game.gm.new_location("hangar")
    game.holds("Kira", on_map=False)
    game.gm.go_to(start)
    game.holds("Kira", on_map=True)
    game.settle()
    game.gm.send("Location.Change", {"location": hangar, "users": [game.group.bridge.name]})
    game.do("damage Kira wounds=5")
    game.shows(kira, "Wounds", 5)


def test_a_move_that_no_browser_gives_away_is_found_in_time(rigged, monkeypatch):
    monkeypatch.setattr(following, "ROUTINE_SECONDS", 0.2)
    game = rigged.connect()
    game.gm.send("Location.New", "hangar")
    game.gm.add_token("Rancor")
    game.holds("Rancor", on_map=True)


def test_a_token_that_is_sent_to_another_location_keeps_its_wounds(game, kira):
    start = game.gm.location_of(game.gm)
    hangar = game.gm.new_location("hangar")
    game.gm.go_to(start)
    game.gm.send_away(kira, hangar)
    game.holds("Kira", on_map=False)
    game.do("damage Kira wounds=5")
    game.gm.go_to(hangar)
    game.shows(kira, "Wounds", 5)


def test_edits_made_while_the_bridge_is_off_count_once(game, kira):
    trooper = game.place("Trooper", "kind=rival wt=12")
    game.do("damage Kira,Trooper wounds=5")
    game.settle()
    game.bridge.stop()
    assert game.player.texts() == []
    game.player.edit_tracker(kira, "Wounds", 7)
    game.gm.edit_tracker(trooper, "Add wounds", 3)
    for _ in range(2):
        game.bridge.restart()
        back_online(game)
        game.holds("Kira", wounds=7)
        game.holds("Trooper", wounds=8)
    assert game.bridge.gm.offers == []


def test_a_hit_made_while_the_server_is_down_arrives_when_it_is_back(rigged, standin):
    game = rigged.connect()
    kira = game.place("Kira", KIRA)
    standin.stop()
    eventually(lambda: not game.status["connected"] and game.status["message"] != "")
    game.do("damage Kira wounds=5")
    standin.start()
    game.group.come_back()
    game.shows(kira, "Wounds", 5)
    game.holds("Kira", wounds=5)


@pytest.mark.parametrize("failure", ["ignored", "unanswered"])
def test_a_write_that_fails_in_silence_is_noticed_and_made_again(rigged, standin, failure):
    game = rigged.connect()
    kira = game.place("Kira", KIRA)
    getattr(standin, failure).update({"Shape.Options.Tracker.Update", "Shape.Add"})
    game.do("damage Kira wounds=5")
    eventually(lambda: "writes to Kira and the status labels" in game.status["message"])
    game.holds("Kira", wounds=5)
    getattr(standin, failure).clear()
    game.gm.go_to(game.gm.location_of(game.gm))
    game.shows(kira, "Wounds", 5)
    eventually(lambda: game.status["message"] == "")
    assert len(game.gm.texts()) == 1


def test_an_edit_of_a_value_just_written_is_not_added_to_its_hit(rigged, standin):
    game = rigged.connect()
    kira = game.place("Kira", KIRA)
    standin.unanswered.add("Shape.Options.Aura.Create")  # The rest of the write hangs.
    game.do("damage Kira wounds=5")
    game.shows(kira, "Wounds", 5)
    eventually(lambda: standin.is_hanging)
    game.gm.edit_tracker(kira, "Wounds", 6)
    game.settle()
    game.holds("Kira", wounds=6)


def test_a_hit_that_never_reached_a_sheet_that_was_edited_meanwhile_is_offered(rigged, standin):
    game = rigged.connect()
    kira = game.place("Kira", KIRA)
    standin.ignored.add("Shape.Options.Tracker.Update")
    game.do("damage Kira wounds=5")
    game.settle()
    game.bridge.stop()
    standin.ignored.clear()
    game.gm.edit_tracker(kira, "Wounds", 2)
    game.bridge.start()
    game.holds("Kira", wounds=2)
    game.answer("allow")
    game.shows(kira, "Wounds", 7)


def test_unpairing_removes_our_marks_from_every_location_and_no_others(game, kira):
    game.gm.add_aura(kira, "Torch")
    game.gm.add_tracker(kira, "Credits", 50, 0)
    game.do("set Kira strain=12")
    game.settle()
    game.gm.new_location("hangar")
    rex = game.place("Rex", KIRA)
    game.do("damage Rex wounds=3")
    game.settle()
    assert game.bridge.gm.ask("unpair")["ok"]
    assert (game.gm.trackers(kira), game.gm.auras(kira)) == ({"Credits": (50, 0)}, ["Torch"])
    assert not game.gm.shape(kira)["is_defeated"]
    assert (game.gm.trackers(rex), game.gm.auras(rex), game.gm.texts()) == ({}, [], [])
    game.bridge.restart()
    assert game.status is None
    game.holds("Rex", wounds=3)


def test_pairing_again_counts_no_wound_twice(game, kira):
    trooper = game.place("Trooper", "kind=rival wt=12")
    game.do("damage Kira,Trooper wounds=5")
    game.settle()
    assert game.bridge.gm.ask("unpair")["ok"]
    game.connect()
    game.shows(kira, "Wounds", 5)
    game.shows(trooper, "Wounds (quarters)", 2)
    game.settle()
    game.holds("Kira", wounds=5)
    game.holds("Trooper", wounds=5)
    assert game.bridge.gm.offers == []


def test_unpairing_with_the_server_down_says_that_the_marks_remain(rigged, standin):
    game = rigged.connect()
    standin.stop()
    assert game.bridge.gm.ask("unpair")["ok"]
    standin.start()
    assert any("still on the map" in notice for notice in game.notices)
