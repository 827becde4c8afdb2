"""The pool that a check or an attack would have, before anyone rolls it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from pydantic import JsonValue

from rules.base.arithmetic import Term
from rules.base.errors import LimitReached, Refusal
from rules.base.model import Keys, Reference, slug
from rules.base.wording import worded
from rules.base.words import listed
from rules.book.modifiers import Figure
from rules.book.rulebook import titled
from rules.engine import find
from rules.engine.commands import OwnTokenCommand
from rules.engine.play import Play
from rules.ffg.checks.rolls import known_skill, plain_check
from rules.ffg.checks.skill_checks import (
    Check,
    CheckCommand,
    difficulty_and_pool,
    injuries_on,
    moment_of,
    needs_a_person,
    traits_on,
)
from rules.ffg.combat.buttons import talents_to_pay_for, unseen_conditions
from rules.ffg.combat.command import Attack
from rules.ffg.combat.difficulty import SHEETS_DEFENSE, attack_check, wear
from rules.ffg.combat.keys import AttackKeys
from rules.ffg.combat.strike import Strike
from rules.ffg.combat.weapon_state import check_it_can_fire
from rules.ffg.combat.weapons import second_weapons, weapon_of
from rules.ffg.tokens.characters import Character, CharacterStats
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.figures import DEFENSE, DIFFICULTY, POOL, SETBACK
from rules.ffg.tokens.pools import PoolEffect, spelt
from rules.ffg.tokens.traits import Quality

Origin = Literal["situation", "defense", "wear", "quality", "roller", "target"]
"""A tabletop that adds some of these itself tells by it which to leave out."""


class Part(NamedTuple):
    figure: Figure
    source: str
    origin: Origin


_GIVEN = Part(DIFFICULTY, "As given", "situation")


class ShowPool(AttackKeys, OwnTokenCommand):
    """Shows a check's or an attack's dice and where each comes from, and changes nothing."""

    VERB = "pool"
    EXAMPLE = "pool Kira weapon=rifle against=Rex range=medium"
    RECORD = "query"

    against: Reference | None = None


def show_pool(play: Play, command: ShowPool) -> None:
    roller, is_attack = find.one(play, command, FfgToken), bool(command.against or command.weapon)
    aboard = find.crew_of(play, roller) if is_attack else []
    if not any(play.request.actor.controls(token.id) for token in (roller, *aboard)):
        raise Refusal(f"{roller} is not your token.")
    strike = _strike(play, command, roller) if is_attack else None
    keys: CheckCommand = strike.command if strike else command
    if strike:
        check = attack_check(strike) if command.against else _unaimed(attack_check(strike))
        play.log.figures |= {"choices": [*_choices(strike)], "obstacle": _obstacle(strike)}
        if strike.second:
            play.log.figures["two-weapons"] = [strike.weapon.skill, strike.second.skill]
    else:
        check = plain_check(play, roller, known_skill(roller, command.skill or ""))
    effect = PoolEffect(traits_on(play, keys, check).terms + injuries_on(play, keys, check).terms)
    parts = _parts(play, keys, check, strike)
    dice = str(difficulty_and_pool(play, keys, check)[1])
    is_whole = not needs_a_person(play, keys, check)
    play.log.figures |= effect.figures() | {
        "dice": dice,
        "whole": is_whole,
        "basis": _basis(play, keys, check),
        "parts": [_reported(part, amount) for part, amount in parts.items()],
    }
    added = {part: amount for part, amount in parts.items() if part != _GIVEN}
    change = PoolEffect(tuple((p.figure, Term(amount=n, label=p.source)) for p, n in added.items()))
    sources = f" from {listed(change.sources)}" if added else ""
    told = f"{roller}, {check.skill or 'any check'}: {change}{sources}."
    told += f" The pool is {dice}." if is_whole else ""
    play.log.say(roller, told, public=told if is_attack else "")


def _strike(play: Play, command: ShowPool, attacker: FfgToken) -> Strike:
    keys = {key: value for key, value in command.call().values.items() if key != "against"}
    keys = {"auto-fire": False, **keys, "by": attacker.id, "targets": command.against or []}
    if command.weapon is None:
        keys.setdefault("damage", 0)
    attack = Attack.model_validate(keys).pinned(play)
    target = find.one(play, attack, FfgToken) if command.against else _anyone_like(attacker)
    # The answer, or the refusal, would tell which talents they have.
    if attack.react and not play.request.actor.controls(target.id):
        raise Refusal("What the target pays for is not yours to declare.")
    if command.gunner and not find.actor_controls(play, [command.gunner]):
        raise Refusal("That gunner is not your token.")
    return Strike.of(play, attack, target)


def _anyone_like(attacker: FfgToken) -> Character:
    """A target that adds nothing, for an attack that has none yet."""
    stats = CharacterStats(wt=1, silhouette=attacker.statistic("silhouette"))
    return Character(id="", name="Anyone", kind="rival", stats=stats)


def _unaimed(check: Check) -> Check:
    assert check.moment
    tags = frozenset(tag for tag in check.moment.tags if not tag.startswith("target:"))
    return replace(check, subject=None, moment=replace(check.moment, tags=tags))


def _parts(play: Play, keys: CheckCommand, check: Check, strike: Strike | None) -> Counter[Part]:
    """The amounts. A trait is named only to whoever may see its holder's sheet."""
    traits, injuries = traits_on(play, keys, check).terms, injuries_on(play, keys, check).terms
    defending = replace(moment_of(play, keys, check), actor=())
    of_target = [*PoolEffect.of(defending).terms, *((SETBACK, t) for t in defending.terms(DEFENSE))]
    origins = dict(_named_origins(strike)) if strike else {}
    holders = {"target": (check.subject, "The target"), "roller": (check.roller, "The gunner")}
    parts: Counter[Part] = Counter()
    if keys.difficulty is not None:
        traits = tuple(each for each in traits if each[0] is not DIFFICULTY)
        parts[_GIVEN] = keys.difficulty
    for figure, term in (*traits, *injuries):
        usual: Origin = "situation" if (figure, term) in check.situation.terms else "roller"
        origin = "target" if (figure, term) in of_target else origins.get(term.label, usual)
        holder, alias = holders.get(origin, (None, ""))
        is_secret = holder and not play.request.actor.controls(holder.id)
        parts[Part(figure, alias if is_secret else term.label, origin)] += term.amount
    return parts


