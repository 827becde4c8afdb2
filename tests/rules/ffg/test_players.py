"""What a player may do, and what a player is told."""

import re

import pytest

from rules.base.actors import ONLOOKER
from tests.rules.ffg.cast import Table


def party():
    table = Table("Kira", "Doc", "R4", "Hunter", "Freighter", "Truck")
    table("set Freighter pilot=Doc crew=Kira", "set @all wounds=5 strain=5", "crit Kira dice=11")
    return table


def waits_for_the_gm(line):
    table = party()
    table(line, actor=table.player("Kira"), from_tabletop=line.startswith("attack"))
    return table.last.entries[0].kind == "request"


@pytest.mark.parametrize(
    "line",
    [
        "stimpack Kira",
        "stimpack Doc",
        "patch R4",
        "medicine Doc successes=1",
        "treat Kira",
        "fall Kira range=short",
        "damage Kira strain=2",
        "damage-control Freighter what=hull successes=1",
        "angle Freighter source=fore to=aft",
        "land Freighter",
        "attack Hunter by=Kira damage=5 successes=1",
        "attack Truck by=Freighter damage=5 successes=1",
    ],
)
def test_a_player_acts_for_their_own_token(line):
    assert not waits_for_the_gm(line)


@pytest.mark.parametrize(
    "line",
    [
        "stimpack Hunter",
        "stimpack Kira force=yes",
        "medicine Kira by=Doc successes=9",
        "medicine Hunter successes=1",
        "recover Kira successes=1",
        "expose Kira successes=1",
        "resilience Doc successes=1",
        "heal Kira wounds=1",
        "crit Hunter",
        "rest Kira",
        "bacta Kira hours=2",
        "downtime days=1 rest=Kira",
        "hazard Kira what=none",
        "worsen Kira",
        "repair Freighter",
        "collide Freighter severity=minor",
        "damage-control Truck successes=1",
        "attack Hunter by=Doc damage=5 successes=1",
        "attack Hunter by=Kira damage=5 successes=1 parry=1",
        "attack Truck by=Freighter gunner=Doc damage=5 successes=1",
    ],
)
def test_anything_else_waits_for_the_gm(line):
    assert waits_for_the_gm(line)


def test_a_player_recovers_strain_once_for_each_encounter_that_ends():
    table = party()
    kira = table.player("Kira")
    table("end-encounter")
    table("recover Doc successes=1", "recover Kira successes=1", actor=kira)
    table("recover Kira successes=1", actor=kira)
    assert (table["Kira"]["strain"], table["Doc"]["strain"]) == (4, 5)
    assert table.last.entries[0].kind == "request"


def test_a_player_answers_the_exposure_that_the_gm_asks_for():
    table = Table("Kira", "expose Kira")
    table("choose roll failures=1", actor=table.player("Kira"))
    assert table.has("Kira", "infected")


def test_a_player_who_names_no_healer_is_the_healer():
    table = party()
    assert table("medicine Kira successes=1", actor=table.player("Kira"))["difficulty"] == 3


def test_the_player_who_fired_a_ships_gun_spends_its_symbols():
    table = party()
    kira = table.player("Kira")
    shot = "attack Truck by=Freighter damage=3 successes=1 advantage=2 linked=1"
    table(shot, actor=kira, from_tabletop=True)
    assert not table.offers(table.player("Doc"))
    table("choose linked", actor=kira)
    assert table["Truck"]["wounds"] == 9


SECRET_DOINGS = [
    ["attack Hunter damage=9 successes=1 pierce=1 reflect=1"],
    ["attack Hunter damage=9 successes=1 advantage=4 burn=2 stun=3 spend=burn,stun", "turn Hunter"],
    ["set Hunter wounds=12", "stimpack Hunter", "stimpack Hunter"],
    ["medicine Hunter successes=2 advantage=1"],
    ["recover Hunter successes=2"],
    ["fall Hunter range=short"],
    ["attack Truck damage=4 successes=1 breach=1"],
    ["damage-control Truck what=hull successes=2"],
    ["set Truck wounds=11", "damage Truck strain=6", "repair Truck"],
    ["angle Freighter source=fore to=aft"],
]


@pytest.mark.parametrize("lines", SECRET_DOINGS, ids=lambda lines: lines[-1])
def test_onlookers_are_told_what_happens_but_no_number(lines):
    table = party()
    table(*lines)
    told = table.text(ONLOOKER).replace("Round 1", "")
    assert told and not re.search(r"\d", told), told


@pytest.mark.parametrize("lines", SECRET_DOINGS, ids=lambda lines: lines[-1])
def test_onlookers_are_told_nothing_of_a_hidden_token(lines):
    table = party()
    table("set Hunter,Truck,Freighter hidden=yes", *lines)
    assert table.text(ONLOOKER) == ""


def test_a_check_on_a_hidden_token_does_not_name_it_to_the_roller():
    table = party()
    table("set Hunter hidden=yes", "medicine Hunter by=Kira")
    assert (table.text(table.player("Kira")), table.offers(table.player("Kira"))) == ("", [])


def test_a_blind_critical_and_what_it_leads_to_are_for_the_gm_alone():
    table = party()
    kira = table.player("Kira")
    table("attack Hunter by=Kira damage=6 successes=1 advantage=2 crit=2 stun=1", blind=True)
    assert (table.text(kira), table.offers(kira)) == ("", [])
    table("choose critical dice=33")
    assert table.text(kira) == "" and "Stunned" in table.text()
