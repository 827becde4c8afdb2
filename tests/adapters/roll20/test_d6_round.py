"""The D6 sheet's points, and its rolls in the round."""

import pytest

from tests.adapters.roll20.desk import player
from tests.standins.roll20.sheets import d6_roll, d6_sheet

HERO = d6_sheet("character", "3D", player=True)


def edit(desk, name, **values):
    desk.pieces[name]["attributes"] |= {key: [str(value), ""] for key, value in values.items()}
    desk.sync()


def points(desk, name):
    return desk[name]["character-points"], desk[name]["force-points"]


def test_points_flow_both_ways(d6):
    edit(d6, "Kira", characterPoints=5)
    d6.do("attack Kira damage=15 resist=10", "character-point Kira", "round", "force-point Kira")
    assert (d6.sheet("Kira")["characterPoints"], d6.sheet("Kira")["forcePoints"]) == ("4", "0")
    edit(d6, "Kira", characterPoints=9)
    d6.do("undo")
    assert points(d6, "Kira") == (9, 1)
    assert d6.sheet("Kira")["forcePoints"] == "1"


def test_a_point_that_crosses_an_award_is_not_lost(d6):
    edit(d6, "Kira", characterPoints=5)
    d6("attack Kira damage=15 resist=10", "character-point Kira")
    edit(d6, "Kira", characterPoints=8)
    assert d6.sheet("Kira")["characterPoints"] == "7"


@pytest.mark.parametrize("stamped", [{}, {"character-points": 0}])
def test_a_sheet_whose_points_were_never_read_keeps_them(d6, stamped):
    link = d6.links["Kira"]
    old = link.reported.model_copy(update={"tracks": {"level": "healthy"}})
    d6.links["Kira"] = link.model_copy(update={"reported": old, "stamp": None})
    values = {"tracks": {"level": "healthy", **stamped}}
    d6.pieces["Kira"]["stamp"] = {"revision": d6.table.revision, "values": values}
    edit(d6, "Kira", characterPoints=12)
    assert (points(d6, "Kira"), d6.sheet("Kira")["characterPoints"]) == ((12, 1), "12")


def test_each_copy_of_an_extra_spends_its_own(d6):
    d6.place("Thug", d6_sheet("character", "2D") | {"characterPoints": 3})
    d6.do("attack Thug damage=15 resist=10", "character-point Thug")
    assert (points(d6, "Thug"), d6.sheet("Thug")["characterPoints"]) == ((2, 0), "3")


def test_a_ledger_of_points_is_read_once_and_never_written(d6):
    d6.place_hero("Ana", HERO | {"cptotalswitch": 1, "cp_spent": 6})
    d6.do("attack Ana damage=15 resist=10", "character-point Ana")
    assert points(d6, "Ana") == (5, 1)
    assert "characterPoints" not in d6.sheet("Ana")


def test_the_sheets_rolls_dodge_hit_and_deal_the_damage(d6):
    def roll(name, total):
        said = d6_roll(name, total).replace("[[", "").replace("]]", "")
        d6.hear(d6.roll_event(said, "Kira", player("Kira")))

    edit(d6, "Kira", repeating_weapons_a_weapon="Blaster", repeating_weapons_a_damagedice=4)
    d6.do("turn Kira")
    roll("Dodge", 14)
    assert d6("strike Kira by=Brute skill=blaster damage=4D total=13")["difficulty"] == 14

    d6.do("strike Brute by=Kira range=short ask=yes")
    roll("Blaster", 9)
    roll("Damage: Blaster", 60)
    assert d6["Brute"]["level"] == "dead"


def test_a_later_rounds_attack_does_not_answer_a_forgotten_strike(d6):
    edit(d6, "Kira", repeating_weapons_a_weapon="Blaster", repeating_weapons_a_damagedice=4)
    d6.do("strike Brute by=Kira range=short ask=yes")
    d6.do("round")
    said = d6_roll("Attack: Blaster", 9).replace("[[", "").replace("]]", "")
    request = d6.read(d6.roll_event(said, "Kira", player("Kira")))
    assert request is None or request.commands[0].verb == "roll"
