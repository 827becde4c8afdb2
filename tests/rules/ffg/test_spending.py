"""What an attack's symbols are offered for, and whom each purchase reaches."""

import pytest

from rules.base import ONLOOKER, Call
from tests.rules.ffg.duel import SHIP, add, buttons, dealt, duel, gun, press, weapon

SHOT = "attack Bo by=Ana weapon=Gun"
BLADES = [weapon("Knife", "melee", 3), weapon("Sword", "melee", 5), weapon("Claws", "brawl", 3)]


def armed(bo="", target=None, **has):
    game = duel("", bo, arms=[gun(**has)], target=target)
    game("add Cy kind=rival wt=50", "add Di kind=rival wt=50")
    return game


def options(game):
    return {option.id: option.label for option in game.offers()[-1].options[:-1]}


def wounds(game, names="Bo Cy Di"):
    return [game[name]["wounds"] for name in names.split()]


def damaged(game):
    return {state["name"]: state["damage"] for state in game["Bo"]["weapon-states"]}


def test_a_triumph_buys_a_critical_in_spite_of_threat():
    game = armed()
    game(f"{SHOT} successes=1 threat=2 triumph=1 dice=11")
    assert game["Bo"]["criticals"] == ["sudden-jolt"]


def test_a_critical_is_offered_whole_or_with_up_to_three_triggers():
    game = armed(burn=1)
    game(f"{SHOT} successes=1 advantage=15")
    assert [*options(game)] == ["critical", "critical-1", "critical-2", "critical-3", "burn"]
    assert options(game)["critical"] == "Critical (5 triggers)"
    assert "15 Advantage left to spend" in game.text()
    game(f"{SHOT} successes=1 advantage=6")
    assert options(game)["critical"] == "Critical (2 triggers)"


def test_a_critical_leaves_the_price_of_what_is_named_after_it():
    game = armed(burn=1)
    figures = game(f"{SHOT} successes=1 advantage=8 spend=critical,burn dice=1")
    assert (game["Bo"]["criticals"], figures["advantage-left"]) == (["sudden-jolt"], 0)
    assert "cannot pay" in game.refusal(f"{SHOT} successes=1 advantage=2 spend=critical")


def test_a_declined_critical_is_a_button_only_if_it_could_be_bought():
    game = armed()
    game(f"{SHOT} successes=1 advantage=2 spend=none")
    assert buttons(game) == {}


def test_each_one_hit_has_a_critical_of_their_own_on_offer():
    game = armed(auto_fire=1)
    game(f"{SHOT} successes=1 advantage=5 spend=auto-fire also=Cy")
    criticals = {id: label for id, label in options(game).items() if "critical" in id}
    assert criticals == {
        "critical": "Critical on Cy",
        f"critical-{game.id('Bo')}": "Critical on Bo",
    }


def test_criticals_land_in_the_order_named():
    game = armed(auto_fire=1)
    spend = "spend=auto-fire,auto-fire,critical-1,critical-1"
    game(f"{SHOT} successes=1 advantage=10 {spend} also=Cy,Di crit-on=Bo,Cy dice=11,11")
    assert [len(game[name]["criticals"]) for name in ("Bo", "Cy", "Di")] == [1, 1, 0]


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ("damage=1 spend=critical", "Bo is hit, and unharmed. No hit is left that could be"),
        ("ion=yes", "Ion does nothing to Bo."),
        ("spend=guided", "Guided cannot be activated here."),
        ("spend=blast blast=4", "The Blast catches nobody."),
    ],
)
def test_what_comes_to_nothing_is_said(keys, told):
    game = armed(guided=2)
    game(f"{SHOT} successes=1 advantage=3 {keys}")
    assert told in game.text()


def test_a_purchase_that_a_correction_cannot_pay_for_is_named():
    game = armed(linked=1)
    game(f"{SHOT} successes=1 advantage=2 spend=linked", "amend advantage=1")
    assert "cannot pay for Linked" in game.text()


def test_parry_and_soak_that_were_paid_for_shield_only_the_target():
    game = armed("Heroic Resilience", {"skills": {"resilience": 2}}, auto_fire=1)
    game(Call(verb="set", targets=["Cy"], values={"skills": {"resilience": 2}}))
    defense = "reflect=1 deflect-hits=2 react=heroic-resilience"
    game(f"{SHOT} successes=1 advantage=2 spend=auto-fire also=Cy {defense}")
    assert (wounds(game), game["Bo"]["strain"]) == ([10 - 3 - 3 - 2, 10, 0], 3)


