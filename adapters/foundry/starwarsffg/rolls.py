"""A roll message as an attack or a check."""

from adapters.foundry.document import Document
from adapters.foundry.rolls import Roll
from adapters.foundry.starwarsffg.weapons import WEAPON_TYPES, read_weapon
from rules import Token, rulebook_for
from rules.base import Call, Keys, Refusal, Request, limits
from rules.base.reading import Unreadable
from rules.ffg.notation import skill_id

# The system's figures are net, and its successes already include each Triumph's.
_SYMBOLS = {
    "successes": "success",
    "failures": "failure",
    "advantage": "advantage",
    "threat": "threat",
    "triumph": "triumph",
    "despair": "despair",
}


def read_roll(roll: Roll) -> Request | None:
    event = roll.event
    try:
        event.require("symbols.success")
    except Unreadable as error:
        raise Unreadable(f"A roll was not applied: {error}.") from None
    symbols: Keys = {key: event.number(f"symbols.{name}") for key, name in _SYMBOLS.items()}
    item = Document(event.get("item") or {})
    if entry := event.number("rewrites"):
        return _rewritten(roll, entry, symbols, is_attack=item.type in WEAPON_TYPES)
    if event.flag("initiative"):
        return _initiative(roll, symbols)
    misses = not symbols["successes"]
    # A miss at nobody in particular needs no target picked.
    if item.type not in WEAPON_TYPES or (misses and len(event.each("targets")) != 1):
        return roll.check(skill_id(event.text("skill")), symbols)

    try:
        weapon = read_weapon(item, rulebook_for(roll.context.table.config))
    except Unreadable as error:
        raise Unreadable(f"The attack with {item.name} was not applied: {error}") from None
    name = weapon.name[: limits.NAME_LENGTH]
    roller, carrier = roll.token("roller"), roll.token("carrier")
    values = symbols | weapon.figures() | {"weapon": name}
    # While its carrier's effects are suspended, its damage lacks part of their Brawn.
    if event.flag("suspended") and _carries(carrier, name):
        del values["damage"]
    if weapon.qualities.adds_its_symbols:
        values["dice-only"] = False
    if carrier and carrier.kind == "vehicle":
        values["by"] = carrier.id
        if roller and roller is not carrier:
            values["gunner"] = roller.id
    elif roller:
        values["by"] = roller.id
    return roll.request(Call(verb="attack", targets=roll.targets(), values=values))


def _carries(carrier: Token | None, weapon: str) -> bool:
    held = carrier.stats.model_dump().get("weapons", ()) if carrier else ()
    return any(each["name"] == weapon for each in held)


def _rewritten(roll: Roll, entry: int, symbols: Keys, *, is_attack: bool) -> Request:
    if not is_attack:
        raise Refusal(
            f"A roll was changed after the bridge had taken it, as entry {entry}. "
            "If that matters, undo the entry and enter the new result."
        )
    return roll.request(Call(verb="amend", values={"entry": entry, **symbols}))


def _initiative(roll: Roll, symbols: Keys) -> Request | None:
    """It uses up what lasts for one check. It answers no offer, whatever its skill."""
    roller = roll.token("roller")
    if roller is None or not any(held.ends_with_a_check for held in roller.conditions):
        return None
    values = {"skill": skill_id(roll.event.text("skill")), **symbols}
    return roll.request(Call(verb="roll", targets=(roller.id,), values=values))
