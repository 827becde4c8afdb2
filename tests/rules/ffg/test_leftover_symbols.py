"""Advantage, Threat, Triumph and Despair that the weapon did not use."""

import pytest

from rules.base import ONLOOKER, Call
from tests.rules.ffg.skirmish import check, dogfight, shot, skirmish, spending, volley

MISS = "attack Thug by=Kira weapon=Rifle successes=0"


def test_what_is_left_is_buttons_on_the_entry_and_no_offer():
    game = skirmish(f"{MISS} advantage=2")
    (roll,) = game["Kira"]["rolls"]
    assert (roll["entry"], roll["left"]) == (game.last.entries[0].number, "2 Advantage")
    common = [each["id"] for each in roll["actions"] if not each["more"]]
    assert common == ["boost-next-ally", "setback-target", "story"]
    assert not game.offers()


def test_a_roll_with_nothing_left_has_no_buttons():
    game = skirmish("attack Thug by=Kira weapon=Rifle successes=1 advantage=3 dice=1")
    assert game["Thug"]["criticals"] == ["minor-nick"]
    assert game["Kira"]["rolls"] == []


@pytest.mark.parametrize("later", ["roll Kira skill=cool successes=1", "end-encounter", MISS])
def test_they_lapse_with_the_next_roll_or_the_encounter(later):
    game = skirmish(f"{MISS} advantage=2")
    button = spending(game, "Kira")["boost-next-ally"]
    game("turn Rex", "round", "attack Kira by=Thug weapon=Rifle successes=1")
    assert spending(game, "Kira")
    game(later)
    assert not spending(game, "Kira")
    assert "nothing left" in game.refusal(button.call)


def test_an_old_button_never_spends_from_a_newer_roll():
    game = skirmish(f"{MISS} advantage=2")
    old = spending(game, "Kira")["boost-next-ally"]
    game(f"{MISS} advantage=3")
    assert "That roll has nothing left" in game.refusal(old.call)


def test_spending_too_much_is_refused_with_what_is_left():
    game = skirmish(f"{MISS} advantage=3", "buy Kira what=setback-target")
    assert game.refusal("buy Kira what=boost-self").endswith("The roll has 1 Advantage left.")
    assert "1 Advantage left" in game.refusal(f"{MISS} advantage=1 spend=setback-target")


def test_only_strain_can_be_bought_twice():
    game = skirmish("set Kira strain=5", f"{MISS} advantage=4")
    game(*["buy Kira what=recover-strain"] * 2, "buy Kira what=boost-next-ally")
    assert game["Kira"]["strain"] == 3
    assert "already bought" in game.refusal("buy Kira what=boost-next-ally")


def test_a_triumph_pays_any_price_and_is_spent_last():
    game = skirmish(f"{MISS} advantage=1 triumph=1", "buy Kira what=boost-next-ally")
    assert game["Kira"]["rolls"][0]["left"] == "1 Triumph"
    game("buy Kira what=expose-target")
    assert game.text().startswith("Kira’s 1 Triumph: Cancel the target’s defense (Thug).")
    assert game["Kira"]["rolls"] == []


def test_the_roller_spends_advantage_and_the_gm_threat():
    game = skirmish(f"{MISS} threat=2 triumph=1")
    kira, rex = game.player("Kira"), game.player("Rex")
    assert "suffer-strain" in spending(game, "Kira")
    assert "suffer-strain" not in spending(game, "Kira", kira)
    assert not spending(game, "Kira", rex)
    assert not spending(game, "Kira", ONLOOKER)
    left = "The roll has 1 Triumph and 2 Threat left."
    assert game.refusal("buy Kira what=suffer-strain", actor=kira).endswith(f"GM's to buy. {left}")
    assert game.refusal("buy Kira what=boost-self", actor=rex).endswith(f"not yours to buy. {left}")
    game(spending(game, "Kira", kira)["upgrade-target"].call, actor=kira)
    assert shot(game, "Thug", "Kira") == "2p1a1c1d"


def test_a_player_cannot_spend_or_take_back_threat_by_the_attack():
    game = skirmish(f"{MISS} threat=3 spend=fall-prone")
    kira = game.player("Kira")
    game("amend spend=none", actor=kira)
    assert "prone" in game["Kira"]["statuses"]
    game("attack Thug by=Kira weapon=Rifle threat=1 spend=suffer-strain", actor=kira)
    assert (game["Kira"]["strain"], len(game.offers())) == (0, 2)


