"""Gunners, pilots, shields and chases."""

import pytest

from tests.rules.d6.tables import TWOS, d6, expect, hit, options


@pytest.fixture
def game():
    return d6(
        "add Ana kind=character strength=3D mechanical=2D player=yes "
        "skills=space transports 5D,starship shields 4D",
        "add Bo kind=character strength=3D mechanical=2D player=yes skills=starship gunnery 4D",
        "add Tramp kind=starship body=4D shields=2D maneuver=1D pilot=Ana gunners=Bo "
        "weapons=Laser (5D; fire control 2D)",
        "add TIE kind=starship body=2D maneuver=2D weapons=Laser (5D; fire control 2D) "
        "skills=starship gunnery 4D,starfighter piloting 4D+1",
        "add Cruiser kind=starship scale=capital body=6D "
        "weapons=Turbolaser (4D),Laser (3D; starfighter scale)",
    )


@pytest.mark.parametrize("by", ["Bo", "Tramp"])
def test_a_crafts_weapon_is_fired_by_its_gunner(game, by):
    game("set Bo level=wounded")
    assert game(f"strike TIE by={by} range=long {TWOS}")["total"] == 10
    assert game(f"roll {by} weapon=laser against=Cruiser {TWOS}")["total"] == 22


def test_a_craft_with_no_crew_rolls_its_own_skills(game):
    assert game(f"strike Tramp by=TIE range=long {TWOS}")["total"] == 12
    assert game("round", f"dodge TIE {TWOS}")["total"] == 13
    assert game("round", f"operate TIE {TWOS}")["total"] == 13


def test_a_pilot_dodges_for_the_craft_and_pays_for_it(game):
    assert game(hit("Tramp", 0, ion="yes"), "status Tramp remove=controls-frozen") is not None
    assert game(f"dodge Tramp {TWOS}")["total"] == 10
    assert "space transports is used" in game.text()
    expect(game, "Tramp", "+dodging")
    expect(game, "Ana", "penalty=1 -dodging")


def test_of_several_piloting_skills_the_gm_is_asked_once(game):
    game("set Ana skills=space transports 5D,starfighter piloting 7D", "dodge Tramp")
    assert game(f"choose space-transports {TWOS}")["total"] == 12
    assert game("round", f"operate Tramp {TWOS}")["total"] == 12


def test_a_dodge_gets_its_scale_dice_against_each_attacker(game):
    game(f"dodge Tramp {TWOS}")
    big = f"strike Tramp by=Cruiser weapon=turbo total=1 {TWOS}"
    assert game(big)["difficulty"] == 24
    assert game("strike Tramp by=Cruiser weapon=turbo total=1 dice=6,6,6,6,6,6")["difficulty"] == 24
    assert game("strike Tramp by=Cruiser weapon=Laser total=1")["difficulty"] == 12


def test_a_typed_dodge_is_taken_as_it_is_and_a_tabletops_gets_its_scale(game):
    big = f"strike Tramp by=Cruiser weapon=turbo total=1 {TWOS}"
    assert game("dodge Tramp total=15", big)["difficulty"] == 15
    assert "taken to be in it" in game.text()
    game("round", "dodge Tramp total=15", from_tabletop=True)
    assert game(big)["difficulty"] == 27


def test_a_full_dodge_stops_the_pilot_and_not_the_gunner(game):
    game("dodge Tramp full=yes", "strike TIE by=Bo range=long")
    assert "Full Reaction" in game.refusal("strike TIE by=Ana range=long")


@pytest.mark.parametrize(
    ("who", "line", "is_played"),
    [
        ("Ana", "dodge Tramp", True),
        ("Bo", "dodge Tramp", False),
        ("Bo", "strike TIE by=Tramp range=short", True),
        ("Ana", "strike TIE by=Tramp range=short", False),
        ("Ana", "roll Tramp weapon=laser", False),
        ("Bo", "shields Tramp by=Bo front=2D", True),
        ("Bo", "shields Tramp front=2D", False),
        ("Bo", "declare Tramp actions=4", False),
    ],
)
def test_each_player_works_their_own_station(game, who, line, is_played):
    game(line, actor=game.player(who))
    assert (game.last.entries[0].kind != "request") == is_played


def test_the_arc_is_asked_for_once_shields_are_placed(game):
    game("shields Tramp back=2D total=6", "strike Tramp by=TIE range=short")
    expect(game, "Ana", "penalty=1")
    assert game["Tramp"]["shield-arcs"] == "2D back"
    assert game(f"choose back {TWOS}")["resist"] == 12
    assert game("end-encounter", f"attack Tramp damage=1 {TWOS}")["resist"] == 12


def test_blown_shields_leave_their_arc(game):
    game("shields Tramp back=2D total=6", hit("Tramp", 0))
    assert game["Tramp"]["shield-arcs"] == "1D back"


def test_shields_that_are_fumbled_cover_nothing(game):
    assert "2D of shields" in game.refusal("shields Tramp front=2D back=1D")
    game("shields Tramp front=1D back=+2 left=+1 total=15")
    assert game(f"attack Tramp damage=1 {TWOS}")["resist"] == 8


def test_a_table_may_have_shields_wait_to_be_placed(game):
    assert game("table shields-need-arcs=yes", f"attack Tramp damage=1 {TWOS}")["resist"] == 8


@pytest.mark.parametrize(("missed_by", "penalties"), [(3, [1, 0, 0]), (4, [3, 1, 0])])
def test_a_slip_costs_the_pilot_dice(game, missed_by, penalties):
    game(f"operate Tramp total={11 - missed_by}")
    seen = [game["Ana"]["penalty"]]
    for _ in range(2):
        game("round")
        seen.append(game["Ana"]["penalty"])
    assert seen == penalties


def test_a_slip_is_that_of_whoever_rolled(game):
    game("operate Tramp by=Bo total=10")
    assert (game["Ana"]["penalty"], game["Bo"]["penalty"]) == (0, 1)


def test_a_spin_takes_this_round_and_the_next(game):
    game("operate Tramp total=1", "round")
    assert "Spinning" in game.refusal("dodge Tramp")
    assert "spinning" in game.refusal("operate Tramp")
    game("round", "dodge Tramp")


def test_with_nothing_to_hit_a_collision_is_a_spin(game):
    game("operate Tramp speed=high total=0")
    assert options(game) == ["high", "spin", "dismiss"]
    game("choose spin")
    expect(game, "Tramp", "+spinning")


@pytest.mark.parametrize(
    ("speed", "terrain", "difficulty"),
    [
        ("cautious", "moderate", None),
        ("cruise", "moderate", None),
        ("cautious", "difficult", 11),
        ("high", "easy", 6),
        ("high", "difficult", 21),
        ("high", "heroic", 41),
        ("all-out", "easy", 11),
        ("all-out", "difficult", 31),
    ],
)
def test_speed_and_terrain_give_the_difficulty(game, speed, terrain, difficulty):
    result = game(f"operate Tramp speed={speed} terrain={terrain} total=99")
    assert result.get("difficulty") == difficulty


def test_all_out_is_all_that_the_pilot_does(game):
    game("operate Tramp speed=all-out total=20")
    assert "All Out" in game.refusal("dodge Tramp")
    game("round", "status Tramp add=lost-moves")
    assert "top speed" in game.refusal("operate Tramp speed=all-out")
