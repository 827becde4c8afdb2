from importlib.resources import files

import pytest

from rules.base.calls import Call
from tests.rules.d6.tables import d6, expect, faces_drawn, hit, weapon_states

STUN, WOUND, INCAPACITATE, MORTAL = 1, 4, 9, 13
GLANCE, LIGHT, MEDIUM, HEAVY, SEVERE = 0, 7, 13, 21, 25


@pytest.fixture
def game():
    return d6(
        "add Ana kind=character strength=3D",
        "add C kind=starship body=5D shields=5D maneuver=4D space=3 weapons=9",
        packs="episode-d6",
    )


def penalty(game, skill):
    return game(f"pool Ana skill={skill}")["penalty"]


def test_it_works_as_a_gms_own_pack():
    text = (files("rules.d6") / "packs" / "episode-d6.toml").read_text(encoding="utf-8")
    game = d6("add Ana kind=character strength=3D")
    game(Call(verb="pack", targets=("mine",), values={"toml": text}), hit("Ana", MORTAL, 6, 15, 17))
    expect(game, "Ana", "level=dead")


@pytest.mark.parametrize(
    ("margin", "faces", "further", "expected"),
    [
        (STUN, (1,), (), "level=healthy statuses=[] stuns=0"),
        (STUN, (2, 3, 5, 6), (), "level=stunned penalty=0 stuns=1"),
        (STUN, (4,), (), "level=stunned penalty=1"),
        (WOUND, (1, 2), (), "level=wounded penalty=0 +arm-wound -prone"),
        (WOUND, (3,), (), "level=wounded penalty=1 -prone"),
        (WOUND, (4, 5), (), "level=wounded penalty=0 +thrown-back"),
        (WOUND, (6,), (), "level=wounded penalty=0 +leg-wound"),
        (INCAPACITATE, (1,), (15,), "level=incapacitated +immobilized +paralyzed -unconscious"),
        (INCAPACITATE, (1,), (16,), "+immobilized -paralyzed"),
        (INCAPACITATE, (2, 3), (), "+torn-arm penalty=0 -prone"),
        (INCAPACITATE, (4,), (), "+prone"),
        (INCAPACITATE, (5, 6), (), "+grazed-temple penalty=0"),
        (MORTAL, (1, 2), (1,), "level=mortally-wounded +left-arm-lost"),
        (MORTAL, (1,), (2,), "+right-arm-lost"),
        (MORTAL, (1,), (3,), "+left-leg-lost"),
        (MORTAL, (1,), (4,), "+right-leg-lost"),
        (MORTAL, (3,), (), "+dying"),
        (MORTAL, (4, 5), (), "+blinded"),
        (MORTAL, (6,), (16,), "statuses=['mortally-wounded']"),
    ],
)
def test_each_row_of_the_character_tables(game, margin, faces, further, expected):
    for face in faces:
        game(hit("Ana", margin, face, *further))
        expect(game, "Ana", expected)
        game("undo")


@pytest.mark.parametrize(
    ("rolls", "further", "expected"),
    [
        ((1, 16, 18, 38, 40, 92, 94, 100), (), "level=dead"),
        ((2, 10), (), "+shattered-knee penalty=1"),
        ((11, 15), (), "+ruined-heart"),
        ((19, 25), (), "+maimed-groin penalty=0"),
        ((26, 37), (), "+broken-ribs penalty=1"),
        ((41, 49), (), "+shattered-jaw penalty=0"),
        ((50,), (), "+ruined-face level=mortally-wounded"),
        ((51, 65), (), "+unconscious"),
        ((66, 68), (), "+forehead-wound penalty=0"),
        ((69, 74), (), "+crushed-larynx"),
        ((75, 86), (), "+ruptured-stomach"),
        ((87, 91), (10,), "+paralyzed"),
        ((87,), (11,), "-paralyzed"),
        ((95, 99), (50,), "+paralyzed"),
        ((95,), (51,), "-paralyzed"),
    ],
)
def test_each_nasty_critical(game, rolls, further, expected):
    for roll in rolls:
        game(hit("Ana", MORTAL, 6, 15, roll, *further))
        expect(game, "Ana", expected)
        game("undo")