def test_a_player_cannot_turn_a_result_on_someone_else_unasked():
    game = skirmish("set Rex strain=4", f"{MISS} advantage=2")
    game("buy Kira what=recover-strain target=Rex", actor=game.player("Kira"))
    assert (game["Rex"]["strain"], len(game.offers())) == (4, 1)


def test_a_blind_roll_is_the_gms_alone():
    game = skirmish()
    game(f"{MISS} advantage=2", blind=True)
    kira = game.player("Kira")
    assert game.views(kira)["Kira"].rolls == []
    told = {game.refusal(f"buy Kira what={what}", actor=kira) for what in ("boost-self", "disabl")}
    assert told == {skirmish().refusal("buy Kira what=boost-self", actor=kira)}
    game("buy Kira what=boost-self")
    assert game.text(kira) == ""


def test_the_next_ally_is_whoever_of_that_side_rolls_first():
    game = skirmish("attack Kira by=Thug weapon=Rifle advantage=1 spend=boost-next-ally")
    assert [check(game, name) for name in ("Boss", "Troopers")] == ["2a1b1d"] * 2
    assert [check(game, name) for name in ("Thug", "Kira")] == ["2a1d"] * 2
    game("roll Thug skill=cool successes=1", "roll Kira skill=cool successes=1")
    assert game["Boss"]["pools"]["cool"]["boost"] == 1
    game("roll Troopers skill=cool successes=1")
    assert "boosted" not in game["Boss"]["statuses"]
    game("undo")
    assert check(game, "Boss") == "2a1b1d"


def test_boosts_from_two_rolls_add_up_and_end_with_the_encounter():
    game = skirmish(*[f"{MISS} advantage=1 spend=boost-next-ally"] * 2)
    assert check(game, "Rex") == "2a2b1d"
    game("end-encounter")
    assert check(game, "Rex") == "2a1d"


def test_a_result_for_an_ally_asks_whom():
    game = skirmish(f"{MISS} advantage=2")
    button = spending(game, "Kira")["boost-ally"]
    assert button.asks == ("target",)
    assert "Say whom" in game.refusal(button.call)
    game(button.call.with_values({"target": "Rex"}), actor=game.player("Kira"))
    assert check(game, "Rex") == "2a1b1d"


def test_a_story_result_takes_the_rest_of_its_side_with_a_note():
    game = skirmish(f"{MISS} advantage=3 triumph=1 despair=1")
    game(Call(verb="buy", targets="Kira", values={"what": "story", "note": "The door\njams"}))
    assert game.text(ONLOOKER) == "Kira’s 3 Advantage and 1 Triumph: The door jams."
    game("buy Kira what=complication")
    assert game.text() == "Kira’s 1 Despair: Story complication."
    assert game["Kira"]["rolls"] == []


def test_the_weapon_and_the_standard_results_share_one_set_of_symbols():
    game = skirmish("attack Thug by=Kira damage=9 successes=1 advantage=4 linked=2")
    game("buy Kira what=boost-next-ally")
    (offer,) = game.offers()
    assert "has 3 Advantage to spend" in offer.prompt
    game("choose linked")
    assert (game["Thug"]["wounds"], game["Kira"]["rolls"][0]["left"]) == (20, "1 Advantage")
    assert not game.offers()


def test_a_result_that_leaves_too_little_withdraws_the_weapons_offer():
    game = skirmish("attack Thug by=Kira damage=9 successes=1 advantage=2 linked=1")
    game("buy Kira what=boost-next-ally")
    assert not game.offers()
    game("undo", "choose linked")
    assert (game["Thug"]["wounds"], game["Kira"]["rolls"]) == (20, [])


def test_a_critical_that_is_named_leaves_enough_for_the_results_named_with_it():
    game = skirmish()
    keys = "successes=1 advantage=6 spend=critical,setback-target dice=1"
    assert game(f"attack Thug by=Kira weapon=Rifle {keys}")["advantage-left"] == 1
    assert game["Thug"]["criticals"] == ["minor-nick"]


def test_taking_the_critical_back_frees_its_symbols():
    game = skirmish("attack Thug by=Kira weapon=Rifle successes=1 advantage=3 dice=1")
    game("amend spend=none")
    (roll,) = game["Kira"]["rolls"]
    assert (roll["entry"], roll["left"]) == (game.last.entries[-1].number, "3 Advantage")


