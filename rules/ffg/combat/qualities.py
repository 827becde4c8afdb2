"""What an attack's symbols can buy besides a critical: what each costs, and what it does."""

from typing import NamedTuple

from rules.base import limits
from rules.base.arithmetic import Term
from rules.base.words import counted
from rules.book.vocabulary import Cause, Effect, Span
from rules.engine import find
from rules.engine.effects import inflict
from rules.engine.play import Play
from rules.ffg.combat.escape import Escape, offer_escape
from rules.ffg.combat.strike import Strike
from rules.ffg.settings import settings
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.choices import QUALITY
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.figures import PRICE
from rules.ffg.tokens.traits import FfgTrait, Purchase


class Buyable(NamedTuple):
    id: str
    name: str
    rank: int
    buy: Purchase


def buyables(strike: Strike) -> dict[str, Buyable]:
    """The weapon's active qualities, and the roller's talents of that sort."""
    talents = strike.roller.talents(strike.rules) if strike.roller else []
    held: list[tuple[FfgTrait, int]] = [*strike.qualities, *talents]
    return {t.id: Buyable(t.id, t.name, rank, t.buy) for t, rank in held if t.buy}


def price(strike: Strike, wanted: Buyable) -> int:
    """In Advantage."""
    usual = wanted.buy.advantage if strike.symbols.succeeds else wanted.buy.on_a_miss or 0
    return max(1, usual + strike.moment().with_tags(f"buying:{wanted.id}").total(PRICE))


def is_available(strike: Strike, wanted: Buyable) -> bool:
    """Whether it could be activated now, were it paid for."""
    buy, target = wanted.buy, strike.target
    most = wanted.rank if buy.times == "rank" else buy.times
    if most != "any" and strike.progress.bought.count(wanted.id) >= most:
        return False
    if not (strike.symbols.succeeds or buy.on_a_miss) or not strike.moment().meets(buy.when):
        return False
    return buy.do in ("hit-anyone", "blast") or (strike.affects(target) and not target.is_gone)


def activate(play: Play, strike: Strike, bought: Buyable) -> None:
    match bought.buy.do:
        case "hit-again":
            strike.hit(play, strike.target, lead=f"{bought.name}:")
        case "hit-anyone":
            declared = strike.command.also[strike.progress.bought.count(bought.id) :]
            victim = _victim(play, declared[0]) if declared else strike.target
            strike.hit(play, victim, lead=f"{bought.name}:")
        case "blast":
            _blast(play, strike, bought)
    if bought.buy.effects:
        _afflict(play, strike, bought)


def _victim(play: Play, id: str) -> FfgToken:
    return find.fitting(find.named(play, id), FfgToken, "attack")


def blast_catches_target(strike: Strike) -> bool:
    """A hit spares the one who took it, but not the rest of its group."""
    if not strike.symbols.succeeds:
        return True
    return bool(strike.progress.bystanders and strike.target.members_standing())


def _blast(play: Play, strike: Strike, bought: Buyable) -> None:
    target = strike.target
    caught = [_victim(play, id) for id in strike.command.engaged if id != target.id]
    if blast_catches_target(strike):
        caught.insert(0, target)
    if not caught:
        play.log.announce(target, "The Blast catches nobody. Name those near with `engaged`.")
    for victim in caught:
        members = victim.members_standing() or 1
        if victim is target and strike.symbols.succeeds:
            members = min(members, strike.progress.bystanders)
        for _ in range(min(members, limits.DICE) if settings(play).blast_per_minion else 1):
            strike.deal(
                play, victim, [Term(amount=bought.rank, label=bought.name)], f"{bought.name}:"
            )


def _afflict(play: Play, strike: Strike, bought: Buyable) -> None:
    target = strike.target
    damage = min(limits.AMOUNT, strike.to_scale(strike.weapon.damage, target))
    cause = Cause(label=bought.name, by=strike.owner, choices=QUALITY.given(bought.id))
    for effect in bought.buy.effects_at(bought.rank, damage):
        _tell(play, target, bought.name, effect)
        inflict(play, target, [effect], cause)
    held = next((c for c in reversed(target.conditions) if QUALITY.of(c.cause) == bought.id), None)
    if held and bought.buy.escape and isinstance(target, Character):
        offer_escape(play, target, held, Escape(what=bought.id))


def _tell(play: Play, target: FfgToken, name: str, effect: Effect) -> None:
    if effect.status is None or effect.when or effect.unless or effect.chance:
        play.log.announce(target, f"{name} hits {target}.")
        return
    rounds = effect.until.rounds if isinstance(effect.until, Span) else None
    lasting = f" for {counted(rounds, 'round')}" if isinstance(rounds, int) else ""
    told = f"{name}: {target} is {play.rules.status(effect.status).name.lower()}"
    play.log.say(target, f"{told}{lasting}.", public=f"{told}.")
