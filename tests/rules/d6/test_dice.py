import pytest

from rules.d6.tokens.codes import Code
from tests.rules.d6.tables import d6, expect, faces_drawn, hit


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("4D+2", "4D+2"),
        ("4d", "4D"),
        ("3D6 + 2", "3D+2"),
        ("3 D", "3D"),
        ("2D−1", "2D-1"),
        ("+1D", "1D"),
        ("+2", "0D+2"),
        ("0", "0D"),
        ("4D+0", "4D"),
    ],
)
def test_a_code_is_read_as_people_type_it(typed, tidy):
    assert d6(f"add Ana kind=character strength={typed}")["Ana"]["strength"] == tidy


@pytest.mark.parametrize("typed", ["4", "D", "4X", "2p1a", "3D8", "4D+", "1 2D", "-1D", "4D+2D"])
def test_an_unreadable_code_is_refused_with_an_example(typed):
    assert "4D or 3D+2" in d6().refusal(f"roll pool={typed}")


def test_more_than_a_hundred_dice_are_refused_even_from_scale():
    game = d6("add Ana kind=character strength=2D")
    assert "100 dice at most" in game.refusal("roll pool=101D")
    assert "100 dice at most" in game.refusal("attack Ana damage=90D scale=capital")


def test_three_pips_make_a_die_and_pips_outlast_the_last_die():
    assert Code(3, 2) + Code(0, 2) == Code(4, 1)
    assert [Code(1, 2).plus_dice(lost) for lost in (-1, -2)] == [Code(0, 2), Code()]


@pytest.mark.parametrize(
    ("setting", "pool", "dice", "total", "complication"),
    [
        pytest.param("complication", "5D", "1,2,5,6,2", 16, False, id="D1"),
        pytest.param("complication", "5D", "2,4,5,2,6,6,3", 28, False, id="D2"),
        pytest.param("drop", "6D", "3,4,2,5,3,1", 12, False, id="D3"),
        ("complication", "2D+2", "4,1", 7, True),
        ("drop", "2D", "4,6,1", 11, False),
        ("drop", "1D+2", "1", 2, False),
        ("complication", "0D", "6", 0, False),
    ],
)
def test_the_wild_die(setting, pool, dice, total, complication):
    figures = d6(f"table wild-one={setting}")(f"roll pool={pool} dice={dice}")
    assert figures == {"total": total, "complication": complication}


def test_dice_are_drawn_for_damage_then_resistance_then_the_table():
    game = d6("add Skiff kind=vehicle body=2D maneuver=1D")
    assert game("attack Skiff damage=2D dice=3,6,2,4,2,5") == {"damage": 11, "resist": 6}
    expect(game, "Skiff", "level=light lost-moves=1")
    assert "3 + wild 6 + 2 = 11" in game.text()
    assert "11 damage − 6 resistance = a margin of 5" in game.text()


def test_d6_a_melee_weapon_adds_to_strength():
    game = d6(
        "add Ana kind=character strength=3D+2 weapons=Axe (STR+2D)",
        "add Ben kind=character strength=2D",
    )
    assert game("attack Ben by=Ana weapon=axe resist=20 dice=2,2,2,2,2")["damage"] == 12
    assert "needs `by`" in game.refusal("attack Ben damage=STR+1D")
    assert "Axe" in game.refusal("attack Ben by=Ana weapon=sword")


def test_d10_armor_by_type_and_its_burden():
    game = d6(
        "add Ana kind=character strength=3D+2 armor-physical=2D armor-energy=1D "
        "armor-penalty=1D skills=dodge 6D"
    )
    twos = "dice=" + ",".join("2" * 9)
    assert game(f"attack Ana damage=1 {twos}")["resist"] == 4 * 2 + 2
    assert game(f"attack Ana damage=1 type=physical {twos}")["resist"] == 5 * 2 + 2
    assert game(f"roll Ana skill=dodge {twos}")["total"] == 5 * 2


def test_d13_and_d14_scale_favours_the_big_in_damage_and_the_small_in_aim():
    game = d6(
        "add Walker kind=vehicle body=6D scale=walker weapons=Cannon (4D)",
        "add Speeder kind=vehicle body=2D weapons=Gun (3D+1)",
    )
    ones = "dice=" + ",".join("1" * 20)
    assert game(f"attack Walker by=Speeder weapon=gun {ones}") == {"damage": 4, "resist": 8}
    assert game(f"roll Speeder pool=4D against=Walker {ones}")["total"] == 6
    assert game(f"roll Walker pool=4D against=Speeder {ones}")["total"] == 4
    assert game(f"attack Speeder by=Walker weapon=cannon {ones}") == {"damage": 6, "resist": 2}


def test_scale_changes_no_total_that_was_given():
    game = d6("add Ana kind=character strength=2D", "add Walker kind=vehicle body=6D scale=walker")
    assert game("attack Ana damage=5 resist=9 scale=capital") == {"damage": 5, "resist": 9}
    assert game("attack Walker damage=5 resist=9 scale=character") == {"damage": 5, "resist": 9}


@pytest.mark.parametrize(
    ("keys", "dice"),
    [("", 6), ("shields=2D", 6), ("shields=1D", 5), ("shields=0D", 4), ("ion=yes", 4)],
)
def test_d20_shields_add_in_the_arc_that_they_cover_and_never_against_ion(keys, dice):
    game = d6("add Cutter kind=starship body=4D shields=2D")
    assert game(f"attack Cutter damage=1 {keys} dice=2,2,2,2,2,2")["resist"] == 2 * dice


def test_a_wound_costs_a_die_of_a_skill_and_none_of_resistance():
    game = d6("add Ana kind=character strength=3D skills=blaster 4D", hit("Ana", 4))
    for line in ("skill=blaster", "skill=blaster-pistol", "pool=4D", "skill=resistance"):
        game(f"roll Ana {line} dice=2,2,2,2")
        assert len(faces_drawn(game)) == 3
    assert game("pool Ana skill=blaster") == {"dice": -1, "penalty": 1}
    assert game["Ana"]["pools"]["blaster"] == {"dice": -1, "text": "−1D"}
    assert "resistance" not in game["Ana"]["pools"]
    assert game("roll Ana skill=anything total=9") == {"total": 9}
    assert "Did you mean blaster" in game.refusal("roll Ana skill=blastr")


@pytest.mark.parametrize(
    ("keys", "dice"), [("by=Pilot", 2), ("by=Pilot weapon=blaster", 8), ("by=Ana", 8), ("", 2)]
)
def test_whose_scale_a_hit_has(keys, dice):
    game = d6(
        "add Pilot kind=character strength=2D weapons=Blaster",
        "add Ana kind=character strength=2D",
        "add Fighter kind=starship body=2D pilot=Pilot",
        "add Foe kind=starship body=2D",
    )
    assert game(f"attack Foe damage=1 {keys} dice=2,2,2,2,2,2,2,2")["resist"] == 2 * dice
