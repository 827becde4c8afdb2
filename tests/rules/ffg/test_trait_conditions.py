"""Each trait keeps to its own occasion, and changes nothing outside it."""

import pytest

from tests.rules.ffg.duel import ARMS, SHIP, add, buttons, dealt, dice, duel, gun, press, weapon

CANNON = weapon("Cannon", "gunnery", 4)


def with_craft(ana="", bo="", arms=ARMS, cannon=CANNON):
    """Ana flies Hawk, and Bo flies Kite."""
    game = duel(ana, bo, arms=arms, attacker={"skills": {"gunnery": 2}})
    game(add("Hawk", **SHIP, pilot="Ana", weapons=[cannon]), add("Kite", **SHIP, pilot="Bo"))
    return game


def options(game):
    return [option.id for offer in game.offers() for option in offer.options[:-1]]


@pytest.mark.parametrize(
    ("ana", "bo", "keys", "pool"),
    [
        ("Duelist's Training", "", "weapon=Saber", "2a2d"),
        ("Teamwork", "", "weapon=Ax", "2a2d"),
        ("Multiple Opponents", "", "weapon=Gun facts=engaged-with-several-foes", "2a2d"),
        ("", "Defensive Driving 2", "weapon=Gun", "2a2d"),
        ("", "Defensive Training 2", "weapon=Ax", "2a2d"),
        ("", "Defensive Training 2", "weapon=Gun facts=wielding-a-weapon-it-is-trained-in", "2a2d"),
    ],
)
def test_no_dice(ana, bo, keys, pool):
    assert dice(duel(ana, bo), keys) == pool


def test_defensive_training_replaces_a_lower_defense():
    game = duel("", "Defensive Training 3", target={"melee-defense": 1})
    assert dice(game, "weapon=Ax facts=wielding-a-weapon-it-is-trained-in") == "2a2d3s"


@pytest.mark.parametrize(
    ("quality", "arm", "fact"),
    [("defensive", "Gun", "defensive"), ("deflection", "Ax", "deflecting")],
)
def test_a_weapon_defends_against_one_kind_of_attack(quality, arm, fact):
    game = duel(target={"weapons": [gun(**{quality: 2})]})
    assert dice(game, f"weapon={arm} facts=wielding-its-{fact}-weapon") == "2a2d"


@pytest.mark.parametrize("quality", ["cumbersome", "unwieldy"])
def test_a_mounted_weapon_weighs_nothing(quality):
    game = with_craft(cannon=weapon("Cannon", "gunnery", 4, has={quality: 5}))
    assert game("pool Hawk against=Kite weapon=Cannon")["dice"] == "2p2d"


@pytest.mark.parametrize(
    ("lines", "boosts"),
    [
        (["turn Ana"], 2),
        (["turn Bo", "turn Ana"], 0),
        (["round"], 0),
        (["turn Ana", "round", "turn Ana"], 0),
    ],
)
def test_quick_strike_believes_a_tracker_before_a_claim(lines, boosts):
    game = duel("Quick Strike 2")
    game(*lines)
    claim = "facts=before-the-target-has-acted"
    assert game(f"pool Ana against=Bo weapon=Gun {claim}")["boost"] == boosts


@pytest.mark.parametrize("talent", ["Barrage 2", "Deadly Accuracy (Gunnery)", "Deadly Accuracy"])
def test_a_personal_talent_adds_nothing_to_a_crafts_gun(talent):
    game = with_craft(talent)
    game("attack Kite by=Hawk weapon=Cannon range=long successes=1 facts=with-its-chosen-skill")
    assert game["Kite"]["wounds"] == 4 + 1 - 1


@pytest.mark.parametrize(
    ("talent", "totalled"),
    [
        ("Deadly Accuracy (Ranged [Heavy])", True),
        ("Deadly Accuracy", True),
        ("Deadly Accuracy (Melee)", False),
    ],
)
def test_deadly_accuracy_is_not_added_twice_or_to_another_skill(talent, totalled):
    arms = [gun() | {"totalled": totalled}]
    game = duel(talent, arms=arms, attacker={"skills": {"ranged-heavy": 3}})
    assert dealt(game, "weapon=Gun facts=with-its-chosen-skill") == 9 + 1 - 3


