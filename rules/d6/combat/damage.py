"""The dice of a hit's damage."""

from rules.base.errors import Refusal
from rules.d6.checks.arms import Arms, is_guided_by_the_force
from rules.d6.checks.dice import Pool
from rules.d6.tokens.characters import LIGHTSABER_COMBAT, Character
from rules.d6.tokens.choices import CONTROL
from rules.d6.tokens.codes import STRENGTH, Code


def damage_bands(arms: Arms, typed: int | str | None) -> list[Pool | int]:
    """From the centre of a blast outwards. Any other weapon has one."""
    weapon = arms.weapon
    if typed is None and weapon.harmless:
        raise Refusal(f"{arms.label} does no damage.")
    if (damage := weapon.damage if typed is None else typed) is None:
        raise Refusal(
            "Give `damage`, as a dice code or a total, or `by` and a `weapon` that has its damage. "
            "For example: attack Tirog damage=4D+2"
        )
    if isinstance(damage, int):
        return [damage]
    if damage.startswith(STRENGTH):
        return [_by_muscle(arms, damage)]
    return [_with_control(arms, _less_ionization(arms, Code.read(b))) for b in damage.split("/")]


def _by_muscle(arms: Arms, damage: str) -> Pool:
    if not isinstance(arms.holder, Character):
        raise Refusal(f"{damage} needs `by`, the character whose Strength it adds to.")
    pool = Pool.of(*arms.holder.strength()).changed(damage.removeprefix(STRENGTH), "weapon")
    return pool.capped(Code.read(arms.weapon.max_damage)) if arms.weapon.max_damage else pool


def _less_ionization(arms: Arms, code: Code) -> Pool:
    left = arms.holder.lessened("weapon-damage", code) if arms.holder else code
    # The pips go with one die more.
    lost = code.dice - left.dice + (code.pips > 0 and not left)
    return Pool.of(code).modified([(-lost, "ionized")])


def _with_control(arms: Arms, pool: Pool) -> Pool:
    jedi = arms.holder
    if not (jedi and is_guided_by_the_force(jedi, arms.skill())):
        return pool
    control = jedi.skill_code("control")
    if chosen := CONTROL.of(jedi.held(LIGHTSABER_COMBAT)[-1].cause):
        # It may have been chosen under a Force Point that has since ended.
        return pool.changed(f"{chosen[0]}{min(Code.read(chosen[1:]), control)}", "control")
    return pool.plus(control, jedi.own_label("control"))
