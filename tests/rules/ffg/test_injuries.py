"""Every row of the Critical Injury table."""

import pytest

from rules.base.calls import Call
from tests.rules.ffg.cast import Table

ROWS = """
1 5 1 minor-nick; 6 10 1 slowed-down; 11 15 1 sudden-jolt; 16 20 1 distracted;
21 25 1 off-balance; 26 30 1 discouraging-wound; 31 35 1 stunned; 36 40 1 stinger;
41 45 2 bowled-over; 46 50 2 head-ringer; 51 55 2 fearsome-wound; 56 60 2 agonizing-wound;
61 65 2 slightly-dazed; 66 70 2 scattered-senses; 71 75 2 hamstrung; 76 80 2 overpowered;
81 85 2 winded; 86 90 2 compromised; 91 95 3 at-the-brink; 96 100 3 crippled; 101 105 3 maimed;
106 110 3 horrific-injury; 111 115 3 temporarily-lame; 116 120 3 blinded;
121 125 3 knocked-senseless; 126 130 4 gruesome-injury; 131 140 4 bleeding-out;
141 150 4 the-end-is-nigh; 151 999 0 dead
"""


def injured(total, keys="", then=()):
    table = Table("Kira", "Hunter")
    table.crit("Kira", total, keys, then)
    return table


def reminders(table):
    return [step.text for step in table.last.steps if step.kind == "reminder"]


@pytest.mark.parametrize("row", [row.strip() for row in ROWS.split(";")])
def test_both_edges_give_the_row_and_undo_takes_it_all_back(row):
    lowest, highest, severity, id = row.split()
    for total in (lowest, highest):
        table = Table("Kira", "destiny light=1")
        before = table.table
        table.crit("Kira", int(total))
        assert [(i["row"], i["severity"]) for i in table["Kira"]["injuries"]] == [
            (id, int(severity))
        ]
        table("undo")
        assert table.table == before


def test_minor_nick_costs_a_strain():
    assert injured(1).of("Kira", "wounds strain") == (0, 1)


@pytest.mark.parametrize(("total", "words"), [(6, "last slot"), (16, "no free maneuver")])
def test_a_next_turn_reminder_comes_on_that_turn_only(total, words):
    table = injured(total)
    table("turn Hunter")
    assert not reminders(table)
    table("turn Kira")
    assert words in reminders(table)[0]
    table("round", "turn Kira")
    assert not reminders(table)


@pytest.mark.parametrize(("total", "words"), [(11, "drops"), (76, "attack again")])
def test_what_happens_once_is_a_reminder_at_once(total, words):
    assert words in reminders(injured(total))[0]


@pytest.mark.parametrize(
    ("total", "words", "outlasts_encounter"),
    [(71, "no free maneuver", False), (81, "no strain", False), (111, "one maneuver", True)],
)
def test_a_lasting_reminder_comes_every_turn(total, words, outlasts_encounter):
    table = injured(total)
    for _ in range(2):
        table("round", "turn Kira")
        assert words in reminders(table)[0]
    table("end-encounter", "turn Kira")
    assert bool(reminders(table)) == outlasts_encounter


@pytest.mark.parametrize(("total", "change"), [(21, {"setback": 1}), (36, {"difficulty": 1})])
@pytest.mark.parametrize(
    "check", ["roll Kira skill=cool successes=1", "attack Hunter by=Kira damage=1 successes=0"]
)
def test_a_next_check_effect_waits_for_any_check(total, change, check):
    table = injured(total)
    table("turn Kira", "round", "pool Kira skill=cool")
    assert table.pool("Kira", "lore") == change
    table(check)
    assert table.pool("Kira", "lore") == {}


@pytest.mark.parametrize(("victim", "light", "dark"), [("Kira", 1, 3), ("Hunter", 3, 1)])
def test_discouraging_wound_flips_against_the_victims_side(victim, light, dark):
    table = Table("Kira", "Hunter", "destiny light=2 dark=2")
    table.crit(victim, 26)
    assert (table.table.counters["light"], table.table.counters["dark"]) == (light, dark)


def test_discouraging_wound_with_no_point_to_flip_says_so():
    assert "no light Destiny Point" in injured(30).text()


