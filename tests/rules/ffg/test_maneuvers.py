"""Maneuvers and situations: what each gives, when it ends, and what it costs."""

import pytest

from rules.base import Call, Refusal
from tests.rules.ffg.skirmish import check, dogfight, one_click, shot, skirmish, volley

AIM, MOVE = "maneuver Kira what=aim", "maneuver Kira what=move"
FIRE = "attack Thug by=Kira weapon=Rifle successes=1"
KNIFE = "weapon=Knife"


def test_a_third_aim_adds_nothing():
    assert shot(skirmish(AIM, AIM, AIM)) == "2p1a2b2d"


@pytest.mark.parametrize(
    "loss", [MOVE, FIRE, "roll Kira skill=cool successes=1", "attack Kira damage=3 successes=1"]
)
def test_aim_is_lost_by_anything_else_or_by_damage(loss):
    assert shot(skirmish(AIM, loss)) == "2p1a2d"


def test_aim_outlasts_the_turn_and_a_hit_that_is_soaked():
    game = skirmish(
        "set Kira soak=5", "turn Kira", AIM, "round", "attack Kira damage=3 successes=1"
    )
    assert (shot(game), check(game, "Kira")) == ("2p1a1b2d", "2a1d")
    assert game["Kira"]["pools"]["ranged-heavy"]["boost"] == 1


def test_a_called_shot_is_two_setbacks_and_then_one():
    game = skirmish(AIM, call := "maneuver Kira what=called-shot")
    assert shot(game) == "2p1a2d2s"
    game(call, call)
    assert shot(game) == "2p1a2d1s"


def test_cover_lasts_until_it_moves_and_is_no_use_in_melee():
    game = skirmish("maneuver Thug what=cover", "round", "maneuver Thug what=aim")
    assert (shot(game), shot(game, keys=KNIFE)) == ("2p1a2d1s", "2a2d")
    game("maneuver Thug what=good-cover")
    assert shot(game) == "2p1a2d2s"
    game("maneuver Thug what=move")
    assert shot(game) == "2p1a2d"


def test_what_adds_to_defense_adds_to_cover():
    game = skirmish("set Thug ranged-defense=1 traits=Sixth Sense", "maneuver Thug what=cover")
    assert shot(game) == "2p1a2d2s"


def test_the_defense_cap_is_a_setting():
    game = skirmish("set Thug ranged-defense=6")
    assert shot(game) == "2p1a2d4s"
    game("table defense-cap=9")
    assert shot(game) == "2p1a2d6s"


def test_a_guarded_stance_lasts_through_the_next_turn():
    game = skirmish("turn Kira", "maneuver Kira what=guarded-stance", "round", "turn Kira")
    assert (shot(game), shot(game, "Thug", "Kira", KNIFE)) == ("2p1a2d1s", "2a2d1s")
    assert shot(game, "Thug", "Kira") == "2p1a2d"
    game("turn Thug")
    assert game["Kira"]["statuses"] == []


def test_standing_up_ends_prone_whatever_caused_it():
    game = skirmish("crit Thug dice=43", "maneuver Thug what=prone")
    assert shot(game) == "2p1a2d1s"
    game("maneuver Thug what=stand")
    assert shot(game) == "2p1a2d"


def test_assists_add_up_and_end_with_the_allys_next_turn():
    game = skirmish("set Boss traits=Pack Instincts")
    game("maneuver Boss,Troopers what=assist target=Thug", "turn Thug")
    assert check(game, "Thug") == "2a3b1d"
    game("turn Kira")
    assert check(game, "Thug") == "2a1d"
    assert "Say whom" in game.refusal("maneuver Kira what=assist")


@pytest.mark.parametrize(("what", "setbacks"), [("mist", 1), ("fog", 2), ("darkness", 3)])
def test_concealment_replaces_any_other_and_is_no_maneuver(what, setbacks):
    game = skirmish("turn Thug", "maneuver Thug what=fog", f"maneuver Thug what={what}")
    assert (shot(game), shot(game, keys=KNIFE)) == (f"2p1a2d{setbacks}s", "2a2d")
    assert game("actions Thug")["note"] == ""
    game(Call.model_validate(one_click(game, "Thug")[what]["call"]))
    assert shot(game) == "2p1a2d"


