"""When effects end."""

import pytest

from tests.rules.ffg.cast import Table


def test_the_next_turn_is_one_that_starts_after_the_effect():
    table = Table("Kira", "Hunter", "turn Kira", "crit Kira dice=33")
    table("turn Hunter", "turn Kira", "round", "turn Hunter", "turn Kira")
    assert table.has("Kira", "staggered")
    table("round")
    assert not table.has("Kira", "staggered")


@pytest.mark.parametrize("order", [("Hunter", "Kira"), ("Kira", "Hunter")])
def test_it_ends_with_the_victims_turn_whichever_slot_it_takes(order):
    table = Table("Kira", "Hunter", "turn Kira", "turn Hunter", "crit Kira dice=33", "round")
    held = []
    for name in order:
        table(f"turn {name}")
        held.append(table.has("Kira", "staggered"))
    table("round")
    assert held == [True, order[1] == "Kira"]
    assert not table.has("Kira", "staggered")


def test_n_rounds_end_with_the_nth_turn():
    table = Table("Kira", "Hunter", "status Kira add=disoriented rounds=2")
    table("turn Kira", "round", "turn Kira")
    assert table.has("Kira", "disoriented")
    table("turn Hunter")
    assert not table.has("Kira", "disoriented")


def test_n_rounds_end_with_round_now_plus_n_for_one_who_takes_no_turn():
    table = Table("Kira", "status Kira add=disoriented rounds=2", "round", "round")
    assert table.has("Kira", "disoriented")
    table("round")
    assert not table.has("Kira", "disoriented")


@pytest.mark.parametrize("ending", ["end-encounter", "wait days=1", "rest Doc", "oil R4 hours=24"])
def test_the_end_of_an_encounter_or_a_night_ends_every_brief_effect(ending):
    table = Table("Kira", "Doc", "R4", "status Kira add=immobilized rounds=9")
    table.crit("Kira", 33)
    table.crit("Kira", 63)
    table(ending)
    assert table["Kira"]["statuses"] == ["critically-injured"]


def test_less_than_a_night_does_not_end_the_encounter():
    table = Table("Kira", "crit Kira dice=63", "bacta Kira hours=23")
    assert table.has("Kira", "disoriented")


@pytest.mark.parametrize(
    ("line", "hours"),
    [
        ("rest Kira,Doc nights=2", 48),
        ("rest @all", 24),
        ("bacta Kira,Doc hours=5", 5),
        ("oil R4 hours=3", 3),
        ("downtime days=1 hours=2 rest=Kira bacta=Doc oil=R4 dock=Truck", 26),
    ],
)
def test_the_clock_moves_once_for_everyone(line, hours):
    assert Table("Kira", "Doc", "R4", "Truck", line).table.clock.minute == 60 * hours


def test_a_round_without_a_turn_is_not_one_of_the_n_turns():
    table = Table("Kira", "Hunter", "status Kira add=prone", "status Kira add=disoriented rounds=2")
    table("turn Hunter", "round", "turn Kira", "turn Hunter")
    assert table.has("Kira", "disoriented")


def test_the_nth_turn_after_a_round_without_one_still_ends_it():
    table = Table("Kira", "Hunter", "status Kira add=disoriented rounds=3", "round")
    table("turn Kira", "round", "turn Kira", "round", "turn Kira")
    assert table.has("Kira", "disoriented")
    table("turn Hunter")
    assert not table.has("Kira", "disoriented")


def test_the_end_of_a_status_is_told_when_its_last_cause_ends():
    table = Table("Kira", "Hunter", "status Kira add=staggered rounds=2", "crit Kira dice=33")
    table("turn Kira", "round")
    assert "ends" not in table.text()
    table("turn Kira", "round")
    assert table.text() == "Kira: Staggered ends. Round 3 begins."


def test_the_dead_do_not_burn():
    table = Table("Rex", "attack Rex damage=5 burn=3 successes=1 advantage=2 spend=burn")
    table("turn Rex")
    assert "Rex: Burn takes its toll." in table.text()
    table("round", "status Rex add=dead", "turn Rex")
    assert table["Rex"]["wounds"] == 3 + 2


def test_a_token_is_listed_once_however_often_the_tracker_lands_on_it():
    table = Table("Kira", "Hunter", "turn Kira", "turn Hunter", "turn Kira")
    assert table.table.clock.acted == (table.id("Kira"), table.id("Hunter"))


def test_encounters_are_counted():
    assert Table("Kira", "turn Kira", "end-encounter", "turn Kira").table.clock.encounter == 2


def test_a_corrected_hit_from_rounds_ago_leaves_no_effect_that_has_run_out():
    table = Table("Rex", "attack Rex damage=5 disorient=1 successes=1 advantage=2 spend=disorient")
    table("round", "round", "amend successes=2")
    assert table.of("Rex", "wounds statuses") == (4, ["wounded"])


def test_the_dead_are_not_asked_how_their_countdown_ends():
    table = Table("Kira")
    table.crit("Kira", 141)
    table("status Kira add=dead", "end-encounter")
    assert table.offers() == []