def test_a_typed_damage_is_no_printed_total():
    game = duel("Feral Strength 2", arms=[weapon("Ax", "melee", 7, totalled=True)])
    assert dealt(game, "weapon=Ax damage=7") == 7 + 1 - 3
    assert dealt(game, "weapon=Ax damage=5") == 5 + 2 + 1 - 3


def test_wookiee_rage_adds_nothing_to_a_shot():
    game = duel("Wookiee Rage")
    game("set Ana wounds=1", "crit Ana dice=11")
    assert dealt(game, "weapon=Gun") == 9 + 1 - 3


def test_powerful_blast_adds_nothing_to_a_crafts_missile():
    game = with_craft("Powerful Blast 2")
    game("attack Kite by=Hawk weapon=Cannon blast=4 failures=1 advantage=3 spend=blast")
    assert game["Kite"]["wounds"] == 4 - 1


def test_master_grenadier_makes_only_blast_cheaper():
    game = duel("Master Grenadier", arms=[gun(blast=4, burn=1)])
    game("attack Bo by=Ana weapon=Gun successes=1 advantage=1")
    assert options(game) == ["blast"]


@pytest.mark.parametrize(
    ("ana", "bo", "line", "wounds", "strain"),
    [
        ("Surgeon 2, Physician 2", "", "stimpack Bo by=Ana", 5, 0),
        ("Bacta Specialist 2, Solid Repairs 2", "Regeneration", "stimpack Bo by=Ana", 5, 0),
        ("Rapid Recovery 2, Fine Tuning 2", "", "medicine Bo by=Ana successes=1", 1, 0),
        ("Stimpack Specialization 2", "", "medicine Bo by=Ana successes=1", 1, 0),
        ("Physician 2", "Droid", "medicine Bo by=Ana successes=1", 1, 0),
    ],
)
def test_a_healing_talent_helps_only_its_own_kind_of_care(ana, bo, line, wounds, strain):
    game = duel(ana, bo)
    game("set Bo wounds=20 strain=20", line)
    assert (20 - game["Bo"]["wounds"], 20 - game["Bo"]["strain"]) == (wounds, strain)


@pytest.mark.parametrize(
    ("talent", "attack"),
    [
        ("Soft Spot", "Kite by=Hawk weapon=Cannon"),
        ("Targeted Blow", "Kite by=Hawk weapon=Cannon scale=personal"),
        ("Anatomy Lessons", "Kite by=Ana damage=4 skill=melee scale=planetary"),
        ("Dead to Rights", "Bo by=Ana weapon=Gun"),
        ("Stunning Blow", "Bo by=Ana weapon=Gun"),
        ("Stunning Blow", "Kite by=Ana weapon=Ax"),
        ("Pressure Point", "Bo by=Ana weapon=Ax"),
        ("Pressure Point", "Kite by=Ana weapon=Unarmed"),
        ("Pressure Point", "R4 by=Ana weapon=Unarmed"),
        ("Natural Pilot", "Bo by=Ana weapon=Gun"),
        ("Natural Brawler", "Bo by=Ana weapon=Gun"),
        ("Natural Marksman", "Bo by=Ana weapon=Ax"),
        ("Dodge", "Bo by=Ana weapon=Gun"),
    ],
)
def test_what_an_attacker_cannot_pay_for(talent, attack):
    game = with_craft(talent)
    game("add R4 kind=rival wt=9 droid=yes")
    assert "attacker cannot use" in game.refusal(f"attack {attack} successes=1 use={talent}")


@pytest.mark.parametrize(
    "attack",
    ["by=Hawk weapon=Cannon scale=personal", "by=Ana damage=4 skill=melee scale=planetary"],
)
def test_a_vehicle_weapon_is_one_that_is_mounted_or_of_that_scale(attack):
    game = with_craft("Dead to Rights")
    game(f"attack Kite {attack} successes=1 use=dead-to-rights")
    assert "+ 1 Dead to Rights" in game.text()