def test_a_blast_meets_each_victims_own_armor():
    game = armed("Cortosis", blast=5, pierce=2)
    game("set Cy soak=2", f"{SHOT} successes=1 advantage=2 spend=blast engaged=Cy")
    assert wounds(game) == [10 - 3, 5 + 1, 0]


def test_a_miss_hurts_only_by_its_blast_and_is_still_a_miss_when_spent_later():
    game = armed(blast=5, linked=1, burn=1)
    game(f"{SHOT} failures=1 advantage=3")
    assert [*options(game)] == ["blast", "blast-others"]
    game("choose blast")
    assert wounds(game) == [5 - 3, 0, 0]


@pytest.mark.parametrize(
    ("count", "keys", "total"),
    [
        (1, "successes=1 advantage=2", 2),
        (3, "successes=1 advantage=2", 2 + 2 * 2),
        (3, "failures=1 advantage=3", 3 * 1),
    ],
)
def test_a_blast_reaches_each_minion_but_the_one_hit(count, keys, total):
    game = armed(blast=1)
    game("table blast-per-minion=yes", f"add Mob kind=minion count={count} wt=20")
    game(f"attack Mob by=Ana weapon=Gun damage=1 {keys} spend=blast engaged=Cy")
    assert wounds(game, "Mob Cy") == [total, 2 if "successes" in keys else 1]


def test_a_blast_spares_the_fallen_of_a_group():
    game = armed(blast=1)
    game("table blast-per-minion=yes", "add Mob kind=minion count=4 wt=4")
    game("attack Mob by=Ana weapon=Gun successes=1 advantage=2 spend=blast")
    assert game["Mob"]["wounds"] == 10 + 2 * 2


def test_a_blast_whose_victims_are_named_asks_for_no_more():
    game = armed(blast=5)
    game(f"{SHOT} successes=1 advantage=2 engaged=Cy", "choose blast")
    assert wounds(game) == [7, 6, 0]


def test_all_with_a_blast_buys_it_once_and_keeps_what_was_named():
    game = armed(blast=5, burn=1)
    game("attack Bo,Cy,Di by=Ana weapon=Gun successes=1 advantage=6 crit=0 spend=burn")
    figures = game("choose all")
    assert (wounds(game), figures["advantage-left"]) == ([7, 6, 6], 2)
    assert "burning" in game["Bo"]["statuses"]


def test_all_does_not_buy_again_what_was_named():
    game = armed(auto_fire=1)
    game("attack Bo,Cy by=Ana weapon=Gun successes=1 advantage=4 crit=0 spend=auto-fire")
    assert (game("choose all")["advantage-left"], wounds(game)) == (2, [7, 10, 0])


def test_auto_fire_offers_each_target_under_its_own_id():
    game = armed(auto_fire=1)
    game(f"{SHOT} successes=1 advantage=2 also=Cy,Di")
    game(f"choose auto-fire-{game.id('Di')}")
    assert wounds(game) == [7, 0, 10]


def test_sunder_is_offered_for_each_whole_item_and_remembers_the_order():
    game = armed(target={"weapons": BLADES}, sunder=1)
    game(f"{SHOT} successes=1 advantage=3 crit=0 spend=sunder items=Sword")
    assert [*options(game)] == ["sunder", "sunder-sword"]
    game("choose sunder", "choose sunder-sword")
    assert damaged(game) == {"Knife": "minor", "Sword": "moderate"}
    game("damage-weapon Bo weapon=Knife to=destroyed", f"{SHOT} successes=1 advantage=1")
    assert options(game) == {"sunder": "Sunder the Sword (1 Advantage)"}


def test_sunder_takes_the_items_in_order_and_the_last_takes_the_rest():
    game = armed(target={"weapons": BLADES}, sunder=1)
    game(f"{SHOT} successes=1 advantage=4 crit=0 spend=sunder,sunder,sunder items=Knife,Sword")
    game("choose sunder")
    assert damaged(game) == {"Knife": "moderate", "Sword": "moderate"}


def test_sunder_takes_the_first_item_unless_one_that_there_is_was_named():
    game = armed(target={"weapons": BLADES}, sunder=1)
    sunder = f"{SHOT} successes=1 advantage=1 spend=sunder"
    assert "cannot damage `Claws`" in game.refusal(f"{sunder} items=Claws")
    game(sunder)
    assert damaged(game) == {"Knife": "minor"}
    game("amend items=Claws")
    assert (damaged(game), "Sunder finds no Claws" in game.text()) == ({}, True)


