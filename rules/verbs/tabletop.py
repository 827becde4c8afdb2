"""What a tabletop cannot say of its tokens: whether players see one, and who may play it."""

from rules.base.errors import Refusal
from rules.base.model import References
from rules.engine import find
from rules.engine.commands import Command
from rules.engine.play import Play
from rules.state.tokens import Token


class Reveal(Command):
    """Lets the players know of tokens that may be under a tabletop's fog."""

    VERB = "reveal"
    EXAMPLE = "reveal Troopers"
    RECORD = "quiet"


def reveal(play: Play, command: Reveal) -> None:
    for token in find.each(play, command, Token):
        token.reveal()
        known = "stays hidden, as no fog is the cause" if token.hidden else "is known to players"
        play.log.say(token, f"{token.name} {known}.")


class Assign(Command):
    """Lets a tabletop's users play this token, and place tokens that stand for it."""

    VERB = "assign"
    EXAMPLE = "assign Kira to=Ana"

    to: References = ()
    without: References = ()


def assign(play: Play, command: Assign) -> None:
    token = find.one(play, command, Token)
    if not (command.to or command.without):
        raise Refusal(
            "Say who plays it with `to`, or no longer with `without`. "
            f"For example: {Assign.EXAMPLE}"
        )
    players = dict.fromkeys([*token.players, *command.to])
    token.players = tuple(player for player in players if player not in command.without)
    play.log.say(token, f"{token.name} {'has another' if command.to else 'loses a'} player.")