def test_stunned_staggers_through_the_next_turn():
    table = injured(31)
    table("turn Kira")
    assert table.has("Kira", "staggered")
    table("turn Hunter")
    assert table.of("Kira", "statuses criticals") == (["critically-injured"], ["stunned"])


def test_bowled_over_leaves_prone_until_it_is_removed():
    table = injured(41)
    table("end-encounter", "heal Kira critical=bowled-over")
    assert table.of("Kira", "statuses strain") == (["prone"], 1)
    table("status Kira remove=prone")
    assert not table.has("Kira", "prone")


SKILLS = ("athletics", "stealth", "computers", "deception", "vigilance", "charm")


@pytest.mark.parametrize(
    ("total", "skills", "change"),
    [
        (46, ("computers", "deception"), {"difficulty": 1}),
        (51, ("vigilance", "charm"), {"difficulty": 1}),
        (56, ("athletics", "stealth"), {"difficulty": 1}),
        (61, SKILLS, {"setback": 1}),
        (66, SKILLS, {"no-boost": True}),
        (86, SKILLS, {"difficulty": 1}),
    ],
)
def test_an_encounter_effect_changes_its_own_checks_until_the_end(total, skills, change):
    table = injured(total)
    table("turn Kira", "round", "roll Kira skill=charm successes=1", "round")
    assert {s: table.pool("Kira", s) for s in SKILLS} == {
        s: change if s in skills else {} for s in SKILLS
    }
    table("end-encounter")
    assert not any(table.pool("Kira", skill) for skill in SKILLS)


def test_the_sheets_own_characteristic_decides_which_checks_are_hit():
    table = injured(46)
    table.give("Kira", **{"skill-characteristics": {"lightsaber": "intellect"}})
    assert table.pool("Kira", "lightsaber") == {"difficulty": 1}


def test_scattered_senses_takes_the_boosts_out_of_a_roll():
    table = injured(66)
    table("roll Kira pool=2a3b1d")
    assert "Kira rolls 2a1d:" in table.text()


def test_winded_bars_parry():
    table = injured(81)
    assert "Winded" in table.refusal("attack Kira damage=6 successes=1 parry=1")


def test_at_the_brink_costs_a_strain_for_each_action_in_an_encounter():
    table = injured(91)
    table("roll Kira skill=lore successes=1", "pool Kira skill=lore", "turn Kira")
    assert table["Kira"]["strain"] == 1
    table("end-encounter", "roll Kira skill=lore successes=1")
    assert table["Kira"]["strain"] == 1
    table("attack Hunter by=Kira damage=5 successes=1")
    assert table["Kira"]["strain"] == 2


def test_crippled_offers_the_limb_and_hinders_only_checks_that_need_it():
    table = injured(96)
    assert table.options() == ["left-arm", "right-arm", "left-leg", "right-leg"]
    table("end-encounter", "choose left-arm")
    assert table["Kira"]["injuries"][0]["name"] == "Crippled (Left arm)"
    assert table.pool("Kira", "melee") == {}
    assert table.pool("Kira", "melee", "limb=yes") == {"difficulty": 1}
    table("heal Kira critical=crippled")
    assert table.pool("Kira", "melee", "limb=yes") == {}


def test_maimed_outlasts_healing():
    table = injured(101, "limb=tail")
    assert (table.offers(), table["Kira"]["injuries"][0]["name"]) == ([], "Maimed (tail)")
    table("heal Kira critical=maimed")
    assert table.pool("Kira", "cool") == {"setback": 1}


BY_FACE = ["brawn"] * 3 + ["agility"] * 3 + ["intellect", "cunning", "presence", "willpower"]


@pytest.mark.parametrize(("face", "characteristic"), list(enumerate(BY_FACE, 1)))
@pytest.mark.parametrize(
    ("total", "id", "after_healing"), [(106, "horrific-injury", 2), (126, "gruesome-injury", 1)]
)
def test_a_characteristic_is_lowered(face, characteristic, total, id, after_healing):
    table = injured(total, then=[face])
    assert table.of("Kira", f"{characteristic} wt st soak") == (
        1,
        12,
        11,
        3 - (characteristic == "brawn"),
    )
    table(f"heal Kira critical={id}")
    assert table["Kira"][characteristic] == after_healing


def test_a_characteristic_never_falls_below_one():
    table = injured(106, then=[1])
    table.crit("Kira", 126, then=[1])
    assert table["Kira"]["brawn"] == 1


