"""Skill checks: symbols that are given, rolled, or waited for."""

from dataclasses import dataclass, field, replace

from rules.base.arithmetic import Term
from rules.base.model import Amount, Name, Slugs
from rules.base.words import counted, listed
from rules.book.modifiers import FACT, Moment, Source
from rules.book.vocabulary import Effect
from rules.engine import checks
from rules.engine.commands import Command
from rules.engine.play import Play
from rules.engine.timeline import note_check, use_up
from rules.ffg.checks.dice import Pool, Symbols
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.figures import (
    ABILITY_UPGRADES,
    ADVANTAGE,
    BOOST,
    DIFFICULTY,
    NO_BOOST,
    REROLL,
    SETBACK,
    UPGRADES,
)
from rules.ffg.tokens.moments import moment_between
from rules.ffg.tokens.pools import PoolEffect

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
    ability_upgrades: Amount = 0
    limb: bool = False
    """The check needs the roller's crippled limb."""
    facts: Slugs = ()
    """What the bridge cannot see, and a trait depends on, such as `against-a-beast`."""

    def is_believable(self, play: Play) -> bool:
        pool = Pool.read(self.pool) if self.pool else Pool()
        dice = pool.proficiency + pool.ability + pool.boost + self.boost + self.ability_upgrades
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
    situation: PoolEffect = field(default_factory=PoolEffect)
    """What range, size, defense and their like add, each with its reason."""
    own_dice: Pool | None = None
    """In place of the roller's."""


def own_check(
    purpose: str, token: FfgToken | None, skill: str, difficulty: int = 0, *, is_asked: bool = False
) -> Check:
    """One that a token makes for itself."""
    return Check(
        purpose=purpose,
        subject=token,
        roller=token,
        skills=(skill,) if skill else (),
        difficulty=difficulty,
        is_asked=is_asked,
    )


def moment_of(play: Play, command: CheckCommand, check: Check) -> Moment:
    moment = check.moment or moment_between(play.rules, check.roller, None, skill=check.skill)
    return moment.with_tags(*["limb"] * command.limb, *(FACT + fact for fact in command.facts))


def _conditions(play: Play, check: Check) -> list[Source]:
    own = check.roller.condition_sources(play.rules) if check.roller else []
    of_craft = check.craft.condition_sources(play.rules) if check.craft else []
    return own + [source for source in of_craft if source not in own]


def injuries_on(play: Play, command: CheckCommand, check: Check) -> PoolEffect:
    """What the state of the roller and its craft adds, even to a pool that a person typed whole."""
    moment = moment_of(play, command, check)
    return PoolEffect.of(replace(moment, actor=_conditions(play, check), target=()))


def traits_on(play: Play, command: CheckCommand, check: Check) -> PoolEffect:
    """What all the other rules of the moment add."""
    if is_typed_whole(command):
        return PoolEffect()
    moment, conditions = moment_of(play, command, check), _conditions(play, check)
    others = [source for source in moment.actor if source not in conditions]
    return PoolEffect(check.situation.terms + PoolEffect.of(replace(moment, actor=others)).terms)


def make_check(play: Play, command: CheckCommand, check: Check) -> Symbols | None:
    """The check's symbols, or None if nobody has rolled it yet and it has become an offer."""
    roller, injuries = check.roller, injuries_on(play, command, check)
    difficulty, pool = difficulty_and_pool(play, command, check)
    play.log.figures |= {"difficulty": difficulty, "setback": pool.setback}
    if roller and injuries.sources and not needs_a_person(play, command, check):
        play.log.say(roller, f"{roller} has {injuries} from {listed(injuries.sources)}.")
    symbols = checks.result_of(play, command, check, _dice(play, command, check, difficulty, pool))
    if symbols and roller:
        _note_roll(play, roller, check)
    return symbols


def _note_roll(play: Play, roller: FfgToken, check: Check) -> None:
    characteristic, clock = roller.characteristic_for(play.rules, check.skill), play.table.clock

    def counts(effect: Effect) -> bool:
        return not effect.pool or effect.pool.covers(check.skill, characteristic)

    roller.marks.unspent = tuple(roll for roll in roller.marks.unspent if roll.roller is None)
    if not check.is_asked and clock.turn in (roller.id, (check.craft or roller).id):
        roller.marks.turn = roller.turn_so_far(clock).model_copy(update={"acted": True})
    if check.craft:
        use_up(play, check.craft, counts)
    note_check(play, roller, counts, is_action=not check.is_asked)


