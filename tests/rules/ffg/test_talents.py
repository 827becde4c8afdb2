"""The talents and abilities that apply by themselves."""

import pytest

from rules import rulebook_for
from rules.base import GM, ONLOOKER
from rules.ffg.tokens.traits import Talent
from tests.rules.ffg.duel import SHIP, add, buttons, dealt, dice, duel, gun, press, weapon
from tests.table import Game


@pytest.mark.parametrize(
    ("traits", "keys", "wounds"),
    [
        ("", "weapon=Gun range=short", 7),
        ("Point Blank 2", "weapon=Gun range=short", 9),
        ("Point Blank 2", "weapon=Pistol range=engaged", 6),
        ("Point Blank 2", "weapon=Gun range=medium", 7),
        ("Point Blank 2", "weapon=Gun", 7),
        ("Point Blank 2", "weapon=Ax", 5),
        ("Barrage 2", "weapon=Gun range=long", 9),
        ("Barrage 2", "weapon=Gun range=extreme", 9),
        ("Barrage 2", "weapon=Gun range=medium", 7),
        ("Barrage 2", "weapon=Pistol range=long", 4),
        ("Feral Strength 2", "weapon=Ax", 7),
        ("Feral Strength 2", "weapon=Fist", 4),
        ("Feral Strength 2", "weapon=Saber", 4),
        ("Deadly Accuracy (Ranged [Light])", "weapon=Pistol", 7),
        ("Deadly Accuracy (melee), Deadly Accuracy (ranged-light)", "weapon=Pistol", 7),
        ("Deadly Accuracy (melee)", "weapon=Pistol", 4),
        ("Deadly Accuracy", "weapon=Pistol", 4),
        ("Deadly Accuracy", "weapon=Pistol facts=with-its-chosen-skill", 7),
        ("Prey on the Weak 2", "weapon=Gun", 7),
        ("Wookiee Rage", "weapon=Ax", 5),
        ("", "weapon=Gun bonus=3", 10),
        *((held, "weapon=Gun", 7) for held in ("Jury Rigged 2", "Toughened 2, Grit 1")),
    ],
)
def test_damage(traits, keys, wounds):
    assert dealt(duel(traits, attacker={"skills": {"ranged-light": 3}}), keys) == wounds


def test_point_blank_adds_to_the_first_hit_only():
    game = duel("Point Blank 2", arms=[gun(auto_fire=1) | {"damage": 10}], target={"soak": 4})
    keys = "weapon=Gun range=short successes=2 advantage=4 spend=auto-fire,auto-fire"
    assert dealt(game, keys) == 26
    assert "10 base + 2 Point Blank + 2 successes = 14 damage" in game.text()


@pytest.mark.parametrize(
    "ax", [{"damage": 3, "adds-brawn": True}, {"damage": 9, "totalled": True}], ids=str
)
def test_feral_strength_is_not_counted_twice(ax):
    arms = [weapon("Ax", "melee", 0, has={"pierce": 2}) | ax]
    game = duel("Feral Strength 2", arms=arms, attacker={"brawn": 4}, target={"soak": 5})
    assert dealt(game, "weapon=Ax successes=2") == 8


def test_wookiee_rage_and_prey_on_the_weak_follow_the_state_of_play():
    game = duel("Wookiee Rage, Prey on the Weak 3")
    found = []
    for line in (
        "damage Ana wounds=1",
        "crit Ana dice=1",
        "heal Ana wounds=1",
        "status Bo add=disoriented",
    ):
        game(line)
        found.append(dealt(game, "weapon=Ax"))
    assert found == [6, 7, 7, 10]


@pytest.mark.parametrize(
    "held",
    ["Enduring 2", "Armor Master", "Improved Armor Master", "Sixth Sense", "Superior Reflexes"],
)
def test_what_a_sheet_holds_is_neither_added_nor_mentioned(held):
    game = duel(bo=held)
    assert (dice(game, "weapon=Gun"), dice(game, "weapon=Ax"), dealt(game, "weapon=Gun")) == (
        "2a2d",
        "2a2d",
        7,
    )
    assert "not applied" not in game.text()


