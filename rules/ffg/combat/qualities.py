"""What an attack's symbols can buy besides a critical: what each costs, and what it does."""

from typing import NamedTuple

from rules.base import limits
from rules.base.arithmetic import Term
from rules.base.errors import Refusal, suggest
from rules.base.words import counted
from rules.book.modifiers import RANK
from rules.book.vocabulary import Cause, Effect, Span
from rules.engine import find
from rules.engine.effects import inflict
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.ffg.checks.skill_checks import SYMBOL_KEYS
from rules.ffg.combat.command import Attack
from rules.ffg.combat.escape import Escape, can_try, offer_escape
from rules.ffg.combat.hits import deal, hit, to_scale
from rules.ffg.combat.strike import Strike
from rules.ffg.combat.two_weapons import with_second
from rules.ffg.combat.weapon_state import damage_one_step
from rules.ffg.combat.weapons import TYPED_QUALITIES, weapon_named
from rules.ffg.settings import settings
from rules.ffg.tokens.choices import QUALITY, RATING
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.figures import BLAST, PRICE
from rules.ffg.tokens.moments import measure_of
from rules.ffg.tokens.results import ONLY_BY_TRIUMPH
from rules.ffg.tokens.traits import FfgTrait, Happening, Purchase
from rules.ffg.tokens.weapons import Weapon
from rules.state.offers import Option

AT_OTHERS = ("hit-anyone", "hit-engaged", "blast")
_OF_THE_WEAPON = {
    *("by", "gunner", "weapon", "skill", "damage", "crit", "scale", "qualities"),
    *TYPED_QUALITIES.values(),
}


class Buyable(NamedTuple):
    trait: FfgTrait
    rank: int
    buy: Purchase


def buyables(strike: Strike) -> dict[str, Buyable]:
    """By id. Of a quality and a talent that are alike, the cheaper or else the stronger counts."""
    held = [Buyable(trait, rank, trait.buy) for trait, rank in strike.traits if trait.buy]
    best = sorted(held, key=lambda each: (each.buy.advantage != "triumph", each.rank))
    return {each.trait.id: each for each in (*held, *best)}


def prices(strike: Strike, wanted: Buyable) -> list[int]:
    """In Advantage, each of which one Triumph can pay instead."""
    usual = wanted.buy.advantage if strike.symbols.succeeds else wanted.buy.on_a_miss
    more = strike.moment().with_tags(f"buying:{wanted.trait.id}").total(PRICE)
    if isinstance(usual, int):
        return [max(1, usual + more)]
    return [ONLY_BY_TRIUMPH] * max(1, min(limits.DICE, 1 + more))


def is_available(strike: Strike, wanted: Buyable) -> bool:
    """Whether it could be activated now, were it paid for."""
    buy, target = wanted.buy, strike.target
    most = wanted.rank if buy.times == "rank" else buy.times
    if most != "any" and strike.progress.bought.count(wanted.trait.id) >= most:
        return False
    if not (buy.advantage if strike.symbols.succeeds else buy.on_a_miss):
        return False
    if not strike.moment().meets(buy.when):
        return False
    if buy.do == "sunder":
        return bool(breakable(target))
    if buy.do == "hit-second":
        return strike.second is not None and not target.is_gone
    if buy.do == "home-in":
        return strike.attacker is not None
    return buy.do in AT_OTHERS or (strike.affects(target) and not target.is_gone)


def activate(strike: Strike, bought: Buyable) -> None:
    lead, earlier = f"{bought.trait.name}:", strike.progress.bought.count(bought.trait.id)
    match bought.buy.do:
        case "hit-again":
            hit(strike, strike.target, lead=lead)
        case "hit-anyone":
            declared = strike.command.also[earlier:]
            hit(strike, _victim(strike, declared[0]) if declared else strike.target, lead=lead)
        case "hit-engaged":
            for victim in _engaged(strike):
                hit(strike, victim, lead=lead)
        case "hit-second":
            with with_second(strike) as second:
                hit(second, strike.target, lead=f"{second.weapon.name}:")
        case "blast":
            _blast(strike, bought)
        case "sunder":
            _sunder(strike, (strike.command.items[: earlier + 1] or [None])[-1])
        case "home-in":
            _home_in(strike)
    afflict(strike, bought.trait, bought.rank, bought.buy)


