"""What a crew does with a craft: angling its shields, keeping control, landing and colliding."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.base.arithmetic import Term
from rules.base.errors import LimitReached, Refusal
from rules.base.model import AnyCase
from rules.book.vocabulary import Cause, Effect
from rules.engine import find
from rules.engine.commands import Command, OwnTokenCommand
from rules.engine.effects import end_conditions, inflict
from rules.engine.offering import withdraw
from rules.engine.play import Play
from rules.ffg.checks.skill_checks import Check, CheckCommand, make_check, offer_check, tell_result
from rules.ffg.harm.craft_state import note_crew
from rules.ffg.harm.criticals import roll_critical
from rules.ffg.harm.defenders import lent_to
from rules.ffg.harm.effort import CrewManeuver, take_maneuver
from rules.ffg.harm.wounds import hurt
from rules.ffg.settings import settings
from rules.ffg.tokens.choices import MOVED_FROM, MOVED_TO, ZONE, ZONES, Zone
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.figures import DEFENSE
from rules.ffg.tokens.moments import moment_between
from rules.ffg.tokens.skills import PILOTING
from rules.state.offers import Job

_OFF_COURSE = "knocked-off-course"
_GEAR_STUCK = "gear-stuck"
LARGEST_TO_LAND = 5
_COST_OF_LANDING = 2
_CRITICAL_A_DEFENSE = {"minor": -10, "major": -5}


class Angle(CrewManeuver):
    """Moves defense to another zone for the encounter, even to one whose shields are down."""

    VERB = "angle"
    EXAMPLE = "angle Freighter source=fore to=aft"

    source: Zone
    to: Zone
    points: Annotated[int, Field(ge=1, le=10)] = 1


def angle(play: Play, command: Angle) -> None:
    craft = find.one(play, command, Vehicle)
    if command.source == command.to:
        raise Refusal(f"Name two different zones. For example: {command.EXAMPLE}")
    if (held := craft.statistic(command.source)) < command.points:
        raise Refusal(f"{craft} has {held} defense in its {command.source} zone.")
    if not take_maneuver(play, command, craft):
        return
    cause = Cause(
        label="Angled", choices=MOVED_FROM.given(command.source) | MOVED_TO.given(command.to)
    )
    inflict(play, craft, [Effect(status="angled", until="encounter")] * command.points, cause)
    zones = ", ".join(f"{zone} {craft.statistic(zone)}" for zone in ZONES)
    public = f"{craft} angles its shields."
    play.log.say(craft, f"{craft} angles its shields: {zones}.", public=public)


class RegainControl(CheckCommand, OwnTokenCommand):
    """The pilot's check after Knocked Off Course, at a difficulty of the current speed."""

    VERB = "regain-control"
    EXAMPLE = "regain-control Freighter successes=1"

    def job(self) -> Job:
        return (self.VERB,)


def piloting_check(play: Play, craft: Vehicle, purpose: str, difficulty: int) -> Check:
    pilot, handling = play.table.get(craft.pilot), craft.statistic("handling")
    return Check(
        purpose=purpose,
        subject=craft,
        roller=pilot if isinstance(pilot, FfgToken) else craft if craft.stats.skills else None,
        skills=PILOTING[::-1] if settings(play).atmosphere else PILOTING,
        difficulty=difficulty,
        setback=max(0, -handling),
        boost=max(0, handling),
        craft=craft,
    )


def _control_check(play: Play, craft: Vehicle) -> Check:
    purpose, speed = f"Regaining control of {craft}", craft.statistic("current-speed")
    return replace(piloting_check(play, craft, purpose, speed), is_asked=True)


def offer_control_check(play: Play, craft: Vehicle) -> None:
    offer_check(play, RegainControl(), _control_check(play, craft))


def regain_control(play: Play, command: RegainControl) -> None:
    craft = find.one(play, command, Vehicle)
    withdraw(play, craft, command.job())
    if not craft.has(_OFF_COURSE):
        play.log.say(craft, f"{craft} is under control already.")
        return
    check = _control_check(play, craft)
    if symbols := make_check(play, command, check):
        tell_result(play, check, symbols)
        if symbols.succeeds:
            end_conditions(craft, lambda held: held.status == _OFF_COURSE)
        else:
            offer_control_check(play, craft)


class Land(CrewManeuver):
    """Lands a craft, at a cost if its landing gear is stuck."""

    VERB = "land"
    EXAMPLE = "land Corvette"

    def job(self) -> Job:
        return (self.VERB,)


def land(play: Play, command: Land) -> None:
    for craft in find.each(play, command, Vehicle):
        if craft.stats.silhouette > LARGEST_TO_LAND and not command.force:
            raise LimitReached(f"{craft} is too large to land, above silhouette {LARGEST_TO_LAND}.")
        if not take_maneuver(play, command, craft, piloting=True):
            return
        withdraw(play, craft, command.job())
        is_stuck = craft.has(_GEAR_STUCK)
        play.log.announce(craft, f"{craft} lands{' without its gear' * is_stuck}.")
        if is_stuck:
            hurt(play, craft, wounds=_COST_OF_LANDING, strain=_COST_OF_LANDING)


class Collide(Command):
    """Rolls each craft's critical for a collision, less for its defense."""

    VERB = "collide"
    EXAMPLE = "collide Freighter,TIE severity=minor"

    severity: Annotated[Literal["minor", "major"], AnyCase]
    zone: Zone = "fore"


def collide(play: Play, command: Collide) -> None:
    for craft in find.each(play, command, Vehicle):
        crash(play, craft, command.severity, command.zone)


def crash(play: Play, craft: Vehicle, severity: str, zone: Zone = "fore") -> None:
    play.log.announce(craft, f"{craft} has a {severity} collision.")
    note_crew(play, craft)
    moment = moment_between(play.rules, None, craft, targets=lent_to(play, craft))
    defense = craft.statistic(zone) + moment.total(DEFENSE)
    roll_critical(
        play,
        craft,
        "collision-critical",
        [Term(amount=_CRITICAL_A_DEFENSE[severity] * defense, label="for defense")],
        choices=ZONE.given(zone),
        may_miss=severity == "minor",
    )
