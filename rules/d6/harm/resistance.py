"""Damage against resistance, whatever dealt it."""

from dataclasses import dataclass

from rules.base.arithmetic import Term
from rules.base.calls import Call
from rules.base.model import Keys
from rules.d6.checks.dice import Pool, roll_pool
from rules.d6.tokens.codes import Code
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.scales import Scale, dice_above
from rules.d6.tokens.skills import RESISTANCE
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.state.offers import Option


@dataclass(frozen=True, slots=True, kw_only=True)
class IncomingDamage:
    damage: Pool | int
    scale: Scale
    type: str = "physical"
    stun: bool = False
    ion: bool = False
    resist: int | None = None
    shields: Code | None = None
    """Those that cover the arc hit, where that is not all of them."""
    by: str | None = None
    aim: str = ""
    player_resists: bool = False
    """A player character's resistance is offered to its player, rather than rolled."""
    is_aboard: bool = False
    """It is a craft's damage reaching someone aboard, and not the command's own hit."""
    is_shared: bool = False
    """Others take the same damage roll."""


def margin_of(play: Play, target: D6Token, incoming: IncomingDamage) -> int | None:
    """By how much the damage beats the resistance. None if it does not, or is not yet known."""
    whose = f":{target.id}" if incoming.is_aboard or incoming.is_shared else ""
    damage = _damage(play, target, incoming, f"damage{whose}")
    figures = {} if whose else play.log.figures
    figures["damage"] = damage
    can_harm = damage and not (incoming.ion or target.is_gone)
    if incoming.resist is not None:
        resist = incoming.resist
    elif isinstance(incoming.damage, Pool) and not incoming.damage.code:
        resist = 0
    elif incoming.player_resists and target.in_party and can_harm:
        _offer_resistance(play, target, incoming, damage)
        return None
    else:
        roll = roll_pool(play, resistance_pool(target, incoming), f"resistance{whose}")
        play.log.say(target, f"{target} resists with {roll}.")
        resist = roll.total
    figures["resist"] = resist

    terms = [Term(amount=damage, label="damage"), Term(amount=-resist, label="resistance")]
    is_harmed = damage >= max(1, resist)
    play.log.show_sum(target, terms, "a margin of {}" if is_harmed else "no harm")
    if not is_harmed:
        play.log.announce(target, f"{target} is unharmed.")
    return damage - resist if is_harmed else None


def _damage(play: Play, target: D6Token, incoming: IncomingDamage, purpose: str) -> int:
    if isinstance(incoming.damage, int):
        return incoming.damage
    pool = incoming.damage
    if pool.code:
        pool = pool.modified([(dice_above(incoming.scale, target.stats.scale), "scale")])
    roll = roll_pool(play, pool, purpose)
    play.log.say(
        play.table.get(incoming.by), f"Damage{f' to {target}' * incoming.is_aboard} is {roll}."
    )
    return roll.total


def resistance_pool(target: D6Token, incoming: IncomingDamage) -> Pool:
    (own, label), (protection, kind) = target.resistance(incoming.type)
    if kind == "shields" and incoming.ion:
        protection = Code()
    elif kind == "shields" and incoming.shields is not None:
        protection = min(protection, incoming.shields)
    scale = (dice_above(target.stats.scale, incoming.scale), "scale")
    return Pool.of(own, label).plus(protection, kind).modified([scale])


def _offer_resistance(play: Play, target: D6Token, incoming: IncomingDamage, damage: int) -> None:
    values: Keys = {
        "damage": damage,
        "scale": incoming.scale,
        "type": incoming.type,
        "stun": incoming.stun,
    }
    values |= {"by": incoming.by} if incoming.by else {}
    call = Call(verb="resist", targets=(target.id,), values=values)
    prompt = f"{target} is hit, and resists with {resistance_pool(target, incoming)}."
    offer(
        play,
        target,
        prompt,
        (Option(id="roll", label="Roll to resist", calls=(call,), asks=("total",)),),
        owner=target.id,
        optional=False,
        skills=(RESISTANCE,),
    )
    play.log.say(target, prompt, public=f"{target} is hit, and must roll to resist.")
