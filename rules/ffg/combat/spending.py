"""Spending an attack's symbols at once or by an offer, and taking a purchase back."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import Field, JsonValue

from rules.base.calls import Call
from rules.base.errors import Refusal
from rules.base.model import Keys, Name, Slug, slug
from rules.base.words import counted, listed
from rules.book.rulebook import titled
from rules.book.traits import Trait
from rules.engine import find
from rules.engine.commands import Command
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.engine.running import bind, run
from rules.ffg.checks.dice import Symbols
from rules.ffg.checks.leftovers import (
    buy_declared,
    keep,
    outlay_of,
    spends_bad_symbols,
    tell_what_is_left,
)
from rules.ffg.combat import qualities
from rules.ffg.combat.command import Attack
from rules.ffg.combat.hits import finish
from rules.ffg.combat.leftovers import unspent_after
from rules.ffg.combat.purchases import (
    CRITICAL,
    NONE,
    affordable_qualities,
    buy,
    can_buy_critical,
    is_critical,
    left_to_spend,
    most_triggers,
    open_hits,
)
from rules.ffg.combat.qualities import buyables
from rules.ffg.combat.strike import SECOND_HIT, Progress, Strike
from rules.ffg.combat.two_weapons import SECOND, second_of
from rules.ffg.settings import settings
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.results import ONLY_BY_TRIUMPH, Unspent
from rules.ffg.tokens.traits import FfgTrait
from rules.state.offers import Button, Option
from rules.verbs.amend import can_amend

_PARTIAL_CRITICALS_OFFERED = 3


def spend_symbols(play: Play, strike: Strike) -> None:
    """Buys what the command names, or the critical if nothing competes, and offers the rest."""
    named = strike.command.spend
    wanted = [purchase for purchase in named or () if purchase != NONE]
    is_automatic = named is None and not settings(play).always_offer_critical
    if is_automatic and can_buy_critical(strike) and not affordable_qualities(strike):
        wanted = [CRITICAL]
    results = [each for each in wanted if outlay_of(play.rules, each)]
    of_weapon = [each for each in wanted if each not in results]
    for index, purchase in enumerate(of_weapon):
        buy(play, strike, purchase, still_to_buy=[*of_weapon[index + 1 :], *results])
    finish(strike)
    roll = buy_declared(play, unspent_after(strike), results, force=strike.command.force)
    strike.progress.paid = roll.paid
    strike.progress.bought += roll.bought
    keep(play, roll)
    tell_what_is_left(play, roll)

    is_declined = NONE in (named or ())
    for id, label, keys in _second_thoughts(strike, is_declined=is_declined):
        is_the_gms = spends_bad_symbols(play.rules, [id.removeprefix("no-")])
        owner = None if is_the_gms else strike.owner
        play.log.buttons.append(Button(option=amendment(play, id, label, keys), owner=owner))
    _offer_the_rest(play, strike, play.attack.origin, with_critical=not is_declined)


def amendment(play: Play, id: str, label: str, keys: Keys) -> Option:
    call = Call(verb="amend", values={"entry": play.attack.origin, **keys})
    return Option(id=id, label=label, calls=(call,))


def _second_thoughts(strike: Strike, *, is_declined: bool) -> Iterator[tuple[str, str, Keys]]:
    """Each takes back one purchase and leaves the others, or buys a critical that was declined."""
    bought = strike.progress.bought
    for id, place in {
        CRITICAL if is_critical(each) else each: n for n, each in enumerate(bought)
    }.items():
        kept: list[JsonValue] = [*bought[:place], *bought[place + 1 :]]
        if id == CRITICAL:
            yield "no-critical", "Take the critical back", {"spend": [*kept, NONE]}
        else:
            name = _name_of(strike, id)
            yield f"no-{id}", f"Take {name} back", {"spend": kept + [NONE] * is_declined}
    if is_declined and can_buy_critical(strike):
        yield CRITICAL, "Buy the critical", {"spend": [*bought, CRITICAL]}


def _name_of(strike: Strike, purchase: str) -> str:
    if own := buyables(strike).get(purchase):
        return own.trait.name
    if purchase.startswith(SECOND) and strike.second:
        rest = purchase.removeprefix(SECOND)
        return f"the {strike.second.name}’s {CRITICAL if is_critical(rest) else titled(rest)}"
    result = strike.play.rules.trait(Trait, purchase)
    return f"“{result.name if result else titled(purchase)}”"


class _Choice(NamedTuple):
    id: str
    label: str
    purchase: str
    asks: tuple[str, ...] = ()
    item: str = ""
    victim: FfgToken | None = None


def _offer_the_rest(play: Play, strike: Strike, origin: int, *, with_critical: bool = True) -> None:
    left = left_to_spend(strike)
    play.log.figures |= {"advantage-left": left.points, "triumph-left": left.wild}
    if not left.parts():
        return
    choices = [*_critical_choices(strike)] if with_critical else []
    choices += [*_quality_choices(strike), *_second_choices(strike)]
    if choices:
        common = Spend(
            on=NONE, entry=origin, attack=strike.command.call(), progress=strike.progress
        )
        options = []
        for id, label, on, asks, item, victim in choices:
            own = {"on": on, "item": item, "targets": (victim.id,) if victim else ()}
            call = common.model_copy(update=own).call()
            options.append(Option(id=id, label=label, calls=(call,), asks=asks))
        prompt = f"The attack on {strike.target} has {listed(left.parts())} to spend."
        offer(play, strike.target, prompt, options, owner=strike.owner)


def _critical_choices(strike: Strike) -> Iterator[_Choice]:
    victims = open_hits(strike)
    for token in victims:
        most, is_latest = most_triggers(strike, token), token is victims[0]
        whom = "" if victims == [strike.target] else f" on {token}"
        fewer = range(1, min(most, _PARTIAL_CRITICALS_OFFERED + 1))
        for triggers in (most, *fewer) if most else ():
            purchase = f"{CRITICAL}-{triggers}"
            label = f"Critical{whom}" + f" ({counted(triggers, 'trigger')})" * (most > 1)
            id = CRITICAL if triggers == most else purchase
            yield _Choice(id if is_latest else f"{id}-{token.id}", label, purchase, victim=token)


def _quality_choices(strike: Strike) -> Iterator[_Choice]:
    for each in affordable_qualities(strike):
        id, name, cost = each.trait.id, each.trait.name, _cost(qualities.prices(strike, each))
        has_victims = strike.command.engaged or (
            each.buy.do == "blast" and qualities.blast_catches_target(strike)
        )
        match each.buy.do:
            case "sunder":
                for place, weapon in enumerate(qualities.breakable(strike.target)):
                    own_id = f"{id}-{slug(weapon.name)}" if place else id
                    yield _Choice(own_id, f"{name} the {weapon.name} {cost}", id, item=weapon.name)
            case "hit-anyone":
                yield from _at_each_target(strike, id, name, cost)
            case "blast" | "hit-engaged" if not has_victims:
                yield _Choice(id, f"{name} {cost}", id, ("target",))
            case "blast":
                yield _Choice(id, f"{name} {cost}", id)
                yield _Choice(
                    f"{id}-others", f"{name}, catching others too {cost}", id, ("target",)
                )
            case _:
                yield _Choice(id, f"{name} {cost}", id)


def _second_choices(strike: Strike) -> Iterator[_Choice]:
    if SECOND_HIT not in strike.progress.bought:
        return
    second = second_of(strike)
    for each in (*_critical_choices(second), *_quality_choices(second)):
        label = f"{second.weapon.name}: {each.label}"
        yield _Choice(SECOND + each.id, label, SECOND + each.purchase, each.asks, each.item)


def _at_each_target(strike: Strike, id: str, name: str, cost: str) -> Iterator[_Choice]:
    command = strike.command
    declared = command.also[strike.progress.bought.count(id) :][:1]
    ids = dict.fromkeys((*declared, strike.target.id, *command.others, *command.also))
    victims = [each for each in map(strike.play.table.get, ids) if isinstance(each, FfgToken)]
    for token in victims:
        whom = "" if victims == [strike.target] else f" at {token}"
        own_id = id if token is victims[0] else f"{id}-{token.id}"
        yield _Choice(own_id, f"{name}{whom} {cost}", id, victim=token)
    yield _Choice(f"{id}-other", f"{name}, at another target {cost}", id, ("target",))


def _cost(prices: Sequence[int]) -> str:
    if ONLY_BY_TRIUMPH in prices:
        return f"({counted(len(prices), 'Triumph')})"
    return f"({prices[0]} Advantage)"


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
    attack, times = _with_victims(play, attack, command)
    if _can_amend(play, command.entry, attack):
        more = attack.model_copy(
            update={"spend": (*command.progress.bought, *[command.on] * times)}
        )
        # Only what the purchase adds, so that a roll of the bridge's stays one of dice.
        offered = command.attack.values
        keys = {key: new for key, new in more.call().values.items() if new != offered.get(key)}
        keys |= {"spend": list(more.spend or ()), "entry": command.entry}
        play.dice.keep_supplied_for_new_dice()
        run(play, bind(play, Call(verb="amend", values=keys)))
        return
    strike = _resumed(play, attack, command.progress)
    for _ in range(times):
        buy(play, strike, command.on)
    finish(strike)
    holder = strike.roller or strike.target
    for roll in (each for each in holder.marks.unspent if each.id == command.entry):
        keep(play, roll := roll.model_copy(update={"paid": strike.progress.paid}))
        tell_what_is_left(play, roll)
    _offer_the_rest(play, strike, command.entry)


def _resumed(play: Play, attack: Attack, progress: Progress) -> Strike:
    strike = Strike.of(play, attack, find.one(play, attack, FfgToken))
    strike.symbols = attack.symbols_given() or Symbols()
    strike.progress = progress.model_copy()
    return strike


def offer_what_remains(play: Play, roll: Unspent) -> None:
    """A standard result has been bought, so the weapon's offer has less to spend."""
    for waiting in [*play.table.offers.values()]:
        call = next((call for option in waiting.options for call in option.calls), None)
        if not (call and call.verb == Spend.VERB and call.values.get("entry") == roll.id):
            continue
        command = bind(play, call)
        assert isinstance(command, Spend)
        attack = bind(play, command.attack)
        if isinstance(attack, Attack) and roll.target in attack.targets:
            del play.table.offers[waiting.id]
            with play.as_approved():
                strike = _resumed(play, attack, command.progress)
            strike.progress.paid = roll.paid
            has_critical = any(option.id.startswith(CRITICAL) for option in waiting.options)
            _offer_the_rest(play, strike, roll.id, with_critical=has_critical)


