"""Keeping a roll's symbols that are left, and spending them on the standard results."""

from collections.abc import Iterable, Mapping, Sequence

from rules.base.errors import LimitReached, Refusal, suggest
from rules.base.sharing import remembered
from rules.base.words import listed
from rules.book.modifiers import tags_in
from rules.book.rulebook import Rulebook
from rules.book.vocabulary import Cause, Effect, PoolChange
from rules.engine import find
from rules.engine.effects import end_conditions
from rules.engine.play import Play
from rules.ffg.checks.carrying import allies_of, give
from rules.ffg.checks.dice import Symbols
from rules.ffg.tokens.choices import RATING, WEAPON_USED
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.results import Outlay, Result, Unspent
from rules.ffg.tokens.skills import CRAFT_SKILLS
from rules.ffg.tokens.traits import Talent
from rules.ffg.tokens.wares import Ware, wares
from rules.state.steps import Step
from rules.state.tokens import Token


@remembered
def _standard(rules: Rulebook) -> Mapping[str, Outlay]:
    return {result.id: result for result in rules.all_of(Result)}


@remembered
def _of_talents(rules: Rulebook) -> Mapping[str, Outlay]:
    return {talent.id: talent.result for talent in rules.all_of(Talent) if talent.result}


@remembered
def _tags_asked(rules: Rulebook) -> frozenset[str]:
    outlays = [*_standard(rules).values(), *_of_talents(rules).values()]
    return frozenset(tags_in(test for each in outlays for test in (*each.when, *each.shown_when)))


def outlay_of(rules: Rulebook, purchase: str) -> Outlay | None:
    """None for what is no result. A talent's may go on to name a weapon, so the longest id fits."""
    talents = _of_talents(rules)
    fitting = max(filter(purchase.startswith, talents), key=len, default="")
    return _standard(rules).get(purchase) or talents.get(fitting)


def unspent_of(
    play: Play,
    symbols: Symbols,
    roller: Token | None,
    *,
    craft: Token | None = None,
    target: Token | None = None,
    tags: Iterable[str] = (),
) -> Unspent:
    has_good_symbols = symbols.advantage > 0 or symbols.triumph
    holding = {
        "crewing": craft,
        "piloting": craft and roller and roller.id in (craft.id, craft.pilot),
        "success": symbols.succeeds,
        "has-an-ally": has_good_symbols and roller and any(allies_of(play, roller)),
        "maneuver-left": isinstance(roller, FfgToken)
        and roller.has_a_maneuver_left(play.table.clock),
        "target:standing": not (target and (target.is_gone or target.health(play.rules) == "down")),
    }
    facts = {*tags, *(tag for tag, holds in holding.items() if holds)}
    return Unspent(
        id=play.attack.origin,
        entry=play.number,
        rolled=str(symbols),
        roller=roller.id if roller else None,
        craft=craft.id if craft else None,
        target=target.id if target else None,
        blind=play.log.blind,
        tags=tuple(sorted(facts & _tags_asked(play.rules))),
        advantage=symbols.advantage,
        triumph=symbols.triumph,
        despair=symbols.despair,
    )


def keep(play: Play, roll: Unspent) -> None:
    """In place of its roller's last one. The command's `result` gets what is left."""
    good, bad = roll.purse(good=True), roll.purse(good=False)
    play.log.figures |= {
        "advantage-left": good.points,
        "triumph-left": good.wild,
        "threat-left": bad.points,
        "despair-left": bad.wild,
    }
    if isinstance(holder := play.table.get(roll.roller or roll.target), FfgToken):
        others = tuple(each for each in holder.marks.unspent if each.roller != roll.roller)
        holder.marks.unspent = (*others, roll) if roll.remainder else others


def tell_what_is_left(play: Play, roll: Unspent) -> None:
    if roll.remainder:
        told, about = f"{roll.remainder} left to spend.", roll.roller or roll.target
        involved = filter(None, map(play.table.get, (roll.roller, roll.craft, roll.target)))
        public = "" if any(token.hidden for token in involved) else told
        play.log.steps.append(Step(kind="unspent", token=about, text=told, public=public))


def spends_bad_symbols(rules: Rulebook, ids: Iterable[str]) -> list[str]:
    """Those of these purchases that are not the roller's to make."""
    return [id for id in ids if (outlay := outlay_of(rules, id)) and not outlay.is_good]


def let_all_lapse(play: Play) -> None:
    for token in play.table.where(lambda token: token.roll_entries):
        assert isinstance(token, FfgToken)
        token.marks.unspent = ()


