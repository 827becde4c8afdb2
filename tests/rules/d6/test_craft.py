import pytest

from rules.base.calls import Call
from tests.rules.d6.tables import d6, expect, faces_drawn, hit, options, weapon_states

LIGHT, HEAVY, SEVERE = 4, 9, 13
WORKS, OFF, GONE = "working", "disabled", "destroyed"


def craft(kind="vehicle", keys=""):
    return d6(
        "add Pilot kind=character strength=3D",
        "add Gunner kind=character strength=2D",
        f"add C kind={kind} body=3D shields=3D maneuver=3D+1 weapons=Gun (4D),Gun (4D),Tube (7D)",
        *([f"set C {keys}"] if keys else []),
    )


@pytest.mark.parametrize("kind", ["vehicle", "starship"])
@pytest.mark.parametrize(
    ("margins", "expected"),
    [
        ((-1,), "level=intact shields=3D"),
        ((0, 3), "level=intact shields=2D -ionized"),
        ((4, 8), "level=light +light-damage"),
        ((9, 12), "level=heavy +heavy-damage"),
        ((13, 15), "level=severe +severe-damage"),
        ((16, 40), "level=destroyed +destroyed top-speed=none"),
    ],
)
def test_the_damage_chart(kind, margins, expected):
    for margin in margins:
        game = craft(kind)
        game(hit("C", margin, 1))
        expect(game, "C", expected)


ROWS = [
    ("vehicle", LIGHT, (1, 2, 3), "maneuver=2D+1 lost-moves=0"),
    ("vehicle", LIGHT, (4,), "+weapon-destroyed"),
    ("vehicle", LIGHT, (5, 6), "lost-moves=1 top-speed=high"),
    ("vehicle", HEAVY, (1, 2, 3), "maneuver=1D+1 lost-moves=0"),
    ("vehicle", HEAVY, (4, 5, 6), "lost-moves=2 top-speed=cruise"),
    ("vehicle", SEVERE, (1, 2), "+adrift top-speed=none"),
    ("vehicle", SEVERE, (3,), "+overloading"),
    ("vehicle", SEVERE, (4,), "+weapon-disabled weapons=[]"),
    ("vehicle", SEVERE, (5,), "+breaking-up"),
    ("vehicle", SEVERE, (6,), "level=destroyed"),
    ("starship", LIGHT, (1,), "maneuver=2D+1"),
    ("starship", LIGHT, (2,), "+weapon-destroyed"),
    ("starship", LIGHT, (3,), "+weapon-disabled"),
    ("starship", LIGHT, (4,), "+hyperdrive-faltering"),
    ("starship", LIGHT, (5,), "shields=2D -ionized"),
    ("starship", LIGHT, (6,), "lost-moves=1"),
    ("starship", HEAVY, (1,), "maneuver=1D+1"),
    ("starship", HEAVY, (2,), "+weapon-disabled"),
    ("starship", HEAVY, (3,), "+weapon-destroyed"),
    ("starship", HEAVY, (4,), "+hyperdrive-damaged"),
    ("starship", HEAVY, (5,), "shields=1D -ionized"),
    ("starship", HEAVY, (6,), "lost-moves=2"),
    ("starship", SEVERE, (1,), "+adrift top-speed=none maneuver=0D"),
    ("starship", SEVERE, (2,), "+overloading"),
    ("starship", SEVERE, (3,), "+hyperdrive-disabled"),
    ("starship", SEVERE, (4,), "weapons=[]"),
    ("starship", SEVERE, (5,), "+breaking-up"),
    ("starship", SEVERE, (6,), "level=destroyed"),
]


@pytest.mark.parametrize(("kind", "margin", "faces", "expected"), ROWS)
def test_each_row_of_the_sub_tables(kind, margin, faces, expected):
    for face in faces:
        game = craft(kind)
        game(hit("C", margin, face))
        expect(game, "C", expected)


@pytest.mark.parametrize(
    ("kind", "margin", "face", "expected"),
    [
        ("vehicle", 0, 1, "maneuver=0D +ionized +controls-frozen"),
        ("vehicle", LIGHT, 1, "lost-moves=1"),
        ("vehicle", HEAVY, 1, "lost-moves=2"),
        ("starship", LIGHT, 1, "lost-moves=1"),
        ("starship", HEAVY, 1, "lost-moves=2"),
        ("starship", LIGHT, 5, "+ionized"),
    ],
)
def test_with_nothing_left_to_lose(kind, margin, face, expected):
    game = craft(kind, "shields=0D maneuver=0D")
    game(hit("C", margin, face))
    expect(game, "C", expected)


