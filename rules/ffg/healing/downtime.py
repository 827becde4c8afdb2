"""Rest, bacta and oil, which heal as the table's clock moves."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Self

from rules.base.arithmetic import Term
from rules.base.errors import Refusal
from rules.base.model import Positive, Reference, References
from rules.base.words import counted, listed
from rules.engine import find
from rules.engine.commands import Command
from rules.engine.effects import end_conditions
from rules.engine.play import Play
from rules.engine.stays import IN_BACTA, begin_stay, check_time_helps, continue_stays, end_stay
from rules.engine.timeline import pass_time
from rules.ffg.checks.treatment import able
from rules.ffg.harm.wounds import amount_healed, healing, restore
from rules.ffg.healing.care import treatment_obstacle
from rules.ffg.healing.doses import reset_doses
from rules.ffg.healing.resilience import convalesce, offer_due_checks
from rules.ffg.settings import settings
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.figures import WOUNDS_HEALED, Healing
from rules.ffg.vehicles.dock import IN_DOCK, check_dock_helps, has_work, lie_in_dock
from rules.state.clock import MINUTES_A_DAY, MINUTES_A_NIGHT, MINUTES_AN_HOUR, spell_minutes
from rules.state.tokens import Token
from rules.verbs.downtime import BUSY, REST, DowntimeCommand, Way

_IN_OIL = "in-oil"
_HOURS_A_DAY = MINUTES_A_DAY // MINUTES_AN_HOUR
_BACTA_HOURS_A_WOUND = 2
_BACTA_HOURS_A_WOUND_WHILE_DOWN = 6


class _Care(NamedTuple):
    carer: Character | None
    volunteers: Sequence[Character]
    """With no carer, those of the party whose talents might have helped."""


class Stay(Command):
    by: Reference | None = None
    """Who tends the patients, where a talent such as Bacta Specialist makes that matter."""

    def pinned(self, play: Play) -> Self:
        command = super().pinned(play)
        return (
            command.model_copy(update={"by": find.named(play, self.by).id}) if self.by else command
        )


class Rest(Stay):
    """Passes nights of rest. Each heals 1 wound, and the first heals all strain."""

    VERB = "rest"
    EXAMPLE = "rest @party nights=2"

    nights: Positive = 1


class Bacta(Stay):
    """Passes hours in a bacta tank: a wound each 2, or each 6 while the wounds incapacitate."""

    VERB = "bacta"
    EXAMPLE = "bacta Kira hours=24"

    hours: Positive


class Oil(Stay):
    """Passes hours in an oil bath. Each heals 1 of a droid's wounds."""

    VERB = "oil"
    EXAMPLE = "oil R4 hours=3"

    hours: Positive


def _is_droid(token: Token) -> bool:
    return isinstance(token, Character) and token.stats.droid


class Downtime(Stay, DowntimeCommand):
    """Moves the clock once while some rest, some are in bacta or oil, and craft are in dock."""

    EXAMPLE = "downtime days=7 rest=Rex,Doc bacta=Kira oil=R4 dock=Freighter"
    WAYS = (
        REST,
        Way("bacta", "Bacta", lambda token: not (token.is_craft or _is_droid(token)), IN_BACTA),
        Way("oil", "Oil bath", _is_droid, _IN_OIL),
        Way("dock", "Dock", lambda token: token.is_craft, IN_DOCK),
        BUSY,
    )

    oil: References = ()


def rest(play: Play, command: Rest) -> None:
    if [name.casefold() for name in command.targets] == ["@all"]:
        everyone = (
            token.id for token in find.targets(play, ["@all"]) if isinstance(token, Character)
        )
        command = command.model_copy(update={"targets": tuple(everyone)})
    _spend(
        play, command, command.nights * _HOURS_A_DAY, resting=find.each(play, command, Character)
    )


def bacta(play: Play, command: Bacta) -> None:
    _spend(play, command, command.hours, in_bacta=find.each(play, command, Character))


def oil(play: Play, command: Oil) -> None:
    _spend(play, command, command.hours, in_oil=find.each(play, command, Character))


