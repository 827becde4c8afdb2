"""The talents that have a price, and are buttons for their owners."""

import pytest

from rules.base import GM
from rules.views import entry_view
from tests.rules.ffg.duel import SHIP, add, buttons, dealt, dice, duel, gun, press, weapon

SHARP = {"cunning": 4, "agility": 5, "intellect": 3, "skills": {"coordination": 2, "medicine": 1}}


def destiny(game):
    return tuple(game.table.counters.get(side, 0) for side in ("light", "dark"))


@pytest.mark.parametrize(
    ("talent", "arm", "label", "wounds", "strain", "light"),
    [
        ("Soft Spot", "Pistol", "Soft Spot (Destiny)", 8, 0, 1),
        ("Targeted Blow", "Pistol", "Targeted Blow (Destiny)", 9, 0, 1),
        ("Anatomy Lessons", "Pistol", "Anatomy Lessons (Destiny)", 7, 0, 1),
        ("Martial Grace", "Fist", "Martial Grace (2 strain)", 4, 2, 2),
    ],
)
def test_more_damage_after_a_hit(talent, arm, label, wounds, strain, light):
    game = duel(talent, attacker=SHARP)
    dealt(game, f"weapon={arm}")
    press(game, label, actor=game.player("Ana"))
    assert (game["Bo"]["wounds"], game["Ana"]["strain"], destiny(game)[0]) == (
        wounds,
        strain,
        light,
    )
    assert buttons(game) == {}
    game("undo")
    assert (game["Ana"]["strain"], destiny(game)) == (0, (2, 2))


def test_deadly_accuracy_and_soft_spot_add_up():
    sheet = {"cunning": 4, "skills": {"ranged-light": 3}}
    game = duel("Deadly Accuracy (ranged-light), Soft Spot", attacker=sheet, target={"soak": 4})
    assert [dealt(game, f"weapon=Pistol {keys}") for keys in ("", "use=soft-spot")] == [6, 10]


def test_a_miss_costs_nothing_and_a_side_needs_its_own_destiny_point():
    game = duel("Soft Spot")
    game("attack Bo by=Ana weapon=Gun failures=1 use=soft-spot")
    assert destiny(game) == (2, 2)
    game("destiny light=0")
    assert "no Destiny Point" in game.refusal(
        "attack Bo by=Ana weapon=Gun successes=1 use=soft-spot"
    )
    dealt(game, "weapon=Gun")
    assert buttons(game) == {}


def test_a_talent_that_is_not_held_or_does_not_fit_is_refused():
    game = duel("Martial Grace")
    refusal = game.refusal("attack Bo by=Ana weapon=Gun successes=1 use=martial-grace")
    assert "cannot use Martial Grace in" in refusal
    assert "cannot use" in game.refusal("attack Bo by=Ana weapon=Gun successes=1 react=dodge")


def test_once_a_round():
    game, line = duel("Martial Grace"), "attack Bo by=Ana weapon=Fist successes=1 use=martial-grace"
    game(line)
    assert "once this round" in game.refusal(line)
    game("round", line)


@pytest.mark.parametrize(
    ("talent", "trauma"), [("Dead to Rights", 9), ("Dead to Rights (Improved)", 11)]
)
def test_dead_to_rights(talent, trauma):
    game = duel(talent, attacker=SHARP)
    game(
        add("Ship", **SHIP, pilot="Ana", weapons=[weapon("Laser", "gunnery", 6)]),
        add("Foe", **SHIP),
    )
    game("attack Foe by=Ship weapon=Laser successes=1 use=dead-to-rights")
    assert (game["Foe"]["wounds"], destiny(game)) == (trauma, (1, 3))


def test_strain_in_place_of_wounds():
    game = duel("Stunning Blow, Pressure Point", attacker=SHARP)
    assert dealt(game, "weapon=Ax use=stunning-blow", "strain") == 5
    assert dealt(game, "weapon=Unarmed use=pressure-point", "strain") == 4
    assert game["Bo"]["wounds"] == 0


def test_parry_is_paid_in_full_whatever_resolve_says():
    game = duel(bo="Parry 3, Resolve 2")
    dealt(game, "weapon=Ax successes=4")
    press(game, "Parry 3", actor=game.player("Bo"))
    assert (game["Bo"]["wounds"], game["Bo"]["strain"]) == (3, 3)