def test_the_scale_bonus_is_for_a_crafts_gun_on_a_character():
    game = armed()
    game("table planetary-critical-bonus=50", add("Kite", **SHIP))
    game(f"{SHOT} successes=1 advantage=3 dice=11")
    assert game["Bo"]["criticals"] == ["sudden-jolt"]
    game("attack Kite damage=4 crit=3 successes=1 advantage=3 dice=1")
    assert game["Kite"]["criticals"] == ["mechanical-stress"]
    game("attack Cy damage=1 scale=planetary crit=3 successes=1 advantage=3 dice=1")
    assert game["Cy"]["criticals"] == ["fearsome-wound"]


def test_one_critical_a_hit_still_leaves_the_thresholds_where_the_weapon_gave_none():
    game = armed(target={"wt": 5})
    game("table both-criticals=no", f"{SHOT} successes=1 dice=11")
    assert game["Bo"]["criticals"] == ["sudden-jolt"]


def test_a_crit_rating_of_1_is_a_rating():
    game = duel(arms=[gun() | {"crit": 1}])
    game(f"{SHOT} successes=1 advantage=1 dice=11")
    assert game["Bo"]["criticals"] == ["sudden-jolt"]


def test_bare_hands():
    game = duel(target={"soak": 0})
    assert dealt(game, "weapon=Unarmed advantage=4") == 2 + 1
    assert [*options(game)] == ["disorient", "knockdown"]
    game("attack Bo by=Ana weapon=Unarmed successes=1 advantage=5")
    assert [*options(game)] == ["critical", "disorient", "knockdown"]
    press(game, "It was set to stun")
    assert (game["Bo"]["strain"], "It was set to stun" in buttons(game)) == (3, False)


def test_a_penalty_greater_than_the_damage_heals_nobody():
    assert dealt(duel(target={"soak": 0}), "weapon=Ax bonus=-20") == 0


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ("Bo damage=9 parry=1 reflect=1", "either parried or reflected"),
        ("Kite damage=9 parry=1", "cannot Parry"),
        ("Bo by=Ana gunner=Cy damage=9", "`gunner` is for"),
        ("Bo by=Ana", "`damage` is missing"),
        ("Bo weapon=Gun", "`damage` is missing"),
        ("by=Ana weapon=Bow", "Ana has no weapon `Bow`"),
        ("Bo by=Kite weapon=Unarmed", "Kite has no weapon `Unarmed`"),
        ("Bo by=Ana weapon=Gun set-to-stun=yes", "no stun setting"),
        ("Kite damage=9 component=teapot", "no `teapot`"),
        ("Bo by=Ana weapon=Gun use=juggling", "cannot use `juggling`"),
    ],
)
def test_a_slip_in_an_attack_is_refused(keys, problem):
    game = armed()
    game(add("Kite", **SHIP))
    assert problem in game.refusal(f"attack {keys} successes=1")


def test_a_hidden_attacker_is_not_named_for_a_miss():
    game = armed()
    game("set Ana hidden=yes", f"{SHOT} failures=1")
    assert "The attack misses Bo." in game.text(ONLOOKER)


def test_an_escape_ends_only_what_it_names():
    game = armed(burn=2, ensnare=2)
    assert "not under Burn, Ensnare or Tractor" in game.refusal("escape Bo successes=1")
    game(f"{SHOT} successes=1 advantage=4 spend=burn,ensnare")
    assert "no check ends `pierce`" in game.refusal("escape Bo what=pierce successes=1")
    game("escape Bo what=ensnare successes=1")
    assert {"burning", "immobilized"} & {*game["Bo"]["statuses"]} == {"burning"}
    assert "Bo's escape from Ensnare succeeds" in game.text()


def test_a_craft_cannot_roll_out_a_fire():
    game = armed()
    game(add("Kite", **SHIP), "attack Kite damage=4 burn=2 successes=1 advantage=2 spend=burn")
    assert game.offers() == []
    assert "A craft cannot escape from Burn" in game.refusal("escape Kite successes=1")


