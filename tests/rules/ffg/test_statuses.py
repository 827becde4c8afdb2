"""What a status bars, and what it does when it is given by hand."""

import pytest

from tests.rules.ffg.cast import Table


@pytest.mark.parametrize(
    ("name", "harm", "maneuver"),
    [
        ("Corvette", "wounds=51", "land Corvette"),
        ("Corvette", "strain=26", "land Corvette"),
        ("Sergeant", "wounds=16", "stimpack Kira by=Sergeant"),
    ],
)
def test_what_is_adrift_shut_down_or_defeated_takes_no_maneuver(name, harm, maneuver):
    table = Table("Kira", name, "set Kira wounds=5", f"set {name} {harm}")
    assert "can take no maneuver" in table.refusal(maneuver)


def test_a_craft_that_is_shut_down_by_hand_has_no_defense():
    assert Table("Corvette", "status Corvette add=shut-down").zones("Corvette") == (0, 0, 0, 0)


def test_burning_by_hand_is_a_reminder_on_each_turn():
    assert "The GM deals its damage" in Table("Kira", "status Kira add=burning", "turn Kira").text()


def test_a_droid_put_in_oil_by_hand_leaves_it_to_attack():
    table = Table("R4", "Hunter", "set R4 wounds=9", "status R4 add=in-oil")
    table("attack Hunter by=R4 damage=5 successes=1")
    assert not table.has("R4", "in-oil")


def test_a_craft_goes_no_faster_than_its_top_speed():
    table = Table("Freighter", "set Freighter current-speed=3", "status Freighter add=jury-rigged")
    assert table.of("Freighter", "speed current-speed") == (1, 1)


def test_a_jury_rig_gives_no_speed_to_a_craft_that_had_none():
    table = Table("Truck", "set Truck speed=0", "status Truck add=jury-rigged")
    assert table["Truck"]["speed"] == 0