def downtime(play: Play, command: Downtime) -> None:
    hours = command.minutes() // MINUTES_AN_HOUR
    resting, in_bacta, in_oil = (
        [find.fitting(token, Character, way) for token in find.targets(play, getattr(command, way))]
        for way in ("rest", "bacta", "oil")
    )
    places = Counter(str(character) for character in (*resting, *in_bacta, *in_oil))
    if twice := [name for name, count in places.items() if count > 1]:
        raise Refusal(f"Put {listed(twice)} in only one of `rest`, `bacta` and `oil`.")
    fleet = [find.fitting(token, Vehicle, "repair") for token in find.targets(play, command.dock)]
    command.leave_the_busy(play)
    play.log.figures["credits"] = 0
    _spend(play, command, hours, resting=resting, in_bacta=in_bacta, in_oil=in_oil, fleet=fleet)
    for status, patients in ((IN_BACTA, in_bacta), (_IN_OIL, in_oil)):
        for patient in patients:
            if _gains_by_staying(patient):
                begin_stay(play, patient, status)
    for craft in filter(has_work, fleet):
        begin_stay(play, craft, IN_DOCK)


def _gains_by_staying(patient: Character) -> bool:
    earns_tries = patient.criticals and not patient.stats.droid
    return bool(patient.wounds or earns_tries) and not patient.is_gone


def continue_all_stays(play: Play, minutes: int) -> None:
    now = play.table.clock.minute
    hours = (now + minutes) // MINUTES_AN_HOUR - now // MINUTES_AN_HOUR

    def bathe(patient: Character, *, in_oil: bool) -> bool:
        if patient.stats.droid != in_oil:
            return False
        if hours:
            (_soak_in_oil if in_oil else _float)(play, patient, hours, _Care(None, ()))
        return _gains_by_staying(patient)

    def dock(craft: Vehicle) -> bool:
        lie_in_dock(play, craft, minutes)
        return has_work(craft)

    continue_stays(play, IN_BACTA, Character, minutes, partial(bathe, in_oil=False))
    continue_stays(play, _IN_OIL, Character, minutes, partial(bathe, in_oil=True))
    continue_stays(play, IN_DOCK, Vehicle, minutes, dock)


def _spend(
    play: Play,
    command: Stay,
    hours: int,
    *,
    resting: Sequence[Character] = (),
    in_bacta: Sequence[Character] = (),
    in_oil: Sequence[Character] = (),
    fleet: Sequence[Vehicle] = (),
) -> None:
    minutes, patients = hours * MINUTES_AN_HOUR, (*resting, *in_bacta, *in_oil)
    play.log.announce(None, f"Time passes: {spell_minutes(minutes)}.")
    care = _care(play, command)
    for craft in fleet:
        check_dock_helps(play, craft, force=command.force)
        end_stay(play, craft)
        lie_in_dock(play, craft, minutes)
    for patient in patients:
        if not command.force:
            check_time_helps(play, patient, minutes, "`treat` or `heal`")
        end_stay(play, patient)
        if isinstance(command, Rest):
            patient.marks.next_night = 0  # It asks for nights, not for hours.
    for heal, characters in ((_sleep, resting), (_float, in_bacta), (_soak_in_oil, in_oil)):
        for character in characters:
            if character.is_gone:
                play.log.say(character, f"{character} is dead, and does not recover.")
            else:
                heal(play, character, hours, care)
    pass_time(play, minutes, overnight=bool(resting) and minutes >= MINUTES_A_NIGHT)
    for character in patients:
        offer_due_checks(play, character)
        treatable = [
            r.name for r in character.criticals if not treatment_obstacle(play, character, r)
        ]
        if treatable and not character.is_gone:
            play.log.remind(character, f"{listed(treatable)} may be treated.")


def _care(play: Play, command: Stay) -> _Care:
    if command.by:
        return _Care(find.fitting(find.named(play, command.by), Character, "by"), ())
    party = able(play, play.table.where(lambda token: token.in_party))
    # One for each set of talents, or a large party would try everyone on everyone.
    return _Care(None, [*{each.stats.traits: each for each in party if each.stats.traits}.values()])


