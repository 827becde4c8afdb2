"""The commands that a roll from the sheet stands for."""

import re

from adapters.core.events import skill_rolled
from adapters.notation.d6 import damage_traits, skill_id
from adapters.roll20.chat import Roller
from adapters.roll20.d6.sheet import LIKELIEST_LEVELS, PENALTIES
from adapters.roll20.templates import Template
from rules import Token
from rules.base import Call, Refusal, Request, limits, listed
from rules.d6 import RESISTANCE, Character

_TEMPLATES = ("swd6", "black")
_DAMAGE = re.compile(r"Damage:(.*)|Weapon:(.*) Damage")
_RESISTANCE = re.compile(r"Damage Soak.*|Hull|Hull and Shields")
_NO_CHECKS = ("Initiative", "Extra Dice", "Character points roll", "Shield", "Maneuverability")


def read_roll(roll: Template, roller: Roller) -> Request | None:
    name = (roll["name"] or roll["title"])[: limits.NAME_LENGTH]
    if roll.name not in _TEMPLATES or "roll" not in roll.fields or name in _NO_CHECKS:
        return None
    found = re.match(r"-?\d{1,6}\b", roll["roll"])
    if found is None:
        raise Refusal(f"{name}: the roll is “{roll['roll'][:40]}”, which is not a total.")
    total = max(0, int(found[0]))
    ship = roll["subtitle"].removeprefix("Ship:").strip()
    token = roller.one_of((roller.tokens(ship) if ship else []) or roller.tokens())

    if damage := _DAMAGE.fullmatch(name):
        return _attack(roller, token, (damage[1] or damage[2] or "").strip(), total)
    if token is None:
        return None
    resisting = skill_rolled(roller.context.table, token.id, RESISTANCE, {"total": total})
    is_resistance = _RESISTANCE.fullmatch(name)
    if resisting.verb == "choose" and (is_resistance or name == "Strength"):
        if not is_resistance and _has_penalty(token):
            why = (
                f"{token.name} rolled {total} on Strength. The sheet takes wounds off that roll, "
                "and resistance keeps every die: roll Damage Soak, or use the button. "
                "Count it anyway?"
            )
            return roller.ask_the_gm(why, resisting)
        return roller.answer(token, resisting)
    if is_resistance:
        return _unasked_resistance(roller, token, total)
    to_hit = name.startswith("Attack:") and roller.answering("strike", token, {"total": total})
    call = to_hit or skill_rolled(roller.context.table, token.id, skill_id(name), {"total": total})
    return roller.check(token, call)


def _has_penalty(token: Token) -> bool:
    return isinstance(token, Character) and PENALTIES[token.shown_level] != "0"


def _attack(roller: Roller, attacker: Token | None, name: str, total: int) -> Request:
    values = damage_traits(name)
    values |= {"damage": total, "weapon": name, **({"by": attacker.id} if attacker else {})}
    return roller.request(Call(verb="attack", values=values))


def _unasked_resistance(roller: Roller, defender: Token, total: int) -> Request:
    """People often roll it before the damage has a target, or after the bridge has rolled it."""
    rolled = f"{defender.name} rolled {total} to resist."
    for offer in reversed([*roller.context.table.offers.values()]):
        for option in offer.options:
            if "target" in option.asks and option.calls[0].verb == "attack":
                hit = option.calls[0].with_values({"resist": total})
                calls = (
                    Call(verb="choose", targets=("dismiss",), values={"offer": offer.id}),
                    hit.model_copy(update={"targets": (defender.id,)}),
                )
                if roller.actor.is_gm:
                    return roller.request(*calls)
                return roller.ask_the_gm(
                    f"{rolled} Is it for the damage that has no target?", *calls
                )
    amend = Call(verb="amend", targets=(defender.id,), values={"resist": total})
    return roller.ask_the_gm(f"{rolled} Play the last hit again with that?", amend)


def wound_level_changed(token: Token | None, penalty: str) -> Request | None:
    """The sheet cannot tell every level from the next, so the GM has the last word."""
    if not isinstance(token, Character) or penalty not in LIKELIEST_LEVELS:
        return None
    if PENALTIES[token.shown_level] == penalty:
        return None
    meanings = [id.replace("-", " ") for id, held in PENALTIES.items() if held == penalty]
    call = Call(verb="set", targets=(token.id,), values={"level": LIKELIEST_LEVELS[penalty]})
    prompt = f"{token.name}'s sheet now says {listed(meanings, 'or')}."
    return Request(commands=[call], ask_first=prompt)
