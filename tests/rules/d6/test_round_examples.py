"""Worked examples of the round. With a 2 on every die, a total is twice the dice and the pips."""

from tests.rules.d6.tables import TWOS, d6, expect, faces

GUARD = "add Guard kind=character strength=2D dexterity=2D"
SHOOTER = "add Ana kind=character strength=3D weapons=Blaster pistol (5D; 3-10/30/120)"


def test_several_actions_and_an_extra_dodge():
    game = d6(GUARD, SHOOTER, "set Ana skills=blaster 5D,dodge 4D+1", "declare Ana actions=2")
    shot = f"strike Guard by=Ana range=long {TWOS}"
    assert game(shot)["total"] == 8
    assert game(f"dodge Ana {TWOS}")["total"] == 5
    assert game(shot)["total"] == 6


def test_a_dodge_replaces_the_difficulty_and_a_full_one_adds_to_it():
    shot = "strike Guard by=Ana distance=25 difficulty=13 total=11"
    normal = d6(GUARD, SHOOTER, "dodge Guard total=9")(shot)
    full = d6(GUARD, SHOOTER, "dodge Guard total=9 full=yes")(shot)
    assert (normal["difficulty"], normal["hit"]) == (9, True)
    assert (full["difficulty"], full["hit"]) == (22, False)


def test_a_shot_that_only_the_cover_stops_may_get_through_it():
    game = d6(GUARD, SHOOTER)
    cover, damage, door = (3, 4), (4, 4, 4, 4, 4), (3, 3, 4)
    keys = f"difficulty=12 cover=half cover-strength=3D total=15 {faces(*cover, *damage, *door)}"
    result = game(f"strike Guard by=Ana {keys}")
    assert (result["difficulty"], result["hit"], result["hit-cover"]) == (19, False, True)
    assert result["damage"] == 6


def test_a_smaller_attacker():
    game = d6(
        "add Ana kind=character strength=3D skills=vehicle blasters 4D",
        "add Speeder kind=vehicle body=2D pilot=Ana weapons=Laser (5D; fire control 1D)",
        "add Walker kind=vehicle scale=walker body=6D",
    )
    result = game(f"strike Walker by=Ana weapon=laser range=short {TWOS}")
    assert (result["total"], result["damage"], result["resist"]) == (14, 10, 16)


def test_a_larger_attacker():
    game = d6(
        "add Gunner kind=character strength=2D skills=capital ship gunnery 4D",
        "add Ana kind=character strength=3D skills=starfighter piloting 5D",
        "add Cruiser kind=starship scale=capital body=6D crew=Gunner "
        "weapons=Turbolaser (5D; fire control 3D)",
        "add Fighter kind=starship body=4D maneuver=2D pilot=Ana",
    )
    assert game(f"dodge Fighter against=Cruiser {TWOS}")["total"] == 26
    missed = game(f"strike Fighter by=Cruiser {TWOS}")
    assert (missed["total"], missed["difficulty"]) == (14, 26)
    hit = game(f"strike Fighter by=Cruiser total=26 {TWOS}")
    assert (hit["damage"], hit["resist"]) == (22, 8)


def test_character_points_on_a_dodge_and_on_a_shot():
    game = d6(GUARD, SHOOTER, "set Ana character-points=20", "dodge Ana total=9")
    assert game("character-point Ana dice=6,3", "character-point Ana dice=2")["total"] == 20
    game(*["character-point Ana"] * 3)
    assert "no such roll" in game.refusal("character-point Ana")

    game("roll Ana skill=blaster total=9", *["character-point Ana"] * 2)
    assert "no such roll" in game.refusal("character-point Ana")
    expect(game, "Ana", "character-points=13")


def test_a_force_point_doubles_only_the_characters_own_dice():
    game = d6(
        GUARD,
        "add Ana kind=character strength=3D armor-energy=1D skills=blaster 4D+1 force-points=1 "
        "weapons=Blaster (4D)",
        "declare Ana actions=2",
        "force-point Ana",
    )
    result = game(f"strike Guard by=Ana range=short {TWOS}")
    assert (result["total"], result["damage"]) == (16, 8)
    assert game(f"attack Ana damage=1 {TWOS}")["resist"] == 14


def test_a_blades_cap_and_a_jedis_control():
    game = d6(
        "add Wall kind=character strength=9D",
        "add Brute kind=character strength=4D+2 weapons=Vibroblade (STR+3D; max 6D)",
        "add Jedi kind=character strength=2D skills=lightsaber 4D,sense 3D,control 3D+1 "
        "weapons=Lightsaber (5D)",
        "lightsaber-combat Jedi control=11 sense=6",
    )
    assert game(f"attack Wall by=Brute weapon=vibro {TWOS}")["damage"] == 12
    most = game(f"strike Wall by=Jedi difficulty=5 {TWOS}")
    assert "4D + 3D sense − 2D Lightsaber Combat" in game.text()
    least = game("lightsaber-combat Jedi adds=-3D+1", f"strike Wall by=Jedi difficulty=5 {TWOS}")
    assert (most["damage"], least["damage"]) == (17, 4)
    assert "3D+1 at most" in game.refusal("lightsaber-combat Jedi adds=4D")


def test_a_grenade_that_misses():
    game = d6(
        "add Ana kind=character strength=3D "
        "weapons=Grenade (5D/4D/3D/2D; 3-7/20/40; radius 2/4/6/10)",
        *(f"add {name} kind=character strength=4D" for name in ("Near", "Middle", "Far")),
    )
    assert game("strike Near,Middle,Far by=Ana distance=15 total=9 dice=2,3,4")["deviation"] == 5
    game(f"choose meters meters=1,5,11 {TWOS}")
    assert "Damage is 5D" in game.text()
    assert "Damage is 3D" in game.text()
    assert [game[name]["level"] for name in ("Near", "Middle")] == ["stunned", "healthy"]
    assert "Far is out of the blast's reach" in game.text()


def test_shield_arcs_and_a_crash():
    game = d6("add Cutter kind=starship body=4D shields=2D")
    assert game("shields Cutter front=1D back=1D total=11")["difficulty"] == 11
    assert game(f"attack Cutter damage=1 arc=back {TWOS}")["resist"] == 10
    assert game(f"attack Cutter damage=1 arc=left {TWOS}")["resist"] == 8
    game("operate Cutter speed=high difficulty=16 total=4")
    assert game(f"choose high {TWOS}")["damage"] == 6
