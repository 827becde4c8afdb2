"""Amending and undoing an older entry, with the later ones played again."""

from random import Random

import pytest

from rules import Observation, Sighting
from rules.base import GM, ONLOOKER, Refusal, Request, limits
from rules.views import entry_view
from tests.table import Game

STUNNING_HIT = "attack Kira damage=7 successes=1 advantage=3 crit=3 dice=33"


@pytest.fixture
def game():
    return Game(
        "add Kira kind=pc wt=20 st=12 soak=3 parry=2",
        "add Hunter kind=nemesis wt=30 st=12 soak=4",
        "add Thug kind=rival wt=30 soak=2",
    )


def number(game):
    return game.last.entries[-1].number


def first_of(game, first, *later):
    game(first)
    entry = number(game)
    game(*later)
    return entry


def wounds(game):
    return [game[name]["wounds"] for name in ("Kira", "Hunter", "Thug")]


def told(game, entry, audience=GM):
    view = entry_view(game.history.find(entry), audience)
    return " ".join(line.text for line in view.lines) if view else ""


def refusal_of(game, command, **request):
    with pytest.raises(Refusal) as refused:
        game(command, **request)
    return refused.value


def see(game, id, name, statistics, **more):
    seen = Observation(game.table, game.history, Random(0))
    seen.see(Sighting(id=id, name=name, statistics=statistics, **more), str)
    game.table = seen.outcome().table


@pytest.fixture
def hit(game):
    return first_of(
        game,
        "attack Hunter by=Kira damage=8 successes=1",
        "attack Hunter damage=8 successes=1",
        "attack Kira by=Hunter damage=6 successes=1",
        "attack Hunter by=Kira damage=7 successes=1",
    )


def test_an_old_hit_is_corrected_in_one_step_and_the_later_ones_stay(game, hit):
    game(f"amend Thug entry={hit}")
    assert wounds(game) == [4, 9, 7]
    assert [entry.number for entry in game.last.entries[:-1]] == [hit + 1, hit + 3]
    game("undo")
    assert wounds(game) == [4, 14, 0]
    game("redo")
    assert wounds(game) == [4, 9, 7]


@pytest.mark.parametrize("way_back", ["undo", "redo"])
def test_an_old_hit_is_undone_alone_and_can_be_put_back(game, hit, way_back):
    game(f"undo entry={hit}")
    assert wounds(game) == [4, 9, 0]
    game(way_back)
    assert wounds(game) == [4, 14, 0]
    game("undo")
    assert wounds(game) == [4, 10, 0]


def test_corrections_build_on_each_other_and_any_of_them_can_be_undone(game, hit):
    first = first_of(game, f"amend Thug entry={hit}", f"amend Thug entry={hit + 3} damage=20")
    game("damage Thug wounds=1", f"amend entry={hit + 1} damage=10")
    assert wounds(game) == [4, 7, 27]
    game(f"undo entry={first}")
    assert wounds(game) == [4, 12, 20]


def test_a_later_entry_shows_its_new_arithmetic(game, hit):
    before = told(game, hit + 1)
    game(f"amend Thug entry={hit}")
    assert "10" in before
    assert "10" not in told(game, hit + 1)


def test_a_rolled_hit_is_not_hindered_by_an_injury_suffered_later(game):
    hit = first_of(game, "attack Hunter by=Kira pool=3p1a2d damage=8", "crit Kira dice=22")
    dice = game.history.find(hit).dice
    game(f"amend Thug entry={hit}")
    assert game.last.entries[-1].dice == dice
    assert game("pool Kira skill=cool")["setback"] == 1


def test_an_entry_that_only_read_what_changed_is_played_again(game):
    hit = first_of(
        game,
        STUNNING_HIT.replace("33", "22"),
        "attack Hunter by=Kira pool=3p1a2d damage=8",
    )

    def setbacks():
        return [die for die in game.history.find(hit + 1).dice if "setback" in die.purpose]

    rolled = setbacks()
    assert len(rolled) == 1
    game(f"amend Thug entry={hit}")
    assert setbacks() == []
    game("undo")
    assert setbacks() == rolled


def test_a_face_that_was_typed_and_never_needed_is_used_when_it_is(game):
    hit = first_of(game, "attack Kira damage=4 successes=1", "damage Kira wounds=5 dice=43")
    game(f"amend entry={hit} damage=19")
    assert game["Kira"]["criticals"] == ["bowled-over"]


def test_a_critical_keeps_its_id_and_another_never_takes_it(game):
    hit = first_of(game, STUNNING_HIT, "damage Kira wounds=1")
    (stunned,) = game["Kira"]["injuries"]
    game(f"amend entry={hit} damage=9")
    assert game["Kira"]["injuries"][0]["id"] == stunned["id"]
    game(f"amend entry={hit} dice=43")
    assert game["Kira"]["injuries"][0]["id"] != stunned["id"]


