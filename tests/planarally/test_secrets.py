"""What players must not learn of tokens that PlanarAlly does not show them."""

import pytest

from adapters.planarally import following
from tests.bridge import eventually
from tests.planarally.game import KIRA

TROOPER = "kind=rival wt=12 soak=4"


def test_a_location_without_players_is_kept_from_them_until_one_arrives(game, kira, monkeypatch):
    monkeypatch.setattr(following, "ROUTINE_SECONDS", 600)
    watcher = game.bridge.connect(game.bridge.key("player"))
    lair = game.gm.new_location("lair")
    rancor = game.place("Rancor", TROOPER)
    game.shows(game.gm.add_token("Kira"), "Wounds", 0)
    game.do("attack Rancor damage=9 successes=1")
    game.player.say("!show")
    game.shows(rancor, "Wounds (quarters)", 2)
    game.settle()
    assert "Rancor" not in "".join(game.told())
    assert list(watcher.tokens) == ["Kira"]

    game.gm.bring(game.player, lair)
    eventually(lambda: watcher.tokens["Rancor"])


def test_a_campaign_without_players_hides_nothing(game):
    game.gm.set_role(game.player, 1)
    game.gm.new_location("lair")
    game.gm.add_token("Rancor")
    game.holds("Rancor", hidden=False)


def test_an_invisible_copy_of_a_character_is_unmarked_and_does_not_hide_the_other(game, kira):
    copy = game.gm.paste(kira)
    game.settle()
    game.gm.set_option(copy, "Invisible", True)
    game.settle()
    game.do("attack Kira damage=7 successes=2")
    game.shows(kira, "Wounds", 6)
    game.settle()
    assert len(game.told()) == 1
    assert (game.gm.trackers(copy), game.gm.auras(copy), len(game.gm.texts())) == ({}, [], 1)

    game.gm.delete(copy)
    game.gm.set_option(kira, "Invisible", True)
    game.holds("Kira", hidden=True)


def test_no_label_follows_an_invisible_token_even_if_the_table_refuses_its_sheet(game):
    kira = game.place("Kira", KIRA)
    game.do("status Kira add=prone")
    game.settle()
    game.gm.edit_tracker(kira, "Wounds", 10**9)
    game.gm.set_option(kira, "Invisible", True)
    game.settle()
    assert game.player.texts() == []


def test_an_edit_of_a_foe_is_not_told_in_numbers(game):
    brute = game.place("Brute", "kind=nemesis wt=1377 st=1291")
    game.gm.edit_tracker(brute, "Wounds (quarters)", 4)
    game.holds("Brute", wounds=1377)
    game.settle()
    assert "1377" not in game.sent_to_player()


@pytest.mark.parametrize(
    "darken",
    [
        lambda gm: gm.set_fog(full_fow=True),
        lambda gm: gm.set_fog(fow_los=True, everywhere=True),
        lambda gm: gm.draw_fog(),
    ],
    ids=["filled", "line of sight by default", "drawn"],
)
def test_a_hit_under_fog_is_not_told_until_the_foe_has_acted(game, kira, darken):
    lurker = game.place("Lurker", TROOPER)
    darken(game.gm)
    game.holds("Lurker", hidden=True)
    game.do("attack Lurker damage=9 successes=1", "attack Kira damage=7 successes=1")
    game.shows(lurker, "Wounds (quarters)", 2)
    game.bridge.restart()
    game.holds("Lurker", hidden=True)
    eventually(lambda: game.status["connected"])
    game.settle()
    assert "Lurker" not in "".join(game.told())
    game.do("attack Kira by=Lurker damage=4 successes=1", "attack Lurker damage=5 successes=1")
    game.settle()
    assert "Lurker" in game.told()[-1]


def test_a_location_may_lift_the_campaigns_fog_and_go_back_to_it(game):
    game.gm.set_fog(full_fow=True, everywhere=True)
    game.place("Lurker", TROOPER)
    game.holds("Lurker", hidden=True)
    game.gm.set_fog(full_fow=False)
    game.holds("Lurker", hidden=False)
    game.gm.set_fog(full_fow=None)
    game.holds("Lurker", hidden=True)


def test_a_turn_reveals_a_foe_only_if_players_see_its_entry(game):
    game.gm.set_fog(full_fow=True)
    lurker, guard = (game.place(name, TROOPER) for name in ("Lurker", "Guard"))
    game.gm.join_initiative(lurker, visible=False)
    game.gm.join_initiative(guard)
    game.gm.send("Initiative.Active.Set", True)
    game.gm.step_initiative()
    game.holds("Guard", hidden=False)
    assert (game.clock["acted"], game.token("Lurker")["hidden"]) == ([lurker, guard], True)


def test_a_players_token_is_anothers_character_only_once_the_gm_allows_it(game, kira):
    game.do("damage Kira wounds=5")
    bo = game.group.register("bo")
    game.group.invite(bo)
    bo.enter(game.gm.name, game.group.campaign)
    his, hers = (person.add_token("Kira", owner=person) for person in (bo, game.player))
    game.shows(hers, "Wounds", 5)
    game.settle()
    (offer,) = game.bridge.gm.offers
    assert (bo.name in offer["prompt"], bo.trackers(his)) == (True, {})
    game.answer("allow")
    game.shows(his, "Wounds", 5)
    game.do("undo")
    eventually(lambda: bo.trackers(his) == {})
    game.holds("Kira", wounds=5)


@pytest.mark.parametrize("everywhere", [False, True])
def test_fog_that_was_switched_on_in_play_outlasts_a_new_load_of_the_map(game, everywhere):
    game.place("Lurker", TROOPER)
    game.gm.set_fog(full_fow=True, everywhere=everywhere)
    game.holds("Lurker", hidden=True)
    start = game.gm.location_of(game.gm)
    game.gm.new_location("lair")
    game.has_left("Lurker")
    game.gm.go_to(start)
    game.holds("Lurker", on_map=True, hidden=True)