def _with_victims(play: Play, attack: Attack, command: Spend) -> tuple[Attack, int]:
    """The attack, told whom or what the purchase is for; and how often it is bought."""
    named = tuple(token.id for token in find.targets(play, command.targets))
    done, keys, times = command.progress.bought.count(command.on), {}, 1
    bought = play.rules.trait(FfgTrait, command.on)
    if command.item:
        keys["items"] = (*(attack.items + attack.items[-1:] * done)[:done], command.item)
    elif named and is_critical(command.on):
        keys["crit_on"] = command.progress.crit_on + named
    elif named and bought and bought.buy and bought.buy.do == "hit-anyone":
        earlier, times = (attack.also + attack.targets * done)[:done], len(named)
        keys["also"] = earlier + named + tuple(id for id in attack.also[done:] if id not in named)
    elif named:
        keys["engaged"] = tuple(dict.fromkeys(attack.engaged + named))
    return attack.model_copy(update=keys), times


def _can_amend(play: Play, origin: int, attack: Attack) -> bool:
    """Of several attacks in one entry, only the last is on record as its hit."""
    if not can_amend(play, origin):
        return False
    hits = (entry.hit for entry in play.history.standing() if entry.hit)
    return next(hit for hit in hits if hit.origin == origin).call.targets == attack.targets
