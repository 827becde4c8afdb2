import re

import pytest

from rules import GAMES
from rules.base import parse
from tests.table import Game


@pytest.mark.parametrize("system", GAMES)
def test_help_lists_every_key_that_its_own_example_uses(system):
    game, unlisted = Game(f"table system={system}"), {}
    for verb in GAMES[system].verbs.keys() - {"choose"}:  # Its keys are those of each offer.
        game(f"help {verb}")
        keys, example = re.search(r"Keys: (.*?)\. For example: (.*)", game.text()).groups()
        call = parse(example)
        if call.verb == verb and (missing := call.values.keys() - keys.split(", ")):
            unlisted[verb] = missing
    assert not unlisted