def test_a_later_answer_to_its_offer_follows_the_hit(game):
    hit = first_of(
        game,
        "attack Hunter by=Kira damage=8 successes=1 advantage=4 linked=2",
        "damage Kira strain=1",
        "choose linked",
        "choose linked",
    )
    game(f"amend Thug entry={hit}")
    assert wounds(game) == [0, 0, 21]


def test_a_roll_whose_symbols_were_spent_still_loses_a_die_that_it_should_not_have_had(game):
    attack = "attack Hunter by=Kira pool=2p damage=8 linked=1 dice=10,4,1,1,1"
    hit = first_of(game, STUNNING_HIT.replace("33", "22"), attack, "choose linked")
    spent = number(game)
    assert "2p2d1s" in told(game, spent)
    game(f"amend Thug entry={hit}")
    assert "2p2d:" in told(game, spent)


def test_a_button_that_has_been_pressed_does_not_answer_the_next_offer(game):
    game("attack Hunter by=Kira damage=8 successes=1 advantage=4 linked=2")
    press = game.offers()[0].options[0].call
    game(press)
    assert "has been answered" in game.refusal(press)


def test_an_entry_that_can_no_longer_be_played_is_named_and_its_button_undoes_only_it(game):
    hit = first_of(game, STUNNING_HIT, "heal Kira critical=stunned", "damage Kira wounds=2")
    assert "“Heal Kira (Critical stunned)”" in game.refusal(f"amend Thug entry={hit}")
    game(refusal_of(game, f"amend Thug entry={hit}").remedy.call, f"amend Thug entry={hit}")
    assert wounds(game) == [2, 0, 6]


def test_the_button_that_undoes_several_entries_names_them_all(game):
    hit = first_of(game, STUNNING_HIT, "heal Kira critical=stunned", "damage Kira wounds=2")
    remedy = refusal_of(game, f"undo entry={hit}").remedy
    assert (
        remedy.label == "Undo it with “Heal Kira (Critical stunned)” and “Damage Kira (Wounds 2)”"
    )
    game(remedy.call, "redo")
    assert wounds(game) == [7, 0, 0]


def test_forcing_the_undo_of_an_amended_hit_takes_what_builds_on_its_amendment(game, hit):
    game(f"amend Thug entry={hit + 3}", "damage Thug wounds=1", f"undo entry={hit + 3} force=yes")
    assert wounds(game) == [4, 10, 0]


def test_a_hit_can_be_moved_to_a_token_that_was_added_since(game, hit):
    game("add Guard kind=rival wt=9", "damage Guard wounds=1", f"amend Guard entry={hit} damage=3")
    assert (game["Guard"]["wounds"], game["Hunter"]["wounds"]) == (5, 9)
    game("undo")
    assert (game["Guard"]["wounds"], game["Hunter"]["wounds"]) == (1, 14)


def test_a_hit_stays_in_its_place_though_its_attacker_has_since_changed_kind(game, hit):
    game("set Kira kind=nemesis", f"amend entry={hit} damage=9")
    assert "(6/30)" in game.text()


def test_the_other_lines_of_a_later_macro_are_played_with_it(game):
    game("attack Kira damage=7 successes=1")
    game.play(Request(commands=["damage @selected wounds=1", "round"], selected=(game.id("Kira"),)))
    game("amend Thug")
    assert (wounds(game), game.table.clock.round) == ([1, 0, 6], 2)


def test_an_entry_that_does_not_depend_on_it_stays_as_it_was_stored(game):
    hit = first_of(game, "attack Kira damage=7 successes=1", "damage Thug wounds=3")
    stored = game.history.find(hit + 1)
    # As if the rules had since come to another result.
    other = stored.script.calls[0].with_values({"wounds": 4})
    script = stored.script.model_copy(update={"calls": (other,)})
    game.history.record([stored.model_copy(update={"script": script})])
    game(f"amend Hunter entry={hit}")
    assert wounds(game) == [0, 4, 3]


class TestReview:
    def test_it_says_what_would_change_and_waits(self, game, hit):
        assert game.refusal(f"amend Thug entry={hit} review=yes").splitlines() == [
            "This also changes 2 later entries, “Attack on Hunter” and “Kira attacks Hunter”.",
            "Hunter: wounds 14 → 9.",
            "Thug: wounds 0 → 7, gains Wounded.",
        ]
        game(refusal_of(game, f"amend Thug entry={hit} review=yes").remedy.call)
        assert wounds(game) == [4, 9, 7]

    def test_the_undo_button_asks_only_if_a_later_entry_changes(self, game, hit):
        def undo(entry):
            return entry_view(game.history.find(entry), GM).actions[0].call

        assert "Hunter: wounds 14 → 9" in game.refusal(undo(hit))
        game(undo(hit + 2))
        assert wounds(game) == [0, 14, 0]

    def test_it_warns_of_dice_that_have_yet_to_be_rolled(self, game):
        hit = first_of(game, "attack Kira damage=4 successes=1", "damage Kira wounds=5")
        assert "never rolled" in game.refusal(f"amend entry={hit} damage=19 review=yes")


