"""What holds for any sequence of commands, in both games, with and without their packs."""

import os
from collections import Counter
from random import Random

import pytest

from rules.base.actors import GM, Actor
from rules.base.errors import Refusal
from rules.registry import game_named
from rules.state.history import Entry
from rules.state.offers import Offer
from rules.views import entry_view
from tests.rules.random_play import PACKS, SETUPS, random_call
from tests.table import Game

SEEDS = int(os.environ.get("VTTBRIDGE_TEST_SEEDS", "12"))
COMMANDS = 150


def placeless(table, **ignored):
    """A move on the map is no entry."""
    ignored["position"] = None
    return {id: token.model_copy(update=ignored) for id, token in table.tokens.items()}


def whole(table):
    return placeless(table), table.offers, table.clock, table.counters, table.config


def play_at_random(game, random):
    """Checks after each command what must always hold, and counts the verbs accepted."""
    accepted = Counter()
    for _ in range(COMMANDS):
        call, before = random_call(game, random), game.table
        snapshot = [token.keys() for token in before.tokens.values()]
        first = frozenset([*before.tokens][:1])
        actor = random.choice([GM] * 8 + [Actor("player", "Ann", first), Actor("unverified")])
        try:
            game(call, actor=actor, from_tabletop=random.random() < 0.2)
        except Refusal as refusal:
            assert str(refusal)  # noqa: PT017 - most commands are accepted
            assert game.table is before
        else:
            accepted[call.verb] += 1
            assert_it_can_be_stored_and_shown(game)
        assert [token.keys() for token in before.tokens.values()] == snapshot, call
    return accepted


def assert_it_can_be_stored_and_shown(game):
    table = game.table
    for token in (table.tokens[id] for id in game.last.tokens if id in table.tokens):
        assert game_named(table.config.system).load_token(token.keys()) == token
    for offer in table.offers.values():
        assert Offer.model_validate(offer.keys()) == offer
    for entry in game.last.entries:
        assert Entry.model_validate(entry.keys()) == entry
        assert entry_view(entry, GM).title


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("system", SETUPS)
def test_undoing_every_entry_restores_the_table_and_a_refusal_changes_nothing(system, seed):
    packs = [f"table packs={PACKS[system]}"] * (seed % 2)
    game = Game(*SETUPS[system], *packs, seed=seed)
    start, setup = game.table, game.history
    game.history = type(setup)()

    accepted = play_at_random(game, Random(seed))
    assert accepted.total() > COMMANDS // 6

    end, standing = game.table, list(game.history.standing())
    for entry in standing:
        game(f"undo entry={entry.number}")
    assert whole(game.table) == whole(start)

    for _ in standing:
        game("redo")
    # Of two that were added under one name, whichever comes back second is numbered.
    assert placeless(game.table, name="") == placeless(end, name="")


def test_being_knocked_down_again_and_again_stores_one_condition():
    game = Game("add Kira kind=pc wt=12 st=11")
    for _ in range(3):
        game("crit Kira dice=43", "heal Kira critical=bowled-over")
    assert [held.status for held in game.table.tokens[game.id("Kira")].conditions] == ["prone"]
