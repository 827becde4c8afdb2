"""A token that cannot act meets a limit, in every verb and in both games."""

import pytest

from rules.base import Refusal
from tests.rules.d6.tables import d6, expect, hit
from tests.rules.ffg.cast import Table

SHOT = "attack Sergeant by=Kira damage=7 successes=1"
BROADSIDE = "attack Corvette by=Freighter damage=9 successes=1"
ANGLE = "angle Freighter source=fore to=aft"


@pytest.fixture
def table():
    cast = Table("Kira", "Rex", "Sergeant", "Freighter", "Corvette")
    cast("set Freighter pilot=Kira wounds=3", "set Rex wounds=5", "set Kira wounds=2")
    return cast


def allow_anyway(game, line):
    with pytest.raises(Refusal) as refused:
        game(line)
    game(refused.value.remedy.call)
    return str(refused.value)


@pytest.mark.parametrize(
    "line",
    [
        SHOT,
        BROADSIDE,
        "medicine Rex by=Kira successes=1",
        "damage-control Freighter by=Kira what=hull successes=1",
        "roll Kira skill=athletics pool=2a",
    ],
)
@pytest.mark.parametrize(
    ("cause", "named"),
    [
        ("status Kira add=staggered", "Staggered"),
        ("status Kira add=unconscious", "Unconscious"),
        ("status Kira add=dead", "Dead"),
        ("set Kira strain=12", "Incapacitated"),
    ],
)
def test_an_action_meets_a_limit_that_the_gm_can_lift(table, cause, named, line):
    table(cause)
    assert allow_anyway(table, line) == f"Kira can take no action: {named}."


@pytest.mark.parametrize(
    "line",
    [
        "recover Kira successes=1",
        "fall Kira range=short successes=1 dice=1",
        "expose Kira successes=1",
        "roll Kira skill=vigilance pool=2a",
        "roll Kira skill=athletics pool=2a asked=yes",
        "stimpack Kira",
    ],
)
def test_who_is_down_still_resists_recovers_and_is_helped(table, line):
    table("set Kira strain=12", line)
    assert table.last.entries


def test_a_tabletops_roll_waits_for_the_gm_and_lands_as_it_was_rolled(table):
    table("status Kira add=staggered")
    table(SHOT, actor=table.player("Kira"), from_tabletop=True)
    assert table["Sergeant"]["wounds"] == 0
    assert table.offers(table.player("Kira")) == []
    table("choose force")
    assert table["Sergeant"]["wounds"] == 3


def test_a_gunner_fires_while_the_pilot_is_down(table):
    table("set Kira strain=12", "set Freighter crew=Rex", f"{BROADSIDE} gunner=Rex", ANGLE)
    assert (table["Corvette"]["wounds"], table["Freighter"]["aft"]) == (5, 2)


@pytest.mark.parametrize(
    ("cause", "line", "told"),
    [
        ("status Kira add=immobilized", "stimpack Kira", "Kira can take no maneuver: Immobilized."),
        ("set Kira wounds=13", "stimpack Rex by=Kira", "no maneuver: Incapacitated"),
        ("set Kira wounds=13", ANGLE, "Kira can take no maneuver"),
        ("crit Freighter dice=100 bonus=10", ANGLE, "no maneuver: Engines Down"),
        ("status Freighter add=bridge-damaged", ANGLE, "no maneuver: Bridge Damaged"),
        ("status Freighter add=bridge-damaged", BROADSIDE, "no action: Bridge Damaged"),
        ("status Freighter add=destroyed", BROADSIDE, "no action: Destroyed"),
        ("set Sergeant wounds=16", "attack Rex by=Sergeant damage=5 successes=1", "Defeated"),
        ("crit Kira dice=100 bonus=3", "roll Kira skill=melee pool=2a limb=yes", "Maimed"),
    ],
)
def test_each_state_bars_what_it_says(table, cause, line, told):
    table(cause)
    assert told in allow_anyway(table, line)


def test_a_craft_with_every_weapon_offline_cannot_attack_but_can_be_repaired(table):
    table.give("Freighter", weapons=[{"name": "Laser", "damage": 6}])
    table.crit("Freighter", 120, "component=weapon-system")
    assert "no weapon that works" in table.refusal(BROADSIDE)
    table("treat Freighter by=Kira successes=1", BROADSIDE)
    assert table["Corvette"]["wounds"] == 5


@pytest.fixture
def game():
    return d6(
        "add Ana kind=character strength=3D dexterity=3D",
        "add Ben kind=character strength=3D",
        "add Skiff kind=vehicle body=2D weapons=2 pilot=Ana",
        "set Ben level=wounded",
    )


@pytest.mark.parametrize(
    "line",
    [
        hit("Ben", -1, by="Ana"),
        hit("Ben", -1, by="Skiff"),
        "medpac Ben by=Ana total=9",
        "roll Ana skill=dodge",
        "operate Skiff total=20",
    ],
)
def test_the_incapacitated_use_no_skill_unless_the_table_lets_them(game, line):
    game("set Ana level=incapacitated")
    assert "Ana can take no action: Incapacitated" in game.refusal(line)
    game("roll Ana skill=resistance", "table incapacitated-act=yes", line)


def test_with_all_weapons_shut_down_an_attack_that_names_none_does_not_fire(game):
    game(hit("Skiff", 13, 4))
    assert "no weapon that works" in game.refusal(hit("Ben", 4, by="Skiff"))
    game("repair Skiff what=weapons total=30", hit("Ben", 4, by="Skiff"))
    expect(game, "Ben", "level=wounded-twice")


def test_a_talent_that_is_no_action_still_needs_its_holder_awake(table):
    table("set Kira traits=Second Wind 2 strain=12")
    assert "Incapacitated" in table.refusal("use Kira talent=second-wind")
    table("set Kira strain=5", "status Kira add=staggered", "use Kira talent=second-wind")
    assert table["Kira"]["strain"] == 3


def test_a_correction_turns_no_hit_that_has_landed_into_a_question(table):
    table(SHOT)
    first = table.last.entries[0].number
    table("attack Rex by=Sergeant damage=5 successes=1", from_tabletop=True)
    assert "Defeated" in table.refusal(f"amend entry={first} damage=30")
