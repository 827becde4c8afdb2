"""`use`, and what stands in the way of paying for a talent."""

import pytest

from tests.rules.ffg.duel import buttons, dealt, dice, duel


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ("talent=soft-spot", "Soft Spot is used on a hit"),
        ("talent=targeted-blow", "Ana has no `targeted-blow` to use"),
        ("talent=durable", "Ana has no `durable` to use"),
        ("talent=juggling", "Ana has no `juggling` to use"),
        ("talent=inspiring-rhetoric on=Ana successes=1", "besides Ana"),
    ],
)
def test_what_cannot_be_used_says_why(keys, problem):
    assert problem in duel("Soft Spot, Durable, Inspiring Rhetoric").refusal(f"use Ana {keys}")


@pytest.mark.parametrize(
    ("symbols", "healed"),
    [
        ("successes=1", [1, 0]),
        ("successes=2 threat=1", [1, 1]),
        ("successes=0", [0, 0]),
        ("failures=1", [0, 0]),
    ],
)
def test_a_speech_reaches_one_listener_for_each_success(symbols, healed):
    game = duel("Inspiring Rhetoric, Scathing Tirade (Improved)")
    game("copy Bo", "set @all strain=5")
    listeners = [*game.views()][1:]
    on = ",".join(map(game.id, listeners))
    assert game(f"use Ana talent=inspiring-rhetoric on={on} {symbols}")["difficulty"] == 2
    assert [5 - game[name]["strain"] for name in listeners] == healed
    assert game["Bo"]["statuses"] == []
    assert f"Inspiring Rhetoric {'succeeds' if any(healed) else 'fails'}" in game.text()


def test_inspiration_lasts_a_round_for_each_rank_of_leadership():
    game = duel("Inspiring Rhetoric (Improved)", attacker={"skills": {"leadership": 2}})
    game("use Ana talent=inspiring-rhetoric on=Bo successes=1", "round", "round")
    assert game["Bo"]["statuses"] == ["inspired"]
    game("round")
    assert game["Bo"]["statuses"] == []


def test_a_reroll_at_a_tabletop_is_only_a_reminder():
    game = duel("Natural Marksman")
    game("use Ana talent=natural-marksman")
    assert (game["Ana"]["statuses"], "rolls that check again" in game.text()) == ([], True)


def test_an_attack_uses_up_only_the_readied_talent_that_fits_it():
    game = duel("Crippling Blow 2, Frenzied Attack 2")
    game("use Ana talent=crippling-blow", "use Ana talent=frenzied-attack points=2")
    assert dice(game, "weapon=Ax") == "2p3d"
    game("attack Bo by=Ana weapon=Gun")
    assert not any(label.startswith("Crippling Blow") for label in buttons(game))
    assert "Frenzied Attack is used up" not in game.text()
    assert dice(game, "weapon=Ax") == "2p2d"


def test_a_talent_that_was_not_chosen_does_nothing():
    game = duel("Crippling Blow")
    game("attack Bo by=Ana weapon=Gun successes=1")
    assert game["Bo"]["statuses"] == ["wounded"]


def test_one_who_cannot_spend_strain_can_still_spend_destiny():
    game = duel("Martial Grace, Soft Spot")
    game("add Mob kind=minion wt=5 count=3 traits=Martial Grace,Soft Spot", "status Ana add=winded")
    for attacker in ("Ana", "Mob"):
        game(f"attack Bo by={attacker} weapon=Unarmed successes=1")
        assert [label for label in buttons(game) if "(" in label] == ["Soft Spot (Destiny)"]


def test_a_side_with_no_destiny_can_still_spend_strain():
    game = duel("", "Parry 1")
    game("destiny light=2 dark=0")
    assert dealt(game, "weapon=Ax parry=1", "strain") == 3


def test_the_gm_may_allow_more_points_than_ranks():
    game = duel("", "Dodge 1")
    assert "has 1 rank of Dodge" in game.refusal("use Bo talent=dodge points=3")
    game("use Bo talent=dodge points=3 force=yes")
    assert game["Bo"]["strain"] == 3


def test_each_number_of_points_is_a_button_with_its_own_id():
    game = duel("Crippling Blow 2", "Dodge 2")
    game("attack Bo by=Ana weapon=Gun")
    ids = [
        button.option.id
        for button in game.last.entries[0].buttons
        if "back" not in button.option.label
    ]
    assert ids == ["crippling-blow", "dodge-1", "dodge-2"]


def test_a_preview_offers_each_side_its_own_choices_before_the_roll():
    game = duel("Crippling Blow, Soft Spot", "Dodge 1")

    def choices(**request):
        return [each["id"] for each in game("pool Ana against=Bo weapon=Gun", **request)["choices"]]

    assert choices() == ["crippling-blow", "dodge-1"]
    assert choices(actor=game.player("Ana")) == ["crippling-blow"]


def test_a_sheet_says_how_each_trait_is_handled():
    game = duel("Dodge 2, Second Wind 2, SOFTSP, Knockdown, Circle of Shelter")
    applied = "Durable,Ataru Technique,Scathing Tirade (Improved)"
    game(f"set Bo traits={applied},Grit,Dodge (Improved),Juggling")
    assert [(h["id"], h["handling"], h["usable"], h["points"]) for h in game["Ana"]["held"]] == [
        ("dodge", "offered", True, 2),
        ("second-wind", "offered", True, 0),
        ("soft-spot", "offered", False, 0),
        ("knockdown", "offered", False, 0),
        ("circle-of-shelter", "offered", False, 0),
    ]
    handling = [held["handling"] for held in game["Bo"]["held"]]
    assert handling == [*["applied"] * 3, "quiet", "reminded", "unknown"]


def test_an_unknown_trait_does_not_hide_those_listed_after_it():
    assert dealt(duel("Juggling, Feral Strength 2"), "weapon=Ax") == 7 + 2 + 1 - 3


def test_only_a_hit_names_what_is_not_applied():
    game = duel("Dodge (Improved), Durable")
    game("attack Bo by=Ana weapon=Gun failures=1")
    assert "not applied" not in game.text()
    game("attack Bo by=Ana weapon=Gun successes=1")
    assert (
        game.text().count("not applied")
        == game.text().count("Dodge (Improved) is not applied: ")
        == 1
    )


def test_a_hit_that_was_parried_is_not_offered_parry_again():
    game = duel("", "Parry 2")
    game("attack Bo by=Ana weapon=Ax successes=1 parry=2")
    assert buttons(game) == {}


def test_a_talent_with_no_ranks_is_not_held():
    assert dice(duel("Awkward 0"), "weapon=Ax") == "2a2d"


def test_one_who_was_down_already_is_offered_no_defense_but_one_whom_the_hit_drops_is():
    game = duel(bo="Parry 2, Heroic Resilience", target={"wounds": 60})
    game("attack Bo by=Ana weapon=Ax successes=1 dice=1")
    assert [*buttons(game)] == ["Parry 2", "Heroic Resilience (Destiny)"]
    game("attack Bo by=Ana weapon=Ax successes=1")
    assert [*buttons(game)] == []
