"""The table as a whole."""

from rules.base.actors import Actor
from rules.state.table import Table
from rules.views.common import View


class TableView(View):
    system: str
    minute: int
    encounter: int
    round: int
    between_encounters: bool
    turn: str | None
    acted: list[str]
    light: int
    dark: int


def table_view(table: Table, audience: Actor) -> TableView:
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
        light=table.destiny.light,
        dark=table.destiny.dark,
    )
