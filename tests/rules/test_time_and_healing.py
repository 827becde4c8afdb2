"""What time may heal, and to which injury it belongs."""

import pytest

from tests.rules.d6.tables import d6, expect, hit
from tests.rules.ffg.cast import Table

ANA = "add Ana kind=character strength=3D"
BLEEDING_OUT, THE_END, BREAKING_UP = 135, 145, 150


@pytest.mark.parametrize("line", ["rest Kira", "bacta Kira hours=9", "downtime days=2 rest=Kira"])
@pytest.mark.parametrize(("total", "name"), [(BLEEDING_OUT, "Bleeding"), (THE_END, "The End")])
def test_time_heals_nobody_past_a_countdown(total, name, line):
    table = Table("Kira", "Rex", "set Kira wounds=8")
    table.crit("Kira", total)
    assert name in table.refusal(line)
    table("rest Rex nights=2", "wait days=1", "end-encounter")
    assert [name in offer.prompt for offer in table.offers()] == [True]
    assert name in table.refusal(line)
    table("choose dismiss", line)
    assert table["Kira"]["wounds"] < 8


def test_treating_a_countdown_answers_the_gms_question():
    table = Table("Kira")
    table.crit("Kira", BLEEDING_OUT)
    table("end-encounter", "treat Kira successes=1")
    assert not table.offers()
    table("rest Kira")


@pytest.mark.parametrize("line", ["repair Freighter", "downtime days=30 dock=Freighter"])
def test_no_dock_outlasts_a_countdown(line):
    table = Table("Freighter", "set Freighter wounds=9")
    table.crit("Freighter", BREAKING_UP)
    assert "Breaking Up" in table.refusal(line)


@pytest.mark.parametrize(
    ("name", "total", "told"),
    [("Kira", THE_END, "Kira is dead."), ("Freighter", BREAKING_UP, "Freighter is destroyed.")],
)
def test_a_countdown_says_how_it_ends(name, total, told):
    table = Table(name)
    table.crit(name, total)
    table("round", "round")
    assert told in table.text()


def test_rest_is_a_try_only_against_the_criticals_that_it_was_spent_with():
    table = Table("Kira", "crit Kira dice=1", "rest Kira nights=7")
    table.crit("Kira", 73)
    assert "7 more nights" in table.refusal("resilience Kira critical=hamstrung successes=1")
    table("rest Kira nights=7", "resilience Kira critical=minor-nick successes=0")
    table("resilience Kira critical=hamstrung successes=0")
    assert "7 more nights" in table.refusal("resilience Kira critical=minor-nick successes=1")


def test_eight_hours_are_a_night_once_a_day():
    table = Table("Kira", "set Kira wounds=6 strain=4 stimpacks=5", "status Kira add=prone")
    table("downtime hours=7 rest=Kira")
    assert (table.of("Kira", "wounds strain"), table.has("Kira", "prone")) == ((6, 4), False)
    for _ in range(3):
        table("downtime hours=8 rest=Kira")
        assert table.of("Kira", "wounds strain stimpacks") == (5, 0, 0)
    table("downtime hours=8 rest=Kira")
    assert table["Kira"]["wounds"] == 4


def test_a_patient_stays_in_the_tank_while_others_pass_the_time():
    table = Table("Kira", "Rex", "set Rex wounds=20 strain=5", "downtime hours=3 bacta=Rex")
    assert (table.of("Rex", "wounds strain"), table.has("Rex", "in-bacta")) == ((19, 5), True)
    table("wait minutes=30", "wait minutes=30", "rest Kira")
    assert table.of("Rex", "wounds strain") == (6, 0)
    table("wait days=1")
    assert (table["Rex"]["wounds"], table.has("Rex", "in-bacta")) == (0, False)


@pytest.mark.parametrize(
    "leaving",
    ["attack Kira by=Rex damage=1 successes=0", "downtime hours=1 rest=Rex", "bacta Rex hours=1"],
)
def test_acting_or_going_elsewhere_ends_a_stay(leaving):
    table = Table("Kira", "Rex", "set Rex wounds=20", "downtime hours=2 bacta=Rex")
    assert table.has("Rex", "in-bacta")
    table(leaving, "wait days=1")
    assert (table["Rex"]["wounds"], table.has("Rex", "in-bacta")) == (19, False)


