"""The rules in force at one table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from rules.base.errors import Refusal
from rules.book.charts import Chart, Status
from rules.book.config import Settings

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True, slots=True, eq=False)
class Rulebook:
    system: str
    settings: Settings
    charts: Mapping[str, Chart]
    statuses: Mapping[str, Status]

    def settings_as(self, kind: type[S]) -> S:
        assert isinstance(self.settings, kind)
        return self.settings

    def status(self, id: str) -> Status:
        """A status whose pack has been switched off still shows, under a plain icon."""
        return self.statuses.get(id) or Status(id=id, name=titled(id))

    def chart(self, id: str) -> Chart:
        if id not in self.charts:
            raise Refusal(f"No pack in force has the table `{id}`. Switch its pack on again.")
        return self.charts[id]


def titled(id: str) -> str:
    return id.replace("-", " ").title()
