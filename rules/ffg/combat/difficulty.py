"""The check that an attack needs, for when the bridge rolls it or offers it."""

from rules.ffg.checks.skill_checks import AVERAGE, EASY, Check
from rules.ffg.combat.command import Attack
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.common import FfgToken, Weapon
from rules.ffg.tokens.craft import Vehicle

MELEE_SKILLS = ("brawl", "lightsaber", "melee")
_BY_RANGE = {"engaged": 1, "close": 1, "short": 1, "medium": 2, "long": 3, "extreme": 4}
_WHILE_ENGAGED = {"ranged-light": 1, "ranged-heavy": 2, "gunnery": 2}
_FORMIDABLE = 5


def attack_check(
    command: Attack,
    weapon: Weapon,
    attacker: FfgToken | None,
    roller: FfgToken | None,
    target: FfgToken,
) -> Check:
    qualities = weapon.qualities
    return Check(
        purpose=f"{attacker} attacks {target}" if attacker else f"Attack on {target}",
        subject=target,
        roller=roller,
        skills=(weapon.skill,) if weapon.skill else (),
        difficulty=_difficulty(command, weapon, attacker, target) + bool(command.auto_fire),
        setback=_defense(command, weapon, target) + qualities.get("inaccurate", 0),
        upgrades=target.statistic("adversary") if isinstance(target, Character) else 0,
        boost=qualities.get("accurate", 0),
        craft=attacker if isinstance(attacker, Vehicle) else None,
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
