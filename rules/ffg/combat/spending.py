"""Spending an attack's Advantage and Triumph on criticals and active qualities."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from pydantic import Field

from rules.base import limits
from rules.base.calls import Call
from rules.base.errors import Refusal, suggest
from rules.base.model import Keys, Name, Slug, slug
from rules.base.words import counted, listed
from rules.engine import find
from rules.engine.commands import Command
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.engine.running import bind, run
from rules.ffg.checks.dice import Symbols
from rules.ffg.combat import qualities
from rules.ffg.combat.command import Attack
from rules.ffg.combat.hits import critical, finish
from rules.ffg.combat.qualities import ONLY_BY_TRIUMPH, Buyable, buyables
from rules.ffg.combat.strike import Progress, Strike
from rules.ffg.settings import settings
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.traits import FfgTrait
from rules.state.offers import Button, Option
from rules.verbs.undo import can_amend

_NONE, _CRITICAL = "none", "critical"
_TRIGGERS = re.compile(rf"{_CRITICAL}-([1-9]\d{{0,5}})")
"""`critical-2` is two triggers on one hit. Plain `critical` is as many as can be paid for."""
_PARTIAL_CRITICALS_OFFERED = 3


def change_from(symbols: Symbols, prices: Sequence[int]) -> Symbols | None:
    """What is left after paying, if they can pay. Triumphs go last, on the dearest."""
    owed, advantage, triumph = sum(prices), max(0, symbols.advantage), symbols.triumph
    for price in sorted(prices, reverse=True):
        if owed <= advantage or not triumph:
            break
        owed, triumph = owed - price, triumph - 1
    return Symbols(advantage=advantage - owed, triumph=triumph) if owed <= advantage else None


def spend_symbols(play: Play, strike: Strike) -> None:
    """Buys what the command names, or the critical if nothing competes, and offers the rest."""
    named = strike.command.spend
    wanted = [purchase for purchase in named or () if purchase != _NONE]
    is_automatic = named is None and not settings(play).always_offer_critical
    if is_automatic and _most_triggers(play, strike) and not _affordable_qualities(strike):
        wanted = [_CRITICAL]
    for index, purchase in enumerate(wanted):
        _buy(play, strike, purchase, still_to_buy=wanted[index + 1 :])
    finish(strike)

    is_declined = _NONE in (named or ())
    if _has_critical(strike.progress):
        back = amendment(play, "no-critical", "Take the critical back", {"spend": _NONE})
        play.log.buttons.append(Button(option=back, owner=strike.owner))
    elif is_declined and _most_triggers(play, strike):
        buy = amendment(play, _CRITICAL, "Buy the critical", {"spend": _CRITICAL})
        play.log.buttons.append(Button(option=buy, owner=strike.owner))
    _offer_the_rest(play, strike, play.attack.origin, with_critical=not is_declined)


def amendment(play: Play, id: str, label: str, keys: Keys) -> Option:
    call = Call(verb="amend", values={"entry": play.attack.origin, **keys})
    return Option(id=id, label=label, calls=(call,))


def _has_critical(progress: Progress) -> bool:
    return any(map(_TRIGGERS.fullmatch, progress.bought))


def _can_pay(strike: Strike, prices: Sequence[int]) -> bool:
    return change_from(strike.symbols, [*strike.progress.paid, *prices]) is not None


def _open_hit(play: Play, strike: Strike) -> FfgToken | None:
    """Who would take the next critical."""
    hits = strike.progress.open_hits
    token = play.table.get(hits[-1]) if hits and strike.may_be_critical else None
    if not isinstance(token, FfgToken) or token.is_gone or token.members_standing() == 0:
        return None
    return token


def _trigger_price(strike: Strike, token: FfgToken) -> int:
    massive = token.statistic("massive") if isinstance(token, Vehicle) else 0
    return strike.weapon.crit + massive if strike.weapon.crit else ONLY_BY_TRIUMPH


def _most_triggers(play: Play, strike: Strike, *, keeping: Sequence[int] = ()) -> int:
    if (token := _open_hit(play, strike)) is None:
        return 0
    price, triggers = _trigger_price(strike, token), 0
    while triggers < limits.DICE and _can_pay(strike, [*keeping, *[price] * (triggers + 1)]):
        triggers += 1
    return triggers


def _affordable_qualities(strike: Strike) -> list[Buyable]:
    available = (each for each in buyables(strike).values() if qualities.is_available(strike, each))
    return [each for each in available if _can_pay(strike, qualities.prices(strike, each))]


def _buy(play: Play, strike: Strike, purchase: str, *, still_to_buy: Sequence[str] = ()) -> None:
    if purchase == _CRITICAL or _TRIGGERS.fullmatch(purchase):
        _buy_critical(play, strike, purchase, still_to_buy)
        return
    own = buyables(strike)
    if purchase not in own:
        choices = suggest(purchase, [_NONE, _CRITICAL, *own])
        raise Refusal(f"`spend`: this weapon has no active quality `{purchase}`. {choices}")
    wanted = own[purchase]
    if not qualities.is_available(strike, wanted):
        play.log.announce(strike.target, f"{wanted.trait.name} cannot be activated here.")
    elif _pay(play, strike, wanted.trait.name, qualities.prices(strike, wanted)):
        qualities.activate(strike, wanted)
        strike.progress.bought += (purchase,)


def _buy_critical(play: Play, strike: Strike, purchase: str, still_to_buy: Sequence[str]) -> None:
    if (token := _open_hit(play, strike)) is None:
        play.log.announce(strike.target, "No hit is left that could be a critical.")
        return
    price = _trigger_price(strike, token)
    if stated := _TRIGGERS.fullmatch(purchase):
        triggers = int(stated[1])
    else:
        own = buyables(strike)
        later = (qualities.prices(strike, own[id]) if id in own else [price] for id in still_to_buy)
        kept = [*chain(*later)]
        triggers = max(1, _most_triggers(play, strike, keeping=kept))
    if _pay(play, strike, "the critical", [price] * triggers):
        critical(strike, token, triggers)
        strike.progress.bought += (f"{_CRITICAL}-{triggers}",)


def _pay(play: Play, strike: Strike, what: str, prices: list[int]) -> bool:
    if _can_pay(strike, prices) and len(strike.progress.paid) + len(prices) <= limits.DICE:
        strike.progress.paid += tuple(prices)
        return True
    problem = f"The symbols that are left cannot pay for {what}."
    # A correction, such as another target, must not be refused for what was bought before it.
    if not play.approved:
        raise Refusal(f"`spend`: {problem}")
    play.log.announce(strike.target, problem)
    return False


# The offer


class _Choice(NamedTuple):
    id: str
    label: str
    purchase: str
    asks: tuple[str, ...] = ()
    item: str = ""


def _offer_the_rest(play: Play, strike: Strike, origin: int, *, with_critical: bool = True) -> None:
    left = change_from(strike.symbols, strike.progress.paid) or Symbols()
    parts = {"Advantage": left.advantage, "Triumph": left.triumph}
    play.log.figures |= {"advantage-left": left.advantage, "triumph-left": left.triumph}
    if not any(parts.values()):
        return
    told = listed(f"{count} {symbol}" for symbol, count in parts.items() if count)
    choices = [*_critical_choices(play, strike)] if with_critical else []
    choices += _quality_choices(strike)
    if choices:
        attack = strike.command.call()
        call = Spend(on=_NONE, entry=origin, attack=attack, progress=strike.progress).call()
        options = [
            Option(
                id=id, label=label, calls=(call.with_values({"on": on, "item": item}),), asks=asks
            )
            for id, label, on, asks, item in choices
        ]
        prompt = f"The attack on {strike.target} has {told} to spend."
        offer(play, strike.target, prompt, options, owner=strike.owner)
    if choices or strike.progress.bought:
        play.log.announce(strike.target, f"{told} left to spend.")


def _critical_choices(play: Play, strike: Strike) -> Iterator[_Choice]:
    most = _most_triggers(play, strike)
    fewer = range(1, min(most, _PARTIAL_CRITICALS_OFFERED + 1))
    for triggers in (most, *fewer) if most else ():
        purchase = f"{_CRITICAL}-{triggers}"
        label = f"Critical ({counted(triggers, 'trigger')})" if most > 1 else "Critical"
        yield _Choice(_CRITICAL if triggers == most else purchase, label, purchase)


def _quality_choices(strike: Strike) -> Iterator[_Choice]:
    for each in _affordable_qualities(strike):
        id, name, cost = each.trait.id, each.trait.name, _cost(qualities.prices(strike, each))
        has_victims = strike.command.engaged or (
            each.buy.do == "blast" and qualities.blast_catches_target(strike)
        )
        match each.buy.do:
            case "sunder":
                for place, weapon in enumerate(qualities.breakable(strike.target)):
                    own_id = f"{id}-{slug(weapon.name)}" if place else id
                    yield _Choice(own_id, f"{name} the {weapon.name} {cost}", id, item=weapon.name)
            case "blast" | "hit-engaged" if not has_victims:
                yield _Choice(id, f"{name} {cost}", id, ("target",))
            case do:
                yield _Choice(id, f"{name} {cost}", id)
                if do == "blast":
                    yield _Choice(
                        f"{id}-others", f"{name}, catching others too {cost}", id, ("target",)
                    )
                if do == "hit-anyone":
                    yield _Choice(
                        f"{id}-other", f"{name}, at another target {cost}", id, ("target",)
                    )


def _cost(prices: Sequence[int]) -> str:
    return (
        f"({counted(len(prices), 'Triumph')})"
        if ONLY_BY_TRIUMPH in prices
        else f"({prices[0]} Advantage)"
    )


class Spend(Command):
    """What an attack's offer of Advantage and Triumph sends. To answer it, type `choose`."""

    VERB = "spend"
    EXAMPLE = "choose linked"

    on: Slug
    item: Name = ""
    entry: int
    attack: Call = Field(repr=False)
    progress: Progress = Field(repr=False)


