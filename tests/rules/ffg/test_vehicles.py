"""Damage to vehicles, the states that it leads to, and repairs."""

import pytest

from tests.rules.ffg.cast import Table

LASER = {"name": "Laser", "damage": 6, "crit": 3}


@pytest.mark.parametrize(
    ("keys", "hull", "strain"),
    [
        ("damage=6", 4, 0),
        ("damage=2 triumph=1 crit=3", 0, 0),
        ("damage=6 breach=2", 6, 0),
        ("damage=6 breach=9", 7, 0),
        ("damage=6 pierce=2", 4, 0),
        ("damage=6 ion=yes", 0, 4),
        ("damage=6 stun=yes", 0, 0),
        ("damage=48 scale=personal", 1, 0),
        ("damage=29 scale=personal breach=1", 1, 0),
    ],
)
def test_what_gets_past_armor(keys, hull, strain):
    table = Table("Freighter", f"attack Freighter successes=1 {keys}")
    assert table.of("Freighter", "wounds strain criticals") == (hull, strain, [])


@pytest.mark.parametrize(("damage", "hull", "criticals"), [(18, 0, []), (19, 1, ["jostled"])])
def test_f15_small_arms_need_ten_past_the_armor(damage, hull, criticals):
    table = Table("Truck", "set Truck armor=1")
    table(f"attack Truck damage={damage} successes=1 scale=personal triumph=1 crit=3 dice=11")
    assert table.of("Truck", "wounds criticals") == (hull, criticals)


def test_scale_is_the_weapons_where_it_is_known_and_else_the_attackers_or_the_targets():
    table = Table("Rex", "Kira", "Truck", "Freighter")
    table.give("Kira", weapons=[LASER])
    table.give("Freighter", weapons=[LASER | {"damage": 2}])
    table("attack Truck by=Kira weapon=laser successes=1")
    assert table["Truck"]["wounds"] == 0
    table("attack Truck by=Kira damage=6 successes=1", "attack Truck damage=6 successes=1")
    table("attack Rex by=Freighter weapon=laser successes=1")
    assert (table["Truck"]["wounds"], table["Rex"]["wounds"]) == (5, 27)


@pytest.mark.parametrize(
    ("symbols", "criticals"), [("advantage=4", 0), ("advantage=5", 1), ("triumph=1", 1)]
)
def test_massive_raises_the_crit_rating(symbols, criticals):
    table = Table("Corvette", "set Corvette massive=2")
    table(f"attack Corvette damage=9 successes=1 crit=3 {symbols} dice=1")
    assert len(table["Corvette"]["criticals"]) == criticals


@pytest.mark.parametrize(("setting", "total"), [("no", 11), ("yes", 31)])
def test_only_triggers_add_to_a_critical_hit_unless_a_setting_adds_vicious(setting, total):
    table = Table("Truck", "Hunter", "set Hunter lethal-blows=3")
    table(f"table vicious-on-vehicles={setting}")
    keys = "damage=3 successes=1 advantage=4 crit=2 vicious=2 scale=planetary dice=1"
    table(f"attack Truck by=Hunter {keys}")
    assert f"= {total}: " in table.text()


@pytest.mark.parametrize(
    ("keys", "state"),
    [
        ("silhouette=3", "defeated"),
        ("pilot=Sergeant", "defeated"),
        ("silhouette=4", "adrift"),
        ("pilot=Kira", "adrift"),
        ("pilot=Sergeant crew=Hunter", "adrift"),
    ],
)
@pytest.mark.parametrize("verb", ["damage", "set"])
def test_past_the_hull_threshold(keys, state, verb):
    table = Table("Kira", "Hunter", "Sergeant", "Truck", f"set Truck fore=1 wounds=10 {keys}")
    assert table["Truck"]["statuses"] == ["wounded"]
    table(f"{verb} Truck wounds=11 dice=70", "damage Truck wounds=1")
    assert table["Truck"]["statuses"][0] == state
    assert len(table["Truck"]["criticals"]) == (state == "adrift" and verb == "damage")
    if state == "adrift":
        assert table.of("Truck", "speed fore") == (0, 0)


def test_a_hand_edit_past_the_hull_threshold_offers_the_critical():
    table = Table("Truck", "Freighter", "edit Truck wounds=11", "edit Freighter wounds=23")
    assert [offer.token for offer in table.offers()] == [table.id("Freighter")]


