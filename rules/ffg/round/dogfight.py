"""Gain the Advantage."""

from typing import Self

from rules.base.arithmetic import Term, total
from rules.base.errors import LimitReached, Refusal
from rules.base.model import Reference, Slugs
from rules.book.vocabulary import Cause, Effect
from rules.engine import find
from rules.engine.commands import OwnTokenCommand
from rules.engine.effects import end_conditions, inflict
from rules.engine.play import Play
from rules.engine.timeline import open_encounter
from rules.ffg.checks.leftovers import (
    buy_declared,
    keep,
    spends_bad_symbols,
    tell_what_is_left,
    unspent_of,
)
from rules.ffg.checks.skill_checks import CheckCommand, make_check, tell_difficulty, tell_result
from rules.ffg.combat.strike import advantage_over
from rules.ffg.round.maneuvers import has_the_helm
from rules.ffg.tokens.choices import QUARRY, RATING, ZONE, Zone
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.vehicles.piloting import piloting_check
from rules.state.offers import Job

ADVANTAGE = "has-advantage"
_LEAST_SPEED = 4
_EASIEST, _EVEN, _HARDEST = 1, 2, 4


class GainAdvantage(CheckCommand, OwnTokenCommand):
    """The pilot's check to get on a craft's tail, through the next round."""

    VERB = "gain-advantage"
    EXAMPLE = "gain-advantage Fighter target=Freighter zone=aft"

    target: Reference
    zone: Zone | None = None
    """Where its shots then hit, unless an attack names another."""
    spend: Slugs = ()

    def open_to_player(self, play: Play) -> bool:
        is_flown = has_the_helm(play, find.one(play, self, Vehicle))
        is_theirs = is_flown and not spends_bad_symbols(play.rules, self.spend)
        return is_theirs and super().open_to_player(play)

    def job(self) -> Job:
        return (self.VERB,)

    def pinned(self, play: Play) -> Self:
        return super().pinned(play).model_copy(update={"target": find.named(play, self.target).id})


def advantage_problem(craft: Vehicle) -> str:
    if not craft.is_small:
        return f"{craft} is too large to gain the advantage, above silhouette 4."
    speed = craft.statistic("current-speed")
    slow = f"Gaining the advantage needs speed {_LEAST_SPEED}, and {craft} is at {speed}."
    return slow if speed < _LEAST_SPEED else ""


def gain_advantage(play: Play, command: GainAdvantage) -> None:
    craft = find.one(play, command, Vehicle)
    quarry = find.fitting(find.named(play, command.target), Vehicle, command.VERB)
    if quarry is craft:
        raise Refusal(f"`target` must be another craft. For example: {command.EXAMPLE}")
    if (problem := advantage_problem(craft)) and not command.force:
        raise LimitReached(problem)
    open_encounter(play)
    theirs = advantage_over(quarry, craft)
    turned = (RATING.of(theirs.cause) or 1) if theirs else 0
    behind_by = quarry.statistic("current-speed") - craft.statistic("current-speed")
    terms = (
        Term(amount=max(_EASIEST, min(_HARDEST, _EVEN + behind_by)), label="for the speeds"),
        Term(amount=turned, label="to take it back"),
    )
    tell_difficulty(play, command, craft, *terms)
    check = piloting_check(
        play, craft, f"{craft}’s try for the advantage over {quarry}", total(terms)
    )
    if (symbols := make_check(play, command, check)) is None:
        return
    tell_result(play, check, symbols)
    if symbols.succeeds:
        own = advantage_over(craft, quarry)
        won = max(turned, (RATING.of(own.cause) or 1) if own else 0) + 1
        end_conditions(quarry, lambda held: held is theirs)
        end_conditions(craft, lambda held: held.status == ADVANTAGE)
        choices = QUARRY.given(quarry.id) | ZONE.given(command.zone) | RATING.given(won)
        cause = Cause(label="Gain the Advantage", choices=choices)
        inflict(play, craft, [Effect(status=ADVANTAGE, until="next-round")], cause)
    roll = unspent_of(play, symbols, check.roller or craft, craft=craft, target=quarry)
    keep(play, roll := buy_declared(play, roll, command.spend, force=command.force))
    tell_what_is_left(play, roll)