@pytest.mark.parametrize(
    ("margin", "dice", "rounds", "during", "after"),
    [
        (STUN, (4,), 1, "penalty=1", "level=healthy penalty=0"),
        (WOUND, (4,), 2, "+thrown-back", "-thrown-back"),
        (INCAPACITATE, (4, 1, 2), 3, "+prone", "-prone"),
        (MORTAL, (3, 2, 2), 4, "-dead", "+dead"),
        (MORTAL, (6, 1, 11, 2), 2, "-dead", "+dead"),
        (MORTAL, (6, 1, 75, 1, 2, 3), 6, "-dead", "+dead"),
        (MORTAL, (6, 1, 51, 3), 3, "+unconscious", "-unconscious"),
    ],
)
def test_durations_and_countdowns(game, margin, dice, rounds, during, after):
    game(hit("Ana", margin, *dice), *["round dice=1,1"] * rounds)
    expect(game, "Ana", during)
    game("round")
    expect(game, "Ana", after)


def test_first_aid_stops_the_chest_wounds_countdown(game):
    game(hit("Ana", MORTAL, 3, 1, 1), "first-aid Ana total=11", *["round"] * 4, "wait hours=2")
    expect(game, "Ana", "level=mortally-wounded -dying")


def test_a_penalty_keeps_to_its_attributes(game):
    game(hit("Ana", WOUND, 1), hit("Ana", INCAPACITATE, 2), hit("Ana", MORTAL, 6, 1, 66))
    skills = ("blaster", "dexterity", "knowledge", "search", "lifting", "resistance")
    assert [penalty(game, skill) for skill in skills] == [3, 3, 1, 1, 0, 0]
    assert "no skill" in game.refusal("roll Ana pool=4D skill=blastr")


def test_initiative_and_movement_are_reminders(game):
    game(hit("Ana", STUN, 2))
    assert "+5 to the next initiative" in game.text()
    game(hit("Ana", WOUND, 6), "turn Ana")
    assert "half speed" in game.text()


def test_a_wound_that_adds_up_rolls_on_the_table_of_the_level_reached(game):
    game(hit("Ana", WOUND, 3), hit("Ana", WOUND, 3))
    expect(game, "Ana", "level=wounded-twice penalty=2")
    game(hit("Ana", WOUND, 2))
    expect(game, "Ana", "level=incapacitated +torn-arm")
    game("medpac Ana total=40", "medpac Ana total=40")
    expect(game, "Ana", "level=wounded penalty=1 -torn-arm")


@pytest.mark.parametrize(
    ("dice", "status", "is_for_good"),
    [
        ((1, 1), "left-arm-lost", True),
        ((6, 1, 19), "maimed-groin", True),
        ((6, 1, 69), "crushed-larynx", False),
    ],
)
def test_what_outlasts_healing(game, dice, status, is_for_good):
    game(hit("Ana", MORTAL, *dice), "bacta Ana total=5 dice=1", "wait days=28")
    expect(game, "Ana", f"level=healthy +{status}")
    game("wait days=1")
    assert (status in game["Ana"]["statuses"]) is is_for_good


# Starships


@pytest.mark.parametrize(
    ("margins", "level"),
    [
        ((0, 6), "intact"),
        ((7, 12), "light"),
        ((13, 20), "medium"),
        ((21, 24), "heavy"),
        ((25, 30), "severe"),
        ((31, 60), "destroyed"),
    ],
)
def test_the_bands(game, margins, level):
    for margin in margins:
        game(hit("C", margin, 1))
        expect(game, "C", f"level={level}")
        game("undo")


