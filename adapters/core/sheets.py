"""A token as a tabletop holds it, in no platform's terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import Field

from rules import FoundCritical
from rules.base import Frozen, Keys

Tracks = dict[str, int | str]


class Values(Frozen):
    """What flows both ways."""

    tracks: Tracks = Field(default_factory=dict)
    criticals: tuple[str, ...] = ()
    """Record ids."""


class Stamp(Frozen):
    """Written onto the token in the same update as the values, and reported back with them."""

    revision: int
    values: Values
    digest: str = ""
    """Of all that the write showed. Blank it to have the token written again."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Sheet:
    name: str
    statistics: Keys | None = None
    """`kind` and the keys of `add`, without our own effects; crew by their tabletop ids.

    None leaves them as they are: the platform has no sheets, or this one is being edited.
    """
    tracks: Tracks = field(default_factory=dict)
    """Those that a person can edit here: `wounds`, `strain`, `stimpacks`, `level`."""
    criticals: tuple[FoundCritical, ...] | None = None
    """None where the platform holds none. One that we wrote has its record's id; give any
    other an id that stays the same from report to report."""
    stamp: Stamp | None = None
    hidden: bool = False
    name_hidden: bool = False
    fogged: bool = False
    """There is fog where it stands, so the tabletop cannot tell whether players see it."""
    players: Mapping[str, str] = field(default_factory=dict)
    """The names of those who control it, besides GMs, by the tabletop's id for each."""
    character: str | None = None
    """An existing token of the table that this one stands for, where the GM has said so.

    Its own id says that it stands for no other.
    """
    stale: bool = False
    """Our marks on it are not what the stamp says, so it needs writing again."""

    @property
    def values(self) -> Values:
        return Values(tracks=self.tracks, criticals=tuple(c.id for c in self.criticals or ()))


class StatBlock(Frozen):
    """An entry of a table's library."""

    name: str
    system: str
    statistics: Keys
    """`kind` and the keys of `add`."""
    source: str = ""