def test_improved_dead_to_rights_is_not_free():
    game = with_craft("Dead to Rights (Improved)")
    game("attack Kite by=Hawk weapon=Cannon successes=1")
    assert game["Kite"]["wounds"] == 4 + 1 - 1


@pytest.mark.parametrize(
    ("talent", "target"),
    [
        ("Dodge", "Kite"),
        ("Heroic Resilience", "Kite"),
        ("Armor Master (Supreme)", "Kite"),
        ("Hold Together", "Bo"),
    ],
)
def test_what_a_target_cannot_pay_for(talent, target):
    attack = f"attack {target} by=Hawk weapon=Cannon successes=1 react={talent}"
    assert "target cannot use" in with_craft("", talent).refusal(attack)


@pytest.mark.parametrize(
    ("talents", "arm", "offered"),
    [
        ("Parry 2, Reflect 2", "weapon=Ax", ["Parry 2"]),
        ("Parry 2, Reflect 2", "weapon=Gun", ["Reflect 2"]),
        ("Parry 2, Reflect 2", "damage=9", ["Parry 2", "Reflect 2"]),
        ("Parry (Supreme) 3, Reflect (Supreme) 3", "damage=9", ["Parry 3", "Reflect 3"]),
        ("Parry (Supreme) 1, Parry (Improved) 3", "weapon=Ax", ["Parry 3"]),
        ("Parry (Supreme) 3, Parry (Improved) 1", "weapon=Ax", ["Parry 3"]),
    ],
)
def test_parry_meets_a_blow_and_reflect_a_shot(talents, arm, offered):
    game = duel("", talents)
    game(f"attack Bo by=Ana {arm} successes=1")
    assert [*buttons(game)] == offered


@pytest.mark.parametrize(
    ("talents", "keys"),
    [
        ("Unarmed Parry, Parry 1", "weapon=Ax parry=1"),
        ("Reflect (Supreme)", "weapon=Gun reflect=1"),
        ("Parry (Supreme)", "weapon=Gun reflect=1 facts=after-a-turn-with-no-attack"),
        ("Reflect (Supreme)", "weapon=Ax parry=1 facts=after-a-turn-with-no-attack"),
    ],
)
def test_a_deflection_costs_its_3_strain(talents, keys):
    game = duel("", talents, target={"weapons": ARMS})
    assert dealt(game, keys, "strain") == 3


def test_supreme_armor_master_guards_one_critical_a_round():
    game = duel("", "Armor Master (Supreme)", arms=[gun(linked=1)])
    spending = "advantage=8 spend=linked,critical-1,critical-1 dice=41,1"
    game(f"attack Bo by=Ana weapon=Gun successes=1 {spending} react=armor-master-supreme")
    assert game["Bo"]["criticals"] == ["sudden-jolt", "sudden-jolt"]  # 41 − 30, and 1 + 10
    assert "once this round" in game.refusal(
        "attack Bo by=Ana weapon=Gun successes=1 advantage=3 react=armor-master-supreme"
    )


@pytest.mark.parametrize(
    ("talent", "has", "target"),
    [
        ("Knockdown", {}, "Bo"),
        ("Sweep Attack", {}, "Bo"),
        ("Disorient", {}, "Kite"),
        ("", {"concussive": 1, "disorient": 1, "stun": 1}, "Kite"),
        ("", {"stun_droid": 1}, "Bo"),
        ("", {"guided": 3}, "Bo"),
        ("", {"sunder": 1}, "Kite"),
        ("", {"ion": 1, "disorient": 1}, "Bo"),
    ],
)
def test_what_a_shots_triumph_cannot_buy(talent, has, target):
    game = with_craft(talent, arms=[gun(**has)])
    game(f"attack {target} by=Ana weapon=Gun successes=1 triumph=1 crit=0")
    assert options(game) == []


def test_knockdown_raises_no_other_price_and_its_own_once():
    arms = [weapon("Ax", "melee", 7, has={"knockdown": 1, "disorient": 1})]
    game = duel("Knockdown", arms=arms, target={"silhouette": 3})
    game("attack Bo by=Ana weapon=Ax successes=1 advantage=9 crit=0")
    labels = [option.label for option in game.offers()[0].options[:-1]]
    assert labels == ["Disorient (2 Advantage)", "Knockdown (4 Advantage)"]


