"""What injuries and statuses go on doing, and when they stop."""

import pytest

from tests.rules.ffg.cast import Table

AT_THE_BRINK, BLINDED, HULL_BREACH, DESTABILIZED, FIRE = 93, 118, 130, 136, 140


@pytest.fixture
def ship():
    return Table("Kira", "Rex", "Freighter", "set Freighter pilot=Kira")


@pytest.mark.parametrize(
    "cure",
    [
        "damage-control Freighter critical=fire successes=1",
        "heal Freighter critical=fire",
        "status Freighter remove=fire",
    ],
)
def test_the_flames_end_with_the_fire_also_for_one_who_is_not_crew(ship, cure):
    ship.crit("Freighter", FIRE)
    ship("choose some target=Kira,Rex rating=2", "turn Kira", "turn Rex", cure)
    ship("round", "turn Kira", "turn Rex")
    assert (ship["Kira"]["wounds"], ship["Rex"]["wounds"]) == (2, 2)


def test_the_flames_last_while_a_second_fire_does(ship):
    ship.crit("Freighter", FIRE)
    ship.crit("Freighter", FIRE)
    ship("hazard Kira what=fire", "heal Freighter critical=fire")
    assert ship.has("Kira", "in-fire")
    ship("heal Freighter critical=fire")
    assert not ship.has("Kira", "in-fire")


def test_a_repaired_breach_ends_the_vacuum_and_the_suffocation(ship):
    ship.crit("Freighter", HULL_BREACH)
    ship(*["round"] * 5, "choose all", *["round", "turn Kira"] * 3)
    assert ship.has("Kira", "suffocating")
    ship("heal Freighter critical=major-hull-breach")
    assert not {"in-vacuum", "suffocating"} & {*ship["Kira"]["statuses"]}


def test_taking_a_tailspin_off_the_craft_frees_its_crew(ship):
    ship("crit Freighter dice=40", "status Freighter remove=tailspin")
    assert ship["Kira"]["statuses"] == []


def test_a_crafts_reminders_show_on_its_crews_turns(ship):
    ship("crit Freighter dice=100 bonus=10", "turn Kira")
    assert "aboard Freighter, Engines Down" in ship.text(ship.player("Kira"))


@pytest.mark.parametrize(
    ("name", "status", "key", "value"),
    [
        ("Kira", "bleeding-out", "wounds", 1),
        ("Kira", "in-fire", "wounds", 3),
        ("Kira", "fever", "st", 9),
        ("Freighter", "engine-damaged", "speed", 2),
        ("Freighter", "destabilized", "ht", 11),
        ("Freighter", "shields-weakened", "fore", 0),
        ("Freighter", "shields-down", "fore", 0),
        ("Freighter", "adrift", "speed", 0),
    ],
)
def test_a_status_by_hand_gives_its_effect_once_until_it_is_removed(ship, name, status, key, value):
    before = ship[name][key]
    ship(*[f"status {name} add={status}"] * 2, f"turn {name}")
    assert ship[name][key] == value
    ship(f"status {name} remove={status}", f"set {name} wounds=0", "round", f"turn {name}")
    assert ship[name][key] == before


def test_a_status_by_hand_lasts_as_the_gm_says_and_a_countdown_as_it_must(ship):
    ship("status Kira add=compromised rounds=1", "status Rex add=the-end-is-nigh")
    assert ship.pool("Kira", "cool") == {"difficulty": 1}
    ship("round", "round")
    assert (ship.pool("Kira", "cool"), ship.has("Rex", "dead")) == ({}, True)


def test_any_status_fits_any_token_without_stopping_the_clock(ship):
    for status in ("in-fire", "in-vacuum", "suffocating"):
        ship(f"status Freighter add={status}", "turn Freighter", "round")
    assert ship.table.clock.round == 4


def test_blinded_does_not_stack_and_lasts_until_both_are_healed(ship):
    ship.crit("Kira", BLINDED)
    ship.crit("Kira", BLINDED)
    assert ship.pool("Kira", "perception") == {"upgrades": 3}
    ship("heal Kira critical=blinded")
    assert ship.pool("Kira", "perception") == {"upgrades": 3}


