"""Asking for what a command lacks, in place of a guess."""

from collections.abc import Iterable

from rules.base.model import Keys
from rules.book.rulebook import titled
from rules.engine.commands import Command
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.state.offers import Option
from rules.state.tokens import Token


def answer(command: Command, id: str, keys: Keys, label: str = "", *asks: str) -> Option:
    """The pinned command again, with those keys."""
    call = command.call().with_values(keys)
    return Option(id=id, label=label or titled(id), calls=(call,), asks=asks)


def ask(
    play: Play,
    prompt: str,
    answers: Iterable[Option],
    about: Token | None = None,
    *,
    owner: Token | None = None,
) -> None:
    """The GM may always answer. The question goes when the token that it is `about` does."""
    made = offer(play, about, prompt, answers, owner=owner.id if owner else None)
    play.log.say(owner, prompt, public="The GM is asked." * (owner is None), secret=made.secret)
