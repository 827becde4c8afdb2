"""A roll message as an attack or a check."""

from adapters.foundry.document import Document
from adapters.foundry.rolls import Roll
from adapters.foundry.starwarsffg.weapons import WEAPON_TYPES, read_weapon
from rules import rulebook_for
from rules.base import Call, Keys, Request, limits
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
    symbols: Keys = {key: event.number(f"symbols.{name}") for key, name in _SYMBOLS.items()}
    item = Document(event.get("item") or {})
    misses = not symbols["successes"]
    # A miss at nobody in particular needs no target picked.
    if item.type not in WEAPON_TYPES or (misses and len(event.each("targets")) != 1):
        return roll.check(skill_id(event.text("skill")), symbols)

    try:
        weapon = read_weapon(item, rulebook_for(roll.context.table.config))
    except Unreadable as error:
        raise Unreadable(f"The attack with {item.name} was not applied: {error}") from None
    values = symbols | weapon.figures() | {"weapon": weapon.name[: limits.NAME_LENGTH]}
    if weapon.qualities.adds_its_symbols:
        values["dice-only"] = False
    roller, carrier = roll.token("roller"), roll.token("carrier")
    if carrier and carrier.kind == "vehicle":
        values["by"] = carrier.id
        if roller and roller is not carrier:
            values["gunner"] = roller.id
    elif roller:
        values["by"] = roller.id
    return roll.request(Call(verb="attack", targets=roll.targets(), values=values))
