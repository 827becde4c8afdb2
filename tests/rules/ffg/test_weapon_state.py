"""The qualities that change the dice, and what a weapon remembers from shot to shot."""

import pytest

from rules.base import Call
from tests.rules.ffg.duel import SHIP, add, buttons, dealt, dice, duel, gun, press, weapon

SHOT = "attack Bo by=Ana weapon=Gun successes=1"


def state(game, name="Ana"):
    return game[name]["weapon-states"][0]


@pytest.mark.parametrize(
    ("has", "keys", "pool"),
    [
        ({"accurate": 2}, "", "2a2b2d"),
        ({"inaccurate": 2}, "", "2a2d2s"),
        ({"cumbersome": 3, "auto_fire": 1}, "auto-fire=yes", "2a4d"),
        ({"cumbersome": 1, "auto_fire": 1}, "", "2a2d"),
        ({"unwieldy": 4}, "", "2a4d"),
    ],
)
def test_dice(has, keys, pool):
    assert dice(duel(arms=[gun(**has)]), f"weapon=Gun range=medium {keys}") == pool


def test_superior_adds_an_advantage_to_dice_and_nothing_to_its_damage():
    game = duel(arms=[gun(superior=1) | {"damage": 7}])
    game("attack Bo by=Ana weapon=Gun range=short dice=2,1,4")
    assert "Superior adds 1 Advantage: 1 success." in game.text()
    assert game["Bo"]["wounds"] == 5


@pytest.mark.parametrize(
    ("quality", "keys", "from_tabletop", "left"),
    [
        ("superior", "", False, 1),
        ("superior", "", True, 2),
        ("superior", "dice-only=no", True, 1),
        ("inferior", "", True, 0),
    ],
)
def test_typed_symbols_are_the_whole_result(quality, keys, from_tabletop, left):
    game = duel(arms=[gun(**{quality: 1})])
    assert game(f"{SHOT} advantage=1 {keys}", from_tabletop=from_tabletop)["advantage-left"] == left
    assert game("amend bonus=1")["advantage-left"] == left


def test_superior_is_not_added_again_when_its_symbols_are_spent():
    game = duel(arms=[gun(superior=1, linked=1)])
    game(f"{SHOT} advantage=1", from_tabletop=True)
    assert game("choose linked")["advantage-left"] == 0


@pytest.mark.parametrize(
    ("quality", "arm", "key"), [("defensive", "Ax", "melee"), ("deflection", "Gun", "ranged")]
)
def test_a_defensive_weapon_is_a_button_only_where_the_sheet_cannot_hold_it(quality, arm, key):
    game = duel(
        target={"weapons": [weapon("Staff", "melee", 3, has={quality: 2})], f"{key}-defense": 1}
    )
    game(f"attack Bo by=Ana weapon={arm}")
    assert "Ana rolls 2a2d1s" in game.text()
    press(game, *buttons(game))
    assert "Ana rolls 2a2d2s" in game.text()
    game(f"set Bo {key}-defense=2", f"attack Bo by=Ana weapon={arm}")
    assert buttons(game) == {}


@pytest.mark.parametrize(("bo", "strain", "bonus"), [("Droid", 7 + 2, True), ("", 0, False)])
def test_qualities_for_droids_only(bo, strain, bonus):
    game = duel(bo=bo, arms=[gun(stun_damage_droid=1, stun_droid=2, vicious_droid=1)])
    game(f"{SHOT} advantage=5 spend=stun-droid,critical dice=11")
    assert (game["Bo"]["strain"], "11 + 10 Vicious" in game.text()) == (strain, bonus)


def test_shots_run_out_and_come_back():
    game = duel(arms=[gun(limited_ammo=2)])
    game(SHOT, "amend successes=2", "attack Bo by=Ana weapon=Gun failures=1")
    assert "no shots left" in game.refusal(SHOT)
    game("reload Ana", actor=game.player("Ana"))
    game(SHOT)
    assert state(game)["shots-left"] == 1
    assert game("end-encounter") == {} and state(game)["shots-left"] == 2


def test_grenades_are_counted_if_their_number_is_known_and_stay_used_up():
    grenade = weapon("Gun", "ranged-light", 8, has={"limited_ammo": 1})
    game = duel(arms=[grenade])
    game(SHOT, SHOT)
    assert "is not counted" in game.text()
    game = duel(arms=[grenade | {"carried": 2}])
    game(SHOT, "end-encounter", SHOT)
    game("reload Ana", actor=game.player("Ana"))
    assert "no shots left" in game.refusal(SHOT)


