"""Every row of the Critical Hit table and of both component tables."""

import pytest

from adapters.core.events import skill_rolled
from tests.rules.ffg.cast import Table

ROWS = """
1 9 1 mechanical-stress; 10 18 1 jostled; 19 27 1 losing-power-to-shields;
28 36 1 knocked-off-course; 37 45 1 tailspin; 46 54 1 component-hit; 55 63 2 shields-failing;
64 72 2 navicomputer-failure; 73 81 2 power-fluctuations; 82 90 3 shields-down;
91 99 3 engine-damaged; 100 108 3 shield-overload; 109 117 3 engines-down;
118 126 3 major-system-failure; 127 133 4 major-hull-breach; 134 138 4 destabilized;
139 144 4 fire; 145 153 4 breaking-up; 154 999 0 vaporized
"""
COMMON = {
    "weapon-system": "weapon-offline",
    "sensors": "sensors-damaged",
    "comms": "comms-offline",
    "sublight-engines": "engines-weakened",
    "hyperdrive": "hyperdrive-offline",
    "shields": "shields-weakened",
}
COMPONENTS = {
    "Freighter": {"support-droid": "droid-offline", "ejection-system": "ejection-jammed", **COMMON},
    "Corvette": {
        "landing-gear": "gear-stuck",
        **COMMON,
        "landing-bay": "bay-damaged",
        "cargo-hold": "hold-breached",
        "bridge": "bridge-damaged",
    },
}
EVERY_COMPONENT = [(ship, id) for ship, ids in COMPONENTS.items() for id in ids]


def crewed(ship="Freighter"):
    return Table("Kira", "Rex", "R4", "Hunter", ship, f"set {ship} pilot=Kira crew=Rex,R4")


def hit(total, keys="", ship="Freighter"):
    table = crewed(ship)
    table.crit(ship, total, keys)
    return table


@pytest.mark.parametrize("row", [row.strip() for row in ROWS.split(";")])
def test_both_edges_give_the_row_and_undo_restores_ship_and_crew(row):
    lowest, highest, severity, id = row.split()
    for total in (lowest, highest):
        table = crewed()
        before = table.table
        table.crit("Freighter", int(total))
        (injury,) = table["Freighter"]["injuries"]
        assert (injury["row"], injury["severity"]) == (id, int(severity))
        table("undo")
        assert table.table == before


def test_mechanical_stress():
    assert hit(1)["Freighter"]["strain"] == 1


def test_jostled_shakes_everyone_aboard_for_a_round():
    table = hit(10)
    for name in ("Kira", "Rex"):
        assert table.of(name, "strain statuses") == (1, ["disoriented"])
    assert table["Hunter"]["strain"] == 0
    table("turn Kira", "round")
    assert (table.has("Kira", "disoriented"), table.has("Rex", "disoriented")) == (False, True)
    table("round")
    assert not table.has("Rex", "disoriented")


@pytest.mark.parametrize(
    ("total", "keys", "zones", "strain"),
    [
        (19, "", (1, 2, 1, 1), 0),
        (19, "zone=port", (2, 2, 0, 1), 0),
        (55, "", (1, 1, 0, 0), 0),
        (82, "", (0, 1, 0, 0), 0),
        (82, "zone=aft", (1, 0, 0, 0), 0),
        (100, "", (0, 0, 0, 0), 2),
    ],
)
def test_a_shield_critical_lowers_defense_until_it_is_repaired(total, keys, zones, strain):
    table = hit(total, keys, "Corvette")
    table("end-encounter")
    assert (table.zones("Corvette"), table.of("Corvette", "strain armor")) == (zones, (strain, 5))
    table(f"heal Corvette critical={table['Corvette']['criticals'][0]}")
    assert table.zones("Corvette") == (2, 2, 1, 1)


@pytest.mark.parametrize(
    ("total", "strain", "armor"), [(19, 1, 2), (55, 2, 2), (82, 4, 2), (100, 2, 1)]
)
def test_a_craft_with_no_defense_pays_otherwise(total, strain, armor):
    table = Table("Truck")
    table.crit("Truck", total)
    assert table.of("Truck", "strain armor") == (strain, armor)


def test_no_defense_means_none_in_any_zone_before_this_critical():
    table = hit(19, "zone=port")
    table.crit("Freighter", 55)
    assert (table.zones("Freighter"), table["Freighter"]["strain"]) == ((0, 0, 0, 0), 0)
    table.crit("Freighter", 55)
    assert table["Freighter"]["strain"] == 2


@pytest.mark.parametrize("move", ["angle Corvette source=fore to=aft", "set Corvette fore=2 aft=3"])
def test_defense_can_be_moved_into_a_zone_whose_shields_are_down(move):
    table = hit(19, "zone=aft", "Corvette")
    table("set Corvette fore=3")
    table.crit("Corvette", 82, "zone=aft")
    table(move)
    assert table.zones("Corvette") == (1, 1, 0, 0)


