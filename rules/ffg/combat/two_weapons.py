"""The second of two weapons, which hits and buys from the same symbols as the first."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rules.ffg.combat.strike import SECOND_HIT, Strike
from rules.ffg.combat.weapons import TYPED_QUALITIES

SECOND = "second-"
"""Starts the name of each of its purchases, as in `second-critical`."""
_OF_THE_FIRST = dict.fromkeys(("damage", "crit", "second", *TYPED_QUALITIES.values()))


def second_of(strike: Strike) -> Strike:
    """The same attack with the other weapon in hand. Only `with_second` keeps what it does."""
    assert strike.second
    first = strike.progress
    own = (each for each in first.bought if each.startswith(SECOND) and each != SECOND_HIT)
    progress = {
        "bought": tuple(each.removeprefix(SECOND) for each in own),
        "open_hits": first.second_open_hits,
        "crit_on": (),
    }
    keys = _OF_THE_FIRST | {"weapon": strike.second.name, "crit_on": ()}
    return replace(
        strike,
        command=strike.command.model_copy(update=keys),
        weapon=strike.second,
        second=None,
        progress=first.model_copy(update=progress),
    )


@contextmanager
def with_second(strike: Strike) -> Iterator[Strike]:
    second, first = second_of(strike), strike.progress
    earlier = len(second.progress.bought)
    yield second
    done = second.progress
    first.bought += tuple(SECOND + each for each in done.bought[earlier:])
    first.paid, first.second_open_hits = done.paid, done.open_hits
    first.deflected, first.hits_on_target = done.deflected, done.hits_on_target
    first.fragile_hit = done.fragile_hit