def test_each_hit_can_be_reflected_at_its_own_cost():
    game = duel(bo="Reflect (Improved) 2", arms=[gun(auto_fire=1)])
    dealt(game, "weapon=Gun successes=1 advantage=4 spend=auto-fire,auto-fire")
    found = []
    for label in ("Reflect 2", "Reflect another hit", "Reflect another hit"):
        press(game, label, actor=game.player("Bo"))
        found.append((game["Bo"]["wounds"], game["Bo"]["strain"]))
    assert (found, [*buttons(game)]) == ([(17, 3), (13, 6), (9, 9)], ["Take Auto-fire back"])


@pytest.mark.parametrize(
    ("traits", "keys", "strain"),
    [
        ("Parry 1, Unarmed Parry", "weapon=Ax parry=1", 2),
        ("Reflect 1, Unarmed Parry", "weapon=Gun reflect=1", 3),
        ("Parry (Supreme)", "weapon=Ax parry=1", 3),
        (
            "Parry (Supreme), Unarmed Parry",
            "weapon=Ax parry=1 facts=after-a-turn-with-no-attack",
            1,
        ),
        ("Reflect (Supreme)", "weapon=Gun reflect=1 facts=after-a-turn-with-no-attack", 1),
    ],
)
def test_cheaper_deflections(traits, keys, strain):
    assert dealt(duel(bo=traits), keys, "strain") == strain


def test_circle_of_shelter():
    game = duel()
    game(add("Cy", kind="nemesis", wt=9, st=9, traits=["Reflect 2", "Circle of Shelter"]))
    dealt(game, "weapon=Gun")
    game(entry_view(game.last.entries[0], GM).actions[-1].call)
    assert (game["Bo"]["wounds"], game["Bo"]["strain"], game["Cy"]["strain"]) == (3, 0, 3)


def test_heroic_resilience_and_hold_together():
    game = duel(bo="Heroic Resilience, Hold Together", target={"skills": {"resilience": 2}})
    assert dealt(game, "weapon=Gun react=heroic-resilience") == 5
    game(add("Ship", **SHIP, crew="Bo"), "attack Ship damage=5 successes=1")
    press(game, "Hold Together (Destiny)")
    assert (game["Ship"]["wounds"], game["Ship"]["strain"], destiny(game)) == (0, 5, (4, 0))


def test_supreme_armor_master_is_offered_for_a_critical_only():
    game = duel(bo="Armor Master (Supreme)")
    dealt(game, "weapon=Gun")
    assert buttons(game) == {}
    dealt(game, "weapon=Gun successes=1 advantage=3 dice=63")
    press(game, "Armor Master (Supreme) (3 strain)")
    assert "63 − 30 Armor Master (Supreme) = 33" in game.text()


def test_dodge_changes_one_attack_and_is_paid_for_a_miss_too():
    game = duel(bo="Dodge 2")
    assert dice(game, "weapon=Gun react=dodge 2") == "2a2c"
    game("attack Bo by=Ana weapon=Gun dice=1,1,1,1")
    assert [*buttons(game)] == ["Dodge (1 strain)", "Dodge (2 strain)"]
    press(game, "Dodge (2 strain)", actor=game.player("Bo"))
    assert "Ana rolls 2a2c" in game.text()
    assert (game["Bo"]["strain"], dice(game, "weapon=Gun")) == (2, "2a2d")
    assert "2 ranks" in game.refusal("attack Bo by=Ana weapon=Gun react=dodge 3")


def test_improved_dodge_is_dodge_too():
    game = duel(bo="Improved Dodge 2")
    assert dice(game, "weapon=Gun react=dodge 2") == "2a2c"


def test_a_talent_paid_for_ahead_of_a_tabletops_roll_waits_for_the_attack_that_it_fits():
    game = duel("Frenzied Attack 2", "Dodge 2")
    game("use Ana talent=frenzied-attack points=2", actor=game.player("Ana"))
    game("use Bo talent=dodge")
    assert (game["Ana"]["strain"], game["Bo"]["strain"]) == (2, 1)
    assert "already paid" in game.refusal("use Bo talent=dodge")
    assert dice(game, "weapon=Ax") == "2p1c1d"
    dealt(game, "weapon=Gun")
    assert dice(game, "weapon=Ax") == "2p2d"
    dealt(game, "weapon=Ax")
    assert dice(game, "weapon=Ax") == "2a2d"