def test_lost_brawn_is_lost_soak_until_it_heals(ship):
    ship.crit("Kira", 108, then=[1])
    ship("attack Kira damage=4 successes=1")
    assert ship.of("Kira", "brawn soak wt wounds") == (1, 2, 12, 3)
    ship("heal Kira critical=horrific-injury")
    assert ship["Kira"]["soak"] == 3


@pytest.mark.parametrize(
    ("line", "strain"),
    [
        ("attack Rex by=Kira damage=1 successes=1", 1),
        ("medicine Rex by=Kira successes=1", 1),
        ("roll Kira skill=athletics successes=1", 1),
        ("roll Kira skill=vigilance successes=1", 0),
        ("roll Kira skill=cool successes=1", 0),
        ("expose Kira successes=1", 0),
    ],
)
def test_at_the_brink_costs_only_actions(ship, line, strain):
    ship.crit("Kira", AT_THE_BRINK)
    ship(line)
    assert ship["Kira"]["strain"] == strain


def test_overpowered_offers_the_attacker_the_same_attack_with_a_new_roll(ship):
    ship("attack Rex by=Kira damage=7 pierce=1 crit=2 successes=1 advantage=2 dice=78")
    ship("choose attack-again successes=3", actor=ship.player("Kira"))
    assert ship.of("Rex", "wounds criticals") == (6 + 8, ["overpowered"])


def test_a_stimpack_is_not_spent_on_no_wounds(ship):
    assert "no wounds" in ship.refusal("stimpack Kira")
    ship("set Rex wounds=2", "stimpack Kira,Rex")
    assert (ship["Kira"]["stimpacks"], ship["Rex"]["stimpacks"]) == (0, 1)


def test_a_halved_threshold_says_what_it_does(ship):
    ship("set Freighter wounds=12")
    ship.crit("Freighter", DESTABILIZED)
    assert "Freighter is adrift." in ship.text()
    ship("heal Freighter critical=destabilized")
    assert "Freighter is no longer adrift." in ship.text()


def test_a_capital_ship_does_not_land(ship):
    ship("set Freighter silhouette=6")
    assert "too large" in ship.refusal("land Freighter")


def test_a_hulk_needs_more_than_damage_control(ship):
    ship("set Freighter wounds=23")
    assert "`emergency-repair`" in ship.refusal("damage-control Freighter successes=1")


@pytest.mark.parametrize(
    "lines",
    [
        ["damage Freighter strain=16", "round", "heal Freighter strain=1"],
        ["damage Freighter wounds=23 dice=1", "repair Freighter"],
    ],
)
def test_a_craft_restarts_from_a_standstill(ship, lines):
    ship("set Freighter current-speed=3", *lines)
    assert ship.of("Freighter", "speed current-speed") == (3, 0)


def test_a_second_disease_is_fought_on_its_own(ship):
    ship("expose Kira disease=pox failures=1", "worsen Kira symptom=fever")
    ship("expose Kira disease=flu difficulty=4 failures=1")
    assert not ship.offers()
    assert ship("resilience Kira infection=yes disease=flu successes=1")["difficulty"] == 4
    assert {"infected", "fever", "recovering"} <= {*ship["Kira"]["statuses"]}
    assert ship("resilience Kira infection=yes successes=1")["difficulty"] == 2
    ship("resilience Kira infection=yes successes=1 force=yes")
    assert ship["Kira"]["statuses"] == ["recovering"]


def test_under_oakthorne_a_rival_falls_at_its_threshold():
    table = Table("table packs=oakthorne", "Sergeant", "damage Sergeant wounds=15")
    assert table.has("Sergeant", "defeated")


def test_a_breach_given_by_hand_lets_the_air_out_until_it_is_removed(ship):
    ship("status Freighter add=major-hull-breach", *["round"] * 5, "choose all")
    assert ship.has("Kira", "in-vacuum")
    ship("status Freighter remove=major-hull-breach")
    assert (ship["Freighter"]["statuses"], ship.has("Kira", "in-vacuum")) == ([], False)


def test_a_weapon_put_offline_by_hand_does_not_fire(ship):
    ship.give("Freighter", weapons=[{"name": "Laser", "damage": 6}])
    ship("status Freighter add=weapon-offline")
    assert "offline" in ship.refusal("attack Rex by=Freighter weapon=Laser successes=1")