def test_shutting_down_takes_defense_at_once_and_speed_from_the_next_round():
    table = Table("Freighter", "damage Freighter strain=15", "round")
    assert not table.has("Freighter", "shut-down")
    for _ in range(2):
        table("damage Freighter strain=1")
        assert table.of("Freighter", "fore speed criticals") == (0, 3, [])
        table("round")
        assert table.of("Freighter", "speed statuses") == (0, ["shut-down"])
        table("heal Freighter strain=1")
        assert table.of("Freighter", "fore speed statuses") == (1, 3, [])


@pytest.mark.parametrize(
    "lines",
    [
        ["set Freighter wounds=23"],
        ["set Freighter strain=16"],
        ["set Freighter wounds=23", "emergency-repair Freighter successes=1"],
    ],
)
def test_a_crippled_craft_has_no_weapons(lines):
    table = Table("Freighter", "Truck", *lines)
    assert "cannot fire" in table.refusal("attack Truck by=Freighter damage=6 successes=1")
    table("attack Truck by=Freighter damage=6 successes=1 force=yes")
    assert table["Truck"]["wounds"] == 5


def test_system_strain_falls_by_one_for_each_full_quiet_day():
    table = Table("Freighter", "damage Freighter strain=5", "wait hours=20")
    table("damage Freighter strain=1", "wait hours=23")
    assert table["Freighter"]["strain"] == 6
    table("wait hours=13", "wait hours=12")
    assert table["Freighter"]["strain"] == 4
    table("wait days=30", "set Freighter strain=3", "wait hours=23")
    assert table["Freighter"]["strain"] == 3


def test_a_squadron_is_hurt_as_a_minion_group_is():
    table = Table("add TIEs kind=vehicle ht=6 sst=8 armor=2 silhouette=3 count=3")
    seen = []
    for line in (
        "attack TIEs damage=7 successes=1",
        "attack TIEs damage=2 successes=1 ion=yes",
        "crit TIEs",
        "damage TIEs wounds=6",
    ):
        table(line)
        seen.append(table.of("TIEs", "wounds standing"))
    assert seen == [(6, 3), (7, 2), (13, 1), (19, 0)]
    assert table.of("TIEs", "ht criticals statuses") == (6, [], ["defeated", "wounded"])


@pytest.mark.parametrize(("points", "difficulty"), [(8, 1), (9, 2), (16, 2), (17, 3)])
@pytest.mark.parametrize(
    ("what", "track", "mended"), [("strain", "strain", 1), ("hull", "wounds", 3)]
)
def test_damage_control(points, difficulty, what, track, mended):
    table = Table("Freighter", f"set Freighter ht=16 sst=16 {track}={points}")
    # A hull past its threshold needs the GM's word.
    assert (
        table(f"damage-control Freighter what={what} successes=3 force=yes")["difficulty"]
        == difficulty
    )
    assert table["Freighter"][track] == points - mended


def test_only_the_hull_is_limited_to_one_try_an_encounter():
    table = Table("Freighter", "set Freighter wounds=5 strain=5")
    table(*["damage-control Freighter what=strain successes=1"] * 2)
    table("damage-control Freighter what=hull successes=0")
    assert "when this one ends" in table.refusal("damage-control Freighter what=hull successes=1")
    table("end-encounter", "damage-control Freighter what=hull successes=1")
    assert table.of("Freighter", "wounds strain") == (4, 3)


@pytest.mark.parametrize(
    "line", ["damage-control Freighter critical=engine-damaged", "treat Freighter"]
)
def test_a_critical_is_repaired_at_its_severity_as_often_as_needed(line):
    table = Table("Freighter", "crit Freighter dice=95")
    assert table(f"{line} successes=0")["difficulty"] == 3
    table(f"{line} successes=1")
    assert table.of("Freighter", "speed criticals") == (3, [])


def test_damage_control_with_no_keys_asks_what_to_mend():
    table = Table("Freighter", "set Freighter wounds=5", "crit Freighter dice=1")
    table("damage-control Freighter")
    assert table.options() == ["strain", "hull", "mechanical-stress"]
    table("choose hull", "choose roll successes=2")
    assert table["Freighter"]["wounds"] == 3


