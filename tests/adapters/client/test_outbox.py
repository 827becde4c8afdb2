from pathlib import Path

import pytest

from tools.deno import deno

SCRIPT = Path(__file__).with_name("catch_up.ts").as_uri()


@pytest.mark.parametrize(
    ("seconds", "set_back", "reloads", "sent_as"),
    [
        (5, 0, False, "event"),
        (5, 0, True, "event"),
        (600, 0, False, "missed"),
        (600, 0, True, "missed"),
        (600, 3600, False, "missed"),
        (600, 3600, True, "missed"),
        (3610, 3600, False, "missed"),
    ],
)
def test_an_old_roll_waits_for_the_gm_whatever_the_clock_says(seconds, set_back, reloads, sent_as):
    call = f"catchUp({seconds}, {set_back}, {str(reloads).lower()})"
    assert deno("eval", f"await (await import({SCRIPT!r})).{call}").split() == [sent_as]
