"""What the forms and cards are given: pools before the roll, buttons, states and changes."""

import pytest

from rules import catalog_for
from rules.base import GM, Call
from rules.views import lines
from tests.rules.ffg.duel import SHIP, add, buttons, duel, gun, press, weapon
from tests.rules.test_packs import pack
from tests.table import Game


def parts(shown):
    return [(part["source"], part["text"], part["origin"]) for part in shown["parts"]]


class TestThePoolBeforeTheRoll:
    def test_each_die_has_its_source(self):
        game = duel(bo="Adversary 1", arms=[gun(cumbersome=3)], target={"ranged-defense": 1})
        game("damage-weapon Ana to=minor")
        shown = game("pool Ana weapon=Gun against=Bo range=long")
        assert shown["basis"] == "Agility 2, Ranged Heavy 0"
        assert parts(shown) == [
            ("Long range", "+3 difficulty", "situation"),
            ("Defense", "+1 setback", "defense"),
            ("Minor damage to the weapon", "+1 setback", "wear"),
            ("Cumbersome", "+1 difficulty", "quality"),
            ("Adversary", "1 difficulty upgrade", "target"),
        ]

    def test_a_difficulty_that_is_given_replaces_the_rules_reasons(self):
        shown = duel()("pool Ana weapon=Gun against=Bo range=long difficulty=1")
        assert (shown["dice"], parts(shown)) == (
            "2a1d",
            [("As given", "+1 difficulty", "situation")],
        )

    def test_with_no_target_nothing_is_assumed_of_one(self):
        game = duel("Quick Strike", arms=[gun(cumbersome=4)])
        game("turn Ana")
        assert game("pool Ana weapon=Gun against=Bo")["dice"] == "2a1b4d"
        assert game("pool Ana weapon=Gun")["dice"] == "2a4d"

    def test_it_says_why_the_attack_would_be_refused(self):
        game = duel(arms=[gun(limited_ammo=1)])
        assert not game("pool Ana weapon=Gun against=Bo")["obstacle"]
        game("attack Bo by=Ana weapon=Gun successes=0")
        assert "Ana's Gun has no shots left" in game("pool Ana weapon=Gun against=Bo")["obstacle"]

    def test_auto_fire_is_a_choice(self):
        game = duel(arms=[gun(auto_fire=1)])
        (choice,) = game("pool Ana weapon=Gun against=Bo")["choices"]
        values = {"weapon": "Gun", "against": "Bo", **choice["keys"]}
        shown = game(Call(verb="pool", targets=["Ana"], values=values))
        assert (shown["dice"], shown["choices"]) == ("2a3d", [])

    def test_a_player_cannot_tell_which_of_her_own_traits_a_foe_shares(self):
        def seen(bo):
            game = duel("Quick Strike", bo)
            game("turn Ana")
            return parts(game("pool Ana weapon=Gun against=Bo", actor=game.player("Ana")))

        assert seen("Quick Strike") == seen("")

    @pytest.mark.parametrize("keys", ["react=dodg", "react=dodge"])
    def test_a_player_cannot_ask_after_a_foes_talents(self, keys):
        game = duel(bo="Dodge 2")
        refusal = game.refusal(f"pool Ana weapon=Gun against=Bo {keys}", actor=game.player("Ana"))
        assert "dodge" not in refusal.casefold()

    def test_a_player_cannot_read_a_foes_dice_by_seating_it_at_her_gun(self):
        game = duel()
        game(add("Skiff", **SHIP, crew=["Ana"], weapons=[weapon("Laser", "gunnery", 6)]))
        refusal = game.refusal(
            "pool Skiff weapon=Laser gunner=Bo against=Bo", actor=game.player("Ana")
        )
        assert "not your token" in refusal


class TestAButtonIsItsOwnersToPress:
    """Without the GM's word, though the player may own neither the attacker nor the target."""

    def test_a_gunners(self):
        game = duel("Dead to Rights")
        game(add("Skiff", **SHIP, crew=["Ana"], weapons=[weapon("Laser", "gunnery", 6)]))
        game(add("Barge", **SHIP), "attack Barge by=Skiff gunner=Ana weapon=Laser successes=1")
        press(game, "Dead to Rights (Destiny)", actor=game.player("Ana"))
        assert game["Barge"]["wounds"] == 6 + 1 + 1 - 1

    def test_one_that_shelters_an_ally(self):
        game = duel("Parry 2, Circle of Shelter")
        game("add Cy kind=pc wt=20 st=10", "attack Cy by=Bo damage=9 skill=melee successes=1")
        (label,) = buttons(game)
        call = buttons(game)[label].option.calls[0]
        game(call.with_values({"parry": 9}), actor=game.player("Ana"))
        game(call, actor=game.player("Cy"))
        assert game["Cy"]["wounds"] == 10
        game(call, actor=game.player("Ana"))
        assert (game["Cy"]["wounds"], game["Ana"]["strain"]) == (6, 3)