def test_an_attacks_zone_reaches_its_critical():
    table = Table("Corvette", "attack Corvette damage=9 successes=1 triumph=1 zone=aft dice=20")
    assert table.zones("Corvette") == (2, 1, 1, 1)


def test_shield_overload_cannot_be_repaired_until_the_encounter_ends():
    table = hit(100)
    line = "damage-control Freighter critical=shield-overload successes=1"
    assert "until the encounter ends" in table.refusal(line)
    table("end-encounter", line)
    assert table["Freighter"]["fore"] == 1


def test_knocked_off_course_offers_the_pilot_a_check_at_the_current_speed():
    table = crewed()
    table("set Freighter current-speed=2", "crit Freighter dice=28")
    assert (table.has("Kira", "immobilized"), table.has("Rex", "immobilized")) == (True, False)
    for successes in (0, 1):
        assert table.has("Freighter", "knocked-off-course")
        roll = skill_rolled(
            table.table, table.id("Kira"), "piloting-space", {"successes": successes}
        )
        assert table(roll, actor=table.player("Kira"))["difficulty"] == 2
    assert not table.has("Freighter", "knocked-off-course") and not table.offers()
    table("turn Kira", "turn Rex")
    assert not table.has("Kira", "immobilized")


def test_tailspin_hinders_shots_once_and_holds_the_crew_through_the_pilots_turn():
    table = hit(37)
    table("turn Rex", "turn Freighter", "turn Kira")
    assert table.pool("Freighter", "gunnery") == table.pool("Rex", "gunnery") == {"setback": 2}
    assert table.pool("Rex", "mechanics") == {}
    for gunner in ("Rex", "Hunter"):
        line = f"attack Hunter by=Freighter gunner={gunner} damage=1 successes=0"
        assert table(line)["setback"] == 2
    assert table.has("Kira", "immobilized") and table.has("Rex", "immobilized")
    table("turn Hunter")
    assert table["Rex"]["statuses"] == table["Kira"]["statuses"] == []
    assert table.pool("Freighter", "gunnery") == {}


def test_with_no_pilot_the_vehicles_own_turn_counts():
    table = Table("Rex", "Freighter", "set Freighter crew=Rex", "crit Freighter dice=37")
    table("turn Rex", "round", "turn Freighter")
    assert table.has("Rex", "immobilized")
    table("round")
    assert not table.has("Rex", "immobilized")


@pytest.mark.parametrize(
    ("total", "words"), [(64, "no jump"), (73, "no system strain"), (109, "no maneuvers")]
)
def test_what_cannot_be_enforced_is_an_icon_and_a_reminder(total, words):
    table = hit(total)
    table("end-encounter", "turn Freighter")
    assert words in table.text()
    assert table.has("Freighter", table["Freighter"]["criticals"][0])


def test_engine_damaged_stacks_down_to_one():
    table = hit(91)
    speeds = []
    for _ in range(3):
        speeds.append(table["Freighter"]["speed"])
        table.crit("Freighter", 91)
    assert speeds == [2, 1, 1]
    table(*["heal Freighter critical=engine-damaged"] * 3)
    assert table["Freighter"]["speed"] == 2


def test_engines_down():
    assert hit(109)["Freighter"]["speed"] == 0


def test_a_breach_empties_the_ship_in_silhouette_rounds_and_offers_the_vacuum():
    table = hit(127)
    table(*["round"] * 4)
    assert not table.has("Freighter", "depressurized")
    table("round", "choose some target=Rex")
    assert table.has("Freighter", "depressurized")
    assert (table.has("Rex", "in-vacuum"), table.has("Kira", "in-vacuum")) == (True, False)


def test_in_an_atmosphere_a_breach_is_destabilized():
    table = Table("Freighter", "table atmosphere=yes")
    table.crit("Freighter", 127)
    table(*["round"] * 5)
    assert table.of("Freighter", "criticals ht") == (["destabilized"], 11)
    assert not table.offers()


def test_destabilized_halves_once_rounding_up_and_the_statuses_follow():
    table = Table("Freighter", "set Freighter ht=21 wounds=12 strain=9")
    table.crit("Freighter", 134)
    table.crit("Freighter", 134)
    assert table.of("Freighter", "ht sst criticals") == (11, 8, ["destabilized"] * 2)
    assert table["Freighter"]["statuses"][:2] == ["adrift", "shut-down"]
    table(*["heal Freighter critical=destabilized"] * 2)
    assert table.of("Freighter", "ht sst statuses") == (21, 15, ["wounded"])


