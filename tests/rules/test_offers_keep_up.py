"""An offer is never stale, doubled or a dead end."""

import pytest

from tests.rules.d6.tables import d6, expect, hit, options
from tests.rules.ffg.cast import Table

ANA = "add Ana kind=character strength=3D technical=9D player=yes"
SKIFF = "add Skiff kind=vehicle body=2D maneuver=2D shields=1D pilot=Ana"


@pytest.mark.parametrize(
    ("asking", "overtaking"),
    [
        ("set Kira wounds=3; medicine Kira", "stimpack Kira"),
        ("set Kira wounds=3; medicine Kira", "status Kira add=dead"),
        ("set Kira strain=3; end-encounter", "heal Kira strain=3"),
        ("edit Kira wounds=13; edit Kira wounds=-2; edit Kira wounds=2", "edit Kira wounds=-2"),
        ("expose Kira failures=1; worsen Kira", "status Kira remove=infected"),
        ("crit Kira dice=100 bonus=35; end-encounter", "status Kira add=dead"),
        ("set Truck wounds=3 strain=2; damage-control Truck", "set Truck wounds=0 strain=0"),
        ("set Truck wounds=11; emergency-repair Truck", "repair Truck"),
        ("crit Truck dice=30", "heal Truck critical=knocked-off-course"),
    ],
)
def test_an_offer_goes_with_the_need_for_it_and_comes_back_on_undo(asking, overtaking):
    table = Table("Kira", "Truck", *asking.split("; "))
    (waiting,) = table.offers()
    table(overtaking)
    assert not table.offers()
    table("undo")
    assert table.offers() == [waiting]


def test_a_choice_loses_the_option_that_is_healed():
    table = Table("Kira", "crit Kira dice=1", "crit Kira dice=1", "crit Kira dice=3", "treat Kira")
    table("heal Kira critical=sudden-jolt")
    assert table.options() == ["minor-nick", "off-balance"]


def test_damage_control_asks_what_a_roll_is_for():
    table = Table("Truck", "set Truck wounds=4 strain=2", "damage-control Truck successes=3")
    assert table.options() == ["strain", "hull"]
    table("choose hull")
    assert table.of("Truck", "wounds strain") == (1, 2)


def test_a_roll_whose_dice_are_unknown_asks_for_them():
    table = Table("Kira", "set Kira strain=3", "end-encounter")
    assert table.offers()[0].options[0].needs_answer
    assert "`pool`" in table.refusal("choose roll")
    table("choose roll pool=1a dice=4")
    assert table["Kira"]["strain"] == 1


def test_a_d6_repair_asks_who_rolls():
    game = d6(ANA, SKIFF, hit("Skiff", 4, 1), "choose dismiss", "repair Skiff", "choose maneuver")
    assert "who rolls" in game.refusal("choose roll")
    game("choose Ana")
    expect(game, "Skiff", "maneuver=2D")
    assert not game.offers()


def test_the_roll_to_heal_goes_when_a_medpac_has_done_it():
    game = d6(ANA, "set Ana level=wounded-twice", "downtime days=3 rest=Ana")
    assert options(game) == ["heal", "dismiss"]
    game("medpac Ana total=20")
    assert not game.offers()


def test_the_choice_of_a_repair_is_offered_once_and_keeps_up():
    game = d6(ANA, SKIFF, hit("Skiff", 4, 1), "choose dismiss", hit("Skiff", 0))
    game("repair Skiff", "repair Skiff")
    assert len(game.offers()) == 1
    game("repair Skiff what=shields total=20", "repair Skiff", "repair Skiff what=all")
    assert not game.offers()


def test_a_frozen_crafts_roll_that_nobody_makes_becomes_a_crash():
    game = d6(ANA, SKIFF, hit("Skiff", 16, ion="yes"), "round", "round")
    assert ["crash" in offer.prompt for offer in game.offers()] == [True, True]
    game("choose operate total=20", "round")
    assert [offer.prompt for offer in game.offers()] == [
        "Nobody rolled to keep Skiff under control. At what speed does it crash?"
    ]
    game("choose cruise dice=2,2,2,2,1,2")
    expect(game, "Skiff", "level=light")


def test_a_near_miss_is_no_crash():
    game = d6(ANA, SKIFF, "operate Skiff total=10")
    assert "crash" not in game.text()
    assert not game.offers()
    game("operate Skiff total=0", "choose high resist=99")
    assert "3D missed by 11" in game.text()


def test_a_craft_crashes_no_faster_than_it_can_go():
    game = d6(ANA, SKIFF, hit("Skiff", 9, 5), "choose dismiss", "operate Skiff total=0")
    assert options(game) == ["cautious", "cruise", "spin", "dismiss"]
    assert "2 Moves" in game.refusal("collide Skiff speed=all-out")
