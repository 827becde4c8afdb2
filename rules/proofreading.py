"""Finding the slips in a line that is kept, to be played later on whatever is then selected."""

from difflib import get_close_matches
from random import Random

from rules.base.actors import Request
from rules.base.dice import Dice
from rules.base.errors import Refusal, suggest
from rules.base.model import slug
from rules.engine import find
from rules.engine.commands import Command
from rules.engine.play import Play
from rules.engine.running import bind
from rules.registry import SHELF
from rules.state.history import History
from rules.state.table import Table

_NEARLY = 0.8


def proofread(table: Table, history: History, line: str) -> None:
    """A token's name always passes, as that token may not have arrived yet."""
    play = Play(table, Request(commands=[line]), Dice(Random(0)), history, SHELF)
    command = bind(play, line)
    find.targets(play, [text for text in command.call().texts() if text.startswith("@")])
    command.check_words(play)
    _check_skill(play, command)


def _check_skill(play: Play, command: Command) -> None:
    """A token may have a skill of its own, so only a near miss of the book's is a slip."""
    skill, book = slug(getattr(command, "skill", None) or ""), play.game.skills
    if skill in book or not get_close_matches(skill, book, cutoff=_NEARLY):
        return
    if not any(skill in (getattr(token.stats, "skills", ()) or ()) for token in play.table.peek()):
        raise Refusal(f"There is no skill `{skill}`. {suggest(skill, book)}")
