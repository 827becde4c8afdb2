"""The pool that a check or an attack would have, before anyone rolls it."""

from collections.abc import Iterator

from pydantic import JsonValue

from rules.base.errors import Refusal
from rules.base.model import Reference
from rules.base.wording import worded
from rules.base.words import listed
from rules.engine import find
from rules.engine.commands import OwnTokenCommand
from rules.engine.play import Play
from rules.ffg.checks.rolls import known_skill
from rules.ffg.checks.skill_checks import (
    CheckCommand,
    difficulty_and_pool,
    injuries_on,
    needs_a_person,
    own_check,
    traits_on,
)
from rules.ffg.combat.buttons import talents_to_pay_for, unseen_conditions
from rules.ffg.combat.command import Attack
from rules.ffg.combat.difficulty import attack_check
from rules.ffg.combat.keys import AttackKeys
from rules.ffg.combat.strike import Strike
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.figures import DEFENSE, POOL
from rules.ffg.tokens.pools import PoolEffect, spelt


class ShowPool(AttackKeys, OwnTokenCommand):
    """Shows a check's or an attack's dice and where each comes from, and changes nothing."""

    VERB = "pool"
    EXAMPLE = "pool Kira weapon=rifle against=Rex range=medium"
    RECORD = "query"

    against: Reference | None = None


def show_pool(play: Play, command: ShowPool) -> None:
    roller = find.one(play, command, FfgToken)
    aboard = find.crew_of(play, roller) if command.against else []
    if not any(play.request.actor.controls(token.id) for token in (roller, *aboard)):
        raise Refusal(f"{roller} is not your token.")
    keys: CheckCommand = command
    if command.against:
        strike = _strike(play, command, roller)
        check, keys = attack_check(strike), strike.command
        play.log.figures["choices"] = [*_choices(strike)]
    elif command.weapon:
        raise Refusal(f"Say whom it is `against`. For example: {command.EXAMPLE}")
    else:
        check = own_check("A check", roller, known_skill(roller, command.skill or ""))
    effect = PoolEffect(traits_on(play, keys, check).terms + injuries_on(play, keys, check).terms)
    if check.moment and check.subject and not play.request.actor.controls(check.subject.id):
        effect = effect.relabelled({source.label for source in check.moment.target}, "The target")
    dice = str(difficulty_and_pool(play, keys, check)[1])
    is_whole = not needs_a_person(play, keys, check)
    parts: list[JsonValue] = [
        {
            "figure": figure.id,
            "amount": term.amount,
            "source": term.label,
            "text": spelt(figure, term.amount),
        }
        for figure, term in effect.terms
    ]
    play.log.figures |= effect.figures() | {"dice": dice, "whole": is_whole, "parts": parts}
    sources = f" from {listed(effect.sources)}" if effect.sources else ""
    told = f"{roller}, {check.skill or 'any check'}: {effect}{sources}."
    told += f" The pool is {dice}." if is_whole else ""
    play.log.say(roller, told, public=told if command.against else "")


def _strike(play: Play, command: ShowPool, attacker: FfgToken) -> Strike:
    keys = {key: value for key, value in command.call().values.items() if key != "against"}
    keys = {"auto-fire": False, **keys, "by": attacker.id, "targets": command.against}
    if command.weapon is None:
        keys.setdefault("damage", 0)
    attack = Attack.model_validate(keys).pinned(play)
    return Strike.of(play, attack, find.one(play, attack, FfgToken))


def _choices(strike: Strike) -> Iterator[JsonValue]:
    """What the asker could still declare before the roll, each with its keys of `attack`."""
    paid = (each for used, each in talents_to_pay_for(strike) if used.talent.acts_on_the_roll)
    for each in (*paid, *unseen_conditions(strike, (*POOL, DEFENSE))):
        if strike.play.request.actor.controls(each.owner):
            yield {"id": each.id, "label": worded(each.label), "keys": each.keys}
