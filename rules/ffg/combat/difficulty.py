"""The check that an attack needs, for when the bridge rolls it or offers it."""

from collections.abc import Iterator

from rules.base.arithmetic import Term, total
from rules.book.modifiers import Figure, Moment
from rules.ffg.checks.dice import Pool
from rules.ffg.checks.skill_checks import AVERAGE, EASY, Check
from rules.ffg.combat.strike import Strike
from rules.ffg.combat.two_weapons import second_of
from rules.ffg.combat.weapon_state import assumed_range
from rules.ffg.settings import settings
from rules.ffg.tokens.characters import Minions
from rules.ffg.tokens.common import group_ranks
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.figures import (
    COVER,
    DEFENSE,
    DEFENSE_HELD,
    DIFFICULTY,
    LARGER,
    MELEE_SKILLS,
    NO_DEFENSE,
    SETBACK,
)
from rules.ffg.tokens.pools import PoolEffect

SHEETS_DEFENSE = "Defense"
_BY_RANGE = {"engaged": 1, "close": 1, "short": 1, "medium": 2, "long": 3, "extreme": 4}
_WHILE_ENGAGED = {"ranged-light": 1, "ranged-heavy": 2, "gunnery": 2}
_FORMIDABLE = 5
_SIZE_THAT_TELLS = 2
_FOR_DAMAGE = {"minor": SETBACK, "moderate": DIFFICULTY}

Part = tuple[Figure, int, str]


def attack_check(strike: Strike) -> Check:
    attacker, target, skill = strike.attacker, strike.target, strike.weapon.skill
    moment = strike.moment()
    parts = [*_difficulty_of_both(strike, moment), *_defense(strike, moment), *wear(strike)]
    terms = ((figure, Term(amount=amount, label=why)) for figure, amount, why in parts if amount)
    return Check(
        purpose=f"{attacker} attacks {target}" if attacker else f"Attack on {target}",
        subject=target,
        roller=strike.hand,
        skills=(skill,) if skill else (),
        craft=attacker if strike.hand and isinstance(attacker, Vehicle) else None,
        moment=moment,
        situation=PoolEffect(tuple(terms)),
        own_dice=_own_dice(strike),
    )


def _own_dice(strike: Strike) -> Pool | None:
    """A missile's, the worse of two weapons', or a squadron's, which follow the craft left."""
    attacker, pilots, skill = strike.attacker, strike.roller, strike.weapon.skill
    if strike.second and pilots:
        first, other = (pilots.dice_for(strike.play.rules, s) for s in (skill, strike.second.skill))
        return Pool.of_two_skills(first, other) if first and other else None
    if strike.command.homing:
        return Pool(ability=strike.weapon.qualities.get("guided", 0))
    if not (isinstance(attacker, Vehicle) and attacker.is_group and isinstance(pilots, Minions)):
        return None
    known = pilots.dice_for(strike.play.rules, skill)
    has_skill = skill in (pilots.stats.skills or ())
    ranks = group_ranks(attacker.members_standing() or 0) * has_skill
    return Pool.of_skill(known[0], ranks) if known else None


def _difficulty_of_both(strike: Strike, moment: Moment) -> list[Part]:
    own = [*_difficulty(strike, moment)]
    if strike.second is None:
        return own
    harder = max(
        own, [*_difficulty(second_of(strike), moment)], key=lambda p: sum(n for _, n, _ in p)
    )
    return [*harder, (DIFFICULTY, 1 + (strike.second.skill != strike.weapon.skill), "Two weapons")]


def _difficulty(strike: Strike, moment: Moment) -> Iterator[Part]:
    command, attacker, skill = strike.command, strike.attacker, strike.weapon.skill
    size = attacker.statistic("silhouette") if attacker and not command.homing else 0
    larger_by = size - strike.target.statistic("silhouette")
    if isinstance(attacker, Vehicle) or command.homing:
        larger_by -= moment.total(LARGER)
        amount = EASY if larger_by < -1 else min(_FORMIDABLE, max(AVERAGE, larger_by + 1))
        yield DIFFICULTY, amount, "Silhouettes"
        return
    if skill in MELEE_SKILLS:
        yield DIFFICULTY, AVERAGE, "Melee"
    elif command.range is None:
        assumed = assumed_range(strike)
        yield DIFFICULTY, _BY_RANGE[assumed], f"No range given, so {assumed}"
    else:
        yield DIFFICULTY, _BY_RANGE[command.range], f"{command.range.title()} range"
    yield DIFFICULTY, _WHILE_ENGAGED.get(skill, 0) * strike.is_engaged, "Engaged"
    if attacker and abs(larger_by) >= _SIZE_THAT_TELLS:
        yield DIFFICULTY, 1 if larger_by > 0 else -1, "Silhouettes"


def _defense(strike: Strike, moment: Moment) -> Iterator[Part]:
    target = strike.target
    if isinstance(target, Vehicle):
        key: str = strike.command.zone or "fore"
    else:
        key = "melee-defense" if strike.weapon.skill in MELEE_SKILLS else "ranged-defense"
    sheets = target.statistic(key)
    terms = [Term(amount=sheets, label=SHEETS_DEFENSE), *moment.terms(DEFENSE)]
    if best := max(moment.terms(COVER), key=lambda term: term.amount, default=None):
        armors = max(0, sheets - moment.total(DEFENSE_HELD))
        terms.insert(1, Term(amount=max(0, best.amount - armors), label=best.label))
    whole, most = total(terms), settings(strike.play).defense_cap
    if cancelling := moment.terms(NO_DEFENSE):
        terms.append(Term(amount=-whole, label=cancelling[0].label))
    elif not 0 <= whole <= most:
        bound = max(0, min(whole, most))
        terms.append(Term(amount=bound - whole, label=f"Defense stops at {bound}"))
    yield from ((SETBACK, term.amount, term.label) for term in terms)


def wear(strike: Strike) -> Iterator[Part]:
    damage = strike.attacker.state_of(strike.weapon).damage if strike.attacker else "none"
    if damage in _FOR_DAMAGE and not strike.command.homing:
        yield _FOR_DAMAGE[damage], 1, f"{damage.title()} damage to the weapon"