def test_a_purchase_made_after_play_has_moved_on_brings_the_thresholds_critical():
    game = armed(target={"wt": 10}, linked=1)
    game(f"{SHOT} successes=1 advantage=2", "status Cy add=prone", "status Bo add=prone")
    game("choose linked dice=11")
    assert (game["Bo"]["wounds"], game["Bo"]["criticals"]) == (14, ["sudden-jolt"])


def test_a_jury_rigged_crafts_critical_is_at_30_more():
    game = armed()
    game(add("Kite", **SHIP), "status Kite add=jury-rigged")
    game("attack Kite damage=4 successes=1 dice=6")
    assert game["Kite"]["criticals"] == ["knocked-off-course"]  # 28 to 36


def test_a_blast_after_a_hit_on_the_last_minion_asks_whom_it_catches():
    game = armed(blast=5)
    game(
        "add Mob kind=minion count=1 wt=50", "attack Mob by=Ana weapon=Gun successes=1 advantage=2"
    )
    assert [*options(game)] == ["blast"]
    game("choose blast target=Cy")
    assert "catches nobody" not in game.text()


def test_a_crafts_typed_weapon_has_a_button_for_personal_scale():
    game = armed()
    game(add("Hawk", **SHIP), "attack Cy by=Hawk damage=3 successes=1")
    press(game, "It was a personal weapon")
    assert game["Cy"]["wounds"] == 4


def test_a_sheltering_ally_may_reflect_the_next_hit_too():
    game = armed(linked=1)
    game("set Cy traits=Circle of Shelter,Reflect 1")
    game(f"{SHOT} successes=1 advantage=2 spend=linked reflect=1 deflector=Cy")
    assert buttons(game)["Reflect another hit"].owner == game.id("Cy")


def test_advantage_that_pays_exactly_leaves_the_triumph():
    figures = armed(burn=1)(f"{SHOT} successes=1 advantage=2 triumph=1 spend=burn")
    assert (figures["advantage-left"], figures["triumph-left"]) == (0, 1)


def test_a_critical_leaves_the_price_of_a_quality_named_next_and_of_another_critical():
    game = armed(linked=1)
    game(f"{SHOT} successes=1 advantage=6 spend=critical,linked dice=11")
    assert (wounds(game, "Bo"), game["Bo"]["criticals"]) == ([14], ["sudden-jolt"])
    spending = "advantage=8 spend=linked,critical,critical dice=11,1"
    game(f"attack Cy by=Ana weapon=Gun successes=1 {spending}")
    assert game["Cy"]["criticals"] == ["sudden-jolt"] * 2


def test_a_correction_keeps_the_rolls_net_symbols():
    game = armed(blast=5)
    game(f"{SHOT} failures=2 threat=1", "amend successes=3")
    assert wounds(game, "Bo") == [9 + (3 - 2) - 3]
    game(f"{SHOT} successes=0", "amend damage=20")
    assert (wounds(game, "Bo"), "Advantage" in game.text()) == ([7], False)


def test_a_blast_may_follow_a_hit_that_its_target_does_not_feel():
    game = armed(blast=5, ion=1)
    game("add R4 kind=pc wt=20 st=20 droid=yes")
    game(f"{SHOT} successes=1 advantage=2 spend=blast engaged=R4")
    assert game["R4"]["strain"] == 5 + 1


def test_a_tractor_beam_with_damage_deals_it():
    game = armed(tractor=2)
    assert (dealt(game, "weapon=Gun"), "tractored" in game["Bo"]["statuses"]) == (7, True)


def test_a_weapons_own_scale_outranks_its_bearers():
    assert dealt(duel(arms=[weapon("Gun", "gunnery", 2, scale="planetary")]), "weapon=Gun") == 27


def test_sunder_moves_on_to_the_next_item_at_once():
    game = armed(target={"weapons": BLADES}, sunder=1)
    game(f"{SHOT} successes=1 advantage=2 spend=sunder,sunder items=Knife,Sword")
    assert damaged(game) == {"Knife": "minor", "Sword": "minor"}


def test_a_slip_in_a_component_is_refused_even_on_a_miss():
    game = armed()
    game(add("Kite", **SHIP))
    assert "no `teapot`" in game.refusal("attack Kite damage=9 component=teapot failures=1")


def test_the_log_names_the_track_that_a_hit_lands_on():
    game = armed()
    game(add("Kite", **SHIP), "attack Kite damage=4 successes=1")
    assert "1 armor = 4 hull trauma" in game.text()
    game("attack Kite damage=4 successes=1 ion=yes")
    assert "1 armor = 4 system strain" in game.text()