def test_a_purchase_follows_a_hit_that_is_moved():
    game = skirmish(f"{MISS} advantage=2", "buy Kira what=setback-target", "amend Boss")
    assert (check(game, "Thug"), check(game, "Boss")) == ("2a1d", "2a1d1s")


def test_a_player_may_still_parry_after_the_gm_has_spent_and_rolled_again():
    game = skirmish("set Kira parry=2", "attack Kira by=Thug weapon=Knife successes=5 advantage=2")
    hit = game.last.entries[0].number
    game("buy Thug what=boost-next-ally", "roll Thug skill=cool successes=1")
    game(f"amend entry={hit} parry=2", actor=game.player("Kira"))
    assert (game["Kira"]["wounds"], game.offers()) == (4, [])


def test_an_attack_by_nobody_leaves_only_what_concerns_its_target():
    game = skirmish("attack Kira damage=3 successes=1 advantage=2")
    assert [*spending(game, "Kira")] == ["setback-target", "story"]
    assert game.views(game.player("Kira"))["Kira"].rolls == []
    game("roll Kira skill=cool successes=1", "buy Kira what=setback-target")
    assert check(game, "Kira") == "2a1d1s"


def test_any_roll_in_a_fight_can_spend_but_not_one_between_fights():
    game = skirmish("roll Kira skill=athletics advantage=3 against=Thug spend=setback-target")
    assert (check(game, "Thug"), game["Kira"]["rolls"][0]["left"]) == ("2a1d1s", "1 Advantage")
    game("end-encounter", "roll Kira skill=athletics advantage=3")
    assert game["Kira"]["rolls"] == []


def test_disabling_plays_the_hit_again_without_its_damage():
    game = skirmish("attack Thug by=Kira damage=9 crit=4 successes=1 advantage=3")
    kira = game.player("Kira")
    game(spending(game, "Kira", kira)["disable"].call, actor=kira)
    assert (game["Thug"]["wounds"], game["Thug"]["statuses"]) == (0, ["affected"])
    assert game["Kira"]["rolls"] == []


def test_a_despair_empties_the_weapon_until_the_encounter_ends():
    game = skirmish(f"{MISS} despair=1 spend=out-of-ammo")
    assert "out of ammunition" in game.refusal(MISS)
    game("reload Kira", actor=game.player("Kira"))
    assert "out of ammunition" in game.refusal(MISS)
    game("attack Thug by=Kira weapon=Pistol successes=0", "end-encounter", MISS)
    assert "misses" in game.text()


def test_a_despair_damages_a_blade():
    game = skirmish("attack Thug by=Kira weapon=Knife despair=1")
    assert "out-of-ammo" not in spending(game, "Kira")
    game("buy Kira what=damage-weapon")
    assert shot(game, keys="weapon=Knife") == "2a2d1s"


def test_threat_takes_the_benefit_of_the_latest_maneuver():
    game = skirmish("maneuver Kira what=guarded-stance", "maneuver Kira what=cover")
    game("maneuver Kira what=fog", f"{MISS} threat=1 spend=lose-maneuver")
    assert game["Kira"]["statuses"] == ["guarded", "concealed"]


def test_cancelled_defense_is_back_next_round():
    game = skirmish("set Thug ranged-defense=2", f"{MISS} advantage=3 spend=expose-target")
    assert shot(game, "Rex") == "2p1a2d"
    game("round")
    assert shot(game, "Rex") == "2p1a2d2s"


VOLLEY = "attack Raider by=Fighter weapon=Laser successes=0"


def test_a_craft_has_the_vehicle_results():
    game = dogfight(f"{VOLLEY} threat=3")
    buttons = spending(game, "Kira")
    assert {"lose-speed", "drop-slot"} <= buttons.keys()
    assert "fall-prone" not in buttons
    game("buy Fighter what=suffer-strain", "buy Fighter what=lose-speed")
    fighter = game["Fighter"]
    assert (fighter["strain"], fighter["current-speed"], game["Kira"]["strain"]) == (1, 3, 0)


def test_a_setback_on_a_craft_waits_for_its_crews_piloting_or_gunnery_and_counts_once():
    game = dogfight("attack Fighter by=Raider weapon=Laser advantage=2 spend=setback-target")
    assert "hindered" in game["Fighter"]["statuses"]
    assert game["Fighter"]["pools"] == {}
    assert (volley(game), volley(game, keys="gunner=Rex")) == ("1p2a2d1s",) * 2
    game("roll Kira skill=cool successes=1")
    assert check(game, "Kira", "piloting-space") == "3a1d1s"
    game("roll Kira skill=piloting-space successes=1")
    assert volley(game, keys="gunner=Rex") == "1p2a2d"
    assert game["Fighter"]["statuses"] == []