def jury_rigged():
    table = Table("Freighter", "set Freighter wounds=30")
    assert table("emergency-repair Freighter successes=0")["difficulty"] == 3
    assert table.has("Freighter", "adrift")
    table("emergency-repair Freighter successes=1")
    return table


def test_an_emergency_repair_needs_a_hulk():
    assert "`damage-control`" in Table("Truck").refusal("emergency-repair Truck successes=1")


def test_jury_rigged_lasts_until_the_dock_has_mended_all_the_hull():
    table = jury_rigged()
    assert table.of("Freighter", "wounds speed handling fore") == (21, 1, -3, 1)
    table("repair Freighter hull=20", "damage-control Freighter what=hull successes=1")
    assert table.of("Freighter", "wounds statuses") == (0, ["jury-rigged"])
    table("repair Freighter")
    assert table.of("Freighter", "speed handling statuses") == (3, -1, [])


def test_only_an_attack_that_holes_a_jury_rigged_craft_rolls_its_critical_and_only_once():
    table = jury_rigged()
    table("heal Freighter wounds=10", "damage Freighter wounds=1")
    table("attack Freighter damage=2 successes=1", "attack Freighter damage=5 successes=1 ion=yes")
    assert table["Freighter"]["criticals"] == []
    table("attack Freighter damage=3 successes=1 advantage=2 linked=1 dice=36")
    table("damage Freighter strain=1", "choose linked")
    assert table.of("Freighter", "wounds criticals") == (14, ["navicomputer-failure"])


@pytest.mark.parametrize(
    ("keys", "cost", "left", "time"),
    [("", 5000, 0, "21 days"), ("hull=5", 2500, 5, "2 days"), ("hull=99", 5000, 0, "21 days")],
)
def test_the_dock_reports_cost_and_time_and_mends_only_the_hull(keys, cost, left, time):
    table = Table("Freighter", "set Freighter wounds=10", "crit Freighter dice=1")
    assert table(f"repair Freighter {keys}") == {"credits": cost}
    assert time in table.text()
    assert table.of("Freighter", "wounds strain criticals") == (left, 1, ["mechanical-stress"])
    assert table.table.clock.minute == 0


def test_the_docks_price_is_a_setting():
    table = Table("Truck", "table repair-credits=300", "set Truck wounds=2")
    assert table("repair Truck") == {"credits": 600}


@pytest.mark.parametrize(
    ("keys", "criticals"),
    [
        ("severity=minor dice=20", []),
        ("severity=minor dice=21", ["mechanical-stress"]),
        ("severity=minor zone=port dice=20", ["jostled"]),
        ("severity=major dice=20", ["jostled"]),
        ("severity=major dice=3", ["mechanical-stress"]),
    ],
)
def test_defense_softens_a_collision(keys, criticals):
    assert Table("Corvette", f"collide Corvette {keys}")["Corvette"]["criticals"] == criticals


def test_defense_can_be_angled_for_the_encounter():
    table = Table("Freighter", "angle Freighter source=fore to=port")
    assert table.zones("Freighter") == (0, 1, 1, 0)
    assert "0 defense" in table.refusal("angle Freighter source=fore to=aft")
    table("crit Freighter zone=port dice=20")
    assert table.zones("Freighter") == (0, 1, 0, 0)
    table("end-encounter")
    assert table.zones("Freighter") == (1, 1, 0, 0)


@pytest.mark.parametrize(
    ("line", "verb"),
    [
        ("stimpack Truck", "damage-control"),
        ("medicine Truck successes=1", "damage-control"),
        ("bacta Truck hours=1", "repair"),
        ("rest Truck", "wait"),
        ("fall Truck range=short", "collide"),
        ("repair Kira", "medicine"),
        ("damage-control Kira successes=1", "medicine"),
        ("collide Kira severity=minor", "fall"),
        ("patch Kira", "stimpack"),
        ("oil Kira hours=1", "bacta"),
        ("stimpack R4", "patch"),
        ("bacta R4 hours=1", "oil"),
    ],
)
def test_a_verb_on_the_wrong_kind_is_refused_with_the_right_one(line, verb):
    assert f"Use `{verb}`" in Table("Kira", "R4", "Truck").refusal(line)
