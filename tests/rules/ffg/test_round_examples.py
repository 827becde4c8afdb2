"""Whole pools and turns that were worked out by hand from the rules."""

from tests.rules.ffg.skirmish import dogfight, shot, skirmish, volley


def against(game, *args, **keys):
    """The opposing dice of a pool."""
    return shot(game, *args, **keys).removeprefix("2p1a").removeprefix("3a")


def test_dodge_adds_to_side_step_for_one_shot():
    game = skirmish("set Kira traits=Side Step 1,Dodge 2", "use Kira talent=side-step")
    game("use Kira talent=dodge points=2")
    assert against(game, "Thug", "Kira") == "2c1d"
    game("attack Kira by=Thug weapon=Rifle successes=0")
    assert against(game, "Thug", "Kira") == "1c1d"


def test_two_aims_accurate_and_quick_strike():
    rifle = "Rifle (ranged-heavy; damage 9; long; Accurate 1)"
    game = skirmish(f"set Kira traits=Quick Strike 2 weapons={rifle}", "turn Kira")
    game("maneuver Kira what=aim", "maneuver Kira what=aim")
    assert (against(game), game["Kira"]["strain"]) == ("5b2d", 2)


def test_rain_of_death_takes_off_auto_fires_die():
    rifle = "Rifle (ranged-heavy; damage 9; long; Auto-fire; Cumbersome 3)"
    game = skirmish(f"set Kira traits=Rain of Death weapons={rifle}", "turn Kira")
    keys = "weapon=Rifle range=medium auto-fire=yes"
    assert against(game, keys=keys) == "4d"
    game("use Kira talent=rain-of-death")
    assert against(game, keys=keys) == "3d"


def test_improved_reflect_returns_the_whole_bolt():
    game = skirmish("set Boss traits=Reflect (Improved) 2 soak=2", "set Kira soak=5")
    game("attack Boss by=Kira weapon=Rifle successes=1 threat=3 reflect=2 spend=reflect-improved")
    assert (game["Boss"]["wounds"], game["Boss"]["strain"], game["Kira"]["wounds"]) == (4, 3, 5)


def test_defense_stops_at_four():
    saber = "Saber (lightsaber; damage 6; Deflection 2)"
    game = skirmish(f"set Thug ranged-defense=4 traits=Sixth Sense weapons={saber}")
    game("maneuver Thug what=cover")
    assert against(game) == "2d4s"
    game("attack Kira by=Thug weapon=Saber advantage=3 spend=ranged-defense")
    assert against(game) == "2d4s"


def test_shooting_in_and_into_a_melee():
    game = skirmish("maneuver Kira,Thug what=engaged")
    assert against(game, keys="weapon=Pistol range=engaged") == "2d"
    assert against(game, keys="weapon=Rifle range=engaged") == "3d"
    assert against(game, "Rex") == "1c1d"


def test_two_weapons():
    game = skirmish("set Kira agility=4 skills=ranged-light 3,melee 1")
    assert shot(game, keys="weapon=Pistol second=Knife range=engaged") == "1p1a4d"
    assert shot(game, keys="weapon=Pistol second=Pistol range=short") == "3p1a2d"


def test_a_dogfight():
    game = dogfight("maneuver Fighter,Raider what=evasive")
    assert volley(game) == "1p2a2c"
    assert game("gain-advantage Fighter target=Raider successes=1")["difficulty"] == 3
    assert (volley(game), volley(game, "Raider", "Fighter")) == ("1p2a2d", "1p2a2c")


def test_either_hero_takes_the_second_slot():
    game = skirmish("initiative Kira successes=2 advantage=1")
    game("initiative Rex successes=1 advantage=3", "initiative Thug successes=2 advantage=1")
    assert game("initiative Boss successes=2 advantage=2")["slots"] == ["npc", "pc", "npc", "pc"]
    game("next", "next")
    game("turn Rex", actor=game.player("Rex"))
    assert game.table.clock.turn == game.id("Rex")
