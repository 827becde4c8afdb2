"""The entries in the order in which they count: each amendment in the place of its hit."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice, takewhile

from rules.base import limits
from rules.base.words import listed
from rules.engine.play import Play
from rules.state.history import Entry, Touched

_ENTRIES_NAMED = 5


def standing_since(play: Play, number: int) -> Iterator[Entry]:
    """Newest first, as far as an undo reaches."""
    standing = islice(play.history.standing(), limits.UNDO_DEPTH)
    return takewhile(lambda entry: entry.number >= number, standing)


def newest(play: Play, test: Callable[[Entry], bool], since: int | None) -> Entry | None:
    return next(filter(test, standing_since(play, since or 0)), None)


def line_of(entries: Iterable[Entry], start: int) -> list[Entry]:
    """Those that count from the entry `start` on, oldest first."""
    line, amended = [], set()
    for entry in sorted(entries, key=lambda entry: entry.number, reverse=True):
        if entry.answered:
            # That happened when the GM made the amendment, and not when the hit was made.
            title, changes = entry.title, entry.answered
            line.append(Entry(number=entry.number, kind="request", title=title, changes=changes))
        if entry.origin not in amended and entry.order[0] >= start:
            line.append(entry)
        amended.add(entry.origin)
    return sorted(line, key=lambda entry: entry.order)


def after(play: Play, entry: Entry) -> list[Entry]:
    """The rest of the line."""
    start = entry.order[0]
    return [e for e in line_of(standing_since(play, start), start) if e.order > entry.order]


def building_on(sources: Collection[Entry], line: Iterable[Entry]) -> list[Entry]:
    """The later entries that touched the same things, directly or through each other."""
    pending = sorted(sources, key=lambda entry: entry.order, reverse=True)
    numbers, touched, found = {entry.number for entry in sources}, Touched(), []
    for entry in line:
        while pending and pending[-1].order < entry.order:
            touched.add(pending.pop().changes)
        if entry.number in numbers:
            continue
        amends_it = entry.hit is not None and entry.hit.origin in numbers
        if amends_it or (entry.kind != "hand-edit" and touched.overlaps(entry.changes)):
            found.append(entry)
            touched.add(entry.changes)
    return found


def titles(play: Play, entries: Sequence[Entry]) -> str:
    """A title is for the GM alone, as it has numbers and hidden names."""
    if not play.request.actor.is_gm:
        return "ask the GM"
    named = [f"“{entry.title}”" for entry in entries[:_ENTRIES_NAMED]]
    more = len(entries) - len(named)
    return listed([*named, f"{more} more"] if more else named)
