"""What tokens share must never let one's change show on another, or outlive an edit."""

from rules.base import Request
from rules.base.sharing import remembered
from tests.rules.ffg.skirmish import shot, skirmish


def test_equal_weapons_are_one_object_and_an_edit_touches_one_token():
    game = skirmish()
    kira, rex = (game.table.tokens[game.id(name)] for name in ("Kira", "Rex"))
    assert kira.weapons[0] is rex.weapons[0]
    game("add Twin kind=rival wt=9 weapons=Ax (melee; damage 5)", "copy Twin")
    first, second = [*game.table.tokens.values()][-2:]
    assert first.weapons is second.weapons
    game("set Kira weapons=Rifle (ranged-heavy; damage 12; critical 3; long)")
    assert [game[name]["weapons"][0]["damage"] for name in ("Kira", "Rex")] == [12, 9]


def test_what_was_worked_out_follows_the_sheet_and_its_undo():
    game = skirmish()
    pools = [shot(game)]
    for line in ("set Thug traits=Adversary 1", "set Thug traits=Adversary 2", "undo", "undo"):
        game(line)
        pools.append(shot(game))
    assert pools == ["2p1a2d", "2p1a1c1d", "2p1a2c", "2p1a1c1d", "2p1a2d"]


def test_a_new_object_is_never_taken_for_one_that_has_gone():
    length = remembered(len, most=3)
    assert [length((0,) * count) for count in range(20)] == [*range(20)]


def test_a_name_that_was_searched_for_follows_a_renaming_in_the_same_request():
    game = skirmish()
    lines = ["set Thug wounds=1", "set Thug name=Greez", "set Rex name=Thug", "set Thug wounds=2"]
    game.play(Request(commands=lines))
    assert [game[name]["wounds"] for name in ("Greez", "Thug")] == [1, 2]
