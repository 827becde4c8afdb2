"""What a player may do unasked, and how the rest becomes a question to the GM."""

from pydantic import JsonValue

from rules.base import limits
from rules.base.errors import Refusal
from rules.base.model import tidy_name
from rules.base.words import listed
from rules.engine.commands import Command
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.state.offers import ALLOW, Option
from rules.state.steps import Step
from rules.state.table import Table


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


def ask_the_gm(play: Play, commands: list[Command]) -> None:
    request, actor = play.request, play.request.actor
    if actor.role == "unverified":
        asker = f"Someone, signing as {actor.name or 'nobody'}, asks:"
    else:
        asker = f"{actor.name or 'A player'} asks:"
    commands = [command.pinned(play) for command in commands]
    lines = "; ".join(line_of(play.table.base, command) for command in commands)
    prompt = f"{request.ask_first or asker} {lines}"
    if len(prompt) > limits.TEXT_LENGTH and not actor.is_gm:
        raise Refusal("That is too much for the GM to read and allow. Ask for less at a time.")

    play.log.kind, play.log.title = "request", shortened(prompt)
    allow = Option(id=ALLOW, label="Allow", calls=tuple(command.call() for command in commands))
    lapses = not request.ask_first
    offer(play, None, play.log.title, (allow,), optional=lapses)
    if actor.role == "player" and not request.ask_first:
        _read_back(play, commands)
    play.log.say(None, play.log.title, public="A request waits for the GM.")
    play.table.settle()


def _read_back(play: Play, commands: list[Command]) -> None:
    """Without its keys, which may have been filled in from a foe's sheet."""
    tokens = play.table.base.tokens
    own = next((id for id in sorted(play.request.actor.tokens) if id in tokens), None)
    calls = [command.call() for command in commands]
    verbs = dict.fromkeys(call.verb for call in calls)
    named = dict.fromkeys(str(tokens[id]) for call in calls for id in call.targets if id in tokens)
    text = f"Your request: {listed(verbs)} {listed(named) if named else ''}".strip()
    if own and len(text) < limits.TEXT_LENGTH:
        play.log.steps.append(Step(token=own, text=f"{text}.", aside=True))


def line_of(table: Table, command: Command) -> str:
    """The command's line, with names where it has ids, and nothing that a reader could not see."""

    def name(reference: JsonValue) -> JsonValue:
        if isinstance(reference, list):
            return [*map(name, reference)]
        token = table.tokens.get(reference) if isinstance(reference, str) else None
        return token.name if token else reference

    call = command.call()
    named = {
        "targets": tuple(map(name, call.targets)),
        "values": {key: name(value) for key, value in call.values.items()},
    }
    return tidy_name(call.model_copy(update=named).line())


def shortened(text: str) -> str:
    return text if len(text) <= limits.TEXT_LENGTH else f"{text[: limits.TEXT_LENGTH]}… and more"
