"""Stimpacks and repair patches."""

from rules.base.arithmetic import Term, total
from rules.base.errors import LimitReached, Refusal
from rules.book.modifiers import Moment
from rules.engine import find
from rules.engine.play import Play
from rules.engine.stays import IN_BACTA
from rules.ffg.checks.treatment import TreatmentCommand, refuse_if_gone
from rules.ffg.harm.effort import ManeuverCommand, take_maneuver
from rules.ffg.harm.wounds import amount_healed, healing, restore
from rules.ffg.settings import settings
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.figures import WOUNDS_HEALED
from rules.state.clock import MINUTES_A_DAY, spell_minutes
from rules.state.tokens import Token

_DOSES_A_DAY = 5
_FIRST_STIMPACK = 5
_PATCH = 3


class Dose(TreatmentCommand, ManeuverCommand):
    def open_to_player(self, play: Play) -> bool:
        return super().open_to_player(play) or (
            not self.by and find.actor_controls(play, self.targets)
        )


class Stimpack(Dose):
    """Heals 5 wounds, and 1 fewer for each stimpack already used that day."""

    VERB = "stimpack"
    EXAMPLE = "stimpack Kira"


class Patch(Dose):
    """Heals 3 of a droid's wounds, five times a day."""

    VERB = "patch"
    EXAMPLE = "patch R4"


def _patients(play: Play, command: Dose) -> list[Character]:
    """Of several, the unhurt are passed over."""
    named = find.each(play, command, Character)
    if len(named) == 1 or command.force:
        return named
    for unhurt in (each for each in named if not each.wounds):
        play.log.say(unhurt, f"{unhurt} has no wounds, and is given nothing.")
    return [each for each in named if each.wounds]


def stimpack(play: Play, command: Stimpack) -> None:
    for patient in _patients(play, command):
        if patient.stats.droid:
            raise Refusal(f"{patient} is a droid, so a stimpack does nothing. Use `patch`.")
        terms = [
            Term(amount=_FIRST_STIMPACK),
            Term(amount=-patient.stimpacks, label="used earlier"),
        ]
        if not _use(play, command, patient, "stimpack"):
            continue
        # One that would heal nothing gains nothing from a talent either.
        moment = healing(play, "stimpack", command.helper(play) or patient, patient)
        moment = moment if total(terms) > 0 else Moment(frozenset())
        restore(play, patient, wounds=amount_healed(play, patient, moment, WOUNDS_HEALED, *terms))


def patch(play: Play, command: Patch) -> None:
    for patient in _patients(play, command):
        if not patient.stats.droid:
            raise Refusal(f"{patient} is no droid, so a patch does nothing. Use `stimpack`.")
        if not _use(play, command, patient, "repair patch"):
            continue
        moment = healing(play, "patch", command.helper(play) or patient, patient)
        wounds = amount_healed(play, patient, moment, WOUNDS_HEALED, Term(amount=_PATCH))
        restore(play, patient, wounds=wounds)


def _use(play: Play, command: Dose, patient: Character, dose: str) -> bool:
    """Whether it is given."""
    refuse_if_gone(patient)
    if not (patient.wounds or command.force):
        raise LimitReached(f"{patient} has no wounds for a {dose} to heal.")
    # One who is out gets it from somebody else, who need not be named.
    is_out = patient.is_down(play.rules) or any(map(patient.has, ("unconscious", IN_BACTA)))
    giver = command.helper(play) or (None if is_out else patient)
    if giver and not take_maneuver(play, command, giver):
        return False
    now = play.table.clock.minute
    started = _day_started(patient, now)
    if patient.stimpacks >= _DOSES_A_DAY and not command.force:
        raise LimitReached(
            f"{patient} has had {_DOSES_A_DAY} of these today. The next {dose} is allowed "
            f"after a night's rest, or in {spell_minutes(started + MINUTES_A_DAY - now)}."
        )
    _note_dose(play, patient)
    patient.stimpacks += 1
    play.log.say(
        patient,
        f"{patient} gets a {dose}, number {patient.stimpacks} today.",
        public=f"{patient} gets a {dose}.",
    )
    clock = play.table.clock
    if giver and not clock.between_encounters and clock.turn != giver.id:
        play.log.remind(giver, f"a {dose} takes a maneuver.")
    return True


def _day_started(patient: Character, otherwise: int) -> int:
    """A count that came from a sheet has no time of its own."""
    return otherwise if patient.marks.doses_since is None else patient.marks.doses_since


def _note_dose(play: Play, patient: Character) -> None:
    if patient.marks.doses_since is None or not settings(play).stimpacks_from_first:
        patient.marks.doses_since = play.table.clock.minute


def note_change(play: Play, before: Token, after: Token) -> None:
    """A person changed the count, by a command or on its sheet."""
    if isinstance(before, Character) and isinstance(after, Character):
        if after.stimpacks > before.stimpacks:
            _note_dose(play, after)
        elif not after.stimpacks:
            after.marks.doses_since = None


def wear_off(play: Play, minutes: int) -> None:
    now = play.table.clock.minute
    for patient in play.table.where(lambda token: isinstance(token, Character) and token.stimpacks):
        assert isinstance(patient, Character)
        patient.marks.doses_since = started = _day_started(patient, now - minutes)
        if now - started >= MINUTES_A_DAY:
            reset_doses(play, patient)


def reset_doses(play: Play, patient: Character) -> None:
    if patient.stimpacks:
        patient.stimpacks, patient.marks.doses_since = 0, None
        doses = "repair patches" if patient.stats.droid else "stimpacks"
        play.log.say(patient, f"{patient}'s count of {doses} starts again.")
