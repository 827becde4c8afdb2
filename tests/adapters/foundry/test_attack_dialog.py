"""What the FFG roll dialog is told to set, given what the system has put in it."""

import pytest

from adapters.foundry.dialog import DIALOG
from rules import rulebook_for
from rules.base import GM
from rules.base.reading import Unreadable
from rules.ffg import Pool
from tests.rules.ffg.duel import duel, gun, weapon

AVERAGE = {"ability": 2, "difficulty": 2}
AGILITY_4 = {"name": "Ranged: Light", "characteristic": 4, "rank": 2}
BRAWN_3 = {"name": "Melee", "characteristic": 3, "rank": "3"}


def filled(game, pool=None, keys="weapon=Gun against=Bo", actor=GM, **report):
    report = {"pool": AVERAGE | (pool or {}), "hasTarget": "against" in keys, **report}
    return DIALOG(game(f"pool Ana {keys}", actor=actor), report, rulebook_for(game.table.config))


def dice(*given, **report):
    answer = filled(*given, **report)
    upgrades = {"ability": answer["ability-upgrades"], "difficulty": answer["upgrades"]}
    return str(Pool(**answer["dice"]).upgraded(**upgrades))


def modifier(name, import_id=None, **added):
    return {"name": name, "flags": {"starwarsffg": {"ffgimportid": import_id}}, "dice": added}


def test_the_opening_difficulty_counts_once_and_the_systems_other_dice_stay():
    assert dice(duel()) == "2a2d"
    game = duel(arms=[gun(cumbersome=4)])
    assert dice(game, {"difficulty": "3", "boost": 1, "setback": 1}) == "2a1b5d1s"


@pytest.mark.parametrize("by_the_system", [0, 2, 3])
def test_a_targets_defense_is_the_bridges_whatever_the_system_added(by_the_system):
    game = duel(target={"ranged-defense": 2})
    assert dice(game, {"setback": by_the_system}, defense=by_the_system) == "2a2d2s"


def test_with_several_targets_the_systems_defense_stays():
    assert dice(duel(), {"setback": 2}, "weapon=Gun", defense=2) == "2a2d2s"


@pytest.mark.parametrize(
    ("modifiers", "boosts"),
    [
        ([], 2),
        ([modifier("Accurate", boost=0)], 2),
        ([modifier("Accurate Quality", boost=2)], 2),
        ([modifier("Précis", "ACCURATE", boost=1)], 2),
        ([modifier("Accurate", boost=1), modifier("Accurate 1", boost=1)], 2),
        ([modifier("Accurate", boost=3)], 3),
        ([modifier("Scope", boost=1)], 3),
        ([modifier("Pierce", boost=1)], 3),
    ],
)
def test_a_quality_adds_what_its_own_modifiers_have_not(modifiers, boosts):
    pool = {"boost": sum(each["dice"]["boost"] for each in modifiers)}
    assert dice(duel(arms=[gun(accurate=2)]), pool, modifiers=modifiers) == f"2a{boosts}b2d"


@pytest.mark.parametrize(
    ("pool", "report"),
    [
        ({}, {}),
        ({}, {"status": "None"}),
        ({"setback": 1}, {"status": "Minor"}),
        ({}, {"status": "Minor", "crewed": True}),
    ],
)
def test_a_damaged_weapon_counts_once(pool, report):
    game = duel()
    game("damage-weapon Ana weapon=Gun to=minor")
    assert dice(game, pool, **report) == "2a2d1s"


@pytest.mark.parametrize("markers", [0, 1])
def test_a_status_that_the_system_marks_too_counts_once(markers):
    game = duel()
    game("status Ana add=disoriented")
    assert dice(game, {"setback": markers}, markers=markers) == "2a2d1s"


def test_scattered_senses_take_the_systems_boosts_too():
    game = duel()
    game("crit Ana dice=68")
    assert dice(game, {"boost": 2}) == "2a2d"


def test_no_count_falls_below_zero():
    keys = "weapon=Gun against=Bo range=short"
    assert dice(duel(), {"difficulty": 0}, keys, defense=1) == "2a"


def test_a_player_gets_the_gms_dice_and_no_name_of_a_foes_trait():
    game = duel(bo="Adversary 2")
    hers, gms = filled(game, actor=game.player("Ana")), filled(game)
    assert hers["notes"][-1] == "The target: 2 difficulty upgrades"
    assert gms["notes"][-1] == "Adversary: 2 difficulty upgrades"
    assert hers | {"notes": []} == gms | {"notes": []}


class TestTwoWeapons:
    @pytest.fixture(params=[{}, None], ids=["ranks known", "a player's"])
    def game(self, request):
        arms = [weapon("Gun", "ranged-light", 6), weapon("Knife", "melee", 3)]
        game = duel(arms=arms, attacker={"skills": request.param})
        game("maneuver Ana what=two-weapons weapon=Knife")
        return game

    def test_the_sheets_lower_characteristic_and_lower_ranks_are_set(self, game):
        pool, skills = {"ability": 2, "proficiency": 2}, [AGILITY_4, BRAWN_3]
        assert dice(game, pool, skills=skills) == "2p1a4d"
        assert "the lower skill and characteristic" in filled(game, skills=skills)["notes"][0]

    def test_an_upgrade_of_the_systems_is_kept(self, game):
        assert dice(game, {"ability": 1, "proficiency": 3}, skills=[AGILITY_4, BRAWN_3]) == "3p4d"

    def test_without_the_other_skill_the_roller_is_told(self, game):
        assert dice(game, skills=[AGILITY_4]) == "2a4d"
        assert "lower the skill dice yourself" in filled(game, skills=[AGILITY_4])["notes"][-1]


def test_a_count_that_is_no_number_is_refused_by_its_path():
    with pytest.raises(Unreadable, match=r"^pool\.boost is"):
        filled(duel(), {"boost": "many"})