@pytest.mark.parametrize(
    ("ana", "bo", "keys", "pool"),
    [
        ("", "Adversary 1", "weapon=Gun range=medium", "2a1c1d"),
        ("", "Adversary 3", "weapon=Gun range=short", "2a2c"),
        ("Adversary 3", "", "weapon=Gun range=short", "2a1d"),
        ("", "Starship Adversary 2", "weapon=Gun", "2a2d"),
        ("Awkward", "", "weapon=Ax", "2a2d3s"),
        ("Awkward", "Awkward", "weapon=Gun", "2a2d"),
        ("Hunter 2", "", "weapon=Gun", "2a2d"),
        ("Hunter 2", "", "weapon=Gun facts=against-a-beast", "2a2b2d"),
        ("Duelist’s Training", "", "weapon=Saber facts=engaged-with-one-foe", "2a1b2d"),
        ("Duelist's Training", "", "weapon=Fist facts=engaged-with-one-foe", "2a2d"),
        ("Multiple Opponents", "", "weapon=Ax", "2a2d"),
        ("Multiple Opponents", "", "weapon=Ax facts=engaged-with-several-foes", "2a1b2d"),
        ("Teamwork", "", "weapon=Gun facts=with-a-clone-ally-near", "2a1b2d"),
        (
            "",
            "Defensive Training 2",
            "weapon=Ax facts=wielding-a-weapon-it-is-trained-in",
            "2a2d2s",
        ),
        ("", "Silhouette 3", "weapon=Gun range=medium", "2a1d"),
        ("", "Silhouette 2", "weapon=Gun range=medium", "2a2d"),
        ("Silhouette 2", "Silhouette 0", "weapon=Ax", "2a3d"),
        ("", "", "weapon=Pistol range=engaged", "2a2d"),
        ("", "", "weapon=Gun range=engaged", "2a3d"),
        ("", "", "weapon=Gun range=extreme", "2a4d"),
    ],
)
def test_dice(ana, bo, keys, pool):
    game = duel(ana, bo)
    assert dice(game, keys) == pool
    game(f"attack Bo by=Ana {keys}")
    assert f"Ana rolls {pool}:" in game.text()


def test_a_pool_says_where_each_die_comes_from():
    game = duel(
        bo="Adversary 1",
        attacker={"agility": 3, "skills": {"ranged-light": 2}},
        target={"ranged-defense": 1},
    )
    line = "pool Ana weapon=pist against=Bo range=medium"
    shown = game(line)
    assert shown["dice"] == "2p1a1c1d1s"
    assert [(part["text"], part["source"]) for part in shown["parts"]] == [
        ("+2 difficulty", "Medium range"),
        ("+1 setback", "Defense"),
        ("1 difficulty upgrade", "Adversary"),
    ]
    assert "Adversary" not in str(game(line, actor=game.player("Ana"))) + game.text(
        game.player("Ana")
    )
    assert game("pool Ana skill=ranged-light difficulty=3")["dice"] == "2p1a3d"


def test_prone_and_a_minion_group_change_the_dice():
    game = duel("Multiple Opponents")
    game("status Bo add=prone", "add Mob kind=minion count=3 wt=5")
    assert (dice(game, "weapon=Gun"), dice(game, "weapon=Ax")) == ("2a2d1s", "2a1b2d")
    assert game("pool Ana weapon=Ax against=Mob")["dice"] == "2a1b2d"
    assert game["Bo"]["pools"] == {}


def test_quick_strike_follows_the_tracker_and_asks_where_there_is_none():
    game = duel("Quick Strike 2")
    game("attack Bo by=Ana weapon=Gun")
    assert "Before the target has acted: Quick Strike +2 boost" in buttons(game)
    pools = []
    for line in ("turn Ana", "turn Bo", "round"):
        game(line)
        pools.append(dice(game, "weapon=Gun"))
    assert pools == ["2a2b2d", "2a2d", "2a2d"]


@pytest.mark.parametrize(
    ("form", "characteristic"),
    [
        ("Ataru", "agility"),
        ("Niman", "willpower"),
        ("Makashi", "presence"),
        ("Soresu", "intellect"),
        ("Shien", "cunning"),
    ],
)
def test_a_lightsaber_form_is_used_if_it_is_better(form, characteristic):
    game = duel(f"{form} Technique", attacker={characteristic: 4, "skills": {"lightsaber": 4}})
    assert (dice(game, "weapon=Saber"), dice(game, "weapon=Ax")) == ("4p2d", "2a2d")
    game("set Ana brawn=5")
    assert dice(game, "weapon=Saber") == "4p1a2d"


