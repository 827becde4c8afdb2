"""Damage, thresholds and the critical roll, for each kind of character."""

import pytest

from tests.rules.ffg.cast import Table


@pytest.mark.parametrize(
    ("stats", "keys", "wounds"),
    [
        pytest.param("soak=6", "damage=8", 3, id="F1"),
        pytest.param("soak=6", "damage=4 advantage=9 triumph=1 crit=1", 0, id="F2"),
        pytest.param("soak=2", "damage=4 pierce=3", 5, id="F9"),
        ("soak=4", "damage=7 pierce=2", 6),
        ("soak=12", "damage=7 breach=1", 6),
        ("soak=6 cortosis=yes", "damage=7 breach=1 pierce=2", 2),
        ("soak=12", "damage=3 scale=planetary", 28),
        ("soak=12", "damage=3 scale=planetary breach=1", 38),
        ("soak=0", "damage=9 ion=yes triumph=1 crit=2", 0),
        ("soak=0", "damage=9 failures=1 triumph=1 crit=2", 0),
    ],
)
def test_what_gets_past_soak(stats, keys, wounds):
    table = Table(f"add Rex kind=pc wt=40 st=9 {stats}", f"attack Rex successes=1 {keys}")
    assert table.of("Rex", "wounds strain criticals") == (wounds, 0, [])


def test_the_arithmetic_is_shown():
    table = Table("add Rex kind=pc wt=40 st=9 soak=5", "crit Rex dice=11")
    table("attack Rex damage=8 successes=1 pierce=2 advantage=3 crit=3 vicious=2 dice=43")
    assert "9 damage − (5 soak − 2 Pierce) = 6 wounds." in table.text()
    assert "Critical 43 + 10 earlier + 20 Vicious = 73: Hamstrung." in table.text()


@pytest.mark.parametrize(("name", "key"), [("Kira", "stun=yes"), ("R4", "ion=yes")])
def test_stun_damage_and_ion_on_a_droid_are_soaked_strain_that_can_be_critical(name, key):
    table = Table(name, f"attack {name} damage=6 successes=1 {key} triumph=1 crit=3 dice=11")
    assert table.of(name, "wounds strain criticals") == (0, 4, ["sudden-jolt"])


@pytest.mark.parametrize("talent", ["parry", "reflect"])
def test_f14_parry_and_reflect_cut_before_soak_and_cost_strain(talent):
    table = Table("Kira", f"attack Kira damage=9 successes=1 {talent}=3")
    assert table.of("Kira", "wounds strain") == (2, 3)


def test_a_miss_costs_the_defender_nothing():
    table = Table("Kira", "attack Kira damage=9 successes=0 parry=3")
    assert table.of("Kira", "wounds strain") == (0, 0)


def test_the_talent_that_fits_the_attack_is_a_button():
    table = Table("Kira", "set Kira parry=1 reflect=2")
    table("attack Kira damage=9 successes=1 skill=ranged-light")
    assert list(table.buttons()) == ["reflect"]
    table(*table.buttons()["reflect"].calls, actor=table.player("Kira"))
    assert table.of("Kira", "wounds strain") == (3, 3)


@pytest.mark.parametrize(("track", "threshold", "rolls"), [("wounds", 12, 1), ("strain", 11, 0)])
def test_a_threshold_must_be_exceeded(track, threshold, rolls):
    table = Table("Kira", f"damage Kira {track}={threshold}")
    assert not table.has("Kira", "incapacitated")
    table(f"damage Kira {track}=1 dice=11")
    assert table.has("Kira", "incapacitated")
    assert len(table["Kira"]["criticals"]) == rolls
    table(f"heal Kira {track}=1")
    assert not table.has("Kira", "incapacitated")


def test_f11_wounds_stop_at_twice_the_threshold_and_do_not_kill():
    table = Table("add Kira kind=pc wt=10 st=9", "damage Kira wounds=11 dice=11")
    table("damage Kira wounds=50")
    assert table.of("Kira", "wounds criticals") == (20, ["sudden-jolt"])
    assert not table.has("Kira", "dead")