def _named_origins(strike: Strike) -> Iterator[tuple[str, Origin]]:
    yield SHEETS_DEFENSE, "defense"
    yield from ((why, "wear") for _, _, why in wear(strike))
    yield from ((each.name, "quality") for each, _ in strike.traits if isinstance(each, Quality))


def _reported(part: Part, amount: int) -> Keys:
    figure, source, origin = part
    text = spelt(figure, amount)
    return {"figure": figure.id, "amount": amount, "source": source, "origin": origin, "text": text}


def _basis(play: Play, keys: CheckCommand, check: Check) -> str:
    """Where the roller's own dice come from."""
    roller, skill = check.roller, check.skill
    if check.moment and "two-weapons" in check.moment.tags and not keys.pool:
        dice = check.own_dice or "Skill dice"
        return f"{dice}: the lower skill and characteristic of the two weapons"
    if keys.pool or check.own_dice:
        return f"{keys.pool or check.own_dice} {'as given' if keys.pool else 'of its own'}"
    known = roller.dice_for(play.rules, skill) if roller else None
    if not (roller and known and play.request.actor.controls(roller.id)):
        return ""
    characteristic = titled(roller.characteristic_for(play.rules, skill))
    return f"{characteristic} {known[0]}, {titled(skill)} {known[1]}"


def _obstacle(strike: Strike) -> str:
    """Why the attack would be refused, if it would."""
    try:
        check_it_can_fire(strike.play, strike)
    except LimitReached as limit:
        return worded(limit.wording, strike.play.request.actor)
    return ""


def _choices(strike: Strike) -> Iterator[JsonValue]:
    """What the asker could still declare before the roll, each with its keys of `attack`."""
    if _could_auto_fire(strike):
        yield {"id": "auto-fire", "label": "Auto-fire", "keys": {"auto-fire": True}}
    for name in () if strike.second else second_weapons(strike.attacker, strike.weapon):
        keys: Keys = {"second": name}
        yield {"id": f"second-{slug(name)}", "label": f"Two weapons: with the {name}", "keys": keys}
    paid = (each for used, each in talents_to_pay_for(strike) if used.talent.acts_on_the_roll)
    for each in (*paid, *unseen_conditions(strike, (*POOL, DEFENSE))):
        if strike.play.request.actor.controls(each.owner):
            yield {"id": each.id, "label": worded(each.label), "keys": each.keys}


def _could_auto_fire(strike: Strike) -> bool:
    declared = strike.command.model_copy(update={"auto_fire": None})
    weapon = weapon_of(strike.play.rules, declared, strike.attacker, strike.target)
    return "auto-fire" in weapon.qualities and not strike.command.auto_fire
