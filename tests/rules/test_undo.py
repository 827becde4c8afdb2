import pytest

from rules.base.actors import Request
from rules.base.errors import Refusal
from tests.table import Game

STUNNING_HIT = "attack Kira damage=7 successes=1 advantage=3 crit=3 dice=33"


@pytest.fixture
def game():
    return Game("add Kira kind=pc wt=12 st=11 soak=3", "add Rex kind=pc wt=12 st=11 soak=5")


def number(game):
    return game.last.entries[0].number


def test_an_older_entry_is_undone_alone_when_nothing_builds_on_it(game):
    game(STUNNING_HIT)
    hit = number(game)
    game("damage Rex wounds=2", "turn Rex", f"undo entry={hit}")
    assert (game["Kira"]["wounds"], game["Kira"]["statuses"]) == (0, [])
    assert (game["Rex"]["wounds"], game.table.clock.turn) == (2, game.id("Rex"))


def test_entries_that_build_on_it_can_be_undone_with_it(game):
    game(STUNNING_HIT)
    hit = number(game)
    game("damage Kira,Rex wounds=1", "status Rex add=prone", "wait hours=1")
    game(f"undo entry={hit} force=yes")
    assert (game["Kira"]["wounds"], game["Rex"]["statuses"], game.table.clock.minute) == (0, [], 60)
    game("redo")
    assert (game["Kira"]["wounds"], game["Rex"]["statuses"]) == (6, ["wounded", "prone"])


def test_a_later_hand_edit_is_kept_as_a_difference(game):
    game(STUNNING_HIT, "edit Kira wounds=2 strain=1 on-sheet=yes", "undo")
    assert (game["Kira"]["wounds"], game["Kira"]["strain"], game["Kira"]["criticals"]) == (2, 1, [])


def test_a_critical_deleted_by_hand_stays_deleted_through_undo_and_redo(game):
    game("crit Kira dice=13")
    (first,) = game["Kira"]["injuries"]
    game(STUNNING_HIT, f"edit Kira removed={first['id']} on-sheet=yes", "undo")
    assert game["Kira"]["criticals"] == []
    game("redo")
    assert game["Kira"]["criticals"] == ["bowled-over"]


def test_undo_after_a_miss_takes_back_the_miss_and_not_the_hit_before(game):
    game(STUNNING_HIT, "attack Kira damage=7 successes=0", "undo")
    assert game["Kira"]["wounds"] == 5


def test_a_question_is_no_entry(game):
    game(STUNNING_HIT, "show", "pool Kira skill=cool", "help", "move Kira x=0.5 y=0.5", "undo")
    assert (game["Kira"]["wounds"], game["Kira"]["position"]) == (0, [0.5, 0.5])


def test_undoing_a_change_of_kind_keeps_a_later_move(game):
    game(
        "move Kira x=0.2 y=0.5", "set Kira kind=vehicle ht=5 sst=5", "move Kira x=0.7 y=0.5", "undo"
    )
    assert (game["Kira"]["kind"], game["Kira"]["position"]) == ("pc", [0.7, 0.5])


def test_an_undo_that_would_lose_a_hand_edit_says_so():
    game = Game("add Box kind=blank", "add Box kind=rival wt=9", "edit Box wounds=2 on-sheet=yes")
    assert "Undo that edit in the log first" in game.refusal("undo")


def test_redo_is_refused_once_play_has_moved_on(game):
    game(STUNNING_HIT, "undo", "damage Kira wounds=1")
    assert "play has moved on" in game.refusal("redo")


def test_there_may_be_nothing_to_undo_redo_or_amend():
    assert "nothing to undo" in Game().refusal("undo")
    assert "nothing to redo" in Game().refusal("redo")
    assert "no such hit" in Game().refusal("amend damage=3")


def test_several_commands_are_one_step_and_fail_together(game):
    before = game.table
    with pytest.raises(Refusal):
        game.play(Request(commands=["damage Kira wounds=1", "damage Nobody wounds=1"]))
    game.play(Request(commands=["damage Kira wounds=1", "remove Rex", "round"]))
    game("undo")
    assert game.table == before


def test_a_removed_token_comes_back_whole_under_a_free_name(game):
    game(STUNNING_HIT, "remove Kira")
    removal = number(game)
    game("add Kira kind=rival wt=5", f"undo entry={removal}")
    assert (game["Kira 2"]["criticals"], game["Kira"]["kind"]) == (["stunned"], "rival")


def test_a_change_of_game_cannot_be_undone_from_under_its_tokens():
    game = Game("table system=d6", "add Tirog kind=character strength=3D")
    assert "Add Tirog" in game.refusal("undo entry=1")


class TestAmend:
    def test_each_critical_keeps_its_own_die(self, game):
        game("attack Kira damage=15 successes=1 advantage=3 crit=3 dice=13,53")
        assert game["Kira"]["criticals"] == ["sudden-jolt", "slightly-dazed"]
        game("amend spend=none")
        assert game["Kira"]["criticals"] == ["fearsome-wound"]
        game("amend spend=critical")
        assert game["Kira"]["criticals"] == ["sudden-jolt", "slightly-dazed"]

    def test_the_first_cards_number_finds_the_latest_amendment(self, game):
        game(STUNNING_HIT)
        hit = number(game)
        game("amend Rex", "damage Kira strain=1", f"amend entry={hit} damage=9")
        assert (game["Kira"]["wounds"], game["Rex"]["wounds"]) == (0, 5)

    def test_an_effect_runs_from_the_hit_and_not_from_the_correction(self, game):
        game("attack Kira damage=7 successes=1 advantage=3 crit=3 vicious=5 dice=95", "round")
        game("amend Rex")
        assert game.table.clock.round == 2
        game("round")
        assert "dead" in game["Rex"]["statuses"]

    def test_only_the_hit_of_a_macro_is_played_again(self, game):
        game.play(Request(commands=["damage Rex strain=2", STUNNING_HIT]))
        game("amend damage=8")
        assert (game["Kira"]["wounds"], game["Rex"]["strain"]) == (6, 2)

    def test_aiming_an_offered_attack_does_not_bring_the_offer_back(self, game):
        game("attack damage=7 successes=1", "choose aim target=Kira", "amend Rex")
        assert (game["Kira"]["wounds"], game["Rex"]["wounds"], game.offers()) == (0, 3, [])

    def test_of_several_hits_in_one_entry_only_the_last_has_buttons(self, game):
        game("set Kira parry=2")
        hits = [f"attack {name} damage=7 successes=1" for name in ("Kira", "Rex")]
        assert game.play(Request(commands=hits)).entries[0].buttons == ()

    def test_an_attack_that_waits_for_its_target_is_not_taken_for_the_hit_before(self, game):
        game(STUNNING_HIT, "attack damage=7 successes=1")
        assert "choose aim" in game.refusal("amend Rex")

    def test_an_effect_is_over_if_the_new_targets_turn_has_passed_since(self, game):
        game(
            "add Foe kind=rival wt=9",
            "turn Foe",
            STUNNING_HIT,
            "turn Rex",
            "turn Kira",
            "amend Rex",
        )
        assert game["Rex"]["criticals"] == ["stunned"]
        assert "staggered" not in game["Rex"]["statuses"]

    def test_a_miss_cannot_be_undone_from_under_its_amendment(self, game):
        game("attack Kira damage=7 successes=0")
        miss = number(game)
        game("amend successes=1", f"undo entry={miss} force=yes")
        assert game["Kira"]["wounds"] == 0
