"""What a tabletop cannot say of its tokens: whether players see one, and who may play it."""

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
    """Lets a tabletop's users place tokens that stand for this one."""

    VERB = "assign"
    EXAMPLE = "assign Kira to=Ana"

    to: References


def assign(play: Play, command: Assign) -> None:
    token = find.one(play, command, Token)
    token.players = tuple(dict.fromkeys([*token.players, *command.to]))
    play.log.say(token, f"{token.name} has another player.")
