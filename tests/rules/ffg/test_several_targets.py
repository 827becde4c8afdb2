"""One roll has one set of symbols, whoever it reaches; and whose weapon and scale it has."""

import pytest

from rules.base import Request
from tests.rules.ffg.duel import SHIP, add, buttons, duel, gun, press, weapon

MOB = ("A", "B", "C")


def crowd(*arms, ana=""):
    game = duel(ana, arms=list(arms))
    game(*(f"add {name} kind=rival wt=50 soak=2" for name in MOB))
    return game


def wounds(game):
    return [game[name]["wounds"] for name in MOB]


def labels(game):
    return [option.label for option in game.offers()[-1].options]


def test_auto_fire_at_three_is_three_hits_in_one_entry():
    game = crowd(gun(auto_fire=1))
    game("attack A,B,C by=Ana weapon=Gun successes=2 advantage=4", "choose all")
    assert (wounds(game), game.offers()) == ([9, 9, 9], [])
    assert game.last.entries[0].title == "Ana attacks A, B and C"
    game("amend successes=3")
    assert wounds(game) == [10, 10, 10]
    game("amend advantage=2")
    assert wounds(game) == [10, 10, 0]


def test_the_hardest_target_is_rolled_against_and_hit_first():
    game = crowd(gun(auto_fire=1))
    game("set B adversary=1", "attack A,B,C by=Ana weapon=Gun", "choose all dice=4,4,1,1,1")
    assert "Ana rolls 2a1c2d" in game.text()
    assert wounds(game) == [0, 11, 0]


def test_a_grenade_hits_one_and_its_blast_the_others():
    game = crowd(gun(blast=6, limited_ammo=2))
    game("attack A,B,C by=Ana weapon=Gun successes=1 advantage=2", "choose all")
    assert (wounds(game), game["Ana"]["weapon-states"][0]["shots-left"]) == ([8, 5, 5], 1)


def test_a_plain_weapon_hits_only_one():
    game = crowd(gun())
    game("attack A,B,C by=Ana weapon=Gun successes=1")
    assert labels(game) == ["Hit A", "Hit B", "Hit C", "Pick the target", "Dismiss"]


def test_each_button_says_whom_it_hits():
    game = crowd(gun(auto_fire=1))
    game("attack A,B,C by=Ana weapon=Gun successes=1 advantage=7", "choose Hit B")
    shots = [label for label in labels(game) if label.startswith("Auto-fire at")]
    assert shots == [f"Auto-fire at {name} (2 Advantage)" for name in "ABC"]
    game('choose "Auto-fire at C (2 Advantage)"')
    assert [label for label in labels(game) if "Critical" in label] == [
        "Critical on C",
        "Critical on B",
    ]
    game("choose Critical on B dice=11", "choose auto-fire")
    assert (wounds(game), [len(game[name]["criticals"]) for name in MOB]) == ([8, 8, 8], [0, 1, 0])


def test_auto_fire_at_two_ticked_targets_hits_both():
    game = crowd(gun(auto_fire=1))
    game("attack A by=Ana weapon=Gun successes=1 advantage=6", "choose auto-fire-other target=B,C")
    assert wounds(game) == [8, 8, 8]
    game("choose auto-fire")
    assert wounds(game) == [16, 8, 8]


@pytest.mark.parametrize("order", [("linked", "critical dice=11"), ("critical dice=11", "linked")])
@pytest.mark.parametrize(("label", "left"), [("the critical", (16, 0)), ("Linked", (8, 1))])
def test_taking_back_one_purchase_leaves_the_other(order, label, left):
    game = crowd(gun(linked=1))
    game(
        "attack A by=Ana weapon=Gun successes=1 advantage=5", *(f"choose {each}" for each in order)
    )
    press(game, f"Take {label} back", actor=game.player("Ana"))
    assert (game["A"]["wounds"], len(game["A"]["criticals"])) == left


def test_only_what_counts_is_bought():
    game = duel()
    game("add Mob kind=minion wt=5 soak=5 count=4", "add Cy kind=rival wt=5 soak=5")
    left = game("attack Mob damage=6 breach=1 crit=2 successes=1 advantage=4 triumph=1")
    assert (game["Mob"]["standing"], left["advantage-left"], left["triumph-left"]) == (2, 2, 1)
    left = game("attack Cy damage=12 crit=3 successes=1 advantage=3")
    assert (game["Cy"]["criticals"], left["advantage-left"], game.offers()) == ([], 3, [])


@pytest.mark.parametrize(("selected", "answer"), [(MOB, "Hit B"), (("A", "C"), "aim target=B")])
def test_a_macro_waits_whole_for_its_target(selected, answer):
    game = crowd(gun())
    lines = ["damage Ana strain=2", "attack @selected damage=9 successes=1", "status Ana add=prone"]
    game.play(Request(commands=lines, selected=tuple(map(game.id, selected))))
    assert game["Ana"]["strain"] == 0
    game(f"choose {answer}")
    assert (game["Ana"]["strain"], game["Ana"]["statuses"], wounds(game)) == (
        2,
        ["prone"],
        [0, 8, 0],
    )
    game("undo")
    assert (game["Ana"]["strain"], wounds(game)) == (0, [0, 0, 0])


def test_a_typed_weapon_has_its_attackers_scale_and_a_button_for_the_other():
    game = duel()
    game(add("Ship", **SHIP), "attack Ship by=Ana damage=9 successes=1")
    assert game["Ship"]["wounds"] == 0
    press(game, "It was a planetary weapon")
    game("attack Bo by=Ship damage=5 successes=1")
    assert (game["Ship"]["wounds"], game["Bo"]["wounds"]) == (9, 57)


@pytest.mark.parametrize(
    ("keys", "trauma"),
    [
        ("weapon=laser", 6),
        ("damage=6", 6),
        ("damage=6 skill=gunnery", 6),
        ("weapon=Gun", 0),
        ("damage=6 skill=ranged-heavy", 0),
        ("damage=6 scale=personal", 0),
    ],
)
def test_someone_aboard_fires_the_crafts_guns(keys, trauma):
    game, line = duel(), f"attack Foe by=Ana successes=1 {keys}"
    game(
        add("Ship", **SHIP, crew="Ana", weapons=[weapon("Laser", "gunnery", 6)]), add("Foe", **SHIP)
    )
    game(line)
    assert game["Foe"]["wounds"] == trauma
    game("set Ship strain=31")
    if trauma:
        assert "Ship" in game.refusal(line)


def test_the_bridge_asks_for_the_skill_before_it_rolls_a_typed_weapon():
    game = duel()
    game("crit Ana dice=58", "attack Bo by=Ana damage=7 pool=3a")
    assert game.offers()[0].prompt == "With which skill does Ana attack Bo?"
    game("choose ranged-light", actor=game.player("Ana"))
    assert "Ana rolls 3a3d" in game.text()


def test_a_talent_that_depends_on_an_unknown_skill_is_a_button():
    game = duel("Point Blank 2, Feral Strength 1")
    game("attack Bo by=Ana damage=7 successes=1")
    assert [*buttons(game)] == [
        "With Brawl: Feral Strength +1",
        "With Ranged Light at short range: Point Blank +2",
    ]
    press(game, "With Brawl: Feral Strength +1")
    assert game["Bo"]["wounds"] == 6


def test_the_log_shows_the_symbols_and_who_missed():
    game = duel()
    game("attack Bo by=Ana weapon=Gun failures=1 threat=2 despair=1")
    told = "The roll: 1 failure, 2 Threat, 1 Despair. Ana misses Bo."
    assert game.text() == f"{told} 2 Threat and 1 Despair left to spend."
