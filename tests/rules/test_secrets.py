"""Nothing that is secret makes any difference to what the other audiences are shown."""

import os
import re
from random import Random

import pytest

from rules import rulebook_for
from rules.base import GM, ONLOOKER, Actor, Call, Refusal
from rules.views import entry_view, table_view
from tests.rules.random_play import PACKS, random_call
from tests.rules.secret_cast import OTHER_NAMES, SECRET_NAMES, cast, secret_numbers, with_large_hits
from tests.table import Game

SEEDS = int(os.environ.get("VTTBRIDGE_TEST_SEEDS", "8"))
COMMANDS = 120


def table_with(system, names, seed):
    game = Game(*cast(system, names), *[f"table packs={PACKS[system]}"] * (seed % 2), seed=seed)
    masked = game.table.tokens[game.id(names["masked"])]
    masked.name_hidden = True  # Only a tabletop sets it.
    game.history.entries.clear()
    return game


def shown(game, call, actor, audiences):
    """Everything that playing the call shows to anyone but the GM."""
    try:
        game(call, actor=actor)
    except Refusal as refusal:
        return "" if actor.is_gm else str(refusal)
    views = [
        [
            game.text(audience) if game.last.entries or audience is actor else "",
            [entry_view(entry, audience) for entry in game.last.entries],
            game.offers(audience),
            game.views(audience),
            table_view(game.table, rulebook_for(game.table.config), audience),
        ]
        for audience in audiences
    ]
    return repr(views)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("system", PACKS)
def test_no_secret_name_and_no_foes_number_reaches_another_audience(system, seed):
    """Two tables differ only in their secret names, so all that others see must be the same."""
    game, twin = (table_with(system, names, seed) for names in (SECRET_NAMES, OTHER_NAMES))
    player, random = game.player("Kira"), Random(seed)
    ids = {token.name: token.id for token in game.table.tokens.values()}
    secret = {ids[name] for name in SECRET_NAMES.values()}
    audiences, told = (player, ONLOOKER, Actor("unverified")), 0
    for _ in range(COMMANDS):
        call = with_large_hits(random_call(game, random, lambda token: token.id), game, random)
        if call.verb in ("copy", "add") or call.values.keys() & {
            "hidden",
            "name",
            "kind",
            "player",
        }:
            continue
        actor = random.choice([GM, GM, GM, player])
        numbers = secret_numbers(game.views().values())
        seen = shown(game, call, actor, audiences)
        assert seen == shown(twin, call, actor, audiences), call.line()
        numbers |= secret_numbers(game.views().values())
        assert not numbers & {*re.findall(r"\b\d+D?\b", seen)}, call.line()
        told += bool(seen and secret & {*call.targets})
    assert told > 5


def test_a_short_hidden_name_garbles_no_other_word():
    game = Game("add B kind=rival wt=30")
    game.table.tokens[game.id("B")].name_hidden = True
    game("attack B damage=5 successes=1 advantage=2 burn=1 spend=burn")
    assert "Burn: Someone is burning." in game.text(ONLOOKER)
    assert "Burn: B is burning for 1 round." in game.text()


@pytest.mark.parametrize("secret", ["hidden", "name_hidden"])
def test_dismissing_a_secret_offer_names_nobody(secret):
    game = Game("add Kira kind=pc wt=12 st=12 wounds=3", "add Vorsk kind=nemesis wt=12 st=12")
    setattr(game.table.tokens[game.id("Vorsk")], secret, True)
    for line in ("medicine Kira by=Vorsk", "choose dismiss"):
        game(line)
        assert "Vorsk" in game.text()
        assert "Vorsk" not in game.text(game.player("Kira"))


def test_a_step_is_stored_as_words_and_mentions():
    game = Game("add Kira kind=pc wt=12 st=12", "status Kira add=prone")
    (step,) = game.last.entries[0].keys()["steps"]
    assert step["text"] == [{"token": game.id("Kira"), "name": "Kira"}, ": Prone."]


def test_a_player_cannot_hide_part_of_a_request_from_the_gm():
    game = Game("add Kira kind=pc wt=12 st=12")
    values = {"name": "K", "soak": "\ue000", "wt": 99, "st": "\ue001\ue001\ue002"}
    game(Call(verb="set", targets=["Kira"], values=values), actor=game.player("Kira"))
    assert "Wound threshold 99" in game.offers()[0].prompt
