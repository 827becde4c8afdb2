"""The check that an attack needs, for when the bridge rolls it or offers it."""

from collections.abc import Iterator

from rules.base.arithmetic import Term
from rules.book.modifiers import Figure, Moment
from rules.ffg.checks.dice import Pool
from rules.ffg.checks.skill_checks import AVERAGE, EASY, Check
from rules.ffg.combat.strike import Strike
from rules.ffg.tokens.characters import Minions
from rules.ffg.tokens.common import group_ranks
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.figures import DEFENSE, DIFFICULTY, MELEE_SKILLS, SETBACK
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
    parts = [*_difficulty(strike), *_defense(strike, moment), *wear(strike)]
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
    """A missile's, or those of a squadron, whose ranks follow the craft that are left."""
    attacker, pilots, skill = strike.attacker, strike.roller, strike.weapon.skill
    if strike.command.homing:
        return Pool(ability=strike.weapon.qualities.get("guided", 0))
    if not (isinstance(attacker, Vehicle) and attacker.is_group and isinstance(pilots, Minions)):
        return None
    known = pilots.dice_for(strike.play.rules, skill)
    has_skill = skill in (pilots.stats.skills or ())
    ranks = group_ranks(attacker.members_standing() or 0) * has_skill
    return Pool.of_skill(known[0], ranks) if known else None


def _difficulty(strike: Strike) -> Iterator[Part]:
    command, attacker, skill = strike.command, strike.attacker, strike.weapon.skill
    size = attacker.statistic("silhouette") if attacker and not command.homing else 0
    larger_by = size - strike.target.statistic("silhouette")
    if isinstance(attacker, Vehicle) or command.homing:
        amount = EASY if larger_by < -1 else min(_FORMIDABLE, max(AVERAGE, larger_by + 1))
        yield DIFFICULTY, amount, "Silhouettes"
        return
    if skill in MELEE_SKILLS or command.range is None:
        yield DIFFICULTY, AVERAGE, "Melee" if skill in MELEE_SKILLS else "No range given, so medium"
    else:
        yield DIFFICULTY, _BY_RANGE[command.range], f"{command.range.title()} range"
        yield DIFFICULTY, _WHILE_ENGAGED.get(skill, 0) * (command.range == "engaged"), "Engaged"
    if attacker and abs(larger_by) >= _SIZE_THAT_TELLS:
        yield DIFFICULTY, 1 if larger_by > 0 else -1, "Silhouettes"


def _defense(strike: Strike, moment: Moment) -> Iterator[Part]:
    target = strike.target
    if isinstance(target, Vehicle):
        key: str = strike.command.zone or "fore"
    else:
        key = "melee-defense" if strike.weapon.skill in MELEE_SKILLS else "ranged-defense"
    yield SETBACK, target.statistic(key), SHEETS_DEFENSE
    yield from ((SETBACK, term.amount, term.label) for term in moment.terms(DEFENSE))


def wear(strike: Strike) -> Iterator[Part]:
    damage = strike.attacker.state_of(strike.weapon).damage if strike.attacker else "none"
    if damage in _FOR_DAMAGE and not strike.command.homing:
        yield _FOR_DAMAGE[damage], 1, f"{damage.title()} damage to the weapon"
