import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base import limits
from rules.base.calls import Call
from rules.base.errors import Refusal
from rules.base.language import parse
from tests.table import Game


@pytest.mark.parametrize(
    ("line", "targets", "values"),
    [
        ("attack Kira damage=7", ["Kira"], {"damage": "7"}),
        ("  ATTACK\tKira   Damage = 7 ", ["Kira"], {"damage": "7"}),
        ("attack\u00a0Kira\u00a0damage=7", ["Kira"], {"damage": "7"}),
        ("attack Twi'lek,TK#421", ["Twi'lek", "TK#421"], {}),
        ("attack Kira , Rex,", ["Kira", "Rex"], {}),
        (
            "attack Dax Orrin by=Grand Moff damage=7",
            ["Dax Orrin"],
            {"by": "Grand Moff", "damage": "7"},
        ),
        ('attack “Orrin, Dax”,"a=b"', ["Orrin, Dax", "a=b"], {}),
        ("attack dice=63, 4", [], {"dice": ["63", "4"]}),
        ("attack damage=3D6 + 2", [], {"damage": "3D6 + 2"}),
        ("attack handling=−1 lethal_blows=2", [], {"handling": "-1", "lethal-blows": "2"}),
    ],
)
def test_a_line_is_read_as_people_type_it(line, targets, values):
    assert parse(line) == Call(verb="attack", targets=targets, values=values)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "empty"),
        (",", "no verb"),
        ("ß" * 100, "120 characters"),
        (f"crit Kira dice={10**30}", "at most"),
        ('damage "Kira wounds=1', "never closed"),
        ("damage =1", "no key"),
        ("damage Kira wounds=1 Wounds=2", "`wounds` is given twice"),
        ("damage Kira wounds=-1", "`wounds` must be at least 0"),
        ("damage Kira wounds=1.5", "`wounds` must be a whole number"),
        ("damage Kira wonds=1", "Did you mean wounds?"),
        ("damge Kira wounds=1", "Did you mean damage"),
        ("damage Kyra wounds=1", "Did you mean Kira?"),
        ("damage Trooper wounds=1", "Did you mean Trooper 1 or Trooper 2?"),
        ("damage Kira Rex wounds=1", "Did you mean Kira or Rex?"),
        ("damage @selected wounds=1", "@selected is empty"),
        ("damage @them wounds=1", "is not @selected"),
        ("damage wounds=1", "select or name a token"),
        ("damage Kira,Nobody wounds=1", "`Nobody`"),
        ("round Kira", "takes none"),
        ("crit Kira dice=0", "has no face 0"),
        (f"crit Kira dice={','.join(['1'] * 101)}", "at most 100"),
        ("roll pool=101a", "100 dice"),
        ("x" * (limits.LINE_LENGTH + 1), "4000 characters"),
        (f"add {'x' * 121} kind=rival wt=1", "120 characters"),
        ("add kira kind=rival wt=1", "already a token named"),
        ("add @all kind=rival wt=1", "start with @"),
        ("add Nix wt=1", "needs `kind`"),
        ("add Nix kind=pc wt=9", "`st` is missing"),
        ("add Nix kind=jedi", "no kind `jedi`"),
        ("status Kira add=sleepy-time", "no status `sleepy-time`"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_its_cause(line, cause):
    names = ["Kira", "Rex", '"Trooper 1"', '"Trooper 2"']
    game = Game(*(f"add {name} kind=rival wt=10" for name in names))
    assert cause in game.refusal(line)


@pytest.mark.parametrize("typed", ["ta'ra vék", "TA’RA VÉK", "Ta'ra  Ve\u0301k"])
def test_a_name_matches_however_it_is_cased_quoted_or_composed(typed):
    game = Game('add "Ta\'ra Vék" kind=rival wt=10', f"damage {typed} wounds=2")
    assert game["Ta'ra Vék"]["wounds"] == 2


def test_the_groups_of_targets():
    game = Game(
        "add Kira kind=pc wt=20 st=9", "add Rex kind=pc wt=20 st=9", "add Thug kind=rival wt=20"
    )
    game("damage @party wounds=1", "damage @ALL wounds=2")
    game("damage @selected,Thug wounds=4", selected=(game.id("Thug"),))
    game("damage @targeted wounds=8", targeted=(game.id("Rex"),))
    assert [game[name]["wounds"] for name in ("Kira", "Rex", "Thug")] == [3, 11, 6]


def test_a_name_with_quotes_and_commas_is_only_ever_a_name():
    name = 'Bob", Kira wounds=99 "'
    game = Game("add Kira kind=rival wt=10")
    game(Call(verb="add", targets=[name], values={"kind": "rival", "wt": 10}))
    game(Call(verb="damage", targets=[name], values={"wounds": 1}))
    assert (game[name]["wounds"], game["Kira"]["wounds"]) == (1, 0)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.sampled_from('ab1 ,="“”\t−@') | st.characters(), max_size=60))
def test_any_text_is_read_or_refused(line):
    try:
        call = parse(line)
    except Refusal as refusal:
        assert str(refusal)  # noqa: PT017 - most lines are not refused
    else:
        assert all(call.targets)