def test_shooting_while_engaged_is_harder_at_anyone_and_opens_her_to_the_next_blow():
    game = skirmish("maneuver Kira what=engaged")
    assert shot(game, at="Boss") == "2p1a4d"
    game("attack Boss by=Kira weapon=Rifle range=medium successes=0")
    assert shot(game, "Thug", "Kira", KNIFE) == "2a1b2d"
    game("attack Kira by=Thug weapon=Knife successes=0")
    assert shot(game, "Thug", "Kira", KNIFE) == "2a2d"
    game(MOVE)
    assert shot(game, at="Boss") == "2p1a2d"


def test_the_second_weapon_hits_and_buys_its_own_critical():
    game = skirmish(
        "set Kira weapons=Pistol (ranged-light; damage 6; critical 5),"
        "Dagger (melee; damage 3; critical 1; Vicious 2)",
        "maneuver Kira what=two-weapons weapon=dag",
    )
    game("attack Thug by=Kira weapon=Pistol range=engaged successes=1 advantage=3")
    assert [each.id for each in game.offers()[0].options] == ["second-hit", "dismiss"]
    assert "two-weapons" not in game["Kira"]["statuses"]
    game("choose second-hit")
    assert game["Thug"]["wounds"] == 7 + 4
    game("turn Rex", "choose second-critical dice=13")
    assert game["Thug"]["criticals"] == ["stunned"]
    assert not game.offers()


def test_a_rifle_cannot_be_one_of_two_weapons():
    assert "too large" in skirmish().refusal(f"{FIRE} second=Pistol")


def test_the_second_maneuver_costs_strain_and_there_is_no_third():
    game = skirmish("turn Kira", MOVE)
    assert one_click(game, "Kira")["aim"]["label"] == "Aim (2 strain)"
    game(MOVE)
    assert game["Kira"]["strain"] == 2
    assert "nothing buys a third" in game.refusal(AIM)
    assert "aim" not in one_click(game, "Kira")
    game("round", "turn Kira", MOVE)
    assert game["Kira"]["strain"] == 2


def test_nothing_is_counted_outside_its_own_turn():
    game = skirmish(MOVE, MOVE, MOVE, "turn Rex", MOVE, MOVE, "turn Kira", MOVE)
    assert game["Kira"]["strain"] == 0


def test_a_rival_pays_in_wounds_and_resolve_does_not_help():
    game = skirmish("set Thug traits=Resolve 2", "turn Thug", *["maneuver Thug what=move"] * 2)
    assert game["Thug"]["wounds"] == 2


@pytest.mark.parametrize(
    "lines", [[f"{MOVE} pay=action"], ["maneuver Kira what=give-up-action", MOVE]]
)
def test_the_action_pays_for_the_second_and_is_then_gone(lines):
    game = skirmish("turn Kira", MOVE, *lines)
    assert (game["Kira"]["strain"], game["Kira"]["statuses"]) == (0, ["action-spent"])
    assert "can take no action" in game.refusal(FIRE)
    game("turn Thug")
    assert game["Kira"]["statuses"] == []


def test_an_action_that_is_used_cannot_pay():
    game = skirmish("turn Kira", MOVE, FIRE)
    assert "already used its action" in game.refusal(f"{MOVE} pay=action")
    assert "give-up-action" not in one_click(game, "Kira")


def test_two_advantage_pay_for_the_second_but_not_for_a_third():
    game = skirmish("turn Kira", MOVE, f"{FIRE} advantage=2 spend=free-maneuver", MOVE)
    assert (game["Kira"]["strain"], game["Kira"]["statuses"]) == (0, [])
    game("round", "turn Kira", MOVE, MOVE, f"{FIRE} advantage=2")
    assert "does not fit" in game.refusal("buy Kira what=free-maneuver")


@pytest.mark.parametrize(("name", "setup"), [("Troopers", []), ("Kira", ["crit Kira dice=83"])])
def test_one_who_cannot_spend_strain_is_offered_its_action(name, setup):
    game = skirmish(*setup, f"turn {name}", move := f"maneuver {name} what=move")
    assert one_click(game, name)["move"]["label"] == "Move (its action)"
    with pytest.raises(Refusal, match="cannot spend strain") as refused:
        game(move)
    game(refused.value.remedy.call)
    assert "action-spent" in game[name]["statuses"]
    assert (game[name]["wounds"], game[name]["strain"]) == (0, 0)


