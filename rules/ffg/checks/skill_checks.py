"""Skill checks: symbols that are given, rolled, or waited for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.base.model import Amount, Name
from rules.base.words import counted, listed
from rules.book.vocabulary import Cause
from rules.engine.commands import Command
from rules.engine.offering import add_offer
from rules.engine.play import Play
from rules.engine.timeline import note_check
from rules.ffg.checks.dice import Pool, Symbols
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.pools import PoolEffect, pool_effect
from rules.ffg.tokens.skills import CHARACTERISTICS
from rules.state.offers import Offer, Option
from rules.state.steps import Term
from rules.state.tokens import Critical

EASY, AVERAGE, HARD = 1, 2, 3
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

    def symbols_given(self) -> Symbols | None:
        if all(getattr(self, key) is None for key in SYMBOL_KEYS):
            return None
        return Symbols(
            successes=(self.successes or 0) - (self.failures or 0),
            advantage=(self.advantage or 0) - (self.threat or 0),
            triumph=self.triumph or 0,
            despair=self.despair or 0,
        )


@dataclass(frozen=True, slots=True)
class Check:
    """A check as the rules set it, before the command's keys and the roller's injuries."""

    purpose: str
    subject: FfgToken | None
    """The command's target that it is for."""
    roller: FfgToken | None
    skill: str = ""
    difficulty: int = 0
    setback: int = 0
    upgrades: int = 0
    boost: int = 0
    ability_upgrades: int = 0
    other_skills: tuple[str, ...] = ()
    """These would do as well."""
    craft: FfgToken | None = None
    """The vehicle that the roller works, whose damage changes the check too."""
    volunteers: Sequence[Character] = ()
    """Who could be named as `by`, where nobody is."""
    critical: Critical | None = None
    """The one that it would heal, without which its offer is void."""


def injuries_on(play: Play, check: Check, *, limb: bool = False) -> PoolEffect:
    roller = check.roller or check.craft
    if roller is None:
        return PoolEffect()
    changes = list(roller.pool_changes(play.rules))
    if check.craft:
        changes += [each for each in check.craft.pool_changes(play.rules) if each not in changes]
    return pool_effect(changes, check.skill, roller.characteristic_for(check.skill), limb=limb)


def make_check(play: Play, command: CheckCommand, check: Check) -> Symbols | None:
    """The check's symbols, or None if nobody has rolled it yet and it has become an offer."""
    roller, symbols = check.roller, command.symbols_given()
    injuries = injuries_on(play, check, limb=command.limb)
    difficulty, pool = _difficulty_and_pool(command, check, injuries)
    play.log.figures |= {"difficulty": difficulty, "setback": pool.setback}
    if not symbols and needs_a_person(command, check):
        offer_check(play, command, check)
        return None

    if roller and injuries.sources:
        play.log.say(roller, f"{roller.name} has {injuries} from {listed(injuries.sources)}.")
    if symbols is None:
        symbols = pool.roll(play.dice)
        who = f"{roller.name} rolls" if roller else "Rolled"
        play.log.say(roller, f"{who} {pool}: {symbols}.", public=f"{who}: {symbols}.")
    if roller:
        characteristic = roller.characteristic_for(check.skill)
        note_check(play, roller, lambda e: not e.pool or e.pool.covers(check.skill, characteristic))
    return symbols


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


def _difficulty_and_pool(
    command: CheckCommand, check: Check, injuries: PoolEffect
) -> tuple[int, Pool]:
    """Dice are added before any is upgraded, and an upgrade leaves the difficulty as it was."""
    pool = Pool.read(command.pool) if command.pool else _skill_dice(check) or Pool()
    if pool.difficulty or pool.challenge:
        # Whoever typed the opposing dice has already counted what the rules add.
        check = Check(check.purpose, check.subject, check.roller)
    asked = pool.difficulty + check.difficulty if command.difficulty is None else command.difficulty
    boost = pool.boost + check.boost + command.boost + injuries.boost
    pool = replace(
        pool,
        difficulty=max(0, asked + injuries.difficulty),
        setback=max(0, pool.setback + check.setback + command.setback + injuries.setback),
        boost=0 if injuries.no_boost else max(0, boost),
    )
    return pool.difficulty + pool.challenge, pool.upgraded(
        ability=check.ability_upgrades + injuries.ability_upgrades,
        difficulty=check.upgrades + command.upgrades + injuries.upgrades,
    )


def offer_check(
    play: Play, command: CheckCommand, check: Check, *, condition: str | None = None
) -> None:
    """Leaves the check to its roller, who may answer from the tabletop."""
    roller, subject = check.roller, check.subject
    injuries = injuries_on(play, check, limb=command.limb)
    difficulty, pool = _difficulty_and_pool(command, check, injuries)
    skills = (check.skill, *check.other_skills) if check.skill else ()
    named = listed((skill.replace("-", " ").title() for skill in skills), "or") or "a check"
    added = replace(pool, ability=0, proficiency=0)
    dice = f" ({added})" if added != Pool(difficulty=difficulty) else ""
    if check.ability_upgrades:
        dice += f", with {counted(check.ability_upgrades, 'ability upgrade')}"
    prompt = (
        f"{check.purpose}: {f'{roller.name} rolls' if roller else 'roll'} {named} "
        f"at difficulty {difficulty}{dice}."
    )
    own = command.model_copy(update={"targets": (subject.id,) if subject else ()})
    call = own.pinned(play).call()
    label = "Roll" if _skill_dice(check) else "Enter the roll"
    options = [Option(id="roll", label=label, calls=(call,), asks=(*SYMBOL_KEYS, "pool"))]
    options += [
        Option(id=who.id, label=who.name, calls=(call.with_values({"by": who.id}),))
        for who in (() if roller else check.volunteers)
    ]
    offer = Offer(
        id=play.table.new_id(),
        prompt=prompt,
        options=tuple(options),
        token=subject.id if subject else None,
        owner=roller.id if roller else None,
        skills=skills,
        condition=condition,
        cause=Cause(label=record.name, critical=record.id) if (record := check.critical) else None,
    )
    add_offer(play, offer)
    play.log.say(None if play.table.offers[offer.id].secret else roller, prompt)


def tell_difficulty(play: Play, command: CheckCommand, token: FfgToken, *terms: Term) -> None:
    """Why the rules set the difficulty that they do, unless the GM has set another."""
    if command.difficulty is None:
        reasons = ", plus ".join(f"{term.amount} {term.label}" for term in terms if term.amount)
        play.log.say(token, f"Difficulty {reasons or 0}.")


def tell_result(play: Play, check: Check, symbols: Symbols) -> None:
    """For a check whose whole point is whether it succeeds."""
    verdict = f"{check.purpose} {'succeeds' if symbols.succeeds else 'fails'}"
    play.log.say(check.subject, f"{verdict}: {symbols}.", public=f"{verdict}.")
