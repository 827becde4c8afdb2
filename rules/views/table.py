"""The table as a whole."""

from pydantic import ConfigDict, Field, JsonValue

from rules.base.actors import Actor
from rules.state.counters import Counters
from rules.state.table import Table
from rules.views.common import View


class TableView(View):
    """It also has each of its game's counters under its own name."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, JsonValue] = Field(init=False)

    system: str
    minute: int
    encounter: int
    round: int
    between_encounters: bool
    turn: str | None
    acted: list[str]


def table_view(table: Table, audience: Actor, counters: Counters | None = None) -> TableView:
    def is_known(id: str | None) -> bool:
        token = table.tokens.get(id or "")
        return token is not None and (not token.hidden or audience.controls(id))

    clock = table.clock
    return TableView(
        system=table.config.system,
        minute=clock.minute,
        encounter=clock.encounter,
        round=clock.round,
        between_encounters=clock.between_encounters,
        turn=clock.turn if is_known(clock.turn) else None,
        acted=[id for id in clock.acted if is_known(id)],
        **(counters.read(table.counters) if counters else {}),
    )
