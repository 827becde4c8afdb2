"""The dice, and checks that are given, rolled or offered."""

from collections import Counter

import pytest

from adapters.core.events import skill_rolled
from rules.base.calls import Call
from rules.ffg.checks.dice import FACES, Pool
from tests.rules.ffg.cast import Table

PISTOL = {"name": "Pistol", "skill": "ranged-light", "damage": 6, "crit": 3}


@pytest.mark.parametrize(
    ("die", "sides", "symbols"),
    [
        ("boost", 6, {"S": 2, "A": 4, "-": 2}),
        ("ability", 8, {"S": 5, "A": 5, "-": 1}),
        ("proficiency", 12, {"S": 9, "A": 8, "!": 1, "-": 1}),
        ("setback", 6, {"F": 2, "T": 2, "-": 2}),
        ("difficulty", 8, {"F": 4, "T": 6, "-": 1}),
        ("challenge", 12, {"F": 8, "T": 8, "?": 1, "-": 1}),
        ("force", 12, {"D": 8, "L": 8}),
    ],
)
def test_each_die_has_its_symbols(die, sides, symbols):
    assert (len(FACES[die]), Counter("".join(FACES[die]))) == (sides, symbols)


def test_a_triumph_adds_its_success_to_the_others():
    figures = Table()("roll pool=1p1a1d dice=12,4,2")
    assert (figures["successes"], figures["triumph"]) == (2, 1)


def test_a_despair_is_a_failure_too():
    figures = Table()("roll pool=1a1c dice=2,12")
    assert (figures["successes"], figures["despair"]) == (0, 1)


@pytest.mark.parametrize(("times", "pool"), [(1, "1c1d"), (2, "2c"), (3, "2c1d"), (4, "3c")])
def test_an_upgrade_with_no_plain_die_left_adds_one(times, pool):
    assert str(Pool(difficulty=2).upgraded(difficulty=times)) == pool


@pytest.mark.parametrize("pool", ["101a", "2x", "60a41d"])
def test_a_pool_that_is_too_large_or_unreadable_is_refused(pool):
    assert "pool" in Table().refusal(f"roll pool={pool}")


def duel():
    table = Table("Kira", "Hunter", "set Hunter ranged-defense=1 melee-defense=2 adversary=1")
    table.give("Kira", agility=3, skills={"ranged-light": 1}, weapons=[PISTOL])
    return table


@pytest.mark.parametrize(
    ("keys", "pool"),
    [
        ("weapon=pistol range=short", "1p2a1c1s"),
        ("weapon=pistol range=long", "1p2a1c2d1s"),
        ("weapon=pistol range=engaged", "1p2a1c1d1s"),
        ("weapon=pistol range=short auto-fire=yes boost=1", "1p2a1b1c1d1s"),
        ("weapon=pistol difficulty=4", "1p2a1c3d1s"),
        ("weapon=pistol pool=3a2d", "3a2d"),
        ("weapon=unarmed", "2a1c1d2s"),
    ],
)
def test_the_bridge_rolls_an_attack_from_both_sheets(keys, pool):
    table = duel()
    table(f"attack Hunter by=Kira {keys}")
    assert f"Kira rolls {pool}:" in table.text()


@pytest.mark.parametrize(("silhouette", "difficulty"), [(6, 1), (5, 2), (3, 2), (2, 3), (0, 5)])
def test_a_vehicles_attack_goes_by_silhouette_and_the_zones_defense(silhouette, difficulty):
    table = Table("Freighter", "Corvette", f"set Corvette silhouette={silhouette}")
    figures = table("attack Corvette by=Freighter damage=6 zone=port")
    assert figures == {"difficulty": difficulty, "setback": 1}


def test_a_weapon_from_the_sheet_brings_its_numbers_and_the_lowered_brawn():
    table = duel()
    axe = {"name": "Axe", "damage": 3, "adds-brawn": True, "qualities": {"pierce": 2}}
    table.give("Kira", brawn=4, weapons=[axe])
    table.crit("Kira", 106, then=[1])
    table("attack Hunter by=Kira weapon=axe successes=1 triumph=1")
    assert table.of("Hunter", "wounds criticals") == (5, [])
    assert "Axe" in table.refusal("attack Hunter by=Kira weapon=axx successes=1")


def test_qualities_are_known_by_id_and_an_unknown_one_is_reported():
    table = Table("Hunter")
    qualities = {"pierce": 2, "accurate": 1, "perforant": 1}
    values = {"damage": 7, "successes": 1, "qualities": qualities}
    table(Call(verb="attack", targets=("Hunter",), values=values))
    assert table["Hunter"]["wounds"] == 6
    assert "no such quality: Perforant." in table.text()


def test_the_stun_setting_is_a_button_for_the_attacker():
    table = duel()
    table.give("Kira", weapons=[PISTOL | {"qualities": {"stun-setting": 1}}])
    table("attack Hunter by=Kira weapon=pistol successes=1")
    assert table.of("Hunter", "wounds strain") == (3, 0)
    table(*table.buttons()["stun"].calls, actor=table.player("Kira"))
    assert table.of("Hunter", "wounds strain") == (0, 3)


@pytest.mark.parametrize("targets", ["", "Kira,Hunter"])
def test_an_attack_with_no_target_or_several_is_offered(targets):
    table = Table("Kira", "Hunter", f"attack {targets} damage=6 successes=1")
    assert (table["Kira"]["wounds"], table["Hunter"]["wounds"]) == (0, 0)
    table("choose aim target=Hunter")
    assert (table["Kira"]["wounds"], table["Hunter"]["wounds"]) == (0, 3)


def test_a_setting_has_the_gm_confirm_a_tabletops_attack():
    table = Table("Kira", "table confirm-attacks=yes")
    table("attack Kira damage=6 successes=1", from_tabletop=True)
    assert table["Kira"]["wounds"] == 0
    table('choose "Hit Kira"')
    assert table["Kira"]["wounds"] == 4


def test_a_check_with_no_known_pool_is_offered_and_a_tabletops_roll_answers_it():
    table = Table("Kira", "Doc", "set Kira wounds=7")
    assert table("medicine Kira by=Doc") == {"difficulty": 2, "setback": 0}
    table("medicine Kira by=Doc")
    assert len(table.offers()) == 1
    answer = skill_rolled(table.table, table.id("Doc"), "medicine", {"successes": 3})
    table(answer, actor=table.player("Doc"))
    assert (table["Kira"]["wounds"], table.offers()) == (4, [])


def test_a_check_with_a_known_pool_is_rolled_with_the_rollers_injuries():
    table = Table("Kira", "Doc", "set Kira wounds=3", "crit Doc dice=48")
    table.give("Doc", skills={"medicine": 1})
    assert table("medicine Kira by=Doc dice=4,2,1,1") == {"difficulty": 2, "setback": 0}
    assert table["Kira"]["wounds"] == 0


def test_with_no_healer_named_the_gm_picks_one():
    table = Table("Kira", "Doc", "medicine Kira")
    assert table("choose Kira")["difficulty"] == 3