def test_a_boost_among_craft_reaches_a_squadron_with_no_pilot():
    game = dogfight(
        "add TIEs kind=vehicle count=2 ht=6 sst=8 silhouette=3 agility=3 skills=gunnery"
    )
    game("attack Fighter by=Raider weapon=Laser advantage=1 spend=boost-next-ally")
    assert shot(game, "TIEs", "Fighter", "damage=6") == "1p2a1b2d"
    game("attack Fighter by=TIEs damage=6 successes=0")
    assert "boosted" not in game["Thug"]["statuses"]


def test_a_crafts_despair_takes_its_weapon_out_with_no_critical():
    game = dogfight(f"{VOLLEY} despair=1 spend=weapon-offline", "round")
    assert "offline" in game.refusal(VOLLEY)
    game("round", VOLLEY)
    assert game["Fighter"]["criticals"] == []


def test_only_a_failure_can_be_a_major_collision():
    game = dogfight("attack Raider by=Fighter weapon=Laser successes=1 despair=1")
    assert "does not fit" in game.refusal("buy Kira what=major-collision")
    game(f"{VOLLEY} despair=1", "buy Kira what=major-collision dice=5")
    assert game["Fighter"]["criticals"] == ["mechanical-stress"]


def test_a_pack_changes_the_results():
    pack = """
    [[result]]
    id = "boost-next-ally"
    advantage = 2

    [[result]]
    id = "story"
    remove = true

    [[result]]
    id = "rattle"
    advantage = 1
    to = "target"
    effects = [{ status = "disoriented", until = "next-turn" }]
    """
    game = skirmish(Call(verb="pack", targets="ours", values={"toml": pack}), "table packs=ours")
    game(f"{MISS} advantage=1")
    assert [*spending(game, "Kira")] == ["rattle"]
    game("buy Kira what=rattle")
    assert "disoriented" in game["Thug"]["statuses"]


def test_an_amendment_that_names_too_much_is_refused_and_keeps_the_critical():
    game = skirmish("attack Boss by=Kira weapon=Rifle successes=1 advantage=3 dice=1")
    assert "3 Advantage left" in game.refusal("amend spend=upgrade-self", actor=game.player("Kira"))
    assert "cannot pay" in game.refusal("amend spend=critical-2")


def test_only_a_hit_can_forgo_its_damage():
    game = skirmish("roll Kira skill=ranged-heavy successes=1 advantage=3 against=Thug")
    assert "disable" not in spending(game, "Kira")


def test_a_hidden_foes_symbols_are_not_told():
    game = skirmish("set Boss hidden=yes", "attack Kira by=Boss weapon=Rifle advantage=2")
    assert "Advantage" not in game.text(ONLOOKER) + game.text(game.player("Kira"))


def test_a_player_boosts_no_foe_and_nobody_boosts_an_ally_who_is_not_there():
    game = skirmish("remove Rex", f"{MISS} advantage=2")
    assert "boost-next-ally" not in spending(game, "Kira")
    kira = game.player("Kira")
    game(
        "buy Kira what=boost-ally target=Thug", "maneuver Kira what=assist target=Thug", actor=kira
    )
    assert (check(game, "Thug"), len(game.offers())) == ("2a1d", 2)


def test_breaking_a_crafts_aim_reaches_its_gunner_and_threat_only_the_rollers_maneuver():
    game = dogfight("maneuver Rex what=aim", "maneuver Fighter what=evasive")
    game("attack Fighter by=Raider weapon=Laser advantage=3 spend=break-aim")
    assert game["Rex"]["statuses"] == []
    game(f"{VOLLEY} gunner=Rex threat=1 spend=lose-maneuver")
    assert game["Fighter"]["statuses"] == ["evasive"]
    game(f"{VOLLEY} threat=1 spend=lose-maneuver")
    assert game["Fighter"]["statuses"] == []


def test_an_opening_miss_with_no_target_can_still_hinder_one_who_is_picked():
    game = skirmish("end-encounter", "roll Kira skill=ranged-heavy successes=0 advantage=2")
    button = spending(game, "Kira")["setback-target"]
    game(button.call.with_values({button.asks[0]: "Thug"}), actor=game.player("Kira"))
    assert check(game, "Thug") == "2a1d1s"