def test_a_player_pays_only_for_their_own_side():
    game = duel(bo="Dodge 2")
    game("attack Bo by=Ana weapon=Gun react=dodge", actor=game.player("Ana"))
    assert (game.last.entries[0].kind, game["Bo"]["strain"]) == ("request", 0)


@pytest.mark.parametrize(("soak", "is_hobbled"), [(3, True), (20, False)])
def test_crippling_blow(soak, is_hobbled):
    game = duel("Crippling Blow", target={"soak": soak})
    assert dice(game, "weapon=Ax use=crippling-blow") == "2a3d"
    game("attack Bo by=Ana weapon=Ax successes=1 use=crippling-blow", "turn Bo")
    assert ("each move costs 1 strain" in game.text()) == is_hobbled


@pytest.mark.parametrize(
    ("talent", "keys"),
    [("Brawler", "weapon=Ax"), ("Marksman", "weapon=Gun"), ("Pilot", "weapon=Gun skill=gunnery")],
)
def test_a_natural_rolls_again_once_a_session(talent, keys):
    game = duel(f"Natural {talent}")
    game(f"attack Bo by=Ana {keys} dice=1,1,3,3")
    game(buttons(game)[f"Natural {talent}"].option.calls[0].with_values({"dice": [4, 4, 1, 1]}))
    assert "4 successes" in game.text()
    game("end-encounter", f"attack Bo by=Ana {keys}")
    assert f"Natural {talent}" not in buttons(game)


def test_a_second_roll_is_made_on_other_dice():
    game = duel("Natural Brawler")
    game("attack Bo by=Ana weapon=Ax dice=1,1,3,3")
    press(game, "Natural Brawler")
    assert [die.face for die in game.last.entries[0].dice][:4] != [1, 1, 3, 3]


@pytest.mark.parametrize(
    ("size", "triumphs", "is_prone"), [(1, 1, True), (2, 1, False), (2, 2, True)]
)
def test_the_knockdown_talent(size, triumphs, is_prone):
    game = duel("Knockdown", target={"silhouette": size})
    game(f"attack Bo by=Ana weapon=Ax successes=1 advantage=2 triumph={triumphs} spend=none")
    assert bool(game.offers()) == is_prone
    if is_prone:
        game("choose knockdown")
        assert "prone" in game["Bo"]["statuses"]


def test_disorient_and_sweep_attack():
    game = duel("Disorient 2, Sweep Attack")
    game(
        "add Cy kind=rival wt=30", "attack Bo by=Ana weapon=Fist successes=1 advantage=2 triumph=1"
    )
    game("choose disorient")
    assert "disoriented for 2 rounds" in game.text()
    game("choose sweep-attack target=Cy")
    assert (game["Bo"]["wounds"], game["Cy"]["wounds"]) == (2, 5)


def test_second_wind():
    game, line = duel("Second Wind 3", attacker={"strain": 9}), "use Ana talent=Second Wind"
    game(line, actor=game.player("Ana"))
    assert "once this encounter" in game.refusal(line)
    game("end-encounter", line)
    assert game["Ana"]["strain"] == 3


@pytest.mark.parametrize(
    ("talent", "strain", "status"),
    [
        ("Inspiring Rhetoric", [2, 4, 5], None),
        ("Inspiring Rhetoric (Improved)", [2, 4, 5], "inspired"),
        ("Scathing Tirade", [8, 6, 5], None),
        ("Scathing Tirade (Improved)", [8, 6, 5], "cowed"),
    ],
)
def test_a_speech(talent, strain, status):
    game = duel(talent, attacker={"skills": {"leadership": 2, "coercion": 2}})
    game(*(add(name, kind="pc", wt=9, st=9, strain=5) for name in "XYZ"))
    game(f"use Ana talent={talent.removesuffix(' (Improved)')} on=X,Y,Z successes=2 advantage=2")
    assert [game[name]["strain"] for name in "XYZ"] == strain
    assert [game[name]["statuses"] for name in "YZ"] == [[status] * bool(status), []]
    game("round", "round", "round")
    assert game["Y"]["statuses"] == []
