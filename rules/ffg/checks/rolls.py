"""The verb for a check that decides nothing in the bridge."""

from rules.base.errors import Refusal, suggest
from rules.base.model import Slug
from rules.engine import find
from rules.engine.play import Play
from rules.ffg.checks.skill_checks import CheckCommand, make_check, own_check
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.skills import SKILLS, plain_skill

_REACTIONS = ("cool", "vigilance", "discipline", "resilience")
"""These are rolled for initiative or to resist."""


def known_skill(roller: FfgToken | None, id: str) -> str:
    skill = plain_skill(id)
    own = (
        [*(roller.stats.skills or ()), *roller.own_pairings]
        if isinstance(roller, Character)
        else []
    )
    if skill and skill not in SKILLS and skill not in own:
        raise Refusal(f"There is no skill `{id}`. {suggest(skill, [*SKILLS, *own])}")
    return skill


class Roll(CheckCommand):
    """Rolls a pool or a token's skill. Its injuries apply, and next-check effects are used up."""

    VERB = "roll"
    EXAMPLE = "roll Kira skill=cool pool=2p1a2d1s"

    skill: Slug = ""
    asked: bool = False
    """The GM asked for it, so it is no action."""

    def open_to_player(self, play: Play) -> bool:
        return not self.asked and (not self.targets or find.actor_controls(play, self.targets))

    def is_believable(self, play: Play) -> bool:
        return True  # It decides nothing.


def roll(play: Play, command: Roll) -> None:
    given = command.symbols_given()
    if not (command.pool or given or (command.targets and command.skill)):
        raise Refusal(f"Give a pool, or a token and a skill. For example: {command.EXAMPLE}")
    rollers = find.each(play, command, FfgToken) if command.targets else [None]
    for roller in rollers:
        # A sheet may have skills of its own, which a tabletop's roll names as it likes.
        skill = plain_skill(command.skill) if given else known_skill(roller, command.skill)
        is_asked = command.asked or (skill in _REACTIONS and not command.limb)
        symbols = make_check(play, command, own_check("A check", roller, skill, is_asked=is_asked))
        if symbols:
            play.log.figures |= {
                "successes": symbols.successes,
                "advantage": symbols.advantage,
                "triumph": symbols.triumph,
                "despair": symbols.despair,
            }
