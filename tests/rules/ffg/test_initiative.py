"""The turn order, where no tabletop keeps it."""

import pytest

from rules import rulebook_for
from rules.base import GM, ONLOOKER, Refusal
from rules.views import table_view
from tests.rules.ffg.skirmish import dogfight, skirmish

ORDER = (
    "initiative Boss successes=4",
    "initiative Kira successes=3",
    "initiative Thug successes=2",
    "initiative Rex successes=1",
)


def slots(game, audience=GM):
    view = table_view(game.table, rulebook_for(game.table.config), audience)
    return [f"{slot.side} {slot.state}" for slot in view.slots]


def turn_of(game):
    return game.table.clock.turn and game.table.tokens[game.table.clock.turn].name


def sides(game, count):
    return [game("next")["side"] for _ in range(count)]


def test_everyone_rolls_at_once_but_for_a_crewed_craft_and_the_beaten():
    game = dogfight("set Troopers wounds=99")
    assert sorted(game("initiative")["slots"]) == ["npc", "npc", "pc", "pc"]
    assert "Nobody is without a slot" in game.refusal("initiative")


def test_unknown_dice_are_asked_for_and_the_rest_go_ahead():
    game = skirmish("add Stranger kind=rival wt=9")
    assert len(game("initiative")["slots"]) == 5
    (offer,) = game.offers()
    assert offer.skills == ("vigilance", "cool")
    assert game("choose roll successes=99")["slots"][0] == "npc"


def test_players_can_be_left_to_roll_their_own_once():
    game = skirmish("initiative ask=yes skill=cool")
    kira = game.player("Kira")
    assert (len(slots(game)), len(game.offers(kira))) == (3, 1)
    game("initiative Kira", actor=kira)
    assert (len(slots(game)), game.offers(kira)) == (4, [])
    before = game.table.clock
    game("initiative Kira successes=9", actor=kira)
    assert game.table.clock == before


def test_initiative_is_no_action_and_suffers_injuries():
    game = skirmish("crit Kira dice=93", "status Kira add=staggered,disoriented")
    assert game("initiative Kira")["setback"] == 1
    assert game["Kira"]["strain"] == 0


def test_the_order_repeats_each_round_and_ends_with_the_encounter():
    game = skirmish(*ORDER)
    assert sides(game, 5) == ["npc", "pc", "npc", "pc", "npc"]
    assert game.table.clock.round == 2
    game("end-encounter")
    assert "no turn order" in game.refusal("next")


def test_anyone_of_a_side_takes_its_slot_by_acting_and_the_last_needs_no_click():
    game = skirmish(*ORDER, "next", "attack Kira by=Thug weapon=Rifle successes=0")
    assert turn_of(game) == "Thug"
    game("next", "maneuver Rex what=move", "maneuver Rex what=move")
    assert (turn_of(game), game["Rex"]["strain"]) == ("Rex", 2)
    game("next")
    assert turn_of(game) == "Boss"
    assert slots(game) == ["npc done", "pc done", "npc open", "pc waiting"]


def test_acting_out_of_turn_takes_no_slot():
    game = skirmish(*ORDER, "next", "attack Thug by=Kira weapon=Rifle successes=0")
    assert turn_of(game) is None


def test_a_turn_started_by_hand_moves_the_order_on():
    game = skirmish(*ORDER, "turn Thug", "turn Rex")
    assert slots(game) == ["npc done", "pc open", "npc waiting", "pc waiting"]


def test_a_player_takes_an_open_slot_and_ends_their_own_turn_only():
    game = skirmish(*ORDER, "next")
    kira, rex = game.player("Kira"), game.player("Rex")
    game("turn Kira", "next", actor=kira)
    assert (turn_of(game), len(game.offers())) == (None, 2)
    game("turn Boss", "next")
    game("turn Kira", actor=kira)
    game("next", actor=rex)
    assert turn_of(game) == "Kira"
    game("next", actor=kira)
    assert turn_of(game) == "Thug"


def test_a_side_loses_its_last_slot_while_one_of_them_is_down():
    game = skirmish(*ORDER, "set Boss wounds=99")
    assert slots(game) == ["npc waiting", "pc waiting", "npc skipped", "pc waiting"]
    assert sides(game, 4) == ["npc", "pc", "pc", "npc"]
    game("set Boss wounds=0")
    assert sides(game, 2) == ["pc", "npc"]


def test_one_who_is_removed_takes_a_slot_along():
    game = skirmish(*ORDER, "remove Thug", "initiative Rex remove=yes")
    assert sides(game, 3) == ["npc", "pc", "npc"]


def test_the_fallen_still_bleed_and_the_staggered_recover():
    game = skirmish(
        *ORDER, "set Kira wounds=31", "status Kira add=bleeding-out", "crit Thug dice=33"
    )
    sides(game, 4)
    assert (game.table.clock.round, game["Kira"]["wounds"]) == (2, 32)
    assert "staggered" not in game["Thug"]["statuses"]


