"""Dodges and parries, which set the difficulty of attacks for the rest of the round."""

from dataclasses import dataclass
from typing import Self

from rules.base.errors import Refusal
from rules.base.model import Amount, Reference, Slug
from rules.base.words import listed
from rules.d6.checks import actions
from rules.d6.checks.actions import DODGING, FULL_REACTION, PARRYING
from rules.d6.checks.arms import is_guided_by_the_force, sense_dice
from rules.d6.checks.crews import (
    ask_for_piloting_skill,
    craft_worked_by,
    crew_modifiers,
    pilot_or_self,
    piloting_skills,
    remember_piloting_skill,
    tell_assumed_skill,
)
from rules.d6.checks.dice import Pool, roll_for_scale
from rules.d6.checks.points import Points
from rules.d6.checks.skill_checks import note_roll, own_dice, roll_aloud, unknown_roll_option
from rules.d6.tokens import choices
from rules.d6.tokens.codes import DiceCode
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import Craft
from rules.d6.tokens.scales import dice_above
from rules.d6.tokens.skills import OPERATION, PARRIES, book_skill
from rules.engine import find
from rules.engine.acting import hindrance, may_act
from rules.engine.commands import Command
from rules.engine.effects import end_conditions
from rules.engine.offering import offer, withdraw
from rules.engine.play import Play
from rules.engine.timeline import open_encounter
from rules.state.offers import Job
from rules.state.tokens import Condition

DODGE = "dodge"


class Dodge(Command):
    """Dodges or, by `skill`, parries. The roll is the difficulty of such attacks this round."""

    VERB = DODGE
    EXAMPLE = "dodge Tirog total=14"

    skill: Slug = ""
    total: Amount | None = None
    pool: DiceCode | None = None
    """The dice to roll, before maneuverability and penalties."""
    full: bool = False
    """It is all that the token does this round, and adds to the difficulty."""
    declared: bool = False
    """It is one of the actions that were declared, and not an extra one."""
    against: Reference | None = None
    """A bigger attacker, against whom it gets dice for scale."""
    remember: bool = False
    """The craft is always piloted with this `skill`."""

    def open_to_player(self, play: Play) -> bool:
        """A passenger does not get to fly the craft."""
        if self.remember or not find.actor_controls(play, self.targets):
            return False
        reactions = [
            Reaction.of(play, token, self.skill) for token in find.each(play, self, D6Token)
        ]
        hands = [hand for each in reactions for hand in (each.doer.id, each.defended.pilot) if hand]
        return all(map(play.request.actor.controls, hands))

    def pinned(self, play: Play) -> Self:
        command = super().pinned(play)
        other = {"against": find.named(play, self.against).id} if self.against else {}
        return command.model_copy(update=other)

    def job(self) -> Job:
        return (self.VERB,)


@dataclass(frozen=True, slots=True)
class Reaction:
    defended: D6Token
    doer: D6Token
    skills: list[str]
    """One, unless nobody has said which a craft is piloted with."""

    @classmethod
    def of(cls, play: Play, token: D6Token, skill: str) -> Self:
        is_piloting = book_skill(skill) in (*OPERATION, "mechanical")
        if isinstance(token, Craft):
            pilot = pilot_or_self(play, token)
            is_named = skill not in ("", DODGE)
            if is_named and not is_piloting:
                raise Refusal(f"{token} dodges with a piloting skill, and `{skill}` is none.")
            return cls(token, pilot, [skill] if is_named else piloting_skills(token, pilot))
        if is_piloting:
            if not (craft := craft_worked_by(play, token)):
                raise Refusal(f"{token} is not aboard a craft.")
            return cls(craft, token, [skill])
        if book_skill(skill or DODGE) not in (DODGE, *PARRIES):
            skills = listed((DODGE, *PARRIES, "a piloting skill"), "or")
            raise Refusal(f"`{skill}` is no reaction. Give {skills}.")
        return cls(token, token, [skill or DODGE])

    @property
    def skill(self) -> str:
        return self.skills[0]

    @property
    def craft(self) -> Craft | None:
        return self.defended if isinstance(self.defended, Craft) else None

    @property
    def status(self) -> str:
        return PARRYING if book_skill(self.skill) in PARRIES else DODGING

    @property
    def what(self) -> str:
        return "parry" if self.status == PARRYING else DODGE

    @property
    def is_known(self) -> bool:
        """Whether the bridge could roll it."""
        return len(self.skills) == 1 and bool(self.doer.skill_code(self.skill))

    def hindrance(self, play: Play) -> str:
        own = hindrance(play, self.doer, tags=self.doer.skill_tags(self.skill))
        return own or (self.craft.steering_problem(play.rules) if self.craft else "")

    def limit(self, *, full: bool) -> str:
        """What the round's rules have against it."""
        if self.defended.has(self.status):
            return f"{self.defended}'s {self.what} stands for the rest of the round."
        if full and actions.is_busy(self.doer):
            return f"A full {self.what} is all that {self.doer} may do in a round."
        return ""


