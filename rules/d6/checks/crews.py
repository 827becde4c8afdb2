"""Who works a craft, and with which skill."""

from rules.d6.checks.questions import answer, ask
from rules.d6.tokens.characters import Character
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import Craft, Starship
from rules.d6.tokens.skills import DRIVING, PILOTING, book_skill
from rules.engine import find
from rules.engine.commands import Command
from rules.engine.play import Play

_PILOTED_WITH = "piloting"
"""The key of a craft's `answers` that stands in for its `skill`."""
_UNTRAINED = "mechanical"


def craft_worked_by(play: Play, token: D6Token) -> Craft | None:
    craft = find.craft_of(play, token)
    return craft if isinstance(craft, Craft) and not craft.has("abandoned") else None


def pilot_or_self(play: Play, token: D6Token) -> D6Token:
    """Whose actions a token's are. A craft with no pilot stands for its own crew."""
    pilot = play.table.get(token.pilot)
    return pilot if isinstance(pilot, Character) else token


def crew_modifiers(
    play: Play, hand: D6Token, craft: Craft | None, skill: str
) -> list[tuple[int, str]]:
    """The hand's own, and those of the craft that it works."""
    sources = {token.id: token for token in (hand, craft) if token}
    return [each for token in sources.values() for each in token.modifiers(play.rules, skill)]


def piloting_skills(craft: Craft, pilot: D6Token) -> list[str]:
    """The one that it is piloted with or, where nobody has said, each that might be."""
    if known := craft.stats.skill or craft.marks.answers.get(_PILOTED_WITH):
        return [known]
    fitting = PILOTING if isinstance(craft, Starship) else DRIVING
    trained = [skill for skill in pilot.stats.skills if book_skill(skill) in fitting]
    return trained or [_UNTRAINED]


def ask_for_piloting_skill(play: Play, command: Command, craft: D6Token, skills: list[str]) -> None:
    """`command` is pinned."""
    answers = (answer(command, each, {"skill": each, "remember": True}) for each in skills)
    ask(play, f"Which skill is {craft} piloted with?", answers, craft)


def remember_piloting_skill(craft: Craft, skill: str) -> None:
    craft.marks.answers = craft.marks.answers | {_PILOTED_WITH: skill}


def tell_assumed_skill(play: Play, craft: Craft, skill: str) -> None:
    if not (craft.stats.skill or _PILOTED_WITH in craft.marks.answers or skill == _UNTRAINED):
        told = f"{craft} has no `skill`, so its crew's {skill.replace('-', ' ')} is used."
        play.log.say(craft, f"{told} To change that, `set` its skill.", secret=True)
