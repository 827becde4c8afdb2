"""Numbers that belong to the whole table, and to no token."""

from collections.abc import Mapping
from dataclasses import dataclass

Counts = Mapping[str, int]
"""By name. One that is absent is 0."""


@dataclass(frozen=True, slots=True)
class Counters:
    """Those that a game keeps."""

    verb: str
    """It sets them, each under its name, and takes `on-sheet`. A tabletop reports them by it."""
    names: tuple[str, ...]

    def read(self, counts: Counts) -> dict[str, int]:
        return {name: counts.get(name, 0) for name in self.names}


def with_counts(counts: Counts, changed: Counts) -> Counts:
    return {name: count for name, count in {**counts, **changed}.items() if count}