def dodge(play: Play, command: Dodge) -> None:
    open_encounter(play)
    for token in find.each(play, command, D6Token):
        own = command.pinned(play).model_copy(update={"targets": (token.id,)})
        react(play, own, Reaction.of(play, token, command.skill))


def react(play: Play, command: Dodge, reaction: Reaction) -> None:
    doer, defended, skill = reaction.doer, reaction.defended, reaction.skill
    # A tabletop keeps count of its own rolls' actions, and may be rolling this one again.
    is_counted = command.total is None or not play.request.from_tabletop
    limit = reaction.limit(full=command.full) if is_counted else ""
    if not may_act(play, command, [], limit, reaction.hindrance(play)):
        return
    withdraw(play, defended, command.job())
    if command.total is None and not (command.pool or reaction.is_known):
        _leave_to_a_person(play, command, reaction)
        return
    if command.remember and reaction.craft:
        remember_piloting_skill(reaction.craft, skill)
    if (total := command.total) is None:
        pool, purpose = _pool(play, command, reaction), f"{reaction.what}:{doer.id}"
        total = roll_aloud(play, doer, pool, purpose, f"to {reaction.what}")
    points = Points.on_reaction(play, doer, reaction.what)
    points.leave_open(total := points.added_to(total))
    note_roll(play, doer, skill, is_action=True)
    if is_counted and not defended.has(reaction.status):
        actions.note_reaction(play, doer, as_declared=command.declared)
    _hold(play, command, reaction, total)


def _leave_to_a_person(play: Play, command: Dodge, reaction: Reaction) -> None:
    defended, doer = reaction.defended, reaction.doer
    if len(reaction.skills) > 1:
        ask_for_piloting_skill(play, command, defended, reaction.skills)
        return
    prompt = f"{doer} rolls to {reaction.what}."
    enter = unknown_roll_option(command)
    offer(
        play, defended, prompt, [enter], owner=doer.id, job=command.job(), skills=(reaction.skill,)
    )
    play.log.say(doer, prompt)


def _pool(play: Play, command: Dodge, reaction: Reaction) -> Pool:
    doer, craft, skill = reaction.doer, reaction.craft, reaction.skill
    pool = own_dice(play, doer, skill, command.pool).plus(*sense_dice(doer, skill))
    if craft:
        pool = pool.plus(craft.code("maneuver"), "maneuverability")
        if not command.pool and command.skill in ("", DODGE):
            tell_assumed_skill(play, craft, skill)
    cost = actions.reaction_cost(doer, as_declared=command.declared)
    return pool.modified([*crew_modifiers(play, doer, craft, skill), cost])


def _hold(play: Play, command: Dodge, reaction: Reaction, total: int) -> None:
    defended = reaction.defended
    lacks_scale = command.total is None or (play.request.from_tabletop and not command.against)
    held = choices.TOTAL.given(total) | choices.SKILL.given(book_skill(reaction.skill))
    held |= choices.FULL.given(command.full or None) | choices.LACKS_SCALE.given(
        lacks_scale or None
    )
    end_conditions(defended, lambda each: each.status == reaction.status)
    actions.for_the_round(play, defended, reaction.status, choices=held)
    if command.full and not reaction.doer.has(FULL_REACTION):
        actions.for_the_round(play, reaction.doer, FULL_REACTION)
    attacks = "close attacks" if reaction.status == PARRYING else "shots"
    attacks += " and blaster bolts" * is_guided_by_the_force(reaction.doer, reaction.skill)
    effect = f"are {total} harder" if command.full else f"need {total}"
    told = f"{defended} makes a {'full ' * command.full}{reaction.what}"
    play.log.title = told
    play.log.say(reaction.doer, f"{told}: {attacks} {effect} this round.", public=f"{told}.")
    if command.against:
        other = find.fitting(find.named(play, command.against), D6Token, command.VERB)
        other = craft_worked_by(play, other) or other
        total = total_against(play, defended, defended.held(reaction.status)[-1], other.stats.scale)
    play.log.figures["total"] = total


def total_against(play: Play, defended: D6Token, held: Condition, scale: str) -> int:
    """With its dice for scale, which are rolled once a round for each size of attacker."""
    total, dice = choices.TOTAL.of(held.cause) or 0, dice_above(scale, defended.stats.scale)
    if not dice:
        return total
    if not choices.LACKS_SCALE.of(held.cause):
        told = f"{defended}'s total was typed, so its {dice}D for scale are taken to be in it."
        play.log.say(defended, told, secret=True)
        return total
    kept = choices.scale_dice(dice)
    if (added := kept.of(held.cause)) is None:
        purpose = f"scale-dice-of-dodge:{defended.id}"
        added = roll_for_scale(play, defended, dice, purpose, f"for {defended}")
        cause = held.cause.model_copy(update={"choices": held.cause.choices | kept.given(added)})
        later = held.model_copy(update={"cause": cause})
        defended.conditions = tuple(later if c.id == held.id else c for c in defended.conditions)
    return total + added