def spend(play: Play, command: Spend) -> None:
    """Amends the hit while it can, so that it stays one correction from any other."""
    attack = bind(play, command.attack)
    if not isinstance(attack, Attack):
        raise Refusal(f"`attack` must be an attack. To answer an offer: {command.EXAMPLE}")
    attack = _with_victims(play, attack, command)
    if not _has_critical(command.progress) and _can_amend(play, command.entry, attack):
        more = attack.model_copy(update={"spend": (*command.progress.bought, command.on)})
        keys = more.call().values | {"entry": command.entry}
        run(play, bind(play, Call(verb="amend", values=keys)))
        return
    strike = Strike.of(play, attack, find.one(play, attack, FfgToken))
    strike.symbols, strike.progress = (
        attack.symbols_given() or Symbols(),
        command.progress.model_copy(),
    )
    _buy(play, strike, command.on)
    finish(strike)
    _offer_the_rest(play, strike, command.entry)


def _with_victims(play: Play, attack: Attack, command: Spend) -> Attack:
    named = tuple(token.id for token in find.targets(play, command.targets))
    if command.item:
        done = command.progress.bought.count(command.on)
        earlier = (attack.items + attack.items[-1:] * done)[:done]
        return attack.model_copy(update={"items": (*earlier, command.item)})
    if not named:
        return attack
    bought = play.rules.trait(FfgTrait, command.on)
    if bought and bought.buy and bought.buy.do != "hit-anyone":
        return attack.model_copy(update={"engaged": tuple(dict.fromkeys(attack.engaged + named))})
    fired = command.progress.bought.count(command.on)
    earlier = (attack.also + attack.targets * fired)[:fired]
    return attack.model_copy(update={"also": earlier + named})


def _can_amend(play: Play, origin: int, attack: Attack) -> bool:
    """Of several attacks in one entry, only the last is on record as its hit."""
    if not can_amend(play, origin):
        return False
    hits = (entry.hit for entry in play.history.standing() if entry.hit)
    return next(hit for hit in hits if hit.origin == origin).call.targets == attack.targets
