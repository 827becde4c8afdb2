"""The check that an attack needs, for when the bridge rolls it or offers it."""

from rules.ffg.checks.skill_checks import AVERAGE, EASY, Check
from rules.ffg.combat.command import Attack
from rules.ffg.combat.strike import Strike
from rules.ffg.tokens.common import FfgToken, Weapon
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.figures import MELEE_SKILLS

_BY_RANGE = {"engaged": 1, "close": 1, "short": 1, "medium": 2, "long": 3, "extreme": 4}
_WHILE_ENGAGED = {"ranged-light": 1, "ranged-heavy": 2, "gunnery": 2}
_FORMIDABLE = 5


def attack_check(strike: Strike) -> Check:
    command, weapon, attacker, target = (
        strike.command,
        strike.weapon,
        strike.attacker,
        strike.target,
    )
    return Check(
        purpose=f"{attacker} attacks {target}" if attacker else f"Attack on {target}",
        subject=target,
        roller=strike.roller,
        skills=(weapon.skill,) if weapon.skill else (),
        difficulty=_difficulty(command, weapon, attacker, target),
        setback=_defense(command, weapon, target),
        craft=attacker if isinstance(attacker, Vehicle) else None,
        moment=strike.moment(),
    )


def _difficulty(
    command: Attack, weapon: Weapon, attacker: FfgToken | None, target: FfgToken
) -> int:
    if isinstance(attacker, Vehicle):
        larger_by = attacker.statistic("silhouette") - target.statistic("silhouette")
        return EASY if larger_by < -1 else min(_FORMIDABLE, max(AVERAGE, larger_by + 1))
    if weapon.skill in MELEE_SKILLS or command.range is None:
        return AVERAGE
    crowded = _WHILE_ENGAGED.get(weapon.skill, 0) if command.range == "engaged" else 0
    return _BY_RANGE[command.range] + crowded


def _defense(command: Attack, weapon: Weapon, target: FfgToken) -> int:
    if isinstance(target, Vehicle):
        return target.statistic(command.zone or "fore")
    return target.statistic("melee-defense" if weapon.skill in MELEE_SKILLS else "ranged-defense")
