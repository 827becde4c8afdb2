"""A GM's pack adds a talent, a quality and a status, with no code."""

import pytest

from rules import catalog_for
from rules.base import GM, ONLOOKER, Call
from tests.table import Game

PACK = """
[[talent]]
id = "giant-slayer"
keys = ["GIANTSL"]
rules = [{ modify = "first-hit", add = "rank", times = 2, when = "target:nemesis" }]

[[quality]]
id = "corrosive"
rules = [{ modify = "soak-ignored", when = [{ not = "target:droid" }] }]
buy = { advantage = 1, effects = [{ status = "corroded", until = { rounds = "rank" } }] }

[[status]]
id = "corroded"
summary = "A secret of the GM's."
rules = [{ modify = "soak", add = -2 }, { modify = "boost", holder = "target", when = "attack" }]
"""
AX = {"name": "Ax", "skill": "melee", "damage": 6, "crit": 5, "qualities": {"corrosive": 2}}


def with_pack(game, text):
    game(Call(verb="pack", targets=["house"], values={"toml": text}))
    return game


def fight(traits="Giant Slayer 2"):
    sheet = {"kind": "pc", "wt": 12, "st": 12, "traits": traits, "weapons": [AX], "skills": {}}
    return Game(
        Call(verb="add", targets=["Kira"], values=sheet),
        "add Boss kind=nemesis wt=90 st=20 soak=5",
        "add Thug kind=rival wt=90 soak=5",
    )


@pytest.mark.parametrize("typed", ["Giant Slayer 2", "giant-slayer 2", "GIANTSL 2"])
def test_a_talent(typed):
    game = with_pack(fight(typed), PACK)
    game("attack Boss by=Kira weapon=Ax successes=1")
    assert "6 base + 4 Giant Slayer + 1 success = 11 damage" in game.text()
    game("attack Thug by=Kira weapon=Ax successes=1")
    assert (game["Boss"]["wounds"], game["Thug"]["wounds"]) == (7, 3)
    assert (game["Kira"]["traits"], game["Kira"]["unapplied"]) == ({"giant-slayer": 2}, [])


def test_a_quality_and_the_status_that_it_gives():
    game = with_pack(fight(), PACK)
    game("attack Thug by=Kira weapon=Ax successes=1 advantage=1", "choose corrosive")
    assert (game["Thug"]["wounds"], game["Thug"]["icons"][-1]["id"]) == (3, "corroded")
    game("attack Thug by=Kira weapon=Ax successes=1")
    assert "7 damage − (5 soak − 2 Corroded − 1 Corrosive) = 5 wounds" in game.text()
    game("attack Thug by=Kira weapon=Ax")
    assert "Kira rolls 2a1b2d" in game.text()
    game("round", "round", "round")
    assert "corroded" not in game["Thug"]["statuses"]


def test_a_talent_is_kept_while_no_pack_knows_it():
    game = fight()
    assert game["Kira"]["unapplied"] == ["giant-slayer"]
    assert with_pack(game, PACK)["Kira"]["unapplied"] == []


def test_a_d6_status():
    game = Game("table system=d6", "add Ana kind=character strength=3D dexterity=3D")
    rule = '{ modify = "dice", add = -2, when = ["skill:dodge", { not = "actor:prone" }] }'
    with_pack(game, f'[[status]]\nid = "tangled"\nrules = [{rule}]')("status Ana add=tangled")
    assert [game(f"pool Ana skill={skill}")["dice"] for skill in ("dodge", "blaster")] == [-2, 0]
    assert game("status Ana add=prone", "pool Ana skill=dodge")["dice"] == 0


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('rules = [{ modify = "damgae" }]', "no figure `damgae`. Did you mean damage"),
        ('rules = [{ modify = "damage", add = "rnak" }]', "no amount `rnak`. Did you mean rank"),
        (
            'rules = [{ modify = "damage", when = [{ not = "range:shrot" }] }]',
            "no tag `range:shrot`",
        ),
        ('buy = { advantage = 1, effects = [{ status = "pron" }] }', "no status `pron`"),
        ('buy = { advantage = 1, effects = [{ suffer = { strain = "lots" } }] }', "whole number"),
    ],
)
def test_a_slip_is_refused_with_its_row_and_cause(row, cause):
    call = Call(verb="pack", targets=["house"], values={"toml": f'[[talent]]\nid = "odd"\n{row}'})
    refusal = Game().refusal(call)
    assert "house.toml, talent row `odd`" in refusal and cause in refusal


def test_a_packs_own_table_may_be_named_as_a_sort_of_trait_is():
    table = '[tables]\ntalent = { die = 1 }\n[[talent]]\nid = "luck"\nrolls = [1, 1]'
    game = with_pack(fight("Durable 1"), table)
    assert [row.id for row in catalog_for(game.table.config).tables["talent"]] == ["luck"]
    assert game["Kira"]["unapplied"] == []


def test_only_the_gm_reads_the_gms_packs():
    config = with_pack(Game(), PACK).table.config
    assert "A secret" in catalog_for(config, GM).model_dump_json()
    assert "A secret" not in catalog_for(config, ONLOOKER).model_dump_json()


@pytest.mark.parametrize("effect", ["roll", "choose"])
@pytest.mark.parametrize("line", ["round", "turn Kira"])
def test_removing_a_pack_stops_no_clock(effect, line):
    game = with_pack(
        fight(),
        f"""
        tables.spasm = {{ die = 1 }}
        spasm = [{{ id = "jolt", rolls = [1, 1], effects = [{{ suffer = {{ strain = 1 }} }}] }}]
        [[injury]]
        id = "minor-nick"
        [[injury.effects]]
        each-round = [{{ {effect} = "spasm" }}]
        each-turn = [{{ {effect} = "spasm" }}]
        """,
    )
    game("crit Kira dice=1", "pack house remove=yes", line)
    assert "Minor Nick calls for the table `spasm`, which no pack in force has" in game.text()
    game("wait hours=1", "rest Kira")
