"""Doses, care, rest, bacta and oil."""

import pytest

from rules.base.errors import LimitReached
from tests.rules.ffg.cast import Table


def healed_by(table, name, lines):
    amounts = []
    for line in lines:
        before = table[name]["wounds"]
        table(line)
        amounts.append(before - table[name]["wounds"])
    return amounts


@pytest.mark.parametrize(
    ("name", "verb", "amounts"),
    [
        pytest.param("Rex", "stimpack", [5, 4, 3, 2, 1, 0], id="F12"),
        pytest.param("R4", "patch", [3, 3, 3, 3, 3, 3], id="F13"),
    ],
)
def test_five_doses_a_day_and_the_gm_may_allow_a_sixth(name, verb, amounts):
    table = Table(name, f"set {name} wounds=20")
    healed = healed_by(table, name, [f"{verb} {name}"] * 5)
    table("wait hours=4")
    with pytest.raises(LimitReached, match="in 20 hours") as refused:
        table(f"{verb} {name}")
    assert refused.value.remedy.label == "Allow anyway"
    assert healed + healed_by(table, name, [refused.value.remedy.call]) == amounts


@pytest.mark.parametrize(
    ("packs", "pause", "amount"),
    [
        ("none", "wait hours=23", 3),
        ("none", "wait hours=24", 5),
        ("none", "rest Rex", 5),
        ("oakthorne", "wait hours=11", 3),
        ("oakthorne", "wait hours=12", 5),
    ],
)
def test_when_the_count_of_stimpacks_resets(packs, pause, amount):
    table = Table("Rex", f"table packs={packs}", "set Rex wounds=30")
    table("stimpack Rex", "wait hours=12", "stimpack Rex", pause)
    assert healed_by(table, "Rex", ["stimpack Rex"]) == [amount]


def test_a_count_from_the_sheet_is_used_and_wears_off():
    table = Table("Rex", "set Rex wounds=30 stimpacks=2", "wait hours=23", "edit Rex stimpacks=1")
    table("wait hours=23")
    assert table["Rex"]["stimpacks"] == 3
    table("wait hours=1")
    assert table["Rex"]["stimpacks"] == 0


@pytest.mark.parametrize(
    ("wounds", "keys", "difficulty"),
    [
        (6, "by=Doc", 1),
        (7, "by=Doc", 2),
        (12, "by=Doc", 2),
        (13, "by=Doc", 3),
        (6, "by=Kira", 3),
        (6, "by=Doc tools=poor", 2),
        (13, "by=Kira tools=no force=yes", 6),
        (13, "by=Doc difficulty=1", 1),
    ],
)
def test_medicines_difficulty(wounds, keys, difficulty):
    table = Table("Kira", "Doc", f"set Kira wounds={wounds}")
    assert table(f"medicine Kira {keys} successes=1") == {"difficulty": difficulty, "setback": 0}


def test_medicine_shows_how_its_difficulty_adds_up():
    table = Table("R4", "set R4 wounds=11", "medicine R4 by=R4 tools=poor")
    assert "2 for 11/20 (over half), plus 1 on oneself, plus 1 for poor tools." in table.text()
    assert table.offers()[0].prompt.endswith("rolls Mechanics at difficulty 4.")
    assert table.offers()[0].skills == ("mechanics",)


def test_a_blind_medics_upgrades_change_the_dice_but_not_the_difficulty():
    table = Table("Kira", "Doc", "set Kira wounds=2")
    table.crit("Doc", 118)
    assert table("medicine Kira by=Doc")["difficulty"] == 1
    assert table.offers()[0].prompt.endswith("at difficulty 1 (1c1d).")


@pytest.mark.parametrize(
    ("symbols", "after"),
    [
        ("successes=3 advantage=2", (4, 2)),
        ("successes=3 threat=2 despair=1", (4, 4)),
        ("successes=0 advantage=2 triumph=1", (7, 4)),
    ],
)
def test_only_a_success_heals_and_any_try_is_the_encounters_one(symbols, after):
    table = Table("Kira", "Doc", "Rex", "set Kira wounds=7 strain=4")
    table(f"medicine Kira by=Doc {symbols}", "round")
    assert table.of("Kira", "wounds strain criticals") == (*after, [])
    assert "when this one ends" in table.refusal("medicine Kira by=Rex successes=1")
    table("medicine Rex by=Doc successes=1", "medicine Kira successes=1 force=yes")