def test_a_setting_rolls_for_each_wounding_while_down():
    table = Table("Kira", "table critical-while-down=yes", "set Kira wounds=13")
    table("damage Kira wounds=1 dice=11", "damage Kira strain=1")
    assert table["Kira"]["criticals"] == ["sudden-jolt"]


def test_set_triggers_nothing_and_a_hand_edit_offers_the_critical():
    table = Table("Kira", "Doc", "set Kira wounds=13", "edit Doc wounds=12")
    assert (table["Kira"]["criticals"], table["Doc"]["criticals"]) == ([], [])
    table("choose critical dice=11")
    assert (table["Doc"]["criticals"], table.offers()) == (["sudden-jolt"], [])


@pytest.mark.parametrize(
    ("both", "criticals"), [("yes", ["bowled-over", "sudden-jolt"]), ("no", ["bowled-over"])]
)
def test_the_weapons_critical_comes_first_and_alone_has_its_bonuses(both, criticals):
    table = Table("Kira", "Hunter", f"table both-criticals={both}", "set Kira durable=1")
    table("set Hunter lethal-blows=1")
    table("attack Kira by=Hunter damage=20 successes=1 advantage=4 crit=2 vicious=2 dice=11,11")
    assert table["Kira"]["criticals"] == criticals


@pytest.mark.parametrize(
    ("keys", "total"),
    [
        pytest.param("advantage=6 crit=2", 21, id="F3"),
        pytest.param("advantage=2 crit=2 vicious=3", 31, id="F10"),
        ("advantage=5 triumph=2 crit=3", 21),
        ("advantage=5 threat=2 crit=3", 1),
        ("triumph=1", 1),
        ("advantage=2 crit=2 by=Hunter", 21),
    ],
)
def test_what_adds_to_the_weapons_critical(keys, total):
    table = Table("Rex", "Hunter", "set Hunter lethal-blows=2")
    table(f"attack Rex damage=5 successes=1 {keys} dice=1")
    assert len(table["Rex"]["criticals"]) == 1
    assert ("Critical 1 = Minor Nick." if total == 1 else f"= {total}: ") in table.text()


def test_no_critical_is_bought_on_a_group_that_the_damage_wiped_out():
    table = Table("Troopers", "attack Troopers damage=20 successes=1 advantage=3 crit=3")
    assert (table["Troopers"]["wounds"], table.buttons()) == (16, {})
    table("crit Troopers")
    assert table.text() == "None of Troopers is left for a critical to drop."


@pytest.mark.parametrize("keys", ["advantage=2 crit=3", "advantage=9", "triumph=1 crit=0"])
def test_what_buys_no_critical(keys):
    table = Table("Rex", f"attack Rex damage=5 successes=1 {keys}")
    assert (table["Rex"]["criticals"], table.offers()) == ([], [])


def test_a_vehicles_weapon_adds_to_an_injury_only_by_a_setting():
    table = Table("Rex", "table planetary-critical-bonus=50")
    table("attack Rex damage=1 successes=1 scale=planetary triumph=1 dice=21")
    assert table["Rex"]["criticals"] == ["hamstrung"]


def test_f8_each_unhealed_critical_adds_ten():
    table = Table("Kira", "crit Kira dice=30", "end-encounter", "crit Kira dice=10")
    table("crit Kira dice=1")
    assert table["Kira"]["criticals"] == ["discouraging-wound", "distracted", "off-balance"]
    table("heal Kira critical=distracted", "crit Kira dice=1")
    assert table["Kira"]["criticals"][-1] == "off-balance"


def test_a_roll_off_either_end_gives_the_row_at_that_end():
    table = Table("Kira", "Doc", "set Kira durable=2", "crit Kira dice=5")
    assert "= 1: Minor Nick" in table.text()
    table("crit Doc bonus=70 dice=95")
    assert table["Doc"]["criticals"] == ["dead"]