def test_the_knockdown_talent_raises_no_other_price():
    game = duel("Knockdown, Disorient", target={"silhouette": 2})
    game("attack Bo by=Ana weapon=Ax successes=1 triumph=2 crit=0")
    labels = {option.label for option in game.offers()[0].options[:-1]}
    assert labels == {"Disorient (2 Advantage)", "Knockdown (2 Triumphs)"}


def test_vicious_for_droids_adds_nothing_to_flesh():
    game = duel(arms=[gun(vicious_droid=3)])
    game("attack Bo by=Ana weapon=Gun successes=1 advantage=3 dice=11")
    assert game["Bo"]["criticals"] == ["sudden-jolt"]


def test_an_ion_weapon_that_also_stuns_strains_a_craft():
    game = with_craft()
    game("attack Kite by=Hawk weapon=Cannon successes=1 ion=yes stun=yes")
    assert (game["Kite"]["wounds"], game["Kite"]["strain"]) == (0, 4)


def test_a_condition_that_could_change_nothing_is_no_button():
    game = duel("Point Blank 2, Teamwork", "Parry (Supreme)")
    game("attack Bo by=Ana weapon=Gun successes=1 range=long")
    assert buttons(game) == {}
    game("attack Bo by=Ana weapon=Gun failures=1")
    assert buttons(game) == {}


def test_a_miss_offers_nothing_that_needs_a_hit():
    game = duel("Soft Spot, Feral Strength", "Parry 2, Reflect 2", arms=[gun(stun_setting=1)])
    for keys in ("weapon=Gun", "damage=9"):
        game(f"attack Bo by=Ana {keys} failures=1")
        assert buttons(game) == {}


def test_a_talent_of_the_roll_is_no_button_once_a_person_has_rolled():
    game = duel("Frenzied Attack 2", "Dodge 2")
    game("attack Bo by=Ana weapon=Ax successes=1")
    assert buttons(game) == {}


def test_a_skills_button_keeps_the_range_that_was_given():
    game = duel("Point Blank 2, Barrage 3")
    game("attack Bo by=Ana damage=9 successes=1 range=long")
    (label,) = buttons(game)
    press(game, label)
    assert game["Bo"]["wounds"] == 9 + 3 + 1 - 3


@pytest.mark.parametrize("cousin", ["kind=pc", "kind=nemesis wounds=10"])
def test_only_an_ally_on_their_feet_gives_shelter(cousin):
    game = duel()
    game(f"add Cy {cousin} wt=9 st=9 traits=Circle of Shelter,Parry 2")
    game("attack Bo by=Ana weapon=Ax successes=1")
    assert buttons(game) == {}


def test_one_who_gives_shelter_parries_for_themselves_once():
    game = duel("", "Circle of Shelter, Parry 2")
    game("attack Bo by=Ana weapon=Ax successes=1")
    assert [button.option.label for button in game.last.entries[0].buttons] == ["Parry 2"]


def test_a_characters_defenses_count_for_nothing_on_a_craft():
    game = with_craft(cannon=weapon("Cannon", "gunnery", 4, has={"breach": 1}))
    game("set Kite traits=Durable 3,Unstoppable,Cortosis,Resolve 2")
    game("attack Kite by=Hawk weapon=Cannon successes=1 ion=yes")
    assert game["Kite"]["strain"] == 4 + 1
    game("crit Kite dice=1", "crit Kite dice=1")
    assert game["Kite"]["criticals"] == ["mechanical-stress", "jostled"]


@pytest.mark.parametrize("talent", ["Parry", "Reflect"])
def test_the_attackers_own_deflection_is_no_button(talent):
    game = duel(talent)
    game("attack Bo by=Ana damage=9 successes=1")
    assert buttons(game) == {}


def test_a_bacta_specialist_does_not_speed_a_droids_rest():
    healed = []
    for ana in ("", "Bacta Specialist 2"):
        game = duel(ana, "Droid")
        game("set Bo wounds=20", "rest Bo by=Ana")
        healed.append(20 - game["Bo"]["wounds"])
    assert healed == [1, 1]