def test_spare_hours_lapse_with_the_wounds_that_they_were_spent_on():
    table = Table("Kira", "set Kira wounds=2", "bacta Kira hours=1", "stimpack Kira")
    table("damage Kira wounds=3", "bacta Kira hours=1")
    assert table["Kira"]["wounds"] == 3


def test_a_dock_takes_its_time_and_time_served_carries_over():
    table = Table("Freighter", "set Freighter wounds=10")
    assert table("downtime days=20 dock=Freighter")["credits"] == 0
    assert table.has("Freighter", "in-dock")
    table("status Freighter remove=in-dock", "wait days=9", "damage Freighter wounds=8")
    assert table("downtime days=1 dock=Freighter")["credits"] == 5000
    assert table["Freighter"]["wounds"] == 8
    table("wait days=20")
    assert (table["Freighter"]["wounds"], table.has("Freighter", "in-dock")) == (0, False)
    table("damage Freighter wounds=5", "downtime days=1 dock=Freighter")
    assert table["Freighter"]["wounds"] == 5
    table("downtime days=1 dock=Freighter")
    assert table["Freighter"]["wounds"] == 0


def test_days_in_dock_are_no_use_against_later_damage():
    table = Table("Freighter", "set Freighter wounds=10", "downtime days=20 dock=Freighter")
    table("set Freighter wounds=0", "damage Freighter wounds=10", "downtime days=1 dock=Freighter")
    assert table["Freighter"]["wounds"] == 10


def test_the_next_encounter_starts_at_round_one():
    table = Table("Kira", "round", "end-encounter", "round")
    assert table.text() == "Round 1 begins."
    assert not table.table.clock.between_encounters


def test_an_attack_opens_an_encounter():
    table = Table("Kira", "end-encounter", "attack Kira damage=5 successes=1")
    game = d6(ANA, "end-encounter", hit("Ana", 4))
    assert not (table.table.clock.between_encounters or game.table.clock.between_encounters)


def test_oakthornes_one_first_aid_covers_the_fight_and_the_lull_after_it():
    table = Table("table packs=oakthorne", "Kira", "set Kira wounds=5", "crit Kira dice=73")
    table("end-encounter", "treat Kira successes=0")
    assert "once this encounter" in table.refusal("medicine Kira successes=1")
    table("attack Kira damage=5 successes=1", "medicine Kira successes=1", "end-encounter")
    assert "once this encounter" in table.refusal("medicine Kira successes=1")
    table("rest Kira")
    assert "earlier encounter" in table.refusal("treat Kira successes=1")


def test_a_night_ends_the_lull_too():
    table = Table("table packs=oakthorne", "Kira", "crit Kira dice=73", "rest Kira")
    assert "earlier encounter" in table.refusal("treat Kira successes=1")


def test_the_mortally_wounded_rest_only_once_the_gm_has_answered():
    game = d6(ANA, hit("Ana", 13))
    assert "mortal wound" in game.refusal("rest Ana days=35 total=9")
    game("end-encounter", "wait days=1")
    assert "mortal wound" in game.refusal("downtime days=35 rest=Ana")
    game("choose dismiss", "rest Ana days=35 total=9")
    expect(game, "Ana", "level=incapacitated -prone")
    assert not game.offers()


def test_bacta_treats_a_mortal_wound_and_goes_on_as_time_passes():
    game = d6(ANA, hit("Ana", 13), "downtime days=1 bacta=Ana dice=3")
    expect(game, "Ana", "level=mortally-wounded +in-bacta")
    game("wait days=2")
    expect(game, "Ana", "level=healthy -in-bacta")


def test_nothing_mends_a_ruined_heart():
    game = d6(ANA, hit("Ana", 13, 6, 1, 12, 1), packs="episode-d6")
    assert "Ruined Heart" in game.refusal("bacta Ana total=20")
    game("medpac Ana total=30", "round", "round")
    expect(game, "Ana", "level=dead")


def test_no_d6_dock_outlasts_a_countdown():
    game = d6("add Skiff kind=vehicle body=2D", hit("Skiff", 13, 5, 3))
    assert "Structural Damage" in game.refusal("downtime days=3 dock=Skiff")
    assert "Structural Damage" in game.refusal("repair Skiff what=all")
