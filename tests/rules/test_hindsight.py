"""Correcting or undoing an old hit gives the table that playing it right would have given."""

import json
import os
import re
from dataclasses import replace
from random import Random

import pytest

from rules import apply
from rules.base import Call, Dice, Refusal, Request
from tests.rules.random_play import PACKS, SETUPS, random_call
from tests.rules.test_properties import placeless, whole
from tests.table import Game

SEEDS = int(os.environ.get("VTTBRIDGE_TEST_SEEDS", "12"))
ENTRIES = 30
CORRECTIONS = 6
_ID = re.compile(r'(?<![t\d])\d+\.\d+|(?<="entry": )\d+(?=, "rolled")')


def told_apart_from_ids(table):
    """A correction gives new ids to what is new, and shows a roll on its own entry."""

    def text(model, left_out):
        keys = model.model_dump(mode="json", exclude={left_out}, exclude_defaults=True)
        return _ID.sub("#", json.dumps(keys))

    tokens = {id: text(token, "position") for id, token in table.tokens.items()}
    offers = sorted(text(offer, "made_by") for offer in table.offers.values())
    return tokens, offers, table.clock, table.counters, table.config


def new_game(system, seed):
    return Game(*SETUPS[system], *[f"table packs={PACKS[system]}"] * (seed % 2), seed=seed)


def an_attack(game, random):
    by, target = random.choices([*game.table.tokens] or ["Nobody"], k=2)
    ffg = {"damage": random.randint(4, 12), "crit": 2, "linked": random.randrange(2)}
    ffg |= random.choice([{"pool": "3p1a1d"}, {"successes": 1, "advantage": random.randrange(5)}])
    values = ffg if game.table.config.system == "ffg" else {"damage": f"{random.randint(2, 5)}D"}
    return Call(verb="attack", targets=(target,), values=values | {"by": by})


def play_a_fight(game, random):
    """Returns each entry's call, by its number, with the source of the offer that it answered."""
    calls = {}
    while len(calls) < ENTRIES:
        is_attack = random.random() < 0.15
        call = an_attack(game, random) if is_attack else random_call(game, random, lambda t: t.id)
        offer = game.table.offers.get(str(call.values.get("offer")))
        if call.verb in ("undo", "redo", "amend") or (call.verb == "choose" and not offer):
            continue
        try:
            game(call)
        except Refusal:
            continue
        if game.last.entries:
            entry = game.last.entries[-1]
            # A correction keeps each `next` where it led.
            kept = entry.script.calls[0] if call.verb == "next" else call
            calls[entry.number] = (kept, offer and source_of(game, offer))
    return calls


def source_of(game, offer):
    return (
        game.history.find(offer.entry).origin,
        offer.owner,
        [call.verb for call in offer.options[0].calls],
    )


def play_it_right(game, calls, corrected):
    """On the dice that `corrected` ended up with. Returns the number of a refused entry."""
    versions = {entry.origin: entry for entry in reversed([*corrected.history.standing()])}
    for number, (call, asked_by) in calls.items():
        if asked_by:
            same = [
                offer.id
                for offer in game.table.offers.values()
                if source_of(game, offer) == asked_by
                and call.targets[0] in [option.id for option in offer.choices()]
            ]
            id = call.values["offer"] if call.values["offer"] in same else next(iter(same), "none")
            call = call.with_values({"offer": id})  # noqa: PLW2901
        held = versions.get(number)
        rolled = [*held.dice, *held.script.spare_dice] if held and held.script else []
        table = replace(game.table, revision=number - 1)
        try:
            outcome = apply(
                table, Request(commands=[call]), Dice(game.random).again(rolled, ()), game.history
            )
        except Refusal:
            if call.targets != ("dismiss",):
                return number
        else:
            game.table = outcome.table
            game.history.record(outcome.entries)
    return None