def test_only_the_lines_of_what_was_not_applied_ask_for_adjusting():
    game = duel("Lucky Socks", arms=[gun(sparkling=1)])
    game("attack Bo by=Ana weapon=Gun successes=1")
    marked = [line.text for line in lines(game.last.steps, GM) if line.unapplied]
    assert len(marked) == 2 and "Sparkling" in marked[0] and "Lucky Socks" in marked[1]


def test_a_weapons_state_has_words_and_the_verbs_that_would_help():
    game = duel(arms=[gun(limited_ammo=2, prepare=1, slow_firing=1), weapon("Ax", "melee", 7)])

    def states():
        return [(each["text"], each["verbs"]) for each in game["Ana"]["weapon-states"]]

    assert states() == [("2 shots left, 1 maneuver to prepare", ["prepare"])]
    game("prepare Ana", "attack Bo by=Ana weapon=Gun successes=0", "damage-weapon Ana weapon=Ax")
    assert states() == [
        ("1 shot left, prepared, ready from round 3", ["reload"]),
        ("minor damage", []),
    ]


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ({"parry": 3}, "Parry 2 → 3"),
        ({"parry": 0, "adversary": 2}, "Parry 2 removed, Adversary 2 added"),
        ({"traits": [{"name": "Parry", "rank": 2, "text": "x" * 99}]}, "Parry text changed"),
        ({"skills": {"cool": 2, "melee": 1}}, "cool 1 → 2, melee 1 added"),
        ({"weapons": [gun(pierce=2) | {"damage": 8}]}, "Gun damage 9 → 8, Gun pierce 2 added"),
        ({"weapons": [gun(), gun()], "soak": 1}, "soak 0 → 1, Gun (2) added"),
    ],
)
def test_set_says_what_changed(keys, told):
    game = duel("Parry 2", arms=[gun()], attacker={"skills": {"cool": 1}})
    game(Call(verb="set", targets=["Ana"], values=keys))
    assert game.text() == f"Ana: {told}."


def test_the_catalog_knows_which_qualities_have_a_rating():
    qualities = {
        term.name: term.rated for term in catalog_for(duel().table.config).terms["quality"]
    }
    assert (qualities["Pierce"], qualities["Stun (droids only)"]) == (True, True)
    assert (qualities["Auto-fire"], qualities["Stun damage (droids only)"]) == (False, False)


def test_traits_with_nothing_to_tell_share_a_line():
    game = duel()
    game("set Bo traits=Cape,Helmet,Dodje,Parry (Improved) 5")
    assert "Bo: Cape and Helmet are kept, but not known or applied." in game.text()
    assert "Bo: Dodje is kept, but not known or applied. Did you mean Dodge?" in game.text()
    game("attack Bo by=Ana weapon=Ax successes=1")
    assert "Bo: Cape, Helmet and Dodje are not applied." in game.text()
    assert "Parry (Improved) 5 is not applied" not in game.text()
    assert "Parry 5" in buttons(game)


def test_a_given_difficulty_is_in_the_pool_and_is_not_told_as_a_change():
    game = Game("add Kira kind=pc wt=12 st=11 skills=cool 1")
    game("pool Kira skill=cool difficulty=2")
    assert game.text() == "Kira, cool: no change. The pool is 1p1a2d."
    game("status Kira add=disoriented", "pool Kira skill=cool difficulty=2")
    assert game.text() == "Kira, cool: +1 setback from Disoriented. The pool is 1p1a2d1s."


def test_two_conditions_that_add_the_same_each_have_a_button():
    rules = [
        f'{{ modify = "damage", when = "fact:{fact}" }}' for fact in ("at-night", "from-above")
    ]
    game = duel(ana="Stalker")
    game(pack(f'system = "ffg"\n[[talent]]\nid = "stalker"\nrules = [{", ".join(rules)}]'))
    game("attack Bo by=Ana damage=5 successes=1")
    assert {"At night: Stalker +1", "From above: Stalker +1"} <= {*buttons(game)}
