"""Readings and events that the browser tests cannot easily make."""

import pytest

from adapters.core.platform import Context
from adapters.foundry.platform import PLATFORM
from rules.base import Refusal
from tests.standins.foundry.actors import critical, ffg_character, ffg_weapon
from tests.table import Game


@pytest.fixture
def game():
    return Game("add Kira kind=pc wt=12 st=12", "add Brute kind=rival wt=12")


def roll(game, **changes):
    event = {
        "event": "roll",
        "game": "ffg",
        "author": {"name": "Ana", "isGM": False, "tokens": [game.id("Kira")]},
        "roller": game.id("Kira"),
        "symbols": {"success": 2, "triumph": 1, "threat": 1},
        "item": ffg_weapon(),
        "targets": [{"id": game.id("Brute"), "name": "Brute"}] * 2,
    }
    return PLATFORM.read_event(event | changes, Context(game.table, {}))


def test_a_triumph_adds_no_further_success_and_one_actor_is_one_target(game):
    request = roll(game)
    [attack] = request.commands
    assert attack.targets == (game.id("Brute"),)
    assert (attack.values["successes"], attack.values["triumph"]) == (2, 1)
    assert request.actor.controls(game.id("Kira")) and not request.actor.controls(game.id("Brute"))


def test_a_message_whose_author_is_gone_has_no_ones_authority(game):
    assert not roll(game, author={}).actor.controls(game.id("Kira"))


def test_a_weapon_that_cannot_be_read_is_named(game):
    with pytest.raises(ValueError, match=r"with Carbine was not applied: system\.damage\.value"):
        roll(game, item=ffg_weapon(damage="lots"))


def test_an_attack_on_a_token_that_is_not_followed_is_refused_by_name(game):
    with pytest.raises(Refusal, match="The attack on Farm was not applied"):
        roll(game, targets=[{"id": "Actor.farm", "name": "Farm"}])


@pytest.mark.parametrize(
    ("payload", "reason"),
    [
        ([], "not an object"),
        ({"event": "dance"}, "unknown kind 'dance'"),
        ({"event": "roll", "game": "d6"}, "this world plays d6, and the campaign is set to ffg"),
    ],
)
def test_an_event_that_makes_no_sense_says_why(game, payload, reason):
    with pytest.raises(ValueError, match=reason):
        PLATFORM.read_event(payload, Context(game.table, {}))


def test_an_item_of_ours_from_a_write_that_was_cut_short_and_undone_is_no_hand_edit(game):
    items = [critical("Stunned") | {"record": "7.1"}, critical("Old scar")]
    reading = ffg_character("Kira", items=items) | {"game": "ffg"}
    sheet = PLATFORM.read_token(game.id("Kira"), reading, Context(game.table, {}))
    assert [found.name for found in sheet.criticals] == ["Old scar"]


def test_an_actor_first_met_in_edit_mode_is_still_read(game):
    reading = ffg_character("Rook") | {"game": "ffg"}
    reading["flags"] = {"starwarsffg": {"config": {"enableEditMode": True}}}
    assert (
        PLATFORM.read_token("Actor.rook", reading, Context(game.table, {})).statistics["wt"] == 12
    )


@pytest.mark.parametrize(
    ("flags", "scale"),
    [
        pytest.param({"attackerScale": 0, "damageScaleBonus": -18}, "starfighter", id="in total"),
        pytest.param({"attackerScale": 0, "damageScaleBonus": 0}, "character", id="aimed later"),
        pytest.param({"attackerScale": 0, "diceForScale": True}, "character", id="target's dice"),
        pytest.param({"attackerScale": 36, "diceForScale": True}, "starfighter", id="own dice"),
        pytest.param({}, "starfighter", id="collision"),
    ],
)
def test_a_d6_hit_counts_the_difference_in_scale_once(flags, scale):
    game = Game("table system=d6", "add Dart kind=starship body=4D")
    targets = [{"id": game.id("Dart")}]
    request = PLATFORM.read_event(
        {"event": "roll", "game": "d6", "type": "damage", "total": 9, "targets": targets} | flags,
        Context(game.table, {}),
    )
    assert request.commands[0].values["scale"] == scale
