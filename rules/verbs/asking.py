"""How a request that needs the GM's word becomes a question."""

from rules.base import limits
from rules.base.errors import Refusal
from rules.base.words import listed
from rules.engine.commands import Command
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.state.offers import ALLOW, Option
from rules.state.steps import Step
from rules.verbs.describing import Describer
from rules.views.presentation import presentation_of


def ask_the_gm(play: Play, commands: list[Command]) -> None:
    request, actor = play.request, play.request.actor
    if actor.role == "unverified":
        asker = f"Someone, signing as {actor.name or 'nobody'}, asks:"
    else:
        asker = f"{actor.name or 'A player'} asks:"
    commands = [command.pinned(play) for command in commands]
    describer = Describer(play, play.table.base)
    wanted = "; ".join(describer.in_full(command.call()) for command in commands)
    prompt = f"{request.ask_first or asker} {wanted}"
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
    deed = presentation_of(play.game.id).deed
    deeds = (
        deed(command.VERB, listed(str(tokens[id]) for id in command.targets if id in tokens))
        for command in commands
    )
    text = f"Your request: {'; '.join(dict.fromkeys(deeds))}"
    if own and len(text) < limits.TEXT_LENGTH:
        play.log.steps.append(Step(token=own, text=f"{text}.", aside=True))


def shortened(text: str) -> str:
    return text if len(text) <= limits.TEXT_LENGTH else f"{text[: limits.TEXT_LENGTH]}… and more"