def test_fire_burns_those_the_gm_picks_until_it_is_put_out():
    table = hit(139)
    assert table["Freighter"]["strain"] == 2
    table("choose all rating=2", "choose put-out")
    for _ in range(3):
        assert table.has("Freighter", "fire")
        table("turn Rex", "round")
    table("turn Rex")
    assert table["Rex"]["wounds"] == 6
    assert table.of("Freighter", "statuses criticals") == (["critically-injured"], ["fire"])


def test_breaking_up_destroys_it_after_the_next_round_and_asks_who_got_out():
    table = hit(145)
    table("round", "set Freighter crew=Rex")
    assert not table.has("Freighter", "destroyed")
    table("round", "choose lost", "choose dismiss")
    assert table.has("Freighter", "destroyed")
    assert [table.has(name, "dead") for name in ("Kira", "Rex", "R4")] == [False, True, False]
    assert "destroyed" in table.refusal("repair Freighter")


def test_breaking_up_survives_the_end_of_the_encounter_as_an_offer():
    table = hit(145)
    table("end-encounter", "choose happens")
    assert table.has("Freighter", "destroyed")


def test_vaporized_spares_nobody_aboard():
    table = hit(154)
    assert table.has("Freighter", "destroyed")
    assert [table.has(name, "dead") for name in ("Kira", "Rex", "Hunter")] == [True, True, False]


@pytest.mark.parametrize("ship", COMPONENTS)
def test_the_attacker_is_offered_the_components_of_that_silhouette(ship):
    table = crewed(ship)
    table(f"attack {ship} by=Hunter scale=planetary damage=9 successes=1 triumph=1 dice=50")
    assert table.options() == list(COMPONENTS[ship])
    assert not table.offers(table.player("Kira"))
    table("choose comms", actor=table.player("Hunter"))
    assert table.has(ship, "comms-offline")


@pytest.mark.parametrize(("ship", "id"), [("Freighter", "bridge"), ("Corvette", "support-droid")])
def test_a_component_of_the_other_table_is_refused_whatever_the_roll(ship, id):
    assert id in Table(ship).refusal(f"crit {ship} component={id} dice=1")


@pytest.mark.parametrize(("ship", "id"), EVERY_COMPONENT)
def test_a_component_is_out_through_the_next_round_or_until_repaired(ship, id):
    status = COMPONENTS[ship][id]
    brief, lasting = (hit(total, f"component={id}", ship) for total in (46, 118))
    brief("round")
    assert brief.has(ship, status)
    brief("round")
    assert (brief[ship]["statuses"], brief.offers()) == (["critically-injured"], [])
    lasting("round", "round", "end-encounter")
    assert lasting.has(ship, status)
    lasting(f"heal {ship} critical=major-system-failure")
    assert lasting[ship]["statuses"] == []


def test_a_late_choice_does_not_lengthen_a_component_hit():
    table = hit(46)
    table("round", "choose shields", "round")
    assert table["Freighter"]["fore"] == 1
    table = hit(46)
    table("round", "round")
    assert not table.offers()


@pytest.mark.parametrize("ship", COMPONENTS)
def test_engines_and_shields_stack(ship):
    table = crewed(ship)
    table(f"set {ship} fore=3 aft=2 port=1 starboard=0")
    for component in ("sublight-engines", "shields"):
        table.crit(ship, 118, f"component={component}")
        table.crit(ship, 50, f"component={component}")
    assert (table[ship]["speed"], table.zones(ship)) == (1, (1, 0, 0, 0))


def test_the_support_droid_feels_it_if_it_is_a_player_character():
    table = hit(46, "component=support-droid")
    assert (table["R4"]["strain"], table["Rex"]["strain"]) == (10, 0)


def test_of_two_droids_one_is_picked():
    table = crewed()
    table("set Rex droid=yes", "crit Freighter component=support-droid dice=46", "choose Rex")
    assert (table["R4"]["strain"], table["Rex"]["strain"]) == (0, 10)


def test_the_weapon_that_is_picked_cannot_fire():
    table = crewed()
    table.give("Freighter", weapons=[{"name": name, "damage": 1} for name in ("Dorsal", "Ventral")])
    table("crit Freighter component=weapon-system dice=46", "choose Ventral")
    table("attack Hunter by=Freighter weapon=dorsal successes=0")
    line = "attack Hunter by=Freighter weapon=ventral successes=0"
    assert "offline" in table.refusal(line)
    table("round", "round", line)


def test_stuck_landing_gear_offers_its_cost_up_to_silhouette_five():
    table = hit(118, "component=landing-gear", "Corvette")
    assert table["Corvette"]["wounds"] == 0
    table("choose land", actor=table.player("Kira"))
    assert table.of("Corvette", "wounds strain") == (2, 2)
    table("set Corvette silhouette=6")
    table.crit("Corvette", 118, "component=landing-gear")
    assert not table.offers()


def test_a_breached_hold_offers_the_vacuum():
    table = hit(46, "component=cargo-hold", "Corvette")
    table("choose all")
    assert table.has("Kira", "in-vacuum")