def test_one_who_bleeds_out_as_the_turn_starts_does_not_get_to_act():
    game = skirmish(*ORDER, "set Kira wounds=30", "status Kira add=bleeding-out", "next", "next")
    assert "Incapacitated" in game.refusal("attack Thug by=Kira weapon=Rifle successes=1 dice=1")


def test_a_late_arrival_above_the_open_slot_waits_for_the_next_round():
    game = skirmish(*ORDER, "turn Boss", "turn Kira", "initiative Troopers successes=9")
    assert sides(game, 4) == ["npc", "pc", "npc", "npc"]


def test_a_late_arrival_below_it_acts_this_round():
    game = skirmish(*ORDER, "turn Boss", "turn Kira", "initiative Troopers successes=0")
    assert sides(game, 3) == ["npc", "pc", "npc"]
    assert game.table.clock.round == 1


def test_players_learn_nothing_of_a_hidden_foes_slot():
    game = skirmish("set Boss hidden=yes", *ORDER)
    assert game.text(ONLOOKER) == "The order: PC, NPC, PC."
    game("next")
    assert game.text(ONLOOKER) == ""
    assert slots(game, ONLOOKER) == ["pc waiting", "npc waiting", "pc waiting"]
    assert turn_of(game) == "Boss"
    assert (
        game.id("Boss")
        not in table_view(game.table, rulebook_for(game.table.config), ONLOOKER).model_dump_json()
    )


def test_slowed_down_must_wait_for_the_sides_last_slot():
    game = skirmish(*ORDER, "crit Kira dice=8", "next")
    assert "last slot: Slowed Down" in game.refusal("turn Kira")
    game("next")
    assert turn_of(game) == "Rex"
    game("next", "next")
    assert turn_of(game) == "Kira"


def test_an_ally_can_share_the_partys_slots_and_boosts():
    game = skirmish(*ORDER)
    assert game("initiative Thug successes=2 side=pc")["slots"] == ["npc", "pc", "pc", "pc"]
    game("attack Boss by=Kira weapon=Rifle advantage=1 spend=boost-next-ally")
    assert "boosted" in game["Thug"]["statuses"]


def test_threat_drops_the_slot_that_was_taken_to_the_end():
    game = dogfight(*ORDER, "next", "attack Fighter by=Raider weapon=Laser threat=3")
    assert game("buy Raider what=drop-slot")["slots"] == ["pc", "npc", "pc", "npc"]
    assert sides(game, 4) == ["pc", "npc", "pc", "pc"]


def test_undo_steps_the_order_back():
    game = skirmish(*ORDER, "next", "turn Boss", "next", "undo")
    assert (turn_of(game), slots(game)[:2]) == ("Boss", ["npc open", "pc waiting"])


def test_those_who_are_ready_roll_cool():
    game = skirmish("set Kira presence=4", "initiative cool=Kira")
    assert "Kira rolls 4a:" in game.text()
    assert "Rex rolls 2a:" in game.text()


def test_the_table_says_who_has_no_slot_yet():
    game = skirmish(*ORDER, "add Lurker kind=rival wt=9 hidden=yes")
    rules = rulebook_for(game.table.config)
    assert len(table_view(game.table, rules, GM).unslotted) == 2
    assert table_view(game.table, rules, ONLOOKER).unslotted == [game.id("Troopers")]


@pytest.mark.parametrize(("before", "after"), [(0, 60), (60, 0)])
def test_a_correction_that_drops_or_revives_a_foe_keeps_the_round_and_the_turn(before, after):
    game = skirmish(*ORDER[1:], "next", "turn Kira")
    game(f"attack Thug by=Kira weapon=Rifle successes=1 bonus={before}")
    hit = game.last.entries[0].number
    game("next", "next")
    now = game.table.clock.round, turn_of(game)
    game(f"amend entry={hit} bonus={after}")
    assert (game.table.clock.round, turn_of(game)) == now


def test_a_blind_roll_for_a_slot_is_not_shown():
    game = skirmish()
    game("initiative Kira successes=3", blind=True)
    view = table_view(game.table, rulebook_for(game.table.config), game.player("Kira"))
    assert view.slots[0].score == ""


def test_the_way_offered_to_undo_a_corrected_hit_keeps_the_turn():
    game = skirmish(*ORDER, "next", "attack Kira by=Thug weapon=Rifle successes=1")
    undo = f"undo entry={game.last.entries[0].number}"
    game("amend bonus=1", "next", "turn Kira", "attack Thug by=Kira weapon=Rifle successes=1")
    with pytest.raises(Refusal, match="corrected since") as refused:
        game(undo)
    game(refused.value.remedy.call.with_values({"review": False}), undo)
    assert (game["Kira"]["wounds"], game["Thug"]["wounds"], turn_of(game)) == (0, 10, "Kira")