def _dice(
    play: Play, command: CheckCommand, check: Check, difficulty: int, pool: Pool
) -> checks.CheckDice[Symbols]:
    def roll() -> Symbols:
        moment = moment_of(play, command, check)
        symbols = pool.roll(play.dice, again=moment.total(REROLL) > 0)
        if parts := traits_on(play, command, check).parts():
            play.log.say(check.roller, f"The pool has {'; '.join(parts)}.", secret=True)
        who = f"{check.roller} rolls" if check.roller else "Rolled"
        play.log.say(check.roller, f"{who} {pool}: {symbols}.", public=f"{who}: {symbols}.")
        return with_added_symbols(play, check.roller, moment, symbols)

    named = listed((skill.replace("-", " ").title() for skill in check.skills), "or") or "a check"
    added = replace(pool, ability=0, proficiency=0)
    dice = f" ({added})" if added != Pool(difficulty=difficulty) else ""
    if check.ability_upgrades:
        dice += f", with {counted(check.ability_upgrades, 'ability upgrade')}"
    return checks.CheckDice(
        given=command.symbols_given(),
        roll=roll if command.pool or _skill_dice(play, check) else None,
        needs=f"{named}{f' at difficulty {difficulty}' * bool(difficulty)}{dice}",
        asks=(*SYMBOL_KEYS, "pool"),
        owner=check.roller,
        tags=moment_of(play, command, check).tags,
    )


def needs_a_person(play: Play, command: CheckCommand, check: Check) -> bool:
    return not (command.symbols_given() or command.pool or _skill_dice(play, check))


def _skill_dice(play: Play, check: Check) -> Pool | None:
    known = check.roller.dice_for(play.rules, check.skill) if check.roller else None
    return check.own_dice or (Pool.of_skill(*known) if known else None)


def is_typed_whole(command: CheckCommand) -> bool:
    """Whoever types the opposing dice has already counted what the rules add."""
    pool = Pool.read(command.pool) if command.pool else Pool()
    return bool(pool.difficulty or pool.challenge)


def with_added_symbols(
    play: Play, roller: FfgToken | None, moment: Moment, symbols: Symbols
) -> Symbols:
    """What the dice showed, and what a quality such as Superior adds to them."""
    for term in moment.terms(ADVANTAGE):
        added = f"{abs(term.amount)} {'Advantage' if term.amount > 0 else 'Threat'}"
        symbols = replace(symbols, advantage=symbols.advantage + term.amount)
        play.log.say(roller, f"{term.label} adds {added}: {symbols}.")
    return symbols


def difficulty_and_pool(play: Play, command: CheckCommand, check: Check) -> tuple[int, Pool]:
    """Dice are added before any is upgraded, and an upgrade leaves the difficulty as it was."""
    pool = Pool.read(command.pool) if command.pool else _skill_dice(play, check) or Pool()
    injuries = injuries_on(play, command, check)
    traits = traits_on(play, command, check)
    if is_typed_whole(command):
        check = own_check(check.purpose, check.roller, check.skill)
    added = PoolEffect(injuries.terms + traits.terms)
    by_rule = pool.difficulty + check.difficulty + traits[DIFFICULTY]
    asked = by_rule if command.difficulty is None else command.difficulty
    pool = replace(pool, difficulty=asked).plus(
        difficulty=injuries[DIFFICULTY],
        setback=check.setback + command.setback + added[SETBACK],
        boost=check.boost + command.boost + added[BOOST],
        no_boost=added[NO_BOOST] > 0,
    )
    return pool.difficulty + pool.challenge, pool.upgraded(
        ability=check.ability_upgrades + command.ability_upgrades + added[ABILITY_UPGRADES],
        difficulty=check.upgrades + command.upgrades + added[UPGRADES],
    )


def offer_check(
    play: Play, command: CheckCommand, check: Check, *, condition: str | None = None
) -> None:
    """Leaves it to its roller, even if the bridge could roll it."""
    dice = _dice(play, command, check, *difficulty_and_pool(play, command, check))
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
