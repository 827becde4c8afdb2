"""The dice of an attack or a check, from its situation and from what is typed."""

import pytest

from rules.base import ONLOOKER
from tests.rules.ffg.duel import SHIP, add, dice, duel, gun, weapon


@pytest.mark.parametrize(
    ("keys", "pool"),
    [
        ("weapon=Gun range=close", "2a1d"),
        ("weapon=Gun range=extreme", "2a4d"),
        ("weapon=Ax range=engaged", "2a2d"),
        ("skill=ranged-heavy range=engaged", "2a3d"),
        ("weapon=Gun boost=2 setback=1 upgrades=1", "2a2b1c1d1s"),
        ("weapon=Gun pool=1a1b1s boost=1 setback=1", "1a2b2d2s"),
        ("weapon=Gun pool=aab", "2a1b2d"),
        ("weapon=Gun pool=2a1c", "2a1c"),
        ("weapon=Gun difficulty=0", "2a"),
    ],
)
def test_the_keys_of_an_attack(keys, pool):
    assert dice(duel(), keys) == pool


@pytest.mark.parametrize(
    ("reach", "keys", "pool"),
    [("short", "", "2a1d"), ("long", "", "2a2d"), ("long", "set-to-stun=yes", "2a1d")],
)
def test_with_no_range_given_none_is_assumed_that_the_shot_cannot_reach(reach, keys, pool):
    arms = [weapon("Gun", "ranged-heavy", 9, range=reach, has={"stun_setting": 1})]
    assert dice(duel(arms=arms), f"weapon=Gun {keys}") == pool


def test_ranks_above_the_characteristic_are_ability_dice():
    assert dice(duel(attacker={"skills": {"melee": 5}}), "weapon=Ax") == "2p3a2d"


@pytest.mark.parametrize(("size", "pool"), [(0, "2a3d"), (1, "2a2d"), (3, "2a2d"), (4, "2a1d")])
def test_two_silhouettes_of_difference_tell_on_foot(size, pool):
    game = duel(attacker={"silhouette": 2}, target={"silhouette": size})
    assert dice(game, "weapon=Gun") == pool


def test_no_craft_finds_a_target_harder_than_formidable():
    game = duel()
    game(add("Titan", **SHIP | {"silhouette": 9}, pilot="Ana"))
    assert game("pool Titan against=Bo")["dice"] == "2a5d"


@pytest.mark.parametrize(("size", "difficulty"), [(1, 2), (2, 1)])
def test_a_guided_shot_is_a_craft_of_silhouette_0_whatever_fired_it(size, difficulty):
    game = duel(arms=[gun(guided=3)], attacker={"silhouette": 4}, target={"silhouette": size})
    game("damage-weapon Ana to=moderate")
    game("attack Bo by=Ana weapon=Gun failures=1 advantage=3 spend=guided", "choose home-in")
    assert f"Rolled 3a{difficulty}d:" in game.text()


@pytest.mark.parametrize(("count", "pool"), [(2, "1p1a2d"), (7, "2p3a2d")])
def test_a_group_has_five_ranks_at_most(count, pool):
    game = duel()
    game(add("Mob", kind="minion", wt=5, count=count, skills={"melee": 0}))
    assert game("pool Mob against=Bo skill=melee")["dice"] == pool


def test_one_craft_flown_by_a_group_uses_the_groups_ranks():
    game = duel()
    game(add("Crew", kind="minion", wt=5, count=3, skills={"gunnery": 0}))
    game(add("Hawk", **SHIP, pilot="Crew"), add("Kite", **SHIP))
    assert game("pool Hawk against=Kite")["dice"] == "2p2d"


def test_a_squadron_has_its_pilots_own_dice_if_they_are_no_group():
    game = duel(attacker={"skills": {"gunnery": 1}})
    game(add("Wing", **SHIP, count=3, pilot="Ana"), add("Kite", **SHIP))
    assert game("pool Wing against=Kite")["dice"] == "1p1a2d"


@pytest.mark.parametrize(("status", "pool"), [("inspired", "2a1b2d"), ("cowed", "2a2d1s")])
def test_what_a_speech_leaves(status, pool):
    game = duel()
    game(f"status Ana add={status}")
    assert dice(game, "weapon=Gun") == pool


def test_only_the_gm_is_told_whose_trait_changed_the_pool():
    game = duel("", "Adversary 2")
    game("attack Bo by=Ana weapon=Gun")
    assert "Adversary" in game.text()
    assert "Adversary" not in game.text(game.player("Ana")) + game.text(ONLOOKER)


def test_a_roll_needs_dice_or_a_skill_that_there_is():
    game = duel(attacker={"skills": {"podracing": 1}})
    for keys in ("Ana", "skill=cool"):
        assert "Give a pool, or a token and a skill" in game.refusal(f"roll {keys}")
    assert "no skill `col`. Did you mean cool" in game.refusal("roll Ana skill=col")
    assert game("roll Ana skill=podracing pool=1a dice=4")["successes"] == 2
    assert game("roll Ana skill=sabacc successes=3")["successes"] == 3
    assert game("roll successes=2")["successes"] == 2


def test_a_roll_whose_dice_are_unknown_uses_up_nothing_yet():
    game = duel(attacker={"skills": None})
    game("crit Ana dice=21", "roll Ana skill=cool")
    assert game("pool Ana skill=cool")["setback"] == 1


