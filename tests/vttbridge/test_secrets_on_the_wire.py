"""No message of any type takes a secret name or a foe's number to a player or a viewer."""

import json
import re
from contextlib import suppress
from random import Random

import pytest

from rules.base import Refusal
from tests.rules.random_play import PACKS, random_call
from tests.rules.secret_cast import SECRET_NAMES, cast, secret_numbers, with_large_hits
from tests.table import Game

COMMANDS = 150
HIDDEN = (SECRET_NAMES["lurker"], SECRET_NAMES["ghost"])


@pytest.mark.parametrize("system", PACKS)
def test_random_play(bridge, system):
    # The same table in memory, on the same dice, suggests commands and knows the secret numbers.
    mirror, random = Game(*cast(system, SECRET_NAMES)), Random(1)
    bridge.gm.do(*cast(system, SECRET_NAMES))
    kira = mirror.player("Kira")
    key = bridge.key("player", tokens=[*kira.tokens])
    player, viewer = bridge.connect(key), bridge.connect(bridge.key("viewer"))
    numbers = secret_numbers(mirror.views().values())
    for turn in range(COMMANDS):
        call = with_large_hits(random_call(mirror, random, lambda token: token.id), mirror, random)
        if call.values.keys() & {"hidden", "name", "kind", "player"}:
            continue
        client, actor = (bridge.gm, {}) if turn % 4 else (player, {"actor": kira})
        client.ask("command", calls=[call.model_dump()])
        with suppress(Refusal):
            mirror(call, **actor)
        numbers |= secret_numbers(mirror.views().values())

    latecomer = bridge.connect(key)
    for client in (player, viewer, latecomer):
        client.ask("get-rules")
        client.ask("get-log", before=60)
        client.attempt("show")
    bridge.gm.catch_up()
    everything = json.dumps(bridge.gm.received)
    assert all(name in everything for name in HIDDEN) and numbers & words_of(everything)
    for client in (player, viewer, latecomer):
        seen = json.dumps(client.received)
        assert [name for name in HIDDEN if name in seen] == []
        assert not numbers & words_of(seen)


def words_of(text):
    return {*re.findall(r"\b\d+D?\b", text)}