def buy_declared(play: Play, roll: Unspent, ids: Sequence[str], *, force: bool) -> Unspent:
    """Those that the roll's own command names."""
    for id in ids:
        try:
            roll = buy_result(play, roll, ware_named(play, roll, id), force=force)
        except Refusal as refusal:
            if not play.forgives("spend"):
                raise
            play.log.say(None, refusal.wording)
    return roll.model_copy(update={"declared": roll.bought})


def ware_named(play: Play, roll: Unspent, id: str) -> Ware:
    on_sale = wares(play.rules, roll)
    if id not in on_sale:
        fitting = (each.id for each in on_sale.values() if each.fits(roll))
        raise Refusal(f"This roll has no result `{id}`. {suggest(id, fitting)}")
    return on_sale[id]


def what_is_left(roll: Unspent) -> str:
    return f"The roll has {roll.remainder or 'nothing'} left."


def buy_result(
    play: Play,
    roll: Unspent,
    ware: Ware,
    *,
    named: Token | None = None,
    note: str = "",
    force: bool = False,
) -> Unspent:
    outlay = ware.outlay
    if not ware.fits(roll):
        raise Refusal(f"{ware.name} does not fit this roll. {what_is_left(roll)}")
    if not roll.can_pay(outlay):
        price = "symbols" if outlay.story else outlay.price
        raise Refusal(f"{ware.name} costs {price}. {what_is_left(roll)}")
    if ware.is_sold_out(roll) and not force:
        raise LimitReached(f"This roll has already bought {ware.name}. {what_is_left(roll)}")
    recipients = _recipients(play, roll, ware, named)
    _tell(play, roll, ware, recipients, note)
    buyer = ware.granted.holder if ware.granted else roll.roller
    weapon = ware.granted.weapon if ware.granted else roll.weapon
    choices = WEAPON_USED.given(weapon or None) | RATING.given(roll.deflected_damage or None)
    cause = Cause(label="an earlier roll" if outlay.gives else ware.name, by=buyer, choices=choices)
    for token in (
        *recipients,
        *(each for craft in recipients for each in find.crew_of(play, craft)),
    ):
        for held in end_conditions(token, lambda held: held.status in outlay.ends)[:1]:
            play.log.announce(token, f"{token}: {play.rules.status(held.status).name} ends.")
    give(play, recipients, _effects(play, roll, outlay, recipients), cause)
    return roll.paying(ware.id, outlay)


def _recipients(play: Play, roll: Unspent, ware: Ware, named: Token | None) -> list[Token]:
    to, roller = ware.outlay.to, play.table.get(roll.roller)
    if ware.outlay.story:
        return []
    if to == "next-ally" and roller:
        if allies := [*filter(None, (play.table.get(each.id) for each in allies_of(play, roller)))]:
            return allies
        raise Refusal(f"{roller} has no ally who could roll. {what_is_left(roll)}")
    usual = {"roller": roll.roller, "craft": roll.craft or roll.roller, "target": roll.target}
    if token := named or play.table.get(usual.get(to)):
        return [token]
    raise Refusal(f"Say whom {ware.name} is for. By command: buy NAME what={ware.id} target=NAME")


def _effects(
    play: Play, roll: Unspent, outlay: Outlay, recipients: Sequence[Token]
) -> list[Effect]:
    effects = [*outlay.effects, *(play.rules.status(outlay.gives).effects if outlay.gives else ())]
    is_at_a_craft = any(token.is_craft for token in recipients)
    if not (outlay.among_craft and (is_at_a_craft if outlay.to == "target" else roll.craft)):
        return effects
    skills = {"skills": CRAFT_SKILLS[outlay.among_craft]}
    return [
        effect.model_copy(update={"pool": PoolChange.model_validate(effect.pool.keys() | skills)})
        if effect.pool
        else effect
        for effect in effects
    ]


def _tell(play: Play, roll: Unspent, ware: Ware, recipients: Sequence[Token], note: str) -> None:
    good = ware.outlay.is_good
    before, after = roll.purse(good=good), roll.paying(ware.id, ware.outlay).purse(good=good)
    is_by_points = before.wild == after.wild
    spent = before._replace(
        points=(before.points - after.points) * (is_by_points or bool(ware.outlay.story)),
        wild=before.wild - after.wild,
    )
    roller = play.table.get(roll.roller)
    is_for_another = ware.outlay.to != "next-ally" and recipients and recipients[0] is not roller
    whom = f" ({recipients[0]})" if is_for_another else ""
    whose = f"{roller}’s " if roller else ""
    what = note or f"{ware.name}{whom}"
    told = f"{whose}{listed(spent.parts())}: {what}{'.' * (what[-1] not in '.!?')}"
    play.log.announce(roller, told)
