"""What a request changed, kept so that it can be taken back."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, Protocol

from rules.base.calls import Call
from rules.base.dice import Rolled
from rules.base.model import Frozen, Keys
from rules.state.clock import Clock
from rules.state.ids import Issued
from rules.state.offers import Button
from rules.state.steps import Step

Part = Literal["token", "offer", "clock", "counters", "config"]


class Change(Frozen):
    """The fields of one thing that changed. An absent key is at its default; None is no thing."""

    part: Part
    id: str = ""
    before: Keys | None
    after: Keys | None

    def reversed(self) -> "Change":
        return self.model_copy(update={"before": self.after, "after": self.before})

    def rises(self, keys: Iterable[str]) -> dict[str, int]:
        """By how much each of these counts went up."""
        pairs = {
            key: ((self.before or {}).get(key, 0), (self.after or {}).get(key)) for key in keys
        }
        return {
            key: new - old
            for key, (old, new) in pairs.items()
            if isinstance(old, int) and isinstance(new, int) and new > old
        }

    @property
    def switches_game(self) -> bool:
        return self.part == "config" and "system" in (self.before or {}) | (self.after or {})


class Hit(Frozen):
    """All that `amend` needs to play an attack again."""

    origin: int
    """The entry of the attack as it was first made."""
    call: Call
    dice: tuple[Rolled, ...] = ()
    clock: Clock
    changes: tuple[int, int]
    """The slice of its entry's changes that the attack made."""
    attack: int = 0
    """How many attacks came before it in its entry."""


class Amended(Frozen):
    """The call that is played in place of one of an entry's attacks."""

    attack: int = 0
    call: Call


class Script(Frozen):
    """With an entry's dice, all that it takes to play it again."""

    calls: tuple[Call, ...]
    selected: tuple[str, ...] = ()
    targeted: tuple[str, ...] = ()
    picked: tuple[str, ...] = ()
    from_tabletop: bool = False
    amended: Amended | None = None
    extras: tuple[str, ...] = ()
    """What has been added to its rolls since they were seen, under the game's names for that."""
    ids: tuple[Issued, ...] = ()
    spare_dice: tuple[Rolled, ...] = ()
    """Rolled in an earlier playing of it, and not needed in this one."""
    spare_faces: tuple[int, ...] = ()
    """Typed, and never needed."""


EntryKind = Literal["command", "hand-edit", "request", "return", "note"]
"""A plain `undo` looks past all but the first: the GM did not just do them here."""


class Entry(Frozen):
    number: int
    kind: EntryKind = "command"
    title: str
    verb: str = ""
    """That of its command, where the title only describes the command."""
    author: str = ""
    blind: bool = False
    steps: tuple[Step, ...] = ()
    dice: tuple[Rolled, ...] = ()
    changes: tuple[Change, ...] = ()
    hit: Hit | None = None
    buttons: tuple[Button, ...] = ()
    undone_at: int | None = None
    """The revision that undid it. Entries undone together share one."""
    script: Script | None = None
    """None if it played no command, or was stored before scripts were."""
    amends: int | None = None
    """The entry that this one replaces, along with that one's earlier amendments."""
    place: int | None = None
    """For an amendment: it counts as played just after the entry of this number."""
    answered: tuple[Change, ...] = ()
    """For an amendment: what it changed in the present, which is the offer that led to it."""
    takes_back: int | None = None
    """For an undo that changed later entries: the entry that it undid."""

    @property
    def origin(self) -> int:
        return self.amends or self.number

    @property
    def order(self) -> tuple[int, int]:
        return self.place or self.number, self.number


class Touched:
    """The things that some changes changed. A change of game touches everything."""

    def __init__(self) -> None:
        self._things: set[tuple[Part, str]] = set()
        self._switches_game = False

    def __bool__(self) -> bool:
        return bool(self._things)

    def add(self, changes: Sequence[Change]) -> None:
        self._things.update((change.part, change.id) for change in changes)
        self._switches_game |= any(change.switches_game for change in changes)

    def overlaps(self, changes: Sequence[Change]) -> bool:
        return bool(self._things) and any(
            self._switches_game or change.switches_game or (change.part, change.id) in self._things
            for change in changes
        )


class History(Protocol):
    def standing(self) -> Iterator[Entry]:
        """The entries that are not undone, newest first, read only as far as needed."""

    def undone_last(self) -> Sequence[Entry]:
        """What the latest undo that is not yet redone took back, oldest first."""

    def find(self, number: int) -> Entry | None: ...


class MemoryHistory:
    def __init__(self) -> None:
        self.entries: dict[int, Entry] = {}

    def record(self, entries: Iterable[Entry]) -> None:
        self.entries.update((entry.number, entry) for entry in entries)

    def standing(self) -> Iterator[Entry]:
        return (entry for entry in reversed(self.entries.values()) if entry.undone_at is None)

    def undone_last(self) -> Sequence[Entry]:
        latest = max((entry.undone_at or 0 for entry in self.entries.values()), default=0)
        return [entry for entry in self.entries.values() if entry.undone_at == latest]

    def find(self, number: int) -> Entry | None:
        return self.entries.get(number)
