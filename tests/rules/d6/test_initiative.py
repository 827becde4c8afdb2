"""The turn order, by side and by character."""

import pytest

from rules.base import Call
from tests.rules.d6.tables import TWOS, buttons, d6, faces, hit


@pytest.fixture
def game():
    return d6(
        "add Bo kind=character strength=3D dexterity=3D perception=2D player=yes",
        "add Ana kind=character strength=3D dexterity=3D perception=4D player=yes",
        "add Guard kind=character strength=3D dexterity=2D perception=3D",
    )


def turns(game, count):
    names = []
    for _ in range(count):
        game("next")
        names.append(game.table.tokens[game.table.clock.turn].name)
    return names


def test_each_sides_best_perception_rolls_and_a_side_goes_by_perception(game):
    assert game(f"initiative {TWOS}")["slots"] == ["pc", "pc", "npc"]
    assert "Bo rolls" not in game.text()
    assert turns(game, 3) == ["Ana", "Bo", "Guard"]


def test_by_character_everyone_rolls(game):
    assert game("table initiative-by=character", f"initiative {TWOS}")["slots"] == [
        "pc",
        "npc",
        "pc",
    ]


def test_wounds_count_and_neither_actions_nor_a_force_point_do(game):
    game("set Ana level=wounded-twice", "declare Guard actions=3", "force-point Ana force=yes")
    assert game(f"initiative {TWOS}")["slots"] == ["npc", "pc", "pc"]


def test_a_tie_is_rolled_again(game):
    game(f"initiative {faces(2, 2, 3, 2, 3, 3, 3, 2, 2, 2, 2, 5, 5, 5)}")
    assert turns(game, 1) == ["Guard"]


def test_a_tie_with_a_hidden_side_is_not_shown_to_the_players(game):
    game("set Guard hidden=yes", f"initiative {faces(2, 2, 3, 2, 3, 3, 3, 2, 2, 2, 2, 5, 5, 5)}")
    assert "A tie" in game.text()
    told = game.text(game.player("Bo"))
    assert "tie" not in told
    assert told.count("for initiative") == 1


def test_a_typed_total_is_its_sides(game):
    assert game("initiative Bo total=5", "initiative Guard total=9")["slots"] == ["npc", "pc", "pc"]


def test_each_round_is_rolled_anew(game):
    game(f"initiative {TWOS}")
    turns(game, 3)
    assert game(f"next {faces(2, 2, 2, 2, 5, 5, 5)}")["side"] == "npc"


def test_the_winner_may_go_last_until_someone_acts(game):
    game(f"initiative {TWOS}")
    ana, last = game.player("Ana"), buttons(game)["The party goes last"]
    game("next")
    assert game(last, actor=ana)["side"] == "npc"
    assert turns(game, 2) == ["Ana", "Bo"]
    game("initiative first=pc", actor=ana)
    assert game.last.entries[0].kind == "request"
    assert "too late" in game.refusal("initiative first=pc")


def test_a_newcomer_joins_its_side_without_a_roll(game):
    game(f"initiative {TWOS}", "copy Guard")
    assert game("initiative")["slots"] == ["pc", "pc", "npc", "npc"]
    assert not game.last.entries[0].dice


def test_a_player_does_not_roll_again_for_a_side_that_has(game):
    game("initiative Ana total=3", "initiative Guard total=9")
    game("initiative Bo total=30", actor=game.player("Bo"))
    assert game.last.entries[0].kind == "request"


def test_an_unknown_perception_is_asked_for(game):
    game("set Guard perception=0D", "initiative")
    assert game("choose roll total=99")["slots"][0] == "npc"


def test_second_actions_come_after_everyones_first(game):
    game("declare Ana actions=3", "declare Guard actions=2", f"initiative {TWOS}")
    assert turns(game, 6) == ["Ana", "Bo", "Guard", "Ana", "Guard", "Ana"]
    assert game.table.clock.round == 1
    game("next")
    assert game.table.clock.round == 2


def test_a_dodge_takes_nobodys_turn_and_the_fallen_are_skipped(game):
    game(f"initiative {TWOS}", "next", "dodge Guard", hit("Bo", 9))
    assert turns(game, 1) == ["Guard"]


def test_every_button_of_a_token_can_be_pressed_by_its_player(game):
    game(
        "set Ana force-points=1 mechanical=3D skills=control 3D,sense 3D "
        "weapons=Lightsaber (5D),Knife (STR+1D)",
        "add Skiff kind=vehicle body=2D shields=1D pilot=Ana",
    )
    ana, labels = game.player("Ana"), set()
    for token in ("Ana", "Skiff"):
        for action in game(f"actions {token}", actor=ana)["actions"]:
            game(Call.model_validate(action["call"]), actor=ana)
            assert game.last.entries[0].kind == "command", action["label"]
            game("undo")
            labels.add(action["label"])
    wanted = {"Full dodge", "Melee parry", "2 actions", "Lightsaber combat", "Shields back"}
    assert wanted <= labels


def test_naming_those_who_have_slots_rolls_again_for_their_whole_side(game):
    game(f"initiative {TWOS}", "initiative Bo dice=1,1,1,2")
    assert turns(game, 3) == ["Guard", "Ana", "Bo"]


def test_a_craft_acts_in_its_crews_turns(game):
    game("add Skiff kind=vehicle body=2D pilot=Ana")
    assert len(game("initiative @all")["slots"]) == 3


def test_a_pilot_on_foot_can_still_dodge_and_a_passenger_cannot_fly(game):
    def calls(token, player):
        listed = game(f"actions {token}", actor=game.player(player))["actions"]
        return {action["label"]: action["call"] for action in listed}

    game("add Skiff kind=vehicle body=2D shields=1D pilot=Ana crew=Bo")
    assert calls("Ana", "Ana")["Dodge"]["targets"] == [game.id("Ana")]
    assert calls("Skiff", "Ana")["Dodge"]["targets"] == [game.id("Skiff")]
    assert calls("Ana", "Ana")["Skiff: Dodge"] == calls("Skiff", "Ana")["Dodge"]
    assert "Dodge" not in calls("Skiff", "Bo")
    assert calls("Skiff", "Bo")["Shields back"]["values"]["by"] == game.id("Bo")
