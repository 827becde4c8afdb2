"""Any text is a dice code or a pool, or is refused with its cause."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base.calls import Call
from rules.base.errors import Refusal
from tests.table import Game

CODES = st.text(st.sampled_from("0123456789dDpasc+-− x²٣") | st.characters(), max_size=14)


@pytest.mark.parametrize("system", ["ffg", "d6"])
@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(code=CODES)
def test_a_roll_of_any_text_is_made_or_refused(system, code):
    game = Game(f"table system={system}")
    with suppress(Refusal):
        game(Call(verb="roll", values={"pool": code}))
        assert {"total", "successes"} & game.last.figures.keys()
    assert game.table.tokens == {}
