"""The Destiny pool."""

from rules.base.model import Amount
from rules.book.vocabulary import Cause
from rules.engine.commands import TableCommand
from rules.engine.play import Play
from rules.state.table import Destiny
from rules.state.tokens import Token


class SetDestiny(TableCommand):
    """Sets the Destiny pool."""

    VERB = "destiny"
    EXAMPLE = "destiny light=3 dark=2"

    light: Amount | None = None
    dark: Amount | None = None
    on_sheet: bool = False
    """A person changed it in the tabletop, so an undo of anything else keeps it."""


def set_destiny(play: Play, command: SetDestiny) -> None:
    given = command.model_dump(include={"light", "dark"}, exclude_none=True)
    play.table.destiny = play.table.destiny.model_copy(update=given)
    if command.on_sheet:
        play.log.kind, play.log.title = "hand-edit", "The Destiny pool was changed"
    play.log.announce(
        None, f"Destiny: {play.table.destiny.light} light, {play.table.destiny.dark} dark."
    )


def flip_against(play: Play, token: Token, cause: Cause, amount: int) -> None:
    """Turns one point from the token's side to the other."""
    pool = play.table.destiny
    own, other = ("light", "dark") if token.in_party else ("dark", "light")
    if not getattr(pool, own):
        play.log.announce(token, f"There is no {own} Destiny Point to flip.")
        return
    play.table.destiny = Destiny(**{own: getattr(pool, own) - 1, other: getattr(pool, other) + 1})
    play.log.announce(token, f"A Destiny Point flips from {own} to {other}.")