@pytest.mark.parametrize(
    ("margin", "faces", "further", "expected"),
    [
        (GLANCE, (1, 2, 3), (), "shields=4D"),
        (GLANCE, (4, 5, 6), (), "body=4D"),
        (LIGHT, (1, 2), (), "shields=4D"),
        (LIGHT, (3, 4), (), "weapons=8"),
        (LIGHT, (5, 6), (), "body=4D"),
        (MEDIUM, (1,), (), "shields=3D"),
        (MEDIUM, (2,), (2,), "weapons=7"),
        (MEDIUM, (3,), (), "+hyperdrive-disabled"),
        (MEDIUM, (4,), (), "body=3D"),
        (MEDIUM, (5,), (), "lost-moves=1 maneuver=3D"),
        (MEDIUM, (6,), (), "penalty=1"),
        (HEAVY, (1,), (), "shields=2D"),
        (HEAVY, (2,), (2, 3), "weapons=4"),
        (HEAVY, (3,), (3,), "+hyperdrive-wrecked"),
        (HEAVY, (3,), (4,), "+powerplant-damaged +overloading"),
        (HEAVY, (4,), (), "body=2D"),
        (HEAVY, (5,), (), "lost-moves=2 maneuver=2D"),
        (HEAVY, (6,), (), "penalty=2"),
        (SEVERE, (1,), (), "shields=1D"),
        (SEVERE, (2,), (2, 3, 6), "weapons=0"),
        (SEVERE, (3,), (3,), "+hyperdrive-wrecked"),
        (SEVERE, (3,), (4,), "+powerplant-damaged +overloading"),
        (SEVERE, (4,), (), "body=1D -hull-failing"),
        (SEVERE, (5,), (), "lost-moves=3 maneuver=1D"),
        (SEVERE, (6,), (), "penalty=3"),
    ],
)
def test_each_row_of_the_ship_tables(game, margin, faces, further, expected):
    for face in faces:
        game(hit("C", margin, face, *further))
        expect(game, "C", expected)
        game("undo")


def test_a_starship_does_not_escalate_and_a_vehicle_still_does(game):
    game(hit("C", SEVERE, 1), hit("C", LIGHT, 5))
    expect(game, "C", "level=severe body=4D")
    game("add Skiff kind=vehicle body=2D level=heavy", hit("Skiff", 4, 4))
    expect(game, "Skiff", "level=severe")


def test_an_emplacements_gunner_is_offered_a_stun(game):
    game("set C weapons=1 crew=Ana", hit("C", LIGHT, 3))
    assert weapon_states(game, "C") == ["disabled"]
    expect(game, "Ana", "level=healthy")
    game("choose stun dice=4")
    expect(game, "Ana", "level=stunned penalty=1")


@pytest.mark.parametrize(("margin", "dice"), [(HEAVY, (1, 1, 1)), (SEVERE, (3,))])
def test_a_powerplant_explodes_with_a_blast_of_its_space(game, margin, dice):
    game("add Other kind=starship body=2D", hit("C", margin, 3, 4, *dice), *["round"] * 3)
    expect(game, "C", "-destroyed")
    game("round")
    expect(game, "C", "+destroyed")
    assert game("choose blast target=Other dice=1,1,1,5,5") == {"damage": 3, "resist": 10}


def test_each_powerplant_hit_makes_it_harder_to_shut_down(game):
    game(hit("C", SEVERE, 3, 4, 1))
    assert game("shut-down C total=5")["difficulty"] == 6
    game(hit("C", SEVERE, 3, 4, 1))
    assert game("shut-down C total=11")["difficulty"] == 11
    game(hit("C", SEVERE, 3, 4, 1), "round", "round")
    expect(game, "C", "level=severe +shut-down -overloading")


@pytest.mark.parametrize(("measures", "blasts"), [([], 1), (["shut-down C total=6"], 0)])
def test_a_hull_at_0d_fails_once_and_explodes_unless_shut_down(game, measures, blasts):
    game(hit("C", SEVERE, 4), hit("C", MEDIUM, 4, 1, 1), hit("C", GLANCE, 4))
    assert faces_drawn(game) == [4]
    game(*measures, "round", "round")
    expect(game, "C", "body=0D +hull-failing")
    game("round")
    expect(game, "C", "level=destroyed")
    assert len(game.offers()) == blasts


@pytest.mark.parametrize(
    ("scale", "harder"), [("capital", 20), ("starfighter", 30), ("walker", 40)]
)
def test_aiming_is_harder_at_smaller_ships(game, scale, harder):
    assert game(f"set C scale={scale}", "aim C") == {"aim-difficulty": harder}


def test_an_aimed_shot_picks_its_row_where_the_table_has_one(game):
    game(hit("C", HEAVY, 1, aim="computer"), hit("C", HEAVY, aim="powerplant"))
    expect(game, "C", "penalty=2 +powerplant-damaged shields=5D")
    game(hit("C", GLANCE, 1, aim="computer"))
    expect(game, "C", "shields=4D")
    assert "no `galley`" in game.refusal(hit("C", LIGHT, aim="galley"))
    game("table packs=none")
    assert "Aimed shots are off" in game.refusal(hit("C", LIGHT, aim="hull"))