def test_blinded_upgrades_three_times_in_all_on_perception_and_vigilance():
    table = injured(116)
    table("end-encounter")
    upgrades = [table.pool("Kira", s)["upgrades"] for s in ("perception", "vigilance", "cool")]
    assert upgrades == [3, 3, 2]
    table("roll Kira skill=cool pool=2a1d")
    assert "rolls 2a1c1d:" in table.text()


def test_knocked_senseless_staggers_for_the_encounter():
    table = injured(121)
    table("turn Kira", "round", "turn Kira", "round")
    assert table.has("Kira", "staggered")
    table("end-encounter")
    assert not table.has("Kira", "staggered")


def test_bleeding_out_ticks_once_a_round_until_it_is_healed():
    table = injured(131)
    table("turn Kira", "turn Hunter", "turn Kira")
    assert table.of("Kira", "wounds strain") == (1, 1)
    table("end-encounter", "turn Kira", "heal Kira critical=bleeding-out", "round", "turn Kira")
    assert table.of("Kira", "wounds strain") == (2, 2)


def test_bleeding_out_rolls_at_each_five_past_the_threshold_and_past_the_cap():
    table = injured(131)
    table("set Kira wounds=12")
    counts = []
    for _ in range(16):
        table("damage Kira wounds=1 dice=1")
        counts.append(len(table["Kira"]["criticals"]) - 1)
    assert counts == [1] * 4 + [2] * 5 + [3] * 5 + [4] * 2
    assert table["Kira"]["wounds"] == 24


def test_a_second_bleeding_out_from_those_rolls_is_rolled_again():
    table = injured(131)
    for _ in range(3):
        table("crit Kira dice=1")
    table("set Kira wounds=16", "damage Kira wounds=1 dice=95,1")
    assert table["Kira"]["criticals"][-1] == "bowled-over"
    assert "Bleeding Out, rolled again" in table.text()


def test_the_end_is_nigh_kills_as_the_next_round_ends():
    table = injured(141)
    table("round")
    assert not table.has("Kira", "dead")
    table("round")
    assert table.has("Kira", "dead")


@pytest.mark.parametrize(("setting", "dies"), [("yes", False), ("no", True)])
def test_healing_the_end_is_nigh(setting, dies):
    table = Table("Kira", f"table healing-stops-the-end={setting}")
    table.crit("Kira", 141)
    table("heal Kira critical=the-end-is-nigh", "round", "round")
    assert table.has("Kira", "dead") == dies


@pytest.mark.parametrize(("answer", "dies"), [("happens", True), ("dismiss", False)])
def test_the_end_of_the_encounter_leaves_the_countdown_to_the_gm(answer, dies):
    table = injured(141)
    table("end-encounter", "end-encounter", "round", "round")
    assert not table.has("Kira", "dead")
    table(f"choose {answer}")
    assert table.has("Kira", "dead") == dies


def test_dead_is_recorded_like_the_rest():
    table = injured(151)
    assert table.of("Kira", "criticals health") == (["dead"], "down")
    assert table.has("Kira", "dead")


def test_a_critical_found_on_a_sheet_counts_but_waits_to_be_switched_on():
    table = Table("Kira")
    table(Call(verb="edit", targets=("Kira",), values={"added": [{"id": "x", "name": "Blinded"}]}))
    table("crit Kira dice=1")
    assert table["Kira"]["criticals"] == ["blinded", "sudden-jolt"]
    assert table.pool("Kira", "cool") == {}
    table("activate Kira critical=blinded")
    assert table.pool("Kira", "cool") == {"upgrades": 2}


def test_a_tokens_view_has_the_changes_of_each_skill_that_is_affected():
    table = Table("Kira")
    table.give("Kira", skill_characteristics={"lightsaber": "cunning"})
    table.crit("Kira", 48)
    assert {"lightsaber", "perception", "lore"} <= table["Kira"]["pools"].keys()
    assert "melee" not in table["Kira"]["pools"]
    table.crit("Kira", 118)
    pools = table["Kira"]["pools"]
    changes = [(pools[s]["difficulty"], pools[s]["upgrades"]) for s in ("perception", "survival")]
    assert changes == [(1, 3), (1, 2)]
