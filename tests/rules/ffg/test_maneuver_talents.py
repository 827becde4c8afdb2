"""The talents that take a maneuver, or that leftover symbols pay for."""

from tests.rules.ffg.skirmish import check, dogfight, shot, skirmish, spending, volley

KNIFE = "weapon=Knife"


def test_side_step_is_a_maneuver_that_ends_as_the_next_turn_starts():
    game = skirmish("set Kira traits=Side Step 2", "turn Kira", "maneuver Kira what=move")
    game("use Kira talent=side-step points=2", "round")
    assert game["Kira"]["strain"] == 2 + 2
    assert (shot(game, "Thug", "Kira"), shot(game, "Thug", "Kira", KNIFE)) == ("2p1a2c", "2a2d")
    game("turn Kira")
    assert shot(game, "Thug", "Kira") == "2p1a2d"


def test_defensive_stance_is_for_melee_once_a_round():
    game = skirmish("set Kira traits=Defensive Stance 1", use := "use Kira talent=defensive-stance")
    assert (shot(game, "Thug", "Kira"), shot(game, "Thug", "Kira", KNIFE)) == ("2p1a2d", "2a1c1d")
    assert "once this round" in game.refusal(use)


def test_a_body_guard_protects_one_ally_until_the_guards_next_turn():
    game = skirmish("set Boss traits=Body Guard 2", "turn Boss")
    assert "reaches 1 other" in game.refusal("use Boss talent=body-guard on=Thug,Troopers")
    game("use Boss talent=body-guard points=2 on=Thug", "turn Thug", "round", "turn Thug")
    assert (shot(game), shot(game, at="Boss")) == ("2p1a2c", "2p1a2d")
    game("turn Boss")
    assert shot(game) == "2p1a2d"


def test_a_guard_who_leaves_protects_nobody_past_the_next_round():
    game = skirmish("set Boss traits=Body Guard 1", "use Boss talent=body-guard on=Thug")
    game("remove Boss", "round", "round")
    assert shot(game) == "2p1a2d"


def test_fire_control_makes_the_crafts_targets_larger_once():
    game = dogfight("set Kira,Rex traits=Fire Control", "use Rex talent=fire-control")
    assert volley(game) == "1p2a1d"
    game("set Raider silhouette=3", "use Kira talent=fire-control")
    assert volley(game) == "1p2a2d"


def test_coordinated_assault_adds_advantage_to_a_tabletops_roll():
    game = skirmish("set Boss traits=Coordinated Assault skills=leadership 2")
    game("use Boss talent=coordinated-assault on=Thug,Troopers")
    result = game("attack Kira by=Thug weapon=Rifle successes=0", from_tabletop=True)
    assert result["advantage-left"] == 1


def test_true_aim_adds_to_a_plain_aim():
    game = skirmish("set Kira traits=True Aim 1", "maneuver Kira what=aim")
    game("use Kira talent=true-aim")
    assert shot(game) == "3p2b2d"


def test_precise_aim_lowers_defense_to_no_less_than_none():
    game = skirmish("set Kira traits=Precise Aim 2", "set Thug ranged-defense=1")
    game("set Boss ranged-defense=3", "maneuver Thug what=prone", "turn Kira")
    game("use Kira talent=precise-aim points=2")
    assert (shot(game), shot(game, at="Boss")) == ("2p1a2d1s", "2p1a2d1s")


def test_saber_swarm_links_the_next_lightsaber_attack_at_the_force_rating():
    game = skirmish("set Kira traits=Saber Swarm weapons=Saber (lightsaber; damage 6; critical 9)")
    assert "Force rating" in game.refusal("use Kira talent=saber-swarm")
    game("set Kira traits=Saber Swarm,Force Rating 2", "turn Kira", "use Kira talent=saber-swarm")
    game("attack Thug by=Kira weapon=Saber successes=1 advantage=6", "choose linked")
    game("turn Rex", "choose linked")
    assert (game["Thug"]["wounds"], game.offers()) == (21, [])


def test_guns_blazing_takes_off_the_penalty_for_two_pistols():
    game = skirmish("set Kira traits=Guns Blazing")
    both = "weapon=Pistol second=Pistol range=short"
    assert (shot(game, keys=both), shot(game, keys=f"{both} use=guns-blazing")) == ("3a2d", "3a1d")


def test_supreme_rhetoric_takes_a_maneuver_and_leaves_the_action():
    traits = "Inspiring Rhetoric (Supreme),Inspiring Rhetoric (Improved)"
    game = skirmish(
        f"set Kira traits={traits} skills=leadership 1", "set Rex strain=3", "turn Kira"
    )
    game("use Kira talent=inspiring-rhetoric-supreme on=Rex successes=1")
    assert (game["Kira"]["strain"], game["Rex"]["strain"], check(game, "Rex")) == (1, 2, "2a1b1d")
    game("maneuver Kira what=move pay=action")
    assert "action-spent" in game["Kira"]["statuses"]


def test_tactical_direction_gives_a_group_a_boost():
    game = skirmish("set Boss traits=Tactical Direction")
    game("use Boss talent=tactical-direction on=Troopers", "choose boost")
    assert check(game, "Troopers") == "2a1b1d"


def test_improved_parry_is_the_defenders_button_once_she_has_parried():
    game = skirmish("set Kira traits=Parry (Improved) 1,Feral Strength 2")
    kira = game.player("Kira")
    game("attack Kira by=Thug weapon=Knife successes=3 threat=3")
    assert not spending(game, "Thug", kira)
    game("amend parry=1", actor=kira)
    assert [*spending(game, "Thug", kira)] == ["parry-improved"]
    game(spending(game, "Thug", kira)["parry-improved"].call, actor=kira)
    assert (game["Thug"]["wounds"], game["Thug"]["rolls"]) == (3 + 2, [])


def test_one_whom_the_hit_has_dropped_strikes_nothing_back():
    game = skirmish("set Kira traits=Parry (Improved) 1 wounds=30")
    game("attack Kira by=Thug weapon=Knife successes=3 threat=3 parry=1 dice=1")
    assert "parry-improved" not in spending(game, "Thug")


def test_a_reflected_bolt_can_go_to_anyone():
    game = skirmish("set Kira traits=Reflect (Improved) 1")
    game("attack Kira by=Thug weapon=Rifle successes=1 despair=1 reflect=1")
    kira = game.player("Kira")
    call = spending(game, "Thug", kira)["reflect-improved-other"].call
    game(call.with_values({"target": "Boss"}), actor=kira)
    assert (game["Boss"]["wounds"], game["Thug"]["wounds"]) == (10, 0)


def test_selective_detonation_is_bought_once_a_rank():
    game = skirmish("set Kira traits=Selective Detonation 2")
    game("attack Thug by=Kira damage=8 blast=6 successes=1 advantage=5 spend=blast")
    game(*["buy Kira what=selective-detonation"] * 2)
    assert "selective-detonation" not in spending(game, "Kira")
    assert game["Kira"]["rolls"][0]["left"] == "1 Advantage"