def test_distracted_takes_one_turns_free_maneuver():
    game = skirmish("crit Kira dice=18", "turn Kira", MOVE, "round", "turn Kira", MOVE)
    assert game["Kira"]["strain"] == 2


def test_a_stimpack_is_a_maneuver_of_whoever_gives_it():
    game = skirmish("set Kira,Rex wounds=20", "turn Kira", MOVE, "stimpack Rex by=Kira")
    assert (game["Kira"]["strain"], game["Rex"]["strain"]) == (2, 0)
    assert "third" in game.refusal("stimpack Kira")


def test_the_immobilized_take_none_but_can_still_be_in_fog():
    game = skirmish("status Kira add=immobilized", "maneuver Kira what=fog")
    assert "can take no maneuver" in game.refusal(AIM)
    assert "aim" not in one_click(game, "Kira")


def test_crippling_blow_costs_strain_for_each_move():
    game = skirmish("status Kira add=hobbled", MOVE, AIM)
    assert game["Kira"]["strain"] == 1


def test_overpowered_repeats_the_attack_with_the_dice_that_it_used_up():
    game = skirmish(AIM, "crit Kira dice=38", "flip Kira force=yes")
    before = shot(game)
    game(f"{FIRE} range=medium advantage=3 dice=78", "choose attack-again")
    assert before == "3p1b3d"
    assert f"Kira rolls {before}:" in game.text()


def test_a_pilots_maneuvers_last_through_the_pilots_next_turn():
    game = dogfight("turn Kira", "maneuver Kira what=stay-on-target", "round", "turn Kira")
    assert (volley(game), volley(game, "Raider", "Fighter")) == ("2p1a2d",) * 2
    game("turn Rex")
    assert game["Fighter"]["statuses"] == []


def test_evasion_needs_speed_and_a_small_craft():
    game = dogfight("set Fighter current-speed=2", "set Raider silhouette=5")
    assert "needs speed 3" in game.refusal("maneuver Fighter what=evasive")
    assert "silhouette 4 or less" in game.refusal("maneuver Raider what=evasive")
    assert "evasive" not in one_click(game, "Fighter")
    game("maneuver Fighter what=accelerate", "maneuver Fighter what=evasive")
    assert game["Fighter"]["statuses"] == ["evasive"]


def test_a_crafts_second_maneuver_costs_it_and_its_pilot():
    game = dogfight("turn Kira", "maneuver Fighter what=move")
    label = one_click(game, "Fighter")["evasive"]["label"]
    assert label == "Evasive Maneuvers (2 strain, 2 system strain)"
    game("maneuver Fighter what=evasive")
    assert (game["Kira"]["strain"], game["Fighter"]["strain"]) == (2, 2)


def test_power_fluctuations_forbid_the_second_and_engines_down_all():
    game = dogfight("crit Fighter dice=75", "turn Kira", move := "maneuver Fighter what=move")
    assert "Power Fluctuations" in game.refusal(move)
    assert "move" not in one_click(game, "Fighter")
    game("crit Raider dice=100 bonus=10")
    assert "Engines Down" in game.refusal("maneuver Raider what=move")


def test_a_tractor_beam_bars_moving_but_not_evading():
    game = dogfight("status Fighter add=tractored", "maneuver Fighter what=evasive")
    assert "cannot move: Tractored" in game.refusal("maneuver Fighter what=move")


def test_the_advantage_picks_the_zone_is_harder_to_take_back_and_ends_next_round():
    game = dogfight(
        "set Raider fore=2", "gain-advantage Fighter target=Raider zone=aft successes=1"
    )
    assert volley(game) == "1p2a2d"
    assert game("gain-advantage Raider target=Fighter successes=1")["difficulty"] == 1 + 1
    assert (volley(game), game["Fighter"]["statuses"]) == ("1p2a2d2s", [])
    assert game("gain-advantage Fighter target=Raider successes=0")["difficulty"] == 3 + 2
    game("round")
    assert game["Raider"]["statuses"] == ["has-advantage"]
    game("round")
    assert game["Raider"]["statuses"] == []


@pytest.mark.parametrize(("key", "after_start"), [("through", ["cowed"]), ("until", [])])
def test_a_status_by_hand_can_end_on_another_tokens_turn(key, after_start):
    game = skirmish("turn Rex", f"status Thug add=cowed {key}=Rex", "turn Thug", "round")
    assert "Rex’s next turn" in game["Thug"]["icons"][0]["ends"]
    game("turn Rex")
    assert game["Thug"]["statuses"] == after_start
    game("turn Kira")
    assert game["Thug"]["statuses"] == []


