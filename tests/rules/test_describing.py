"""Requests and titles are in the words of the forms."""

import pytest

from rules.base import GM, Call
from rules.views import entry_view
from tests.rules.d6.tables import d6
from tests.rules.ffg.cast import Table


def asked(game, line, name="Kira"):
    game(line, actor=game.player(name))
    return game.offers()[-1].prompt.removeprefix("Player asks: ")


@pytest.fixture
def game():
    return Table("Kira", "Hunter", "Doc")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("attack Hunter by=Kira damage=30", "Attack Hunter (Attacker Kira, Damage 30)"),
        ("crit Hunter,Doc dice=99", "Critical for Hunter and Doc (Dice faces 99)"),
        ("stimpack Doc by=Kira force=yes", "Stimpack for Doc (Past any limit, Done by Kira)"),
        ("set Kira wt=99 hidden=no", "Edit Kira (Hidden no, Wound threshold 99)"),
        ("add Friend kind=pc", "Add Friend (Kind player character)"),
        ("add Skiff crew=@party", "Add Skiff (Crew the party)"),
        ("round", "Next round"),
    ],
)
def test_a_request_has_the_labels_of_its_form(game, line, told):
    assert asked(game, line) == told


def test_a_request_shows_what_is_nested_however_long(game):
    rifle = {"name": "A rifle " * 9, "damage": 40, "qualities": {"pierce": 7}}
    told = asked(game, Call(verb="set", targets=["Kira"], values={"weapons": [rifle]}))
    assert told.endswith("damage 40, qualities (pierce 7)))")


def test_a_players_text_cannot_pass_for_another_value(game):
    call = Call(verb="set", targets=["Kira"], values={"name": "K”, Soak 1) `wt`", "soak": 9})
    assert asked(game, call) == "Edit Kira (Name “K', Soak 1) 'wt'”, Soak 9)"


def test_a_critical_and_an_entry_are_named_by_more_than_their_ids(game):
    game("crit Kira dice=33")
    number, (injury,) = game.last.entries[0].number, game["Kira"]["injuries"]
    assert asked(game, f"heal Kira critical={injury['id']}") == "Heal Kira (Critical “Stunned”)"
    assert f"{number}: Critical for Kira" in asked(game, f"undo entry={number}")


def test_a_d6_attack_has_the_labels_of_the_attack_form():
    game = d6(*(f"add {name} kind=character strength=2D" for name in ("Ana", "Thug")))
    assert asked(game, "strike Thug by=Ana resist=1 total=30", "Ana") == (
        "Attack Thug (Attacker Ana, Resistance 1, Rolled to hit 30)"
    )


def test_a_hidden_name_is_told_to_the_gm_alone(game):
    id = game.id("Hunter")
    game.table.tokens[id].name_hidden = True
    assert asked(game, f"damage {id} wounds=1") == "Damage Hunter (Wounds 1)"
    assert game.text(game.player("Kira")).startswith("Your request: Damage Someone.")


def test_a_title_names_the_selection_and_leaves_out_what_no_form_has(game):
    game("damage @selected wounds=2", selected=(game.id("Doc"),))
    assert game.last.entries[0].title == "Damage Doc (Wounds 2)"
    game("initiative Kira successes=1", "next")
    assert game.last.entries[0].title == "Next slot"


def test_an_entry_has_its_verb_even_if_it_was_stored_with_its_line(game):
    game("set Kira soak=1")
    (entry,) = game.last.entries
    old = entry.model_copy(update={"title": "set Kira soak=1", "verb": ""})
    assert [entry_view(each, GM).verb for each in (entry, old)] == ["set", "set"]


def test_an_edit_says_who_is_aboard_but_tells_no_hidden_name(game):
    game("add Skiff kind=vehicle ht=5 sst=5 pilot=Kira", "set Skiff pilot=Doc crew=Kira,Hunter")
    assert "pilot Kira → Doc" in game.text()
    assert "crew nobody → Kira and Hunter" in game.text()
    game("set Hunter hidden=yes", "set Skiff pilot=Hunter")
    assert "Hunter" not in game.text(game.player("Skiff"))
