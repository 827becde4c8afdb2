"""One request in progress: what every verb's function works on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from rules.base.actors import Request
from rules.base.calls import Call
from rules.base.dice import Dice
from rules.book.rulebook import Rulebook
from rules.engine.contract import GameContract
from rules.engine.log import Log
from rules.engine.shelf import Shelf
from rules.state.draft import Draft
from rules.state.history import Amended, Entry, History, Hit
from rules.state.table import Table

_RECENT = 20


@dataclass(slots=True)
class AttackInPlay:
    origin: int
    """The entry by which a button or an offer names it."""
    is_aimed: bool = False
    """It has its target, so it is a hit that can be amended."""
    hit: Hit | None = None
    declared: Call | None = None
    """As it was declared, for an effect that repeats it."""
    named_now: frozenset[str] = frozenset()
    """The keys that this request's amendment gives, as against those that it carries over."""
    count: int = 0
    """The request's attacks so far."""


@dataclass(frozen=True, slots=True)
class Rerun:
    """An entry that is being played again."""

    number: int
    amended: Amended | None
    faces: Dice | None
    """Has those that were typed just now, for the amended attack."""
    was_a_hit: bool
    """It must land again, or be refused."""
    extras: tuple[str, ...] = ()


class Play:
    """It only holds the parts. `find`, `running`, `offering` and `effects` work on it."""

    def __init__(
        self, table: Table, request: Request, dice: Dice, history: History, shelf: "Shelf[Play]"
    ) -> None:
        self.table = Draft(table)
        self.request = request
        self.dice = dice
        self.history = history
        self.shelf = shelf
        self.log = Log(blind=request.blind)
        self.attack = AttackInPlay(origin=self.table.revision)
        self.revised: list[Entry] = []
        """Entries undone, redone or played again. They take the place of an entry of its own."""
        self.own_entry: dict[str, object] | None = None
        """A correction has one even so, with these fields in place of the usual."""
        self.kept_as: Call | None = None
        """The command's call for the script, where only playing it settles what it meant."""
        self.rerun: Rerun | None = None
        self.approved = False
        """The commands come from an answered offer or an amendment, and wait for nobody."""
        self.effect_depth = 0
        self.effects_played = 0

    @property
    def number(self) -> int:
        """That of the entry being played."""
        return self.rerun.number if self.rerun else self.table.revision

    def forgives(self, key: str) -> bool:
        """A correction, such as another target, is not refused for what this key held before."""
        return self.approved and key not in self.attack.named_now

    @contextmanager
    def as_approved(self) -> Iterator[None]:
        """For what the rules themselves take up again, whoever asked."""
        before, self.approved = self.approved, True
        yield
        self.approved = before

    def recent_entries(self) -> Iterator[Entry]:
        """Those that what happens now may be a repeat of, newest first."""
        return islice(self.history.standing(), _RECENT)

    @property
    def game(self) -> "Game":
        return self.shelf.game(self.table.config.system)

    @property
    def rules(self) -> Rulebook:
        return self.shelf.rulebook(self.table.config)


Game = GameContract[Play]
