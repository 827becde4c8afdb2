"""Mending a hull in dock, at once or as time passes."""

from rules.base.model import Amount
from rules.base.words import counted
from rules.engine import find
from rules.engine.commands import Command
from rules.engine.effects import end_conditions
from rules.engine.play import Play
from rules.engine.stays import check_time_helps, end_stay
from rules.ffg.checks.treatment import refuse_if_gone
from rules.ffg.harm.wounds import restore
from rules.ffg.settings import settings
from rules.ffg.tokens.craft import JURY_RIGGED, Vehicle
from rules.ffg.tokens.marks import DockWork
from rules.state.clock import MINUTES_A_DAY, spell_minutes

IN_DOCK = "in-dock"
_DAYS_FOR_LIGHT_DAMAGE, _DAYS_OTHERWISE = 2, 21


class Repair(Command):
    """Repairs hull trauma in dock at once, and reports the cost and the time."""

    VERB = "repair"
    EXAMPLE = "repair Freighter hull=5"

    hull: Amount | None = None


def repair(play: Play, command: Repair) -> None:
    play.log.figures["credits"] = 0
    for craft in find.each(play, command, Vehicle):
        check_dock_helps(play, craft, force=command.force)
        points = craft.wounds if command.hull is None else min(command.hull, craft.wounds)
        _mend(play, craft, points, f", and it takes {spell_minutes(_time_for(craft, points))}")
        if not has_work(craft):
            end_stay(play, craft)


def check_dock_helps(play: Play, craft: Vehicle, *, force: bool) -> None:
    refuse_if_gone(craft)
    if not force:
        check_time_helps(play, craft, 0, "`damage-control` or `heal`")


def has_work(craft: Vehicle) -> bool:
    return craft.wounds > 0


def _time_for(craft: Vehicle, points: int) -> int:
    is_light = 4 * points < craft.wound_threshold
    return MINUTES_A_DAY * (_DAYS_FOR_LIGHT_DAMAGE if is_light else _DAYS_OTHERWISE)


def lie_in_dock(play: Play, craft: Vehicle, minutes: int) -> None:
    """Damage that came after the work began has its own time to serve."""
    begun = craft.marks.dock_work
    fresh = DockWork(points=craft.wounds - sum(each.points for each in begun))
    work = [
        DockWork(points=each.points, minutes=each.minutes + minutes)
        for each in (*begun, fresh)
        if each.points > 0
    ]
    left = craft.wounds
    while work and work[0].minutes >= _time_for(craft, left):
        left -= work.pop(0).points
    craft.marks.dock_work = tuple(work)
    if left < craft.wounds or not left:
        _mend(play, craft, craft.wounds - left)
    if work:
        to_go = spell_minutes(_time_for(craft, left) - work[-1].minutes)
        play.log.say(craft, f"{craft} needs {to_go} more in dock.")


def _mend(play: Play, craft: Vehicle, points: int, time: str = "") -> None:
    rate, spent = settings(play).repair_credits, play.log.figures.get("credits")
    play.log.figures["credits"] = points * rate + (spent if isinstance(spent, int) else 0)
    if points:
        cost = f"{counted(points, 'point')} × {rate} = {points * rate} credits"
        play.log.say(craft, f"{craft} in dock: {cost}{time}.")
    restore(play, craft, wounds=points)
    if not craft.wounds and end_conditions(craft, lambda held: held.status == JURY_RIGGED):
        play.log.announce(craft, f"{craft} is no longer jury-rigged.")
    if craft.criticals:
        play.log.remind(craft, "the dock mends no critical. Each needs `damage-control`.")
