"""What each add-on really sends, with one part spoilt, gives a result or a refusal."""

import os
from contextlib import suppress
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from adapters.core.platform import platform_named
from adapters.core.sync import Report, take_report
from rules import apply
from rules.base import Dice, Refusal
from rules.state.history import MemoryHistory

EXAMPLES = int(os.environ.get("VTTBRIDGE_TEST_EXAMPLES", "200"))
ABSENT = object()
ODD = st.sampled_from([ABSENT, None, "", "abc", "-1", "1e999", "9" * 5_000, "²", -1, 0, 2**62, 1.5])
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.text(max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=6), inner, max_size=3)
    ),
    max_leaves=4,
)


class Recorder:
    def __init__(self):
        self.platform, self.heard = None, []

    def __getattr__(self, name):
        return getattr(self.platform, name)

    def read_token(self, id, payload, context):
        self.heard.append((id, payload, context))
        return self.platform.read_token(id, payload, context)

    def read_event(self, payload, context):
        self.heard.append((None, payload, context))
        return self.platform.read_event(payload, context)


@pytest.fixture
def recorder(monkeypatch):
    recorder = Recorder()

    def recording(id):
        recorder.platform = platform_named(id)
        return recorder

    monkeypatch.setattr("vttbridge.server.world.platform_named", recording)
    return recorder


def paths(value):
    yield ()
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from ((key, *rest) for rest in paths(value[key]))


def spoilt(value, path, odd):
    if not path:
        return None if odd is ABSENT else odd
    copy = value.copy()
    if len(path) == 1 and odd is ABSENT:
        del copy[path[0]]
    else:
        copy[path[0]] = spoilt(copy[path[0]], path[1:], odd)
    return copy


def take(platform, id, payload, context):
    """Only a reader may refuse with a `ValueError`."""
    try:
        read = (
            platform.read_token(id, payload, context)
            if id
            else platform.read_event(payload, context)
        )
    except (Refusal, ValueError) as refusal:
        assert str(refusal)  # noqa: PT017 - most payloads are still read
        return
    if read and id:
        take_report(context, Report(sheets={id: read}), MemoryHistory(), lambda name: None)
    elif read:
        with suppress(Refusal):
            apply(context.table, read, Dice(Random(0)), MemoryHistory())


@pytest.mark.browser
def test_a_spoilt_payload_is_read_or_refused(recorder, story):
    story.tabletop.start_turn("Brute", 1)
    story.hit()
    story.sees_the_critical_hit()
    heard = [(*each, [*paths(each[1])]) for each in recorder.heard]
    tokens, events = ([each for each in heard if bool(each[0]) is kind] for kind in (True, False))
    assert tokens
    assert events

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[*HealthCheck],
    )
    @given(st.randoms(use_true_random=False), ODD | ANYTHING)
    def check(random, odd):
        id, payload, context, places = random.choice(random.choice([tokens, events]))
        take(recorder.platform, id, spoilt(payload, random.choice(places), odd), context)

    check()
