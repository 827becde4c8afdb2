"""Giving someone dice that wait for their next check."""

from collections.abc import Sequence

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


def allies_of(play: Play, roller: Token) -> list[Token]:
    """The others on its side who could still roll."""
    side = side_of(play, roller)

    def could_roll(token: Token) -> bool:
        is_there = isinstance(token, FfgToken) and token.id != roller.id
        return is_there and not token.is_gone and token.health(play.rules) != "down"

    tokens = play.table.where(could_roll)
    aboard = {id for craft in tokens if craft.on_map for id in craft.crew}
    there = (token for token in tokens if token.on_map or token.id in aboard)
    return [token for token in there if not token.pilot and side_of(play, token) == side]
