"""A player attacks with what their sheet says. Figures that they type in its place wait."""

import pytest

from rules.base import Call
from tests.table import Game

RIFLE = {
    "name": "Rifle",
    "skill": "ranged-heavy",
    "damage": 9,
    "crit": 3,
    "qualities": {"pierce": 1},
}


def ffg(**kira):
    sheet = {"kind": "pc", "wt": 12, "st": 12, "weapons": [RIFLE]} | kira
    return Game(
        Call(verb="add", targets=["Kira"], values=sheet), "add Boss kind=rival wt=90 soak=4"
    )


def d6():
    return Game(
        "table system=d6",
        "add Kira kind=character strength=3D player=yes weapons=Blaster (4D),Knife (STR+1D)",
        "add Boss kind=character strength=2D",
    )


def waits(game, line):
    before = game["Boss"]
    game(line, actor=game.player("Kira"))
    is_asked = game.last.entries[0].kind == "request"
    assert not is_asked or game["Boss"] == before
    return is_asked


@pytest.mark.parametrize(
    "keys",
    [
        "damage=100000 successes=9 vicious=99",
        "damage=9 successes=1",
        *(
            f"weapon=Rifle successes=1 {typed}"
            for typed in (
                "damage=10",
                "crit=1",
                "pierce=9",
                "breach=1",
                "scale=planetary",
                "linked=3",
            )
        ),
        "weapon=Rifle successes=1000",
        "weapon=Rifle successes=1 triumph=16",
        "weapon=Rifle pool=90p",
        "weapon=Rifle pool=2p boost=80",
        "weapon=Rifle pool=2p difficulty=0",
    ],
)
def test_typed_figures_wait_for_the_gm(keys):
    assert waits(ffg(), f"attack Boss by=Kira {keys}")


@pytest.mark.parametrize(
    "keys",
    ["weapon=Rifle", "weapon=Rifle damage=9 pierce=1 range=short boost=2", "weapon=Unarmed"],
)
def test_a_weapon_of_the_sheet_is_applied(keys):
    game = ffg()
    assert not waits(game, f"attack Boss by=Kira successes=4 {keys}")
    assert game["Boss"]["wounds"]


def test_a_pool_is_typed_only_where_the_sheet_has_no_skills():
    line = "attack Boss by=Kira weapon=Rifle pool=5p"
    assert not waits(ffg(), line)
    assert waits(ffg(skills={"ranged-heavy": 1}), line)


def test_an_offered_roll_is_no_way_around_it():
    game = ffg()
    assert not waits(game, "attack Boss by=Kira weapon=Rifle")
    assert waits(game, "choose roll successes=1000")
    assert not waits(game, "choose roll successes=2")
    assert game["Boss"]["wounds"] == 8


def test_the_gm_can_allow_them_and_a_tabletops_roll_brings_its_own():
    game = ffg()
    waits(game, "attack Boss by=Kira damage=20 successes=1")
    game("choose allow")
    game("attack Boss by=Kira damage=5 successes=1", actor=game.player("Kira"), from_tabletop=True)
    assert game["Boss"]["wounds"] == 17 + 2


@pytest.mark.parametrize(
    ("keys", "is_asked"),
    [
        ("weapon=Blaster", False),
        ("weapon=Blaster damage=4D stun=yes", False),
        ("weapon=Blaster damage=42", False),
        ("weapon=Knife damage=30", False),
        ("weapon=Blaster damage=43", True),
        ("weapon=Blaster damage=40D", True),
        ("weapon=Blaster scale=capital", True),
        ("weapon=Blaster type=physical", True),
        ("damage=4D", True),
        ("damage=12", True),
    ],
)
def test_d6_damage_is_the_sheets_or_a_total_that_it_could_roll(keys, is_asked):
    assert waits(d6(), f"attack Boss by=Kira {keys}") == is_asked
