"""What a player may do unasked."""

from rules.base.errors import Refusal
from rules.engine.commands import Command
from rules.engine.play import Play


def may_play(play: Play, command: Command) -> bool:
    actor = play.request.actor
    if actor.is_gm or command.RECORD == "query":
        return True
    if actor.role == "viewer":
        raise Refusal("A viewer's key can only watch. Ask the GM for a player's key.")
    is_plain = actor.role == "player" and not (command.dice or command.force)
    if not (is_plain and command.open_to_player(play)):
        return False
    return play.request.from_tabletop or command.is_believable(play)