@pytest.mark.parametrize(
    ("traits", "seat", "pool"),
    [
        ("Adversary 1", "pilot", "2a1c"),
        ("Adversary 1", "crew", "2a1d"),
        ("Starship Adversary 1", "crew", "2a1c"),
        ("Defensive Driving 2", "pilot", "2a1d2s"),
        ("Defensive Driving 2", "crew", "2a1d"),
    ],
)
def test_a_crew_defends_its_craft(traits, seat, pool):
    game = duel(bo=traits)
    game(add("Ship", **SHIP, **{seat: "Bo"}), "status Bo add=prone")
    assert game("pool Ana weapon=Gun against=Ship")["dice"] == pool
    game("set Bo wounds=61")
    assert game("pool Ana weapon=Gun against=Ship")["dice"] == "2a1d"


@pytest.mark.parametrize("flown_by", [{"agility": 3, "skills": ["gunnery"]}, {"pilot": "Pilots"}])
def test_a_squadrons_ranks_follow_the_craft_that_are_left(flown_by):
    game = duel()
    game(
        add("Pilots", kind="minion", count=4, wt=5, agility=3, skills={"gunnery": 0}),
        add("Flight", **SHIP, count=4, weapons=[weapon("Laser", "gunnery", 6)], **flown_by),
    )
    line = "pool Flight weapon=Laser against=Bo"
    assert game(line)["dice"] == "3p3d"
    assert game("damage Flight wounds=81", line)["dice"] == "1p2a3d"


def test_each_modifier_of_a_critical():
    game = duel("Lethal Blows 1", "Durable 2", arms=[gun(vicious=2) | {"crit": 2}])
    game("crit Bo dice=21", "attack Bo by=Ana weapon=Gun successes=1 advantage=4 dice=47")
    sums = "47 + 10 earlier + 20 Vicious + 10 Lethal Blows + 10 for more triggers − 20 Durable = 77"
    assert sums in game.text()
    assert len(game["Bo"]["criticals"]) == 2


def test_hunter_adds_to_a_critical_on_a_beast():
    game = duel("Hunter 2")
    game("attack Bo by=Ana weapon=Gun successes=1 advantage=3 dice=5")
    press(game, "Against a beast: Hunter +20 critical inflicted")
    assert "5 + 20 Hunter = 25" in game.text()


@pytest.mark.parametrize(("face", "criticals"), [(11, 0), (12, 1)])
def test_unstoppable(face, criticals):
    game = duel(bo="Unstoppable, Durable 1")
    game(f"crit Bo dice={face}")
    assert len(game["Bo"]["criticals"]) == criticals


def test_a_critical_drops_one_minion_however_often_it_is_paid():
    game = Game("add Mob kind=minion count=4 wt=5 soak=3")
    game("attack Mob damage=6 successes=1 advantage=6 crit=3")
    assert game["Mob"]["standing"] == 3


@pytest.mark.parametrize(("soak", "strain"), [(3, 3), (7, 1), (8, 0)])
def test_resolve(soak, strain):
    assert (
        dealt(duel(bo="Resolve 2", target={"soak": soak}), "weapon=Ax stun=yes", "strain") == strain
    )


def test_resolve_lowers_typed_strain_only_when_it_is_said_to_be_involuntary():
    game = duel(bo="Resolve 2")
    game("damage Bo strain=5")
    assert "Resolve would lower" in game.text()
    game("damage Bo strain=5 involuntary=yes")
    assert game["Bo"]["strain"] == 8


def test_blast_talents():
    game = duel("Powerful Blast 2, Master Grenadier", arms=[gun(blast=5)])
    game("add Cy kind=rival wt=30")
    left = game("attack Bo by=Ana weapon=Gun successes=1 advantage=2 spend=blast engaged=Cy")
    assert (game["Cy"]["wounds"], left["advantage-left"]) == (8, 1)


@pytest.mark.parametrize(
    ("ana", "bo", "line", "healed"),
    [
        ("Surgeon 2, Physician 1", "", "medicine Bo by=Ana successes=2 advantage=1", (4, 2)),
        ("Surgeon 2, Physician 1", "", "medicine Bo by=Ana failures=1", (0, 0)),
        ("", "Surgeon 2", "medicine Bo by=Ana successes=2", (2, 0)),
        ("Surgeon 2", "Droid", "medicine Bo by=Ana successes=2", (2, 0)),
        ("Stimpack Specialization 2", "", "stimpack Bo by=Ana", (7, 0)),
        ("Stimpack Specialization 2", "", "stimpack Bo", (5, 0)),
        ("Bacta Specialist 2", "", "bacta Bo hours=4 by=Ana", (4, 0)),
        ("Bacta Specialist 2", "", "bacta Bo hours=1 by=Ana", (0, 0)),
        ("Bacta Specialist 2", "", "downtime days=2 rest=Bo by=Ana", (6, 10)),
        ("", "Regeneration", "rest Bo nights=2", (4, 10)),
        ("", "Regeneration", "bacta Bo hours=4", (3, 0)),
        ("", "Rapid Recovery 2", "recover Bo successes=1", (0, 3)),
    ],
)
def test_healing(ana, bo, line, healed):
    game = duel(ana, bo, target={"wounds": 20, "strain": 10})
    game(line)
    assert (20 - game["Bo"]["wounds"], 10 - game["Bo"]["strain"]) == healed


