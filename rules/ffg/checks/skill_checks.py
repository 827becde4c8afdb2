"""Skill checks: symbols that are given, rolled, or waited for."""

from dataclasses import dataclass, replace

from rules.base.arithmetic import Term
from rules.base.model import Amount, Name
from rules.base.words import counted, listed
from rules.book.modifiers import Moment, Source
from rules.engine import checks
from rules.engine.commands import Command
from rules.engine.play import Play
from rules.engine.timeline import note_check
from rules.ffg.checks.dice import Pool, Symbols
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.figures import (
    ABILITY_UPGRADES,
    BOOST,
    DIFFICULTY,
    NO_BOOST,
    SETBACK,
    UPGRADES,
)
from rules.ffg.tokens.moments import moment_between
from rules.ffg.tokens.pools import PoolEffect
from rules.ffg.tokens.skills import CHARACTERISTICS

EASY, AVERAGE, HARD = 1, 2, 3
_BELIEVED = 15
"""The most dice, or symbols of a sort, that a player is taken at their word for."""
SYMBOL_KEYS = ("successes", "failures", "advantage", "threat", "triumph", "despair")


class CheckCommand(Command):
    """A command that needs a check's symbols."""

    successes: Amount | None = None
    failures: Amount | None = None
    advantage: Amount | None = None
    threat: Amount | None = None
    triumph: Amount | None = None
    despair: Amount | None = None
    difficulty: Amount | None = None
    pool: Name | None = None
    """The dice to roll, before the roller's injuries."""
    boost: Amount = 0
    setback: Amount = 0
    upgrades: Amount = 0
    limb: bool = False
    """The check needs the roller's crippled limb."""

    def is_believable(self, play: Play) -> bool:
        pool = Pool.read(self.pool) if self.pool else Pool()
        dice = pool.proficiency + pool.ability + pool.boost + self.boost
        return max(dice, self.successes or 0, self.advantage or 0, self.triumph or 0) <= _BELIEVED

    def symbols_given(self) -> Symbols | None:
        if all(getattr(self, key) is None for key in SYMBOL_KEYS):
            return None
        return Symbols(
            successes=(self.successes or 0) - (self.failures or 0),
            advantage=(self.advantage or 0) - (self.threat or 0),
            triumph=self.triumph or 0,
            despair=self.despair or 0,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Check(checks.Check):
    """A check as the rules set it, before the command's keys and the roller's injuries."""

    subject: FfgToken | None
    roller: FfgToken | None
    difficulty: int = 0
    setback: int = 0
    upgrades: int = 0
    boost: int = 0
    ability_upgrades: int = 0
    craft: FfgToken | None = None
    """The vehicle that the roller works, whose damage changes the check too."""
    moment: Moment | None = None
    """Where it is more than the roller using a skill."""


def own_check(purpose: str, token: FfgToken | None, skill: str, difficulty: int = 0) -> Check:
    """One that a token makes for itself."""
    skills = (skill,) if skill else ()
    return Check(purpose=purpose, subject=token, roller=token, skills=skills, difficulty=difficulty)


def _moment(play: Play, check: Check, *, limb: bool) -> Moment:
    moment = check.moment or moment_between(play.rules, check.roller, None, skill=check.skill)
    return moment.with_tags("limb") if limb else moment


def _conditions(play: Play, check: Check) -> list[Source]:
    own = check.roller.condition_sources(play.rules) if check.roller else []
    of_craft = check.craft.condition_sources(play.rules) if check.craft else []
    return own + [source for source in of_craft if source not in own]


def injuries_on(play: Play, check: Check, *, limb: bool = False) -> PoolEffect:
    """What the state of the roller and its craft adds, even to a pool that a person typed whole."""
    moment = _moment(play, check, limb=limb)
    return PoolEffect.of(replace(moment, actor=_conditions(play, check), target=()))


def traits_on(play: Play, check: Check, *, limb: bool = False) -> PoolEffect:
    """What all the other rules of the moment add."""
    moment, conditions = _moment(play, check, limb=limb), _conditions(play, check)
    return PoolEffect.of(replace(moment, actor=[s for s in moment.actor if s not in conditions]))


def make_check(play: Play, command: CheckCommand, check: Check) -> Symbols | None:
    """The check's symbols, or None if nobody has rolled it yet and it has become an offer."""
    roller, injuries = check.roller, injuries_on(play, check, limb=command.limb)
    difficulty, pool = _difficulty_and_pool(play, command, check)
    play.log.figures |= {"difficulty": difficulty, "setback": pool.setback}
    if roller and injuries.sources and not needs_a_person(command, check):
        play.log.say(roller, f"{roller} has {injuries} from {listed(injuries.sources)}.")
    symbols = checks.result_of(play, command, check, _dice(play, command, check, difficulty, pool))
    if symbols and roller:
        characteristic = roller.characteristic_for(check.skill)
        note_check(play, roller, lambda e: not e.pool or e.pool.covers(check.skill, characteristic))
    return symbols


def _dice(
    play: Play, command: CheckCommand, check: Check, difficulty: int, pool: Pool
) -> checks.CheckDice[Symbols]:
    def roll() -> Symbols:
        symbols = pool.roll(play.dice)
        who = f"{check.roller} rolls" if check.roller else "Rolled"
        play.log.say(check.roller, f"{who} {pool}: {symbols}.", public=f"{who}: {symbols}.")
        return symbols

    named = listed((skill.replace("-", " ").title() for skill in check.skills), "or") or "a check"
    added = replace(pool, ability=0, proficiency=0)
    dice = f" ({added})" if added != Pool(difficulty=difficulty) else ""
    if check.ability_upgrades:
        dice += f", with {counted(check.ability_upgrades, 'ability upgrade')}"
    return checks.CheckDice(
        given=command.symbols_given(),
        roll=roll if command.pool or _skill_dice(check) else None,
        needs=f"{named} at difficulty {difficulty}{dice}",
        asks=(*SYMBOL_KEYS, "pool"),
        owner=check.roller,
    )


def needs_a_person(command: CheckCommand, check: Check) -> bool:
    return not (command.symbols_given() or command.pool or _skill_dice(check))


def _skill_dice(check: Check) -> Pool | None:
    roller = check.roller
    if not isinstance(roller, Character) or roller.stats.skills is None:
        return None
    characteristic = roller.characteristic_for(check.skill)
    if characteristic not in CHARACTERISTICS:
        return None
    return Pool.of_skill(roller.statistic(characteristic), roller.ranks(check.skill))


def _difficulty_and_pool(play: Play, command: CheckCommand, check: Check) -> tuple[int, Pool]:
    """Dice are added before any is upgraded, and an upgrade leaves the difficulty as it was."""
    pool = Pool.read(command.pool) if command.pool else _skill_dice(check) or Pool()
    injuries = injuries_on(play, check, limb=command.limb)
    traits = traits_on(play, check, limb=command.limb)
    if pool.difficulty or pool.challenge:
        # Whoever typed the opposing dice has already counted what the rules add.
        check, traits = own_check(check.purpose, check.roller, check.skill), PoolEffect()
    added = PoolEffect(injuries.terms + traits.terms)
    by_rule = pool.difficulty + check.difficulty + traits[DIFFICULTY]
    asked = by_rule if command.difficulty is None else command.difficulty
    boost = pool.boost + check.boost + command.boost + added[BOOST]
    pool = replace(
        pool,
        difficulty=max(0, asked + injuries[DIFFICULTY]),
        setback=max(0, pool.setback + check.setback + command.setback + added[SETBACK]),
        boost=0 if added[NO_BOOST] > 0 else max(0, boost),
    )
    return pool.difficulty + pool.challenge, pool.upgraded(
        ability=check.ability_upgrades + added[ABILITY_UPGRADES],
        difficulty=check.upgrades + command.upgrades + added[UPGRADES],
    )


def offer_check(
    play: Play, command: CheckCommand, check: Check, *, condition: str | None = None
) -> None:
    """Leaves it to its roller, even if the bridge could roll it."""
    dice = _dice(play, command, check, *_difficulty_and_pool(play, command, check))
    checks.leave_to_roller(play, command, check, dice, condition=condition)


def tell_difficulty(play: Play, command: CheckCommand, token: FfgToken, *terms: Term) -> None:
    """Why the rules set the difficulty that they do, unless the GM has set another."""
    if command.difficulty is None:
        reasons = ", plus ".join(f"{term.amount} {term.label}" for term in terms if term.amount)
        play.log.say(token, f"Difficulty {reasons or 0}.")


def tell_result(play: Play, check: Check, symbols: Symbols) -> None:
    """For a check whose whole point is whether it succeeds."""
    verdict = f"{check.purpose} {'succeeds' if symbols.succeeds else 'fails'}"
    play.log.say(check.subject, f"{verdict}: {symbols}.", public=f"{verdict}.")