def test_heavy_damage_to_absent_shields_ionizes_twice():
    game = craft("starship", "shields=0D")
    game(hit("C", HEAVY, 5))
    expect(game, "C", "maneuver=1D+1")


def test_the_last_die_and_then_the_pips_cost_no_move():
    game = craft(keys="maneuver=1D+2")
    game(hit("C", LIGHT, 1))
    expect(game, "C", "maneuver=0D+2 lost-moves=0")
    game(hit("C", LIGHT, 1))
    expect(game, "C", "maneuver=0D lost-moves=0")


@pytest.mark.parametrize("kind", ["vehicle", "starship"])
@pytest.mark.parametrize(
    ("held", "after"),
    [
        ("light", "light light heavy severe"),
        ("heavy", "heavy severe severe severe"),
        ("severe", "severe destroyed destroyed destroyed"),
    ],
)
def test_escalation(kind, held, after):
    for margin, level in zip((0, LIGHT, HEAVY, SEVERE), after.split(), strict=True):
        game = craft(kind, f"level={held}")
        game(hit("C", margin, 1))
        assert game["C"]["level"] == level


def test_a_craft_that_escalates_rolls_on_the_severe_table_only():
    game = craft(keys="level=heavy")
    game(hit("C", LIGHT, 1))
    expect(game, "C", "+adrift maneuver=3D+1")
    assert faces_drawn(game) == [1]


def test_d19_lost_moves_add_up_to_destruction():
    game = craft()
    game(hit("C", LIGHT, 5), hit("C", HEAVY, 4))
    expect(game, "C", "lost-moves=3 top-speed=cautious")
    game = craft()
    game(*[hit("C", LIGHT, 5)] * 4)
    expect(game, "C", "level=light top-speed=none")
    game(hit("C", LIGHT, 5))
    expect(game, "C", "level=destroyed")


# Ionization


@pytest.mark.parametrize(
    ("margins", "expected"),
    [
        ((0, 3), "maneuver=4D -controls-frozen"),
        ((4, 8), "maneuver=3D"),
        ((9, 12), "maneuver=2D"),
        ((13, 15), "maneuver=1D -controls-frozen"),
        ((16, 30), "+controls-frozen"),
    ],
)
def test_the_ion_cannon_chart(margins, expected):
    for margin in margins:
        game = craft("starship", "maneuver=5D")
        game(hit("C", margin, ion="yes"))
        expect(game, "C", f"level=intact +ionized {expected}")


def test_ionization_costs_four_things_a_die_until_the_next_round_ends():
    game = craft()
    game(hit("C", 0, ion="yes"), "round")
    expect(game, "C", "maneuver=2D+1 shields=2D body=3D")
    assert game["C"]["armament"][2]["damage"] == "6D"
    assert game("attack Pilot by=C weapon=tube scale=character resist=40 dice=1,1,1,1,1,1,1") == {
        "damage": 6,
        "resist": 40,
    }
    game("round")
    expect(game, "C", "maneuver=3D+1 shields=3D -ionized")


def test_ionization_costs_fire_control():
    game = craft()
    weapons = [{"name": "Gun", "fire-control": "2D+1"}]
    game(Call(verb="set", targets=("C",), values={"weapons": weapons}), hit("C", 0, ion="yes"))
    assert game["C"]["armament"][0]["fire-control"] == "1D+1"


def test_d18_frozen_controls_and_the_pilots_roll_in_each_of_two_rounds():
    game = craft(keys="shields=0D maneuver=2D+1 pilot=Pilot")
    game(hit("C", 1), hit("C", 1))
    assert "Frozen" in game.refusal("attack Gunner by=Pilot weapon=tube")
    for _ in range(2):
        game("round")
        expect(game, "C", "+controls-frozen")
        assert game.offers()[-1].owner == game.id("Pilot")
        game("operate C total=13 difficulty=13")
        assert game.offers() == []
    game("round")
    expect(game, "C", "-controls-frozen")
    assert game.offers() == []


def test_a_failed_roll_offers_the_crash():
    game = craft(keys="shields=0D maneuver=1D")
    game(hit("C", 1), "round", "operate C total=4 difficulty=20")
    assert options(game) == ["cautious", "cruise", "high", "all-out", "spin", "dismiss"]
    assert game("choose cruise dice=2,2,2,2")["damage"] == 8


def test_one_more_result_freezes_it_again_in_that_encounter_only():
    game = craft(keys="shields=0D maneuver=2D")
    game(hit("C", 1), hit("C", 1), "round", "round", "round", hit("C", 1))
    expect(game, "C", "+controls-frozen")
    game("end-encounter", hit("C", 1))
    expect(game, "C", "-controls-frozen")


