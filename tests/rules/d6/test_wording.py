"""What the log tells the GM."""

import pytest

from tests.rules.d6.tables import d6, hit


@pytest.fixture
def game():
    return d6(
        "add Ana kind=character strength=3D", "add Skiff kind=vehicle body=2D maneuver=1D crew=Ana"
    )


def test_a_rolled_duration_names_what_lasts(game):
    game(hit("Ana", 9, 3, 4, stun="yes"))
    assert "Ana: Unconscious for 7 minutes, on 2D." in game.text()


def test_what_waits_for_the_gm_is_said(game):
    game(hit("Skiff", 13, 5, 3))
    assert "Passengers of Skiff may take 6D." in game.text()
    game(hit("Ana", 13), "end-encounter")
    assert "Structural Damage was still counting down to destruction." in game.text()
    assert "Ana is mortally wounded, and was not stabilized." in game.text()


def test_only_an_encounter_in_progress_is_said_to_end(game):
    game("wait days=1")
    assert "The encounter ends." in game.text()
    game("wait days=1")
    assert game.text() == "Time passes: 1 day."


def test_turns_and_rounds_are_marked_as_the_clocks(game):
    for line in ("turn Ana", "round"):
        game(line)
        assert [step.kind for step in game.last.steps] == ["clock"]


def test_a_milder_hit_does_not_claim_a_milder_level():
    game = d6("add Cutter kind=starship body=4D", "set Cutter level=heavy", packs="episode-d6")
    game(hit("Cutter", 7, 1))
    assert "Cutter takes light damage, and stays heavily damaged." in game.text()


def test_a_disabled_drive_is_repaired_under_that_name(game):
    game(*[hit("Skiff", 4, 5)] * 4, "repair Skiff what=drive total=21")
    assert game["Skiff"]["top-speed"] == "all-out"
