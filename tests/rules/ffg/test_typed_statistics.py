import pytest

from rules.base import Call
from tests.table import Game

KIRA = "add Kira kind=pc wt=12 st=11"
AX = {"skill": "melee", "damage": 3, "adds-brawn": True, "crit": 3, "range": "engaged"}


@pytest.mark.parametrize(
    "figures",
    [
        "melee; damage +3; critical 3; engaged; Pierce 2; Sunder",
        "Melee; Damage +3; Critical 3; Range [Engaged]; Pierce 2, Sunder",
        "Melee, Damage: Brawn + 3, Crit: 3, Range (Engaged), Pierce (2), Sunder",
    ],
)
def test_a_comma_inside_brackets_separates_no_weapons(figures):
    game = Game(f"{KIRA} weapons=Ax ({figures}),Bolt (heavy) (Ranged [Heavy]; damage 9) soak=3")
    ax, bolt = game["Kira"]["weapons"]
    assert (AX | {"qualities": {"pierce": 2, "sunder": 1}}).items() <= ax.items()
    assert (bolt["name"], bolt["skill"], game["Kira"]["soak"]) == (
        "Bolt (heavy)",
        "ranged-heavy",
        3,
    )


def test_a_weapon_may_have_a_scale_and_a_number():
    game = Game(
        "add Tug kind=vehicle ht=9 sst=9 weapons=Gun (damage 11; personal scale; carried 2)"
    )
    assert {"scale": "personal", "carried": 2}.items() <= game["Tug"]["weapons"][0].items()


def test_a_trait_may_have_several_choices():
    game = Game(f"{KIRA} traits=Deadly Accuracy (melee, brawl) 2,Grit")
    assert [held["title"] for held in game["Kira"]["held"]] == [
        "Deadly Accuracy (melee, brawl) 2",
        "Grit",
    ]


def test_skills_have_ranks_except_in_a_group():
    game = Game(
        f"{KIRA} skills=ranged-light 2,Knowledge (Lore) 1,Lightsaber (Agility) 3",
        "add Squad kind=minion wt=5 count=3 skills=Ranged (Heavy),melee",
        "add Wing kind=vehicle ht=6 sst=6 count=3 skills=gunnery",
    )
    assert game["Kira"]["skills"] == {"ranged-light": 2, "lore": 1, "lightsaber": 3}
    assert game["Kira"]["skill-characteristics"] == {"lightsaber": "agility"}
    assert [[*game[name]["skills"]] for name in ("Squad", "Wing")] == [
        ["ranged-heavy", "melee"],
        ["gunnery"],
    ]
    assert "give the ranks of cool" in game.refusal("set Kira skills=cool")


def test_an_empty_list_clears():
    game = Game(f"{KIRA} skills=cool 1 weapons=Ax (damage 5)", "set Kira skills= weapons=")
    assert (game["Kira"]["skills"], game["Kira"]["weapons"]) == ({}, [])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("skills=Ranged Hvy 2", "ranged-heavy"),
        ("skills=ranged 2", "ranged-heavy or ranged-light"),
        ("weapons=Gun (Ranged Hvy; damage 9)", "ranged-heavy"),
        ("weapons=Gun (gunnery; damage 9; Peirce 2)", "pierce"),
        ("weapons=Gun (gunnery; damage 9; critcal 2)", "critical"),
        ("weapons=Gun (gunnery; damage 9; meduim)", "medium"),
    ],
)
def test_a_slip_gets_its_near_matches_at_once(typed, meant):
    assert f"Did you mean {meant}" in Game(KIRA).refusal(f"set Kira {typed}")


def test_a_name_of_ones_own_is_kept_and_told():
    game = Game(f"{KIRA} skills=Falconry 2 weapons=Hawk (Falconry; damage 4; Screech)")
    assert "Falconry is no skill of the books" in game.text()
    assert "Hawk: Screech is kept, but not known or applied" in game.text()
    game("set Kira skills=Charms 1 force=yes", "set Kira skills=Charms 2")
    assert game["Kira"]["skills"] == {"charms": 2}


def test_a_sheets_own_skill_is_accepted_and_a_slip_in_a_form_is_told():
    values = {"skills": {"charms": 1}, "weapons": [{"name": "Gun", "skill": "Ranged Hvy"}]}
    game = Game(KIRA, Call(verb="set", targets=("Kira",), values=values))
    assert game["Kira"]["skills"] == {"charms": 1}
    assert "Gun: there is no skill `ranged-hvy`. Did you mean ranged-heavy" in game.text()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Ax", "give Ax its damage"),
        ("Ax (melee; critical 3)", "Ax: its Damage is missing"),
        ("Ax (damage 2d6)", "Write a number"),
        ("Ax (damage 5; damage 6)", "its damage is given twice"),
        ("Ax (damage 5; range far)", "its Range is “far”"),
        ("Ax (damage 5; carried some)", "`carried` must be a whole number"),
        ("(damage 5)", "needs a name"),
    ],
)
def test_a_weapon_that_cannot_be_read_is_refused(typed, cause):
    assert cause in Game(KIRA).refusal(f"set Kira weapons={typed}")


def test_an_attacks_mistyped_skill_is_refused_unless_a_tabletop_sent_it():
    game = Game(f"{KIRA} skills=ranged-heavy 2", "add Thug kind=rival wt=20")
    line = "attack Thug by=Kira damage=5 successes=1 skill=Ranged Hvy"
    assert "Did you mean ranged-heavy" in game.refusal(line)
    game(line, from_tabletop=True)
    assert game["Thug"]["wounds"] == 6
