"""The verb for a check that decides nothing in the bridge, but for what its symbols buy."""

from dataclasses import replace
from typing import Self

from rules.base.errors import Refusal, suggest
from rules.base.model import Reference, Slug, Slugs
from rules.book.rulebook import titled
from rules.engine import find
from rules.engine.play import Play
from rules.engine.timeline import open_encounter
from rules.ffg.checks.dice import Symbols
from rules.ffg.checks.leftovers import (
    buy_declared,
    keep,
    spends_bad_symbols,
    tell_what_is_left,
    unspent_of,
)
from rules.ffg.checks.skill_checks import Check, CheckCommand, make_check, moment_of, own_check
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.figures import COMBAT_SKILLS
from rules.ffg.tokens.skills import CRAFT_SKILLS, SKILLS, plain_skill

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
    against: Reference | None = None
    """Whom its symbols may hinder."""
    spend: Slugs = ()
    """The standard results that its symbols buy."""

    def open_to_player(self, play: Play) -> bool:
        if self.asked or spends_bad_symbols(play.rules, self.spend):
            return False
        return not self.targets or find.actor_controls(play, self.targets)

    def is_believable(self, play: Play) -> bool:
        return not self.targets or super().is_believable(play)

    def pinned(self, play: Play) -> Self:
        against = {"against": find.named(play, self.against).id} if self.against else {}
        return super().pinned(play).model_copy(update=against)


def plain_check(
    play: Play, roller: FfgToken | None, skill: str, *, is_asked: bool = False
) -> Check:
    """A craft's skill is rolled under the damage of the craft that the roller is aboard."""
    check = own_check("A check", roller, skill, is_asked=is_asked)
    craft = find.craft_of(play, roller) if roller and skill in CRAFT_SKILLS["flying"] else None
    return replace(check, craft=craft) if isinstance(craft, FfgToken) else check


def roll(play: Play, command: Roll) -> None:
    given = command.symbols_given()
    if not (command.pool or given or (command.targets and command.skill)):
        raise Refusal(f"Give a pool, or a token and a skill. For example: {command.EXAMPLE}")
    rollers = find.each(play, command, FfgToken) if command.targets else [None]
    for roller in rollers:
        # A sheet may have skills of its own, which a tabletop's roll names as it likes.
        skill = plain_skill(command.skill) if given else known_skill(roller, command.skill)
        is_asked = command.asked or (skill in _REACTIONS and not command.limb)
        check = plain_check(play, roller, skill, is_asked=is_asked)
        if symbols := make_check(play, command, check):
            if roller and given:
                play.log.say(roller, f"{roller} rolls {titled(skill) or 'a check'}: {symbols}.")
            _spend(play, command, check, symbols)
            play.log.figures |= {
                "successes": symbols.successes,
                "advantage": symbols.advantage,
                "triumph": symbols.triumph,
                "despair": symbols.despair,
            }


def _spend(play: Play, command: Roll, check: Check, symbols: Symbols) -> None:
    """Outside a fight, what is left is the table's own business."""
    if check.roller and check.skill in COMBAT_SKILLS:
        open_encounter(play)  # A tabletop may send a miss as a plain check.
    is_in_fight = check.roller and not play.table.clock.between_encounters
    if not (is_in_fight or command.spend):
        return
    target = find.named(play, command.against) if command.against else None
    tags = moment_of(play, command, check).tags
    roll = unspent_of(play, symbols, check.roller, craft=check.craft, target=target, tags=tags)
    roll = buy_declared(play, roll, command.spend, force=command.force)
    if is_in_fight:
        keep(play, roll)
        tell_what_is_left(play, roll)