def a_correction(game, calls, number, random):
    """The command that corrects that hit, and the calls that would have been right."""
    attack = game.history.find(number).hit.call
    if random.random() < 0.3:
        right = {other: each for other, each in calls.items() if other != number}
        return Call(verb="undo", values={"entry": number}), right
    is_ffg = game.table.config.system == "ffg"
    values = {"damage": random.choice([1, 9, 16] if is_ffg else ["1D", "8D", 25])}
    there = [id for id in game.table.tokens if int(id[1:].partition(".")[0]) < number]
    targets = (random.choice(there),) if there and random.random() < 0.5 else ()
    right = attack.with_values(values).model_copy(update={"targets": targets or attack.targets})
    amend = Call(verb="amend", targets=targets, values=values | {"entry": number})
    return amend, calls | {number: (right, None)}


@pytest.mark.parametrize("system", SETUPS)
def test_a_corrected_table_is_the_one_that_right_play_gives_and_can_be_taken_back(system):
    compared = 0
    for seed in range(SEEDS):
        random, game = Random(seed), new_game(system, seed)
        calls = play_a_fight(game, random)
        table, entries = game.table, dict(game.history.entries)
        amended = {entry.amends for entry in entries.values()}
        hits = [n for n, (call, _) in calls.items() if call.verb == "attack" and entries[n].hit]
        for number in [n for n in hits if n not in amended][:CORRECTIONS]:
            game.table, game.history.entries = table, dict(entries)
            correction, right_calls = a_correction(game, calls, number, random)
            right, case = new_game(system, seed), (seed, correction.line())
            problem = refusal_of(game, correction)
            refused = play_it_right(right, right_calls, game)
            if problem:
                # Dice that were never rolled may fall otherwise in the two games.
                assert refused or rolled_more(right, entries), (case, problem)
                continue
            if refused:
                # A purchase is part of its hit, which goes on without what it cannot afford.
                assert entries[refused].amends, case
                continue
            if any(e.amends and not entries[n].amends for n, e in right.history.entries.items()):
                # With nothing between them, a purchase joins its hit and rolls dice of its own.
                continue
            corrected = told_apart_from_ids(game.table)
            assert corrected == told_apart_from_ids(right.table), case
            compared += len(game.last.entries) > 1

            is_an_entry = game.last.entries[-1].number == game.table.revision
            game("undo" if is_an_entry else "redo")
            assert told_apart_from_ids(game.table) == told_apart_from_ids(table), case
            game("redo" if is_an_entry else correction)
            assert told_apart_from_ids(game.table) == corrected, case
    assert compared >= SEEDS


@pytest.mark.parametrize("seed", range(SEEDS // 2))
@pytest.mark.parametrize("system", SETUPS)
def test_after_any_mix_of_corrections_undoing_everything_restores_the_table(system, seed):
    random, game = Random(seed), new_game(system, seed)
    start, game.history = game.table, type(game.history)()
    play_a_fight(game, random)
    accepted = 0
    for _ in range(ENTRIES):
        entry = {"entry": random.choice([*game.history.entries])}
        attack = an_attack(game, random)
        calls = [
            Call(verb="amend", targets=attack.targets, values=entry),
            Call(verb="amend", values=entry | {"damage": attack.values["damage"]}),
            Call(verb="undo", values=entry | {"force": random.random() < 0.2}),
            random.choice([Call(verb="undo"), Call(verb="redo"), attack]),
        ]
        accepted += refusal_of(game, random.choice(calls)) is None
    assert accepted > ENTRIES // 6

    while entry := next(game.history.standing(), None):
        game(f"undo entry={entry.number} force=yes")
    # A token that comes back to find its name taken is numbered.
    assert whole(game.table)[1:] == whole(start)[1:]
    assert placeless(game.table, name="") == placeless(start, name="")


def refusal_of(game, call):
    try:
        game(call)
    except Refusal as refusal:
        return str(refusal)
    return None


def rolled_more(game, entries):
    return any(
        not {*entry.dice} <= {*entries[number].dice}
        for number, entry in game.history.entries.items()
    )
