"""What an attack's Advantage and Triumph can pay for, and paying for it."""

import re
from collections.abc import Sequence
from itertools import chain

from rules.base import limits
from rules.base.errors import Refusal, suggest
from rules.base.words import listed
from rules.engine.play import Play
from rules.ffg.combat import qualities
from rules.ffg.combat.hits import critical
from rules.ffg.combat.qualities import Buyable, buyables
from rules.ffg.combat.strike import SECOND_HIT, Strike
from rules.ffg.combat.two_weapons import SECOND, with_second
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.results import ONLY_BY_TRIUMPH, Purse, Result

NONE, CRITICAL = "none", "critical"
_TRIGGERS = re.compile(rf"{CRITICAL}-([1-9]\d{{0,5}})")
"""`critical-2` is two triggers on one hit. Plain `critical` is as many as can be paid for."""


def is_critical(purchase: str) -> bool:
    return purchase == CRITICAL or bool(_TRIGGERS.fullmatch(purchase))


def left_to_spend(strike: Strike) -> Purse:
    return _purse(strike).after(strike.progress.paid) or Purse(0, 0)


def _purse(strike: Strike) -> Purse:
    return Purse(max(0, strike.symbols.advantage), strike.symbols.triumph)


def _can_pay(strike: Strike, prices: Sequence[int]) -> bool:
    return _purse(strike).after([*strike.progress.paid, *prices]) is not None


def open_hits(strike: Strike, *, worth_it: bool = True) -> list[FfgToken]:
    """Who could take a critical, the latest first. It is not `worth_it` on the defeated."""
    hit = reversed(strike.progress.open_hits) if strike.may_be_critical else ()
    tokens = (strike.play.table.get(id) for id in dict.fromkeys(hit))
    return [
        token
        for token in tokens
        if isinstance(token, FfgToken) and not token.is_gone and token.members_standing() != 0
        if not (worth_it and "defeated" in token.statuses(strike.play.rules))
    ]


def _trigger_price(strike: Strike, token: FfgToken) -> int:
    massive = token.statistic("massive") if isinstance(token, Vehicle) else 0
    return strike.weapon.crit + massive if strike.weapon.crit else ONLY_BY_TRIUMPH


def most_triggers(strike: Strike, token: FfgToken, *, keeping: Sequence[int] = ()) -> int:
    """A second does nothing to a group."""
    price, triggers = _trigger_price(strike, token), 0
    most = 1 if token.is_group else limits.DICE
    while triggers < most and _can_pay(strike, [*keeping, *[price] * (triggers + 1)]):
        triggers += 1
    return triggers


def can_buy_critical(strike: Strike) -> bool:
    return any(most_triggers(strike, token) for token in open_hits(strike))


def affordable_qualities(strike: Strike) -> list[Buyable]:
    available = (each for each in buyables(strike).values() if qualities.is_available(strike, each))
    return [each for each in available if _can_pay(strike, qualities.prices(strike, each))]


def buy(play: Play, strike: Strike, purchase: str, *, still_to_buy: Sequence[str] = ()) -> None:
    if is_critical(purchase):
        _buy_critical(play, strike, purchase, still_to_buy)
        return
    own = buyables(strike)
    if purchase.startswith(SECOND) and purchase not in own and strike.second:
        _buy_with_second(play, strike, purchase.removeprefix(SECOND))
        return
    if purchase not in own:
        results = (result.id for result in play.rules.all_of(Result))
        choices = suggest(purchase, [NONE, CRITICAL, *own, *results])
        raise Refusal(f"`spend`: this weapon has no active quality `{purchase}`. {choices}")
    wanted = own[purchase]
    if not qualities.is_available(strike, wanted):
        play.log.announce(strike.target, f"{wanted.trait.name} cannot be activated here.")
    elif _pay(play, strike, wanted.trait.name, qualities.prices(strike, wanted)):
        qualities.activate(strike, wanted)
        strike.progress.bought += (purchase,)


def _buy_with_second(play: Play, strike: Strike, purchase: str) -> None:
    if SECOND_HIT not in strike.progress.bought:
        play.log.announce(strike.target, "The second weapon has not hit, so it buys nothing.")
        return
    with with_second(strike) as second:
        buy(play, second, purchase)


def _prices_of(strike: Strike, purchase: str, otherwise: int) -> list[int]:
    if wanted := buyables(strike).get(purchase):
        return qualities.prices(strike, wanted)
    if result := strike.play.rules.trait(Result, purchase):
        return result.prices(Purse(0, 0)) * result.is_good
    return [otherwise]


def _buy_critical(play: Play, strike: Strike, purchase: str, still_to_buy: Sequence[str]) -> None:
    named = strike.command.crit_on[sum(map(is_critical, strike.progress.bought)) :][:1]
    victims = [*open_hits(strike), *open_hits(strike, worth_it=False)]
    token = next((victim for victim in victims if victim.id in named), next(iter(victims), None))
    if token is None:
        play.log.announce(strike.target, "No hit is left that could be a critical.")
        return
    price = _trigger_price(strike, token)
    if stated := _TRIGGERS.fullmatch(purchase):
        triggers = int(stated[1])
    else:
        kept = [*chain(*(_prices_of(strike, id, price) for id in still_to_buy))]
        triggers = max(1, most_triggers(strike, token, keeping=kept))
    if _pay(play, strike, "the critical", [price] * triggers):
        critical(strike, token, triggers)
        strike.progress.bought += (f"{CRITICAL}-{triggers}",)
        strike.progress.crit_on += (token.id,)


def _pay(play: Play, strike: Strike, what: str, prices: list[int]) -> bool:
    if _can_pay(strike, prices) and len(strike.progress.paid) + len(prices) <= limits.DICE:
        strike.progress.paid += tuple(prices)
        return True
    left = listed(left_to_spend(strike).parts() or ["nothing"])
    problem = f"The symbols that are left cannot pay for {what}. The roll has {left} left."
    if not play.forgives("spend"):
        raise Refusal(f"`spend`: {problem}")
    play.log.announce(strike.target, problem)
    return False