@pytest.mark.parametrize(("used", "healed"), [(2, 5), (5, 0)])
def test_a_specialists_later_stimpacks(used, healed):
    game = duel("Stimpack Specialization 2", target={"wounds": 20, "stimpacks": used})
    game("stimpack Bo by=Ana force=yes")
    assert game["Bo"]["wounds"] == 20 - healed


def test_a_specialist_who_was_not_named_is_mentioned():
    game = duel("Bacta Specialist 2", target={"wounds": 20})
    game("set Bo kind=pc", "bacta Bo hours=4")
    assert "would heal 2 more if tended by Ana" in game.text()


def test_repairs():
    game = duel("Fine Tuning 2, Solid Repairs 3")
    game(add("Ship", **SHIP, wounds=10, strain=10))
    game(*(f"damage-control Ship by=Ana what={what} successes=2" for what in ("hull", "strain")))
    assert (game["Ship"]["wounds"], game["Ship"]["strain"]) == (5, 7)


@pytest.mark.parametrize("what", ["vacuum", "suffocation"])
def test_a_droid_needs_no_air(what):
    game = duel(bo="Droid")
    game(f"hazard Bo what={what}", "turn Bo", "round", "turn Bo", "round")
    assert (game["Bo"]["wounds"], game["Bo"]["strain"]) == (0, 0)


def test_a_range_that_was_not_given_is_a_button_and_is_not_assumed():
    game = duel("Point Blank 2, Barrage 1")
    assert dealt(game, "weapon=Gun") == 7
    assert [*buttons(game)] == ["At short range: Point Blank +2", "At long range: Barrage +1"]
    press(game, "At short range: Point Blank +2", actor=game.player("Ana"))
    assert (game["Bo"]["wounds"], buttons(game)) == (9, {})


def test_a_trait_that_is_not_applied_is_named_to_the_gm_once_an_encounter():
    game = duel("Body Guard (Improved) 2")
    game(
        add(
            "Cy",
            kind="rival",
            wt=90,
            traits=[{"name": "Slimy", "rank": 2, "text": "Hard to hold."}],
        )
    )
    told = []
    for line in ("round", "round", "end-encounter"):
        game(line, "attack Cy by=Ana weapon=Gun successes=1")
        told.append(
            (
                "Slimy 2 is not applied: Hard to hold." in game.text(GM),
                "Body Guard (Improved) is not" in game.text(GM),
            )
        )
        assert "not applied" not in game.text(ONLOOKER) + game.text(game.player("Ana"))
    assert told == [(True, True), (False, False), (True, True)]
    assert game["Cy"]["held"][0]["text"] == "Hard to hold."


def test_a_mistyped_trait_gets_its_near_matches_at_once():
    game = duel()
    game("set Ana traits=Piont Blank 2")
    assert "Did you mean Point Blank?" in game.text()
    assert game["Ana"]["unapplied"] == ["piont-blank"]


@pytest.mark.parametrize(
    ("typed", "traits"),
    [
        ("traits=Parry (Improved) 4", {"parry": 4, "parry-improved": 1}),
        ("traits=Improved Reflect,Reflect 3", {"reflect": 3, "reflect-improved": 1}),
        ("traits=Parry 1,parry 2", {"parry": 3}),
        (
            "traits=Durable 1,Parry 1 parry=2 cortosis=yes",
            {"durable": 1, "parry": 2, "cortosis": 1},
        ),
        ("traits=Parry (Improved) 4,Grit parry=0", {"grit": 1}),
        ("traits=LETHALBL 2", {"lethal-blows": 2}),
    ],
)
def test_how_traits_are_typed(typed, traits):
    assert Game(f"add Bo kind=rival wt=9 {typed}")["Bo"]["traits"] == traits


def test_no_two_talents_answer_to_one_name():
    rules = rulebook_for(Game().table.config)
    for talent in rules.all_of(Talent):
        for name in (talent.id, talent.name, *talent.other_names):
            assert rules.trait(Talent, name) is talent
