"""Giving someone dice that wait for their next check."""

from collections.abc import Iterator, Sequence

from rules.book.vocabulary import Cause, Effect
from rules.engine import find
from rules.engine.effects import inflict
from rules.engine.play import Play
from rules.engine.slots import side_of
from rules.ffg.tokens.common import FfgToken
from rules.state.tokens import Token


def give(play: Play, tokens: Sequence[Token], effects: Sequence[Effect], cause: Cause) -> None:
    """Of several, the first to roll uses them for all. A piloted craft's are its crew's to use."""
    if not any("check" in effect.lost_on for effect in effects):
        for token in tokens:
            inflict(play, token, effects, cause)
        return
    piloted = [token for token in tokens if token.pilot]
    rollers = [token for token in tokens if not token.pilot]
    rollers += [member for craft in piloted for member in find.crew_of(play, craft)]
    if len(rollers) > 1 or piloted:
        cause = cause.model_copy(update={"share": play.table.new_id(f"share:{cause.label}")})
    for roller in {token.id: token for token in rollers}.values():
        inflict(play, roller, effects, cause)
    # The crew is often not on the map, so the craft shows the icon.
    icons = [Effect(status=each.status, until=each.until) for each in effects if each.status]
    for craft in piloted:
        inflict(play, craft, icons, cause)


def allies_of(play: Play, roller: Token) -> Iterator[Token]:
    """The others on its side who could still roll. They are to be read, and never changed."""
    side = side_of(play, roller)
    for token in play.table.peek():
        is_another = isinstance(token, FfgToken) and token.id not in (roller.id, *play.table.absent)
        if is_another and not token.pilot and side_of(play, token) == side:
            is_able = not token.is_gone and token.health(play.rules) != "down"
            if is_able and (token.on_map or find.craft_of(play, token)):
                yield token