def test_a_stun_setting_does_nothing_to_a_craft():
    game = craft()
    game(hit("C", 20, stun="yes"))
    expect(game, "C", "level=intact")


# Weapons and those aboard


def test_a_random_weapon_is_destroyed_and_its_gunner_hurt():
    game = craft(keys="pilot=Pilot crew=Gunner")
    game(hit("C", LIGHT, 4, 3, 6, 2, 1, 2))
    assert weapon_states(game, "C") == [WORKS, WORKS, GONE]
    expect(game, "Gunner", "level=wounded")
    expect(game, "Pilot", "level=healthy")
    assert "is destroyed" in game.refusal("attack Pilot by=Gunner weapon=tube")


@pytest.mark.parametrize(
    ("margin", "dice", "states"),
    [
        (LIGHT, (3, 2), [WORKS, OFF, WORKS]),
        (HEAVY, (2, 1), [OFF, OFF, WORKS]),
        (HEAVY, (3, 2), [GONE, GONE, WORKS]),
        (SEVERE, (4, 1), [OFF] * 3),
        (SEVERE, (4, 4), [OFF] * 3),
        (SEVERE, (4, 5), [GONE] * 3),
        (SEVERE, (4, 6), [GONE] * 3),
    ],
)
def test_which_of_a_starships_weapons_go(margin, dice, states):
    game = craft("starship")
    game(hit("C", margin, *dice))
    assert weapon_states(game, "C") == states


@pytest.mark.parametrize(("given", "left"), [("2", 1), ("Gun,Tube", ["Tube"]), ("0", 0)])
def test_weapons_are_reported_as_they_were_given(given, left):
    game = craft(keys=f"weapons={given}")
    game(hit("C", LIGHT, 4, 1))
    assert game["C"]["weapons"] == left


@pytest.mark.parametrize(("margin", "dice"), [(LIGHT, 1), (HEAVY, 3), (SEVERE, 6)])
def test_passenger_damage_is_offered(margin, dice):
    game = craft(keys="pilot=Pilot crew=Gunner")
    game(hit("C", margin, 1))
    expect(game, "Gunner", "level=healthy")
    game("choose Gunner dice=" + ",".join("1" * 8))
    assert len(faces_drawn(game)) == dice + 2


def test_a_destroyed_craft_deals_12d_to_all_aboard():
    game = craft("starship", "pilot=Pilot crew=Gunner")
    figures = game(hit("C", 16, *[1] * 12, 4, 4, *[1] * 12, 5, 5, 5))
    assert figures == {"damage": 26, "resist": 10}
    expect(game, "Gunner", "level=wounded")
    expect(game, "Pilot", "level=healthy")


@pytest.mark.parametrize(("kind", "level"), [("starship", "dead"), ("vehicle", "healthy")])
def test_a_table_may_have_a_starship_kill_them(kind, level):
    game = craft(kind, "pilot=Pilot")
    game("table starship-kills=yes", hit("C", 16, *[1] * 12, 5, 5, 5))
    expect(game, "Pilot", f"level={level}")


# Countdowns


@pytest.mark.parametrize(
    ("kind", "face"), [("vehicle", 3), ("vehicle", 5), ("starship", 2), ("starship", 5)]
)
def test_a_countdown_destroys_the_craft(kind, face):
    game = craft(kind)
    game(hit("C", SEVERE, face, 2), "round", "round")
    expect(game, "C", "level=severe")
    game("round")
    expect(game, "C", "level=destroyed")


def test_a_countdown_outlasts_the_encounter_as_an_offer():
    game = craft()
    game(hit("C", SEVERE, 3, 2), "end-encounter")
    assert "Generator Overloaded" in game.offers()[0].prompt
    game("choose happens")
    expect(game, "C", "level=destroyed")


def test_shutting_the_generator_down_saves_the_craft():
    game = craft("starship")
    assert "no damaged powerplant" in game.refusal("shut-down C total=30")
    game(hit("C", SEVERE, 2, 1), "shut-down C total=10")
    expect(game, "C", "+overloading")
    game("shut-down C total=11", "round", "round")
    expect(game, "C", "level=severe +shut-down top-speed=none")


def test_landing_gets_everyone_out():
    game = craft(keys="pilot=Pilot")
    game(hit("C", SEVERE, 5, 1), "choose land total=11", "round", "round")
    expect(game, "C", "level=destroyed")
    expect(game, "Pilot", "level=healthy")