def test_a_crafts_launchers_share_their_shots_and_wait_for_the_gm():
    game, line = duel(), "attack Foe by=Ship weapon=Gun successes=1"
    game(add("Ship", **SHIP, weapons=[gun(limited_ammo=3, slow_firing=1)] * 2), add("Foe", **SHIP))
    game(line, line)
    assert "ready in round 3" in game.refusal(line)
    game("end-encounter", line)
    assert state(game, "Ship")["shots-left"] == 3


def test_a_group_is_only_reminded_of_its_ammunition():
    game = duel(arms=[gun(limited_ammo=1)])
    game("set Ana kind=minion count=3", SHOT, SHOT)
    assert "is not counted" in game.text()


def test_slow_firing():
    game = duel(arms=[gun(slow_firing=1)])
    game(SHOT, "round")
    assert "ready in round 3" in game.refusal(SHOT)
    game("round", SHOT)


def test_prepare():
    game = duel(arms=[gun(prepare=2)])
    game("prepare Ana", actor=game.player("Ana"))
    assert state(game)["needs-preparing"] == 1
    game(SHOT)
    assert "takes 1 maneuver to prepare" in game.text()
    game(SHOT)
    assert "to prepare" not in game.text()


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ("range=long", "reaches medium range"),
        ("range=medium set-to-stun=yes", "stun setting reaches short"),
    ],
)
def test_range_is_a_limit(keys, problem):
    game = duel(arms=[gun(stun_setting=1) | {"range": "medium"}])
    assert problem in game.refusal(f"{SHOT} {keys}")
    game(f"{SHOT} {keys} force=yes", f"{SHOT} range=medium", f"{SHOT} range=short set-to-stun=yes")


def test_sunder_damages_a_weapon_step_by_step():
    held = [weapon("Staff", "melee", 3, has={"cortosis": 1}), weapon("Knife", "melee", 1), gun()]
    game = duel(
        arms=[weapon("Saber", "lightsaber", 6, has={"sunder": 1})], target={"weapons": held}
    )
    game("attack Bo by=Ana weapon=Saber failures=1 advantage=4")
    assert [option.id for option in game.offers()[0].options] == ["sunder", "sunder-gun", "dismiss"]
    back = "pool Bo weapon=Gun against=Ana"
    assert game("choose sunder-gun", back)["dice"] == "2a2d1s"
    assert game("choose sunder-gun", back)["dice"] == "2a3d"
    game("choose sunder", "choose sunder-gun")
    states = {each["name"]: each["damage"] for each in game["Bo"]["weapon-states"]}
    assert states == {"Knife": "minor", "Gun": "major"}
    assert "major damage" in game.refusal("attack Ana by=Bo weapon=Gun successes=1")
    game("damage-weapon Bo weapon=Gun", "end-encounter")
    assert "is destroyed" in game.refusal("attack Ana by=Bo weapon=Gun successes=1")
    assert game("damage-weapon Bo weapon=Gun to=none", back)["dice"] == "2a2d"


def test_guided_tries_again_with_its_own_dice_and_no_further_shot():
    game = duel("Point Blank 2", arms=[gun(guided=3, limited_ammo=1, slow_firing=1)])
    game(
        "status Ana add=disoriented",
        "attack Bo by=Ana weapon=Gun range=short failures=1 advantage=3",
    )
    game("choose guided", actor=game.player("Ana"))
    game("choose home-in dice=6,6,1,1,1")
    assert "Rolled 3a2d: 0 successes, 2 Advantage" in game.text()
    game("amend dice=7,7,5,1,1")
    assert game["Bo"]["wounds"] == 8
    game("amend failures=1 advantage=3", "choose guided")
    assert game.offers()[0].options[0].id == "home-in"


def test_a_tractor_beam_holds_until_the_pilot_breaks_free():
    game = duel()
    game(add("Ship", **SHIP, weapons=[weapon("Beam", "gunnery", 0, has={"tractor": 3})]))
    game(add("Foe", **SHIP, pilot="Bo"), "attack Foe by=Ship weapon=Beam successes=5")
    assert (game["Foe"]["wounds"], game["Foe"]["statuses"]) == (0, ["tractored"])
    assert (
        "Bo rolls Piloting Space or Piloting Planetary at difficulty 3" in game.offers()[0].prompt
    )
    game("choose roll failures=1", "end-encounter", "escape Foe successes=1")
    assert game["Foe"]["statuses"] == []


def test_part_of_a_name_must_fit_one_weapon():
    game = duel(
        arms=[gun(), weapon("Light gun", "ranged-light", 5), weapon("Light ax", "melee", 4)]
    )
    assert [dealt(game, f"weapon={name}") for name in ("gun", "ax")] == [7, 2]
    assert "several weapons like" in game.refusal("attack Bo by=Ana weapon=light successes=1")