def _victim(strike: Strike, id: str) -> FfgToken:
    return find.fitting(find.named(strike.play, id), FfgToken, "attack")


def _engaged(strike: Strike) -> list[FfgToken]:
    return [_victim(strike, id) for id in strike.command.engaged if id != strike.target.id]


def blast_catches_target(strike: Strike) -> bool:
    """A hit spares the one who took it, but not the rest of its group."""
    if not strike.symbols.succeeds:
        return True
    return bool(strike.progress.bystanders and strike.target.members_standing())


def _blast(strike: Strike, bought: Buyable) -> None:
    play, target, name = strike.play, strike.target, bought.trait.name
    caught = [target] * blast_catches_target(strike) + _engaged(strike)
    if not caught:
        play.log.announce(target, "The Blast catches nobody. Name those near with `engaged`.")
    for victim in caught:
        members = victim.members_standing() or 1
        if victim is target and strike.symbols.succeeds:
            members = min(members, strike.progress.bystanders)
        terms = [Term(amount=bought.rank, label=name), *strike.moment(victim).terms(BLAST)]
        for _ in range(min(members, limits.DICE) if settings(play).blast_per_minion else 1):
            deal(strike, victim, terms, f"{name}:")


def breakable(holder: FfgToken) -> list[Weapon]:
    """One of each name. Fists and claws are no items."""
    by_name = {weapon.name: weapon for weapon in holder.weapons if weapon.skill != "brawl"}
    whole = (w for w in by_name.values() if holder.state_of(w).damage != "destroyed")
    return [weapon for weapon in whole if "cortosis" not in weapon.qualities]


def _sunder(strike: Strike, name: str | None) -> None:
    weapons = breakable(strike.target)
    if weapon := weapon_named(name, weapons) if name else weapons[0]:
        damage_one_step(strike.play, strike.target, weapon)
    elif not strike.play.approved:
        names = [each.name for each in weapons]
        raise Refusal(f"`items`: Sunder cannot damage `{name}`. {suggest(name or '', names)}")
    else:
        strike.play.log.announce(strike.target, f"Sunder finds no {name} to damage.")


def _home_in(strike: Strike) -> None:
    command, target = strike.command, strike.target
    kept = command.model_dump(include=_OF_THE_WEAPON, exclude_unset=True, exclude_none=True)
    again = Attack.model_validate(kept | {"targets": (target.id,), "homing": True})
    prompt = (
        f"{strike.weapon.name or 'The shot'} homes in on {target}, and strikes at the round's end."
    )
    option = Option(id="home-in", label="Roll it", calls=(again.call(),), asks=SYMBOL_KEYS)
    offer(strike.play, target, prompt, [option], owner=strike.owner)
    strike.play.log.announce(target, prompt)


def afflict(strike: Strike, trait: FfgTrait, rank: int, what: Happening) -> None:
    play, target = strike.play, strike.target
    amounts = {RANK: rank, "base-damage": to_scale(strike, strike.weapon.damage, target)}
    effects = what.effects_at(lambda name: amounts.get(name) or measure_of(strike.hand, name))
    choices = QUALITY.given(trait.id) | RATING.given(rank)
    for effect in effects:
        _tell(play, target, trait.name, effect)
        inflict(play, target, [effect], Cause(label=trait.name, by=strike.owner, choices=choices))
    held = next((c for c in reversed(target.conditions) if QUALITY.of(c.cause) == trait.id), None)
    if effects and held and trait.escape and can_try(target, trait.escape):
        offer_escape(play, target, held, Escape(what=trait.id))


def _tell(play: Play, target: FfgToken, name: str, effect: Effect) -> None:
    if effect.status is None or effect.when or effect.unless or effect.chance:
        play.log.announce(target, f"{name} hits {target}.")
        return
    rounds = effect.until.rounds if isinstance(effect.until, Span) else None
    lasting = f" for {counted(rounds, 'round')}" if isinstance(rounds, int) else ""
    told = f"{name}: {target} is {play.rules.status(effect.status).name.lower()}"
    play.log.say(target, f"{told}{lasting}.", public=f"{told}.")