class TestPlayers:
    def test_a_parry_that_changes_no_later_entry_needs_nobodys_word(self, game):
        hit = first_of(game, "attack Kira damage=9 successes=1", "damage Thug wounds=1")
        game(f"amend entry={hit} parry=2", actor=game.player("Kira"))
        assert wounds(game) == [3, 0, 1]

    def test_one_that_does_waits_for_the_gm_who_is_shown_what_changes(self, game):
        hit = first_of(game, "attack Kira damage=9 successes=1", "damage Kira wounds=1")
        game(f"amend entry={hit} parry=2", actor=game.player("Kira"))
        assert wounds(game) == [8, 0, 0]
        review = refusal_of(game, "choose allow")
        assert "wounds 8 → 4" in str(review)
        game(review.remedy.call)
        assert (wounds(game), game.offers()) == ([4, 0, 0], [])
        game("undo")
        assert (wounds(game), len(game.offers())) == ([8, 0, 0], 1)

    def test_they_read_nothing_of_a_blind_entry_nor_a_foes_numbers(self, game):
        game("attack Hunter damage=8 successes=1")
        game("damage Hunter wounds=13", blind=True)
        blind = number(game)
        game("amend Thug")
        assert game["Hunter"]["wounds"] == 13
        assert told(game, blind, ONLOOKER) == ""
        assert not any(map(str.isdigit, game.text(ONLOOKER)))

    def test_who_was_hidden_then_stays_unnamed_in_that_entry(self, game):
        rival = {"kind": "rival", "wt": 30}
        see(game, "lurker", "Lurker", rival, hidden=True)
        hit = first_of(game, "damage Lurker wounds=1", "attack Lurker damage=8 successes=1")
        see(game, "lurker", "Lurker", rival)
        game(f"undo entry={hit}")
        assert game["Lurker"]["wounds"] == 9
        assert "Lurker" not in told(game, hit + 1, ONLOOKER)


class TestSheets:
    def test_a_hand_edit_is_kept_as_a_difference(self, game, hit):
        game("edit Hunter wounds=-2 on-sheet=yes", f"amend Thug entry={hit}")
        assert wounds(game) == [4, 7, 7]

    def test_each_hit_meets_the_soak_of_its_time_and_the_sheets_is_kept(self, game, hit):
        see(game, game.id("Hunter"), "Boss", {"kind": "nemesis", "wt": 30, "st": 12, "soak": 7})
        game("attack Boss damage=8 successes=1", f"amend Thug entry={hit}")
        assert (game["Boss"]["wounds"], game["Boss"]["soak"]) == (5 + 4 + 2, 7)
        game(f"amend entry={hit + 1} damage=9")
        assert "Boss's sheet has changed since" in game.text()

    def test_who_arrived_since_takes_no_part_in_what_is_played_again(self, game):
        hit = first_of(game, "attack Kira damage=7 successes=1", "rest @party nights=1")
        see(game, "rex", "Rex", {"kind": "pc", "wt": 12, "st": 12}, tracks={"wounds": 3})
        game(f"amend entry={hit} damage=9")
        assert (game["Kira"]["wounds"], game["Rex"]["wounds"]) == (6, 3)

    def test_who_has_left_since_is_corrected_and_stays_away(self, game, hit):
        hunter, seen = game.id("Hunter"), Observation(game.table, game.history, Random(0))
        seen.lose_sight_of(seen.token(hunter))
        game.table = seen.outcome().table
        game(f"amend Thug entry={hit}")
        assert hunter not in game.table.tokens
        assert game.table.token(hunter).wounds == 9


class TestWhereNothingCanBePlayedAgain:
    @pytest.fixture(params=["stored without a script", "too deep"])
    def hit(self, request, game, monkeypatch):
        hit = first_of(game, STUNNING_HIT, "damage Kira wounds=1", "status Kira add=prone", "round")
        if request.param == "too deep":
            monkeypatch.setattr(limits, "REPLAY_DEPTH", 1)
        else:
            entries = [*game.history.standing()]
            game.history.record(each.model_copy(update={"script": None}) for each in entries)
        return hit

    def test_later_entries_on_the_same_token_must_be_undone_first(self, game, hit):
        assert "“Damage Kira (Wounds 1)”" in game.refusal(f"undo entry={hit}")
        for _ in range(2):
            remedy = refusal_of(game, f"amend Thug entry={hit}").remedy
            game(remedy.call)
            assert [f"Undo “{entry.title}”" for entry in game.last.entries] == [remedy.label]
        game(f"amend Thug entry={hit}")
        assert (wounds(game), game["Thug"]["criticals"]) == ([0, 0, 6], ["stunned"])
        game("undo")
        assert wounds(game) == [5, 0, 0]
