"""A roll message as a hit, a resistance roll or a check."""

from adapters.foundry.rolls import Roll
from adapters.notation.d6 import scale_of_pips, skill_id
from rules.base import Call, Keys, Request
from rules.d6 import RESISTANCE, SCALE_DICE


def read_roll(roll: Roll) -> Request | None:
    total = max(0, roll.event.number("total"))
    match roll.event.type:
        case "resistance":
            return _resistance(roll, total)
        case _ if roll.event.flag("revised"):
            return None
        case "damage":
            return _hit(roll, total)
        case _:
            skill = skill_id(roll.event.text("skill"))
            return roll.check(skill, {"total": total}) if skill else None


def _hit(roll: Roll, total: int) -> Request:
    event, targets = roll.event, roll.targets()
    values: Keys = {
        "damage": total,
        "type": "physical" if event.text("damageType") == "p" else "energy",
        "stun": event.flag("stun"),
    }
    if attacker := roll.token("roller"):
        values["by"] = attacker.id
    values["scale"] = _scale(roll, targets)
    if roll.event.number("damageScaleBonus"):
        values["dice-only"] = False
    return roll.request(Call(verb="attack", targets=targets, values=values))


def _scale(roll: Roll, targets: tuple[str, ...]) -> str:
    """The attacker's scale, or the target's where the total has the difference in it already."""
    event = roll.event
    attackers = scale_of_pips(event.number("attackerScale"))
    victim = roll.context.table.token(targets[0]) if targets else None
    if victim is None:
        return attackers
    target = victim.stats.model_dump().get("scale", attackers)
    # The system rolls a collision with no attack, and so at no other scale.
    if event.get("attackerScale") is None or event.number("damageScaleBonus"):
        return str(target)
    # With dice for scale, those of a larger target are left to its resistance.
    is_in_total = event.flag("diceForScale") and SCALE_DICE[attackers] > SCALE_DICE[target]
    return str(target) if is_in_total else attackers


def _resistance(roll: Roll, total: int) -> Request | None:
    """It answers the offer to resist, or replaces the resistance that the last hit met."""
    resister = roll.token("roller")
    offers = roll.context.table.offers.values()
    waits = resister and any(o.owner == resister.id and RESISTANCE in o.skills for o in offers)
    if waits and not roll.event.flag("revised"):
        return roll.check(RESISTANCE, {"total": total})
    if hit := roll.event.number("hit"):
        return roll.request(Call(verb="amend", values={"entry": hit, "resist": total}))
    return None