def test_care_after_a_fight_does_not_use_up_the_next_fights_try():
    table = Table("Kira", "end-encounter", "medicine Kira successes=1")
    assert "next encounter" in table.refusal("medicine Kira successes=1")
    table("turn Kira", "medicine Kira successes=1")


def test_each_critical_has_a_weekly_try_of_its_own():
    table = Table("Kira", "Doc")
    table.crit("Kira", 71)
    table.crit("Kira", 71)
    line = "medicine Kira by=Doc critical=hamstrung"
    assert table(f"{line} tools=no successes=0")["difficulty"] == 3
    table(f"{line} successes=0", "medicine Kira by=Doc successes=1", "wait days=5")
    assert "in 2 days" in table.refusal(f"{line} successes=1")
    table("wait days=2", f"{line} successes=1")
    assert table["Kira"]["criticals"] == ["hamstrung"]


def test_f17_a_blinded_droid_needs_hard_mechanics():
    table = Table("R4", "Doc")
    table.crit("R4", 118)
    assert table("treat R4 by=Doc")["difficulty"] == 3
    assert (table["R4"]["criticals"], table.offers()[0].skills) == (["blinded"], ("mechanics",))
    table("choose roll successes=1")
    assert table["R4"]["statuses"] == []


def test_treat_asks_which_critical():
    table = Table("Kira", "Doc", "crit Kira dice=11", "crit Kira dice=61", "treat Kira by=Doc")
    assert table.options() == ["sudden-jolt", "hamstrung"]
    table("choose hamstrung", "choose roll successes=1", actor=table.player("Doc"))
    assert table["Kira"]["criticals"] == ["sudden-jolt"]
    assert "no critical" in table.refusal("treat Doc")


@pytest.mark.parametrize("line", ["stimpack Kira", "treat Kira", "medicine Kira successes=1"])
def test_the_dead_are_past_care(line):
    assert "dead" in Table("Kira", "crit Kira bonus=200").refusal(line)


def test_the_end_of_an_encounter_offers_each_strained_pc_a_recovery():
    table = Table("Kira", "Doc", "Hunter", "set Kira,Hunter strain=5", "end-encounter")
    assert [(o.owner, o.skills) for o in table.offers()] == [
        (table.id("Kira"), ("cool", "discipline"))
    ]
    assert table("recover Kira successes=2 advantage=2") == {"difficulty": 0, "setback": 0}
    assert (table["Kira"]["strain"], table.offers()) == (3, [])
    table("recover Kira successes=1")
    assert table["Kira"]["strain"] == 2
    table("end-encounter")
    table("choose roll successes=9", actor=table.player("Kira"))
    assert table["Kira"]["strain"] == 0


def test_the_bridge_recovers_with_the_better_skill():
    table = Table("Kira")
    table.give("Kira", willpower=3, skills={"discipline": 1})
    table("recover Kira")
    assert "rolls 1p2a:" in table.text()


def test_a_night_heals_a_wound_and_all_strain_of_those_who_rest():
    table = Table("Kira", "R4", "Doc", "set @party wounds=5 strain=5", "rest Kira,R4 nights=2")
    assert [table.of(n, "wounds strain") for n in ("Kira", "R4", "Doc")] == [(3, 0), (3, 0), (5, 5)]


@pytest.mark.parametrize(
    ("wounds", "stays", "left"),
    [
        (12, [5], 10),
        (12, [5, 1], 9),
        (14, [5], 14),
        (14, [11], 13),
        (14, [11, 3], 11),
        (14, [24], 6),
        (2, [99], 0),
    ],
)
def test_bacta_is_slow_only_while_the_wounds_incapacitate(wounds, stays, left):
    table = Table("Kira", f"set Kira wounds={wounds} strain=12")
    table(*(f"bacta Kira hours={hours}" for hours in stays))
    assert table["Kira"]["wounds"] == left


