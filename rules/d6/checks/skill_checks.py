"""Skill rolls: a total that is given, rolled, or waited for."""

from dataclasses import dataclass
from typing import Self

from rules.base.errors import LimitReached
from rules.base.model import Amount, Reference
from rules.d6.checks.actions import note_action
from rules.d6.checks.dice import Pool, roll_pool
from rules.d6.checks.points import Points
from rules.d6.tokens.characters import FORCE_POINT, Character
from rules.d6.tokens.codes import Code, DiceCode
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.skills import RESISTANCE
from rules.engine import checks, find
from rules.engine.acting import hindrance
from rules.engine.commands import Command
from rules.engine.effects import end_conditions
from rules.engine.play import Play
from rules.engine.timeline import note_check
from rules.state.offers import Job, Option
from rules.state.tokens import Token

VERY_EASY, EASY, MODERATE, DIFFICULT, VERY_DIFFICULT, HEROIC = range(1, 7)
"""Places in the `difficulty` table."""
ROLL_KEYS = ("total", "pool")


class CheckCommand(Command):
    """A command that needs a skill roll. Its `total` has every penalty in it already."""

    total: Amount | None = None
    by: Reference | None = None
    pool: DiceCode | None = None
    """The dice to roll, before the roller's injuries."""
    difficulty: Amount | None = None

    def open_to_player(self, play: Play) -> bool:
        doers, subjects = [self.by] if self.by else self.targets, find.targets(play, self.targets)
        return (
            self.difficulty is None
            and find.actor_controls(play, doers)
            and (bool(self.by) or not any(hindrance(play, token) for token in subjects))
            and all(token.in_party or find.actor_controls(play, [token.id]) for token in subjects)
        )

    def pinned(self, play: Play) -> Self:
        command = super().pinned(play)
        return (
            command.model_copy(update={"by": find.named(play, self.by).id}) if self.by else command
        )

    def roller(self, play: Play) -> Character | None:
        return find.fitting(find.named(play, self.by), Character, self.VERB) if self.by else None

    def job(self) -> Job:
        return (self.VERB,)


@dataclass(frozen=True, slots=True, kw_only=True)
class Check(checks.Check):
    subject: D6Token
    roller: D6Token | None
    level: int
    bonus: tuple[Code, str] = (Code(), "")
    modifiers: tuple[tuple[int, str], ...] = ()


def volunteers(play: Play, command: CheckCommand, subject: Token) -> list[Token]:
    """Who might make a check that nobody has: those aboard, or else the party."""
    if command.by or command.pool or command.total is not None:
        return []
    near = find.crew_of(play, subject) or play.table.where(lambda token: token.in_party)
    return [token for token in near if isinstance(token, Character)]


def difficulty_of(play: Play, level: int, given: int | None = None) -> tuple[int, str]:
    """The least total that succeeds, and how to say it."""
    if given is not None:
        return given, f"difficulty {given}"
    rows = play.rules.chart("difficulty").rows
    row = rows[max(0, min(level, len(rows)) - 1)]
    return row.rolls[0], f"{row.name} ({row.rolls[0]})"


def make_check(play: Play, command: CheckCommand, check: Check) -> int | None:
    """By how much it beat the difficulty, or None if it has become an offer to roll."""
    needed, against = difficulty_of(play, check.level, command.difficulty)
    play.log.figures["difficulty"] = needed
    dice = _dice(play, command, check, against)
    if (total := checks.result_of(play, command, check, dice)) is None:
        return None
    points = Points.on_skill(play, check.roller, check.skill, about=check.subject.id)
    play.log.figures["total"] = total = points.added_to(total)
    if total < needed:
        points.leave_open(total)
    verdict = "succeeds" if total >= needed else "fails"
    play.log.say(dice.owner, f"{check.purpose}: {total} against {against} {verdict}.")
    if check.roller:
        note_roll(play, check.roller, check.skill, is_action=not check.is_asked)
        if not check.is_asked:
            note_action(play, check.roller)
    return total - needed


def _dice(play: Play, command: CheckCommand, check: Check, against: str) -> checks.CheckDice[int]:
    roller = check.roller
    known = roller.skill_code(check.skill) if roller else Code()
    code = Code.read(command.pool) if command.pool else known

    def roll() -> int:
        injuries = roller.modifiers(play.rules, check.skill) if roller else []
        own = own_dice(play, roller, check.skill, command.pool)
        pool = own.plus(*check.bonus).modified([*injuries, *check.modifiers])
        if not (pool.code or command.force):
            raise LimitReached(f"{check.purpose}: no dice are left to roll, at {pool}.")
        return roll_aloud(play, roller, pool)

    return checks.CheckDice(
        given=command.total,
        roll=roll if code else None,
        needs=f"against {against}",
        asks=ROLL_KEYS,
        owner=roller or check.subject,
        tags=roller.skill_tags(check.skill) if roller else (),
    )


def own_dice(play: Play, roller: D6Token | None, skill: str, typed: str | None) -> Pool:
    """The dice that were typed, or else the roller's skill."""
    if typed is None and roller:
        return Pool.of(roller.skill_code(skill), roller.own_label(""))
    if roller and roller.has(FORCE_POINT):
        play.log.remind(roller, "dice that are typed are not doubled by the Force Point.")
    return Pool.of(Code.read(typed or "0D"))


def roll_aloud(
    play: Play, roller: D6Token | None, pool: Pool, purpose: str = "roll", aim: str = ""
) -> int:
    """`aim` says what the roll is for, as in "to hit"."""
    roll = roll_pool(play, pool, purpose)
    who = f"{roller} rolls" if roller else "Rolled"
    told, seen = f"{who} {f'{aim}, ' * bool(aim)}{roll}.", f"{who} {roll.total} {aim}".strip()
    play.log.say(roller, told, public=f"{seen}.")
    play.log.figures["complication"] = roll.has_complication
    return roll.total


def note_roll(play: Play, roller: D6Token, skill: str, *, is_action: bool) -> None:
    if play.table.clock.between_encounters:
        # With no rounds to count, it is good for one action.
        end_conditions(roller, lambda held: held.status == FORCE_POINT)
    if skill != RESISTANCE:
        attribute = roller.attribute_for(skill)
        note_check(
            play,
            roller,
            lambda held: not held.pool or held.pool.covers(skill, attribute),
            is_action=is_action,
        )


def roll_option(command: Command, id: str = "roll", label: str = "Enter the roll") -> Option:
    """`command` is pinned."""
    return Option(id=id, label=label, calls=(command.call(),), asks=ROLL_KEYS)


def unknown_roll_option(command: Command) -> Option:
    """For dice that the bridge does not know, and so cannot roll."""
    return roll_option(command).model_copy(update={"needs_answer": True})