@pytest.mark.parametrize("name", ["Kira", "Troopers", "Fighter"])
def test_every_button_of_a_token_works(name):
    traits = "Side Step 2,Body Guard 1,True Aim 1,Fire Control,Dodge 1,Tactical Direction"
    game = dogfight("destiny light=1 dark=1", f"set Kira traits={traits}", f"turn {name}")
    buttons = one_click(game, name).values()
    assert len(buttons) > 8
    for button in buttons:
        call = Call.model_validate(button["call"])
        game(call.with_values(dict.fromkeys(button["asks"], "Raider")))
        assert game.last.entries[0].changes, button["id"]
        game("undo")


def test_a_player_sees_and_uses_only_their_own_buttons():
    game = skirmish("destiny light=1 dark=1")
    kira = game.player("Kira")
    assert "not your token" in game.refusal("actions Thug", actor=kira)
    assert [id for id in one_click(game, "Kira", actor=kira) if "flip" in id] == ["flip-ability"]
    game(AIM, "maneuver Thug what=prone", actor=kira)
    assert (game["Kira"]["statuses"], game["Thug"]["statuses"]) == (["aiming"], [])


def test_a_gunners_player_cannot_fly_the_craft_or_spend_the_pilots_turn():
    game = dogfight("set Fighter fore=1", "turn Kira")
    rex = game.player("Rex")
    for line in ("what=evasive", "what=move pay=action", "what=give-up-action"):
        game(f"maneuver Fighter {line}", actor=rex)
    game("gain-advantage Fighter target=Raider successes=1", actor=rex)
    assert (len(game.offers()), game["Fighter"]["statuses"]) == (4, [])
    assert "evasive" not in one_click(game, "Fighter", actor=rex)
    game("angle Fighter source=fore to=aft", actor=rex)
    assert (game["Fighter"]["aft"], game("actions Kira")["note"]) == (1, "")


def test_what_lasts_through_a_next_turn_ends_at_a_table_that_counts_only_rounds():
    game = dogfight("maneuver Kira what=guarded-stance", "maneuver Fighter what=evasive")
    game("maneuver Rex what=assist target=Kira", "round")
    assert (game["Kira"]["statuses"], game["Fighter"]["statuses"]) == (
        ["guarded", "boosted"],
        ["evasive"],
    )
    game("round")
    assert game["Kira"]["statuses"] == game["Fighter"]["statuses"] == []


@pytest.mark.parametrize("parting", ["maneuver Thug what=move", "damage Thug wounds=99", MOVE])
def test_two_who_are_engaged_are_both_free_once_one_moves_or_falls(parting):
    game = skirmish("maneuver Kira what=engaged target=Thug")
    assert (shot(game, "Rex"), shot(game, at="Boss")) == ("2p1a1c1d", "2p1a4d")
    game(parting)
    assert "engaged" not in game["Kira"]["statuses"] + game["Thug"]["statuses"]


def test_concealment_is_the_gms_to_give_and_to_end():
    game = skirmish("maneuver Kira what=darkness")
    game("maneuver Kira what=darkness end=yes", actor=game.player("Kira"))
    assert (game["Kira"]["statuses"], len(game.offers())) == (["concealed"], 1)
    assert "does not have Mist" in game.refusal("maneuver Kira what=mist end=yes")


def test_a_craft_loses_its_aim_by_a_maneuver_and_cannot_pass_its_top_speed():
    game = dogfight("maneuver Fighter what=aim", "maneuver Fighter what=accelerate")
    assert game["Fighter"]["statuses"] == []
    assert "top speed" in game.refusal("maneuver Fighter what=accelerate")


def test_renewing_the_advantage_counts_as_winning_it():
    game = dogfight(*["gain-advantage Fighter target=Raider successes=1"] * 2)
    assert game("gain-advantage Raider target=Fighter successes=0")["difficulty"] == 1 + 2


def test_the_second_weapon_must_reach_too():
    line = "attack Boss by=Kira weapon=Pistol second=Knife range=medium successes=1"
    assert "Knife reaches engaged range" in skirmish().refusal(line)