def states(game, key, name="Ana"):
    return {state["name"]: state[key] for state in game[name]["weapon-states"]}


@pytest.mark.parametrize(("reach", "beyond"), [("engaged", "short"), ("long", "extreme")])
def test_each_band_is_beyond_the_one_before(reach, beyond):
    game = duel(arms=[gun() | {"range": reach}])
    game(f"{SHOT} range={reach}")
    assert f"reaches {reach} range" in game.refusal(f"{SHOT} range={beyond}")


def test_a_crafts_gun_has_a_range_only_among_craft():
    game = duel()
    cannon = weapon("Cannon", "gunnery", 1, range="close")
    game(add("Hawk", **SHIP, weapons=[cannon]), add("Kite", **SHIP))
    game("attack Bo by=Hawk weapon=Cannon successes=1 range=extreme")
    assert game["Bo"]["wounds"] == 20 - 3
    shot = "attack Kite by=Hawk weapon=Cannon successes=1 range=short"
    assert "reaches close range" in game.refusal(shot)


def test_damage_is_set_repaired_and_stops_at_destroyed():
    game = duel(arms=[gun()])
    game("damage-weapon Ana to=destroyed", "damage-weapon Ana")
    assert states(game, "damage") == {"Gun": "destroyed"}
    assert game.text() == "Ana's Gun is destroyed."
    game("damage-weapon Ana to=none")
    assert states(game, "damage") == {}


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("damage-weapon Ana", "Say which `weapon`: Gun or Ax"),
        ("damage-weapon Ana weapon=Bow", "Ana has no weapon `Bow`"),
        ("reload Ana", "Ana has no weapon with Limited Ammo"),
        ("prepare Ana weapon=Ax", "needs no more preparing"),
    ],
)
def test_a_weapons_verb_needs_a_weapon_that_it_fits(line, problem):
    assert problem in duel(arms=[gun(), weapon("Ax", "melee", 7)]).refusal(line)


def test_each_encounter_needs_its_own_preparing():
    game = duel(arms=[gun(prepare=2)])
    game("prepare Ana", "prepare Ana")
    assert states(game, "needs-preparing") == {"Gun": 0}
    game("end-encounter")
    assert states(game, "needs-preparing") == {"Gun": 2}


def test_a_launcher_is_full_again_after_the_encounter_and_has_only_its_own_shots():
    pistol = weapon("Pistol", "ranged-light", 6, has={"limited-ammo": 3})
    game = duel(arms=[gun(limited_ammo=1), pistol])
    game(SHOT, "attack Bo by=Ana weapon=Pistol successes=1")
    assert "Ana's Pistol has 2 shots left" in game.text()
    game(f"{SHOT} force=yes")
    assert states(game, "shots-left") == {"Gun": 0, "Pistol": 2}
    game("end-encounter")
    assert states(game, "shots-left") == {"Gun": 1, "Pistol": 3}


def test_a_typed_weapons_ammunition_is_not_counted():
    game = duel()
    keys = {"by": "Ana", "weapon": "Bow", "damage": 5, "qualities": {"limited-ammo": 2}}
    for _ in range(2):
        game(Call(verb="attack", targets=["Bo"], values=keys | {"successes": 1}))
        assert "Bow has Limited Ammo, which is not counted" in game.text()


def test_two_slow_guns_of_one_name_cool_down_apart():
    game = duel(arms=[gun(slow_firing=1)] * 2)
    game(SHOT, "round", SHOT)
    assert "ready in round 3" in game.refusal(SHOT)


def test_a_missile_that_homes_in_fires_no_second_shot():
    game = duel(arms=[gun(guided=3, limited_ammo=3)])
    game("attack Bo by=Ana weapon=Gun failures=1 advantage=3 spend=guided", "choose home-in")
    assert states(game, "shots-left") == {"Gun": 2}


def test_gunnery_is_not_fired_while_engaged_unless_the_gm_allows_it():
    game = duel(arms=[weapon("Gun", "gunnery", 9)])
    assert "Gunnery cannot be used while engaged" in game.refusal(f"{SHOT} range=engaged")
    game(f"{SHOT} range=short")
    game("attack Bo by=Ana weapon=Gun range=engaged force=yes")
    assert "Ana rolls 2a3d" in game.text()


def test_a_crafts_gunner_is_engaged_with_nobody():
    game = duel()
    game(add("Hawk", **SHIP), "attack Bo by=Hawk damage=9 scale=personal successes=1 range=engaged")
    assert game["Bo"]["wounds"] == 9 + 1 - 3


def test_qualities_typed_as_text_are_refused_with_the_way_to_give_them():
    assert "pierce=2" in duel().refusal("attack Bo damage=6 successes=1 qualities=Pierce 2")
