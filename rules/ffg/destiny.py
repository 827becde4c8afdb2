"""The Destiny pool, as a talent or an injury turns it."""

from typing import Literal

from rules.base.model import Amount
from rules.book.vocabulary import Cause
from rules.engine.commands import TableCommand
from rules.engine.play import Play
from rules.engine.slots import side_of
from rules.state.counters import Counters, with_counts
from rules.state.tokens import Token

DESTINY = "destiny"
"""The verb, and the id under which a tabletop reports the pool as a sheet."""
Colour = Literal["light", "dark"]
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
    tell_pool(play)


def tell_pool(play: Play) -> None:
    pool = POOL.read(play.table.counters)
    play.log.announce(None, f"Destiny: {pool['light']} light, {pool['dark']} dark.")


def side_for(play: Play, token: Token) -> Colour:
    return "light" if side_of(play, token) == "pc" else "dark"


def opposite(colour: Colour) -> Colour:
    return "dark" if colour == "light" else "light"


def lacks_destiny(play: Play, token: Token) -> bool:
    """An empty pool is one that the table keeps elsewhere."""
    pool = POOL.read(play.table.counters)
    return any(pool.values()) and not pool[side_for(play, token)]


def flip_against(play: Play, token: Token, cause: Cause, amount: int) -> None:
    """Turns one point from the token's side to the other."""
    flip_point(play, side_for(play, token), token)


def flip_point(play: Play, own: Colour, token: Token | None = None) -> None:
    pool, other = POOL.read(play.table.counters), opposite(own)
    if not pool[own]:
        play.log.announce(token, f"There is no {own} Destiny Point to flip.")
        return
    play.table.counters = with_counts(pool, {own: pool[own] - 1, other: pool[other] + 1})
    play.log.announce(token, f"A Destiny Point flips from {own} to {other}.")
