"""The Destiny pool."""

from rules.base.model import Amount
from rules.book.vocabulary import Cause
from rules.engine.commands import TableCommand
from rules.engine.play import Play
from rules.state.counters import Counters, with_counts
from rules.state.tokens import Token

DESTINY = "destiny"
"""The verb, and the id under which a tabletop reports the pool as a sheet."""
POOL = Counters(DESTINY, ("light", "dark"))


class SetDestiny(TableCommand):
    """Sets the Destiny pool."""

    VERB = DESTINY
    EXAMPLE = "destiny light=3 dark=2"

    light: Amount | None = None
    dark: Amount | None = None
    on_sheet: bool = False
    """A person changed it in the tabletop, so an undo of anything else keeps it."""


def set_destiny(play: Play, command: SetDestiny) -> None:
    given = command.model_dump(include={*POOL.names}, exclude_none=True)
    play.table.counters = with_counts(play.table.counters, given)
    if command.on_sheet:
        play.log.kind, play.log.title = "hand-edit", "The Destiny pool was changed"
    pool = POOL.read(play.table.counters)
    play.log.announce(None, f"Destiny: {pool['light']} light, {pool['dark']} dark.")


def _sides(token: Token) -> tuple[str, str]:
    return ("light", "dark") if token.in_party else ("dark", "light")


def lacks_destiny(play: Play, token: Token) -> bool:
    """An empty pool is one that the table keeps elsewhere."""
    pool = POOL.read(play.table.counters)
    return any(pool.values()) and not pool[_sides(token)[0]]


def flip_against(play: Play, token: Token, cause: Cause, amount: int) -> None:
    """Turns one point from the token's side to the other."""
    pool = POOL.read(play.table.counters)
    own, other = _sides(token)
    if not pool[own]:
        play.log.announce(token, f"There is no {own} Destiny Point to flip.")
        return
    play.table.counters = with_counts(pool, {own: pool[own] - 1, other: pool[other] + 1})
    play.log.announce(token, f"A Destiny Point flips from {own} to {other}.")
