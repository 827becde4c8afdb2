"""The rules in force at one table."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from rules.base.errors import Refusal
from rules.base.model import hyphenated
from rules.base.sharing import remembered
from rules.book.charts import Chart
from rules.book.config import Settings
from rules.book.traits import Status, Trait, spelling

S = TypeVar("S", bound=Settings)


T = TypeVar("T", bound=Trait)


@dataclass(frozen=True, eq=False)
class Rulebook:
    system: str
    settings: Settings
    charts: Mapping[str, Chart]
    statuses: Mapping[str, Status]
    traits: Sequence[Trait]
    """Of the game's own sorts."""

    def settings_as(self, kind: type[S]) -> S:
        assert isinstance(self.settings, kind)
        return self.settings

    @cached_property
    def switches_on(self) -> frozenset[str]:
        """The yes-or-no settings that are on, as tags."""
        on = (key for key, value in self.settings if value is True)
        return frozenset(f"setting:{hyphenated(key)}" for key in on)

    @remembered
    def all_of(self, sort: type[T]) -> tuple[T, ...]:
        return tuple(trait for trait in self.traits if isinstance(trait, sort))

    def trait(self, sort: type[T], name: str) -> T | None:
        """By its id, its name or one of its keys, however spelt."""
        found = self._by_spelling.get(spelling(name), ())
        return next((trait for trait in found if isinstance(trait, sort)), None)

    @cached_property
    def _by_spelling(self) -> dict[str, list[Trait]]:
        names = [(trait.id, trait) for trait in self.traits]
        names += [(name, each) for each in self.traits for name in (each.name, *each.other_names)]
        index = defaultdict(list)
        for name, trait in names:
            index[spelling(name)].append(trait)
        return dict(index)

    def status(self, id: str) -> Status:
        """A status whose pack has been switched off still shows, under a plain icon."""
        return self.statuses.get(id) or Status(id=id, name=titled(id))

    def chart(self, id: str) -> Chart:
        if id not in self.charts:
            raise Refusal(f"No pack in force has the table `{id}`. Switch its pack on again.")
        return self.charts[id]


def titled(id: str) -> str:
    return id.replace("-", " ").title()