def test_an_attack_that_waits_for_its_roll_is_not_paid_for_yet():
    game = duel("", "Dodge 2", attacker={"skills": None})
    game("attack Bo by=Ana weapon=Gun react=dodge 2")
    assert game["Bo"]["strain"] == 0
    game("choose roll successes=1")
    assert game["Bo"]["strain"] == 2


def test_the_skill_is_not_asked_for_where_it_would_change_no_die():
    game = duel()
    game("attack Bo by=Ana damage=9 pool=1a dice=4,1,1")
    assert (game["Bo"]["wounds"], game.offers()) == (9 + 2 - 3, [])
    game("attack Bo damage=9 pool=1a dice=4,1,1")
    assert game["Bo"]["wounds"] == 2 * 8


def test_an_attacker_whose_skills_are_unknown_is_asked_only_for_the_roll():
    game = duel(attacker={"skills": None})
    game("attack Bo by=Ana damage=9")
    assert [option.label for option in game.offers()[0].options] == ["Enter the roll", "Dismiss"]


def test_the_question_of_the_skill_is_all_that_happens():
    game = duel()
    game("attack Bo by=Ana damage=9")
    (offer,) = game.offers()
    assert offer.prompt == "With which skill does Ana attack Bo?"


@pytest.mark.parametrize(
    ("keys", "hull", "wounds"),
    [
        ("Kite damage=19", 19, 0),
        ("Kite damage=19 scale=personal", 1, 0),
        ("Kite weapon=Gun", 0, 0),
        ("Kite damage=19 weapon=Gun", 1, 0),
        ("Bo damage=4", 0, 2),
        ("Bo damage=4 skill=gunnery", 0, 47),
        ("Bo weapon=Cannon", 0, 47),
    ],
)
def test_whether_someone_aboard_fires_at_the_crafts_scale(keys, hull, wounds):
    game = duel()
    game(add("Hawk", **SHIP, crew="Ana", weapons=[weapon("Cannon", "gunnery", 4)]))
    game(add("Kite", **SHIP), f"attack {keys} by=Ana successes=1")
    assert (game["Kite"]["wounds"], game["Bo"]["wounds"]) == (hull, wounds)


def test_a_craft_is_not_hit_with_its_own_guns_or_a_wrecks():
    game = duel()
    game(add("Wreck", **SHIP, crew="Ana"), "status Wreck add=destroyed", "set Ana wounds=0")
    game(add("Hawk", **SHIP, crew="Ana"), "attack Hawk by=Ana damage=19 successes=1")
    assert game["Hawk"]["wounds"] == 1
    game(add("Kite", **SHIP), "attack Kite by=Ana damage=19 successes=1")
    assert game.last.entries[0].title == "Hawk attacks Kite"


def test_a_squadron_of_two_has_one_rank_and_the_last_craft_none():
    game = duel()
    game(add("Crew", kind="minion", wt=5, count=9, agility=3, skills={"gunnery": 0}))
    game(add("Wing", **SHIP, count=2, pilot="Crew"), add("Kite", **SHIP))
    assert game("pool Wing against=Kite")["dice"] == "1p2a2d"
    game("set Wing wounds=41")
    assert game("pool Wing against=Kite")["dice"] == "3a2d"


@pytest.mark.parametrize(("handling", "pool"), [(2, "2a2b3d"), (-1, "2a3d1s")])
def test_handling_counts_when_a_pilot_regains_control(handling, pool):
    game = duel()
    game(add("Hawk", **SHIP, pilot="Ana", speed=3, handling=handling))
    game("set Hawk current-speed=3", "crit Hawk dice=30", "regain-control Hawk")
    assert f"Ana rolls {pool}:" in game.text()


def test_a_typed_challenge_die_counts_toward_the_difficulty():
    assert duel()("roll Ana skill=cool pool=2a1c2d")["difficulty"] == 3


@pytest.mark.parametrize("keys", ["", "pool=2a"])
def test_a_talent_of_the_roll_is_paid_for_when_the_bridge_rolls(keys):
    game = duel("", "Dodge 2", attacker={"skills": None} if keys else {})
    game(f"attack Bo by=Ana weapon=Gun {keys} react=dodge 2")
    assert (game["Bo"]["strain"], "rolls 2a2c" in game.text()) == (2, True)


def test_a_pool_typed_whole_has_no_difficulty_added_by_the_rules():
    game = duel()
    assert game("set Bo wounds=40", "medicine Bo by=Ana pool=2a1d")["difficulty"] == 1


def test_a_preview_says_whether_it_knows_every_die():
    for skills, is_whole in (({}, True), (None, False)):
        game = duel(attacker={"skills": skills})
        assert game("pool Ana against=Bo weapon=Gun")["whole"] is is_whole
        assert ("The pool is 2a2d." in game.text()) is is_whole


def test_a_weapon_of_personal_scale_is_not_the_crafts_gun():
    game = duel()
    game(add("Hawk", **SHIP, crew="Ana"), add("Kite", **SHIP))
    game("attack Kite by=Ana damage=19 scale=personal successes=1")
    assert game.last.entries[0].title == "Ana attacks Kite"