def test_the_attacker_sees_what_is_left_and_can_take_the_critical_back():
    table = Table("Kira", "Hunter")
    table("attack Hunter by=Kira damage=6 successes=1 advantage=4 crit=3 dice=33")
    assert "1 Advantage left" in table.text(table.player("Kira"))
    table(*table.buttons()["no-critical"].calls, actor=table.player("Kira"))
    assert table.of("Hunter", "wounds criticals") == (3, [])
    table(*table.buttons()["critical"].calls, actor=table.player("Kira"))
    assert table.of("Hunter", "wounds criticals") == (3, ["stunned"])


def test_a_setting_always_offers_the_critical():
    table = Table("Kira", "table always-offer-critical=yes")
    table("attack Kira damage=6 successes=1 advantage=3 crit=3")
    assert table.of("Kira", "wounds criticals") == (4, [])
    table("choose critical dice=33")
    assert table.of("Kira", "wounds criticals") == (4, ["stunned"])


@pytest.mark.parametrize(
    ("wounds", "standing", "dice"),
    [(1, 3, "2p"), (5, 3, "2p"), (6, 2, "1p1a"), (10, 2, "1p1a"), (11, 1, "2a"), (15, 1, "2a")],
)
def test_f4_a_minion_falls_when_its_share_is_exceeded(wounds, standing, dice):
    table = Table("Troopers", f"damage Troopers wounds={wounds}")
    assert table.of("Troopers", "standing wt") == (standing, 5)
    table.give("Troopers", skills={"melee": 1})
    table("roll Troopers skill=melee")
    assert f"rolls {dice}:" in table.text()


def test_f4_past_the_pool_none_stands():
    table = Table("Troopers", "damage Troopers wounds=16")
    assert table.of("Troopers", "standing criticals") == (0, [])
    assert table.has("Troopers", "defeated")


def test_f5_a_group_soaks_once():
    table = Table("Troopers", "attack Troopers damage=14 successes=1")
    assert table.of("Troopers", "wounds standing") == (10, 2)


def test_f6_a_critical_drops_a_second_minion():
    table = Table("add Thugs kind=minion count=3 wt=4 soak=1")
    table("attack Thugs damage=5 successes=3 advantage=5 crit=3")
    assert table.of("Thugs", "wounds standing criticals") == (11, 1, [])


@pytest.mark.parametrize(("before", "after", "standing"), [(0, 6, 2), (5, 10, 2), (6, 11, 1)])
def test_a_critical_drops_exactly_one_minion(before, after, standing):
    table = Table("Troopers", f"set Troopers wounds={before}", "crit Troopers bonus=90")
    assert table.of("Troopers", "wounds standing") == (after, standing)


def test_a_rival_takes_strain_as_wounds_and_rolls_only_a_weapons_critical():
    table = Table("Sergeant", "damage Sergeant strain=15")
    assert not table.has("Sergeant", "defeated")
    table("attack Sergeant damage=9 successes=1 triumph=1 crit=3 spend=critical dice=11")
    assert table.of("Sergeant", "wounds strain criticals") == (20, 0, ["sudden-jolt"])
    assert table.has("Sergeant", "defeated") and not table.has("Sergeant", "incapacitated")


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("Kira", "sudden-jolt"),
        ("Hunter", "sudden-jolt"),
        ("Sergeant", "sudden-jolt"),
        ("Truck", "jostled"),
    ],
)
def test_each_kind_rolls_on_its_own_table(name, row):
    assert Table(name, f"crit {name} dice=11")[name]["criticals"] == [row]


def test_an_unknown_kind_is_reported():
    assert "no kind `wizard`" in Table().refusal("add Merlin kind=wizard wt=3")


def test_numbers_that_arrive_as_text_are_added_as_numbers():
    table = Table("Kira")
    table.give("Kira", soak="3")
    table('attack Kira damage="6" successes=2')
    assert table["Kira"]["wounds"] == 5
    assert "`soak` must be a whole number" in table.refusal("set Kira soak=abc")


def test_undo_takes_the_whole_hit_and_leaves_what_was_there():
    table = Table("Kira", "status Kira add=prone")
    table("attack Kira damage=7 successes=1 advantage=3 crit=3 dice=33", "undo")
    assert table.of("Kira", "wounds criticals statuses") == (0, [], ["prone"])