def _healed(play: Play, way: Healing, care: _Care, patient: Character, usual: int) -> int:
    if not (usual and patient.wounds):
        return usual
    moment = healing(play, way, care.carer, patient)
    for friend in care.volunteers if patient.in_party else ():
        tended = healing(play, way, friend, patient)
        if more := tended.total(WOUNDS_HEALED) - moment.total(WOUNDS_HEALED):
            play.log.remind(patient, f"would heal {more} more if tended by {friend}: give `by`.")
    return amount_healed(play, patient, moment, WOUNDS_HEALED, Term(amount=usual))


def _sleep_through(play: Play, character: Character, hours: int) -> int:
    """The nights in these hours. Any of them also starts the day's doses again."""
    now, marks = play.table.clock.minute, character.marks
    start = max(now, marks.next_night)
    spare = now + hours * MINUTES_AN_HOUR - start - MINUTES_A_NIGHT
    if spare < 0:
        return 0
    nights = 1 + spare // MINUTES_A_DAY
    marks.next_night = start + nights * MINUTES_A_DAY
    if not settings(play).stimpacks_from_first:
        reset_doses(play, character)
    return nights


def _strain_slept_off(play: Play, character: Character, hours: int) -> int:
    return character.strain if _sleep_through(play, character, hours) else 0


def _sleep(play: Play, character: Character, hours: int, care: _Care) -> None:
    end_conditions(character, lambda held: held.status == "prone")
    if not (nights := _sleep_through(play, character, hours)):
        play.log.say(character, f"{character} gets no night's rest: that is 8 hours, once a day.")
        return
    told = f"{character} rests for {counted(nights, 'night')}"
    play.log.say(character, f"{told}: 1 wound a night, and all strain.", public=f"{told}.")
    a_night = _healed(play, "rest", care, character, 1)
    restore(play, character, wounds=nights * a_night, strain=character.strain)
    convalesce(character, nights=nights)


def _float(play: Play, character: Character, hours: int, care: _Care) -> None:
    if character.stats.droid:
        raise Refusal(f"{character} is a droid, so bacta does nothing. Use `oil`.")
    carried = character.marks.spare_bacta_hours
    left = hours + carried
    to_stand = character.wounds - character.most_wounds_standing(play.rules)
    slow = min(max(0, to_stand), left // _BACTA_HOURS_A_WOUND_WHILE_DOWN)
    left -= slow * _BACTA_HOURS_A_WOUND_WHILE_DOWN
    fast = 0 if slow < to_stand else min(character.wounds - slow, left // _BACTA_HOURS_A_WOUND)
    left -= fast * _BACTA_HOURS_A_WOUND
    spare = left if slow + fast < character.wounds else 0
    character.marks.spare_bacta_hours = spare

    told = f"{character} spends {counted(hours, 'hour')} in bacta"
    parts = {
        f"{counted(carried, 'hour')} carried over": carried,
        f"{counted(slow, 'wound')} at {_BACTA_HOURS_A_WOUND_WHILE_DOWN} hours each": slow,
        f"{counted(fast, 'wound')} at {_BACTA_HOURS_A_WOUND} hours each": fast,
        f"{counted(spare, 'hour')} toward the next": spare,
    }
    sums = ", ".join(text for text, amount in parts.items() if amount) or "no wound to heal"
    play.log.say(character, f"{told}: {sums}.", public=f"{told}.")
    wounds = _healed(play, "bacta", care, character, slow + fast)
    restore(play, character, wounds=wounds, strain=_strain_slept_off(play, character, hours))
    convalesce(character, bacta_hours=hours)


def _soak_in_oil(play: Play, character: Character, hours: int, care: _Care) -> None:
    if not character.stats.droid:
        raise Refusal(f"{character} is no droid, so an oil bath does nothing. Use `bacta`.")
    told = f"{character} spends {counted(hours, 'hour')} in oil"
    play.log.say(character, f"{told}: 1 wound an hour.", public=f"{told}.")
    wounds = _healed(play, "oil", care, character, hours)
    restore(play, character, wounds=wounds, strain=_strain_slept_off(play, character, hours))
