"""Damage against resistance, whatever dealt it."""

from dataclasses import dataclass

from rules.base.arithmetic import Term
from rules.base.calls import Call
from rules.base.model import Keys
from rules.d6.checks.dice import Pool, roll_pool
from rules.d6.checks.points import Points
from rules.d6.settings import settings
from rules.d6.tokens.characters import Character
from rules.d6.tokens.codes import Code
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import ANGLED, Craft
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
    arc: str | None = None
    by: str | None = None
    aim: str = ""
    player_resists: bool = False
    """A player character's resistance is offered to its player, rather than rolled."""
    is_aboard: bool = False
    """It is a craft's damage reaching someone aboard, and not the command's own hit."""
    is_shared: bool = False
    """Others take the same damage roll."""
    dealer: D6Token | None = None
    """Who may add Character Points to the damage."""

    def can_harm(self, target: D6Token) -> bool:
        """Whether it is of a kind that does anything to the target."""
        if not isinstance(target, Character):
            return not self.stun
        return self.ion or not self.stun if target.stats.droid else not self.ion


def margin_of(play: Play, target: D6Token, incoming: IncomingDamage) -> int | None:
    """By how much the damage beats the resistance. None if it does not, or is not yet known."""
    whose = f":{target.id}" if incoming.is_aboard or incoming.is_shared else ""
    damage = _damage(play, target, incoming, f"damage{whose}")
    can_harm = incoming.can_harm(target) and not target.is_gone
    on_damage = Points.on_damage(play, incoming.dealer)
    figures = {} if whose else play.log.figures
    figures["damage"] = damage = on_damage.added_to(damage)
    if can_harm:
        on_damage.leave_open(damage)
    if incoming.resist is not None:
        resist = incoming.resist
    elif isinstance(incoming.damage, Pool) and not incoming.damage.code:
        resist = 0
    elif incoming.player_resists and target.in_party and damage and can_harm:
        _offer_resistance(play, target, incoming, damage)
        return None
    else:
        roll = roll_pool(play, resistance_pool(play, target, incoming), f"resistance{whose}")
        play.log.say(target, f"{target} resists with {roll}.")
        resist = roll.total
    on_resistance = Points.on_resistance(play, target)
    figures["resist"] = resist = on_resistance.added_to(resist)

    terms = [Term(amount=damage, label="damage"), Term(amount=-resist, label="resistance")]
    is_harmed = damage >= max(1, resist)
    play.log.show_sum(target, terms, "a margin of {}" if is_harmed else "no harm")
    if not is_harmed:
        play.log.announce(target, f"{target} is unharmed.")
    elif can_harm:
        on_resistance.leave_open(resist)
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


def _shields_met(play: Play, craft: Craft, incoming: IncomingDamage) -> Code:
    if incoming.ion:
        return Code()
    if incoming.shields is not None:
        return incoming.shields
    if craft.has(ANGLED) or settings(play).shields_need_arcs:
        return craft.shields_in(incoming.arc or "")
    return craft.code("shields")


def resistance_pool(play: Play, target: D6Token, incoming: IncomingDamage) -> Pool:
    (own, label), (protection, kind) = target.resistance(incoming.type)
    if isinstance(target, Craft):
        protection = min(protection, _shields_met(play, target, incoming))
    scale = (dice_above(target.stats.scale, incoming.scale), "scale")
    return Pool.of(own, label).plus(protection, kind).modified([scale])


def _offer_resistance(play: Play, target: D6Token, incoming: IncomingDamage, damage: int) -> None:
    values: Keys = {
        "damage": damage,
        "scale": incoming.scale,
        "type": incoming.type,
        "stun": incoming.stun,
    }
    values |= {"ion": True} if incoming.ion else {}
    values |= {"by": incoming.by} if incoming.by else {}
    call = Call(verb="resist", targets=(target.id,), values=values)
    prompt = f"{target} is hit, and resists with {resistance_pool(play, target, incoming)}."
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
