"""A sheet's attributes. Roll20 stores only those that someone has changed, in any letter case."""

import re
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field

from adapters.core.sheets import Tracks
from rules import FoundCritical
from rules.base import Keys
from rules.base.reading import whole

Changes = dict[str, str | None]
"""By name, an attribute's new value, or None to delete it."""


class Attributes:
    def __init__(self, given: Mapping[str, tuple[str, str]]) -> None:
        self._given = given
        self._folded = {name.casefold(): values for name, values in given.items()}
        self._prefix = ""

    def under(self, prefix: str) -> "Attributes":
        """The part of the sheet whose names start so."""
        part = copy(self)
        part._prefix = prefix
        return part

    def name(self, key: str) -> str:
        return self._prefix + key

    def _stored(self, key: str) -> tuple[str, str]:
        return self._folded.get(self.name(key).casefold(), ("", ""))

    def text(self, key: str) -> str:
        return self._stored(key)[0].strip()

    def number(self, key: str, default: int = 0) -> int:
        """`default` is what the sheet shows in a field that nobody has touched."""
        return whole(self.text(key), f"`{self.name(key)}`", default)

    def has_maximum(self, key: str) -> bool:
        return self._stored(key)[1].strip() not in ("", "0")

    def maximum(self, key: str) -> int:
        return whole(self._stored(key)[1], f"the maximum of `{self.name(key)}`", 0)

    def names(self) -> list[str]:
        """The whole names of those in this part."""
        return [name for name in self._given if name.casefold().startswith(self._prefix.casefold())]

    def rows(self, section: str) -> dict[str, "Attributes"]:
        """A repeating section's rows by their ids, oldest first."""
        pattern = re.compile(rf"repeating_{re.escape(section)}_([^_]+)_", re.IGNORECASE)
        ids = sorted({found[1] for name in self._given if (found := pattern.match(name))})
        return {id: self.under(f"repeating_{section}_{id}_") for id in ids}


@dataclass(frozen=True, slots=True, kw_only=True)
class Read:
    """What either game's reader makes of a sheet."""

    statistics: Keys | None = None
    attributes: dict[str, str] = field(default_factory=dict)
    """By track, the attribute that holds it."""
    counts: Tracks = field(default_factory=dict)
    """The tracks that have no bar, and that the sheet's own writer keeps."""
    on_arrival: Tracks = field(default_factory=dict)
    """What the sheet suggests of a track that it cannot hold."""
    criticals: tuple[FoundCritical, ...] | None = None