def test_hours_in_bacta_with_nothing_to_heal_are_not_saved_up():
    table = Table("Kira", "bacta Kira hours=9", "set Kira wounds=5", "bacta Kira hours=1")
    assert table["Kira"]["wounds"] == 5


@pytest.mark.parametrize(
    ("lines", "tries"),
    [
        (["rest Kira nights=6", "wait days=30", "bacta Kira hours=23"], 0),
        (["rest Kira nights=3", "rest Kira nights=4"], 1),
        (["bacta Kira hours=12"] * 2, 1),
        (["rest Kira nights=14", "bacta Kira hours=24"], 3),
    ],
)
def test_resilience_has_a_try_for_each_week_of_rest_or_day_of_bacta(lines, tries):
    table = Table("Kira", "crit Kira dice=71", *lines, "set Kira wounds=5")
    line = "resilience Kira critical=hamstrung successes=0"
    for _ in range(tries):
        assert len(table.offers()) == 1
        assert table(line)["difficulty"] == 2
    assert "more night" in table.refusal(line)
    assert (table["Kira"]["wounds"], table.offers()) == (5 - tries, [])


@pytest.mark.parametrize("line", ["rest Kira nights=7", "treat Kira"])
def test_the_offer_of_a_check_goes_when_its_critical_does(line):
    table = Table("Kira", "crit Kira dice=11", line)
    assert table.offers()
    table("heal Kira critical=sudden-jolt")
    assert not table.offers()


def test_rest_before_an_injury_earns_no_try_against_it():
    table = Table("Kira", "crit Kira dice=11", "rest Kira nights=7")
    table("heal Kira critical=sudden-jolt", "crit Kira dice=11")
    assert "7 more nights" in table.refusal("resilience Kira successes=1")


@pytest.mark.parametrize(
    ("symbols", "left"),
    [
        ("successes=1", ["hamstrung", "sudden-jolt"]),
        ("successes=1 triumph=1", ["hamstrung"]),
        ("successes=0 triumph=1", ["hamstrung", "sudden-jolt", "blinded"]),
    ],
)
def test_a_triumph_on_a_success_heals_the_mildest_other_critical(symbols, left):
    table = Table("Kira")
    for total in (71, 11, 116):
        table.crit("Kira", total)
    table("rest Kira nights=7", f"resilience Kira critical=blinded {symbols}")
    assert table["Kira"]["criticals"] == left


def test_oil_heals_a_wound_an_hour_and_no_critical():
    table = Table("R4", "crit R4 dice=11", "set R4 wounds=30", "oil R4 hours=24")
    assert table["R4"]["wounds"] == 6
    assert "bacta" not in table.refusal("resilience R4 successes=1")


def test_downtime_heals_each_in_their_own_way_and_offers_what_is_due():
    table = Table("Kira", "Rex", "R4", "Truck", "crit Kira dice=11", "set @all wounds=10")
    before = table.table
    assert table("downtime days=1 rest=Rex bacta=Kira oil=R4 dock=Truck") == {"credits": 0}
    assert [table[name]["wounds"] for name in ("Kira", "Rex", "R4", "Truck")] == [0, 9, 0, 10]
    assert [offer.skills for offer in table.offers()] == [("resilience",)]
    assert "Sudden Jolt may be treated" in table.text()
    table("undo")
    assert table.table == before


@pytest.mark.parametrize(
    ("keys", "words"),
    [("rest=Kira", "how long"), ("days=1 rest=Kira bacta=Kira", "only one of")],
)
def test_downtime_refuses_what_cannot_be(keys, words):
    assert words in Table("Kira").refusal(f"downtime {keys}")


def test_first_aid_and_a_criticals_treatment_wait_side_by_side():
    table = Table("Rex")
    table("crit Rex dice=13", "crit Rex dice=63", "medicine Rex", "medicine Rex")
    table("treat Rex", "treat Rex")
    assert len(table.offers()) == 2
    table("medicine Rex critical=hamstrung successes=1")
    (waiting,) = table.offers()
    assert waiting.prompt.startswith("First aid")
