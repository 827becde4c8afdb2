"""First aid and medpacs."""

from rules.base.errors import LimitReached, Refusal
from rules.d6.checks.skill_checks import EASY, MODERATE, Check, CheckCommand, make_check, volunteers
from rules.d6.harm.wounds import HOLDING_ON, MORTAL, enter_state, spoken
from rules.d6.tokens.characters import Character
from rules.engine import find
from rules.engine.acting import hindrance
from rules.engine.effects import end_conditions
from rules.engine.play import Play
from rules.state.clock import MINUTES_A_DAY, spell_minutes

_MISS_THAT_BARS = 10
_SKILLS = ("first-aid", "medicine")


def living(character: Character) -> Character:
    if character.is_gone:
        way = "use `status` with remove=dead" if character.has("dead") else "`set` the level"
        raise Refusal(f"{character} is dead. To overrule that, {way}.")
    return character


def organic(character: Character, care: str) -> Character:
    if character.stats.droid:
        raise Refusal(f"{care} does nothing for a droid. Use `repair` on {character}.")
    return living(character)


def shake_off_stuns(character: Character) -> None:
    end_conditions(character, lambda held: held.status in ("stunned", "shaken"))
    if character.level == "stunned":
        character.move_to("healthy")


def _wake(character: Character) -> None:
    end_conditions(character, lambda held: held.status == "unconscious")


def heal_to(play: Play, character: Character, level: str) -> None:
    character.move_to(level)
    if level == "healthy":
        shake_off_stuns(character)
        _wake(character)
    play.log.announce(character, f"{character} is now {spoken(level)}.")


def one_level_better(character: Character) -> str:
    """A stun is no step on the way back."""
    better = character.LEVELS[max(0, character.rank - 1)]
    return "healthy" if better == "stunned" else better


def _check(play: Play, command: CheckCommand, patient: Character, what: str, level: int) -> Check:
    medic = command.roller(play)
    return Check(
        purpose=f"{what} for {patient}",
        subject=patient,
        roller=medic,
        skills=_SKILLS,
        level=level,
        volunteers=volunteers(play, command, patient),
        modifiers=((-1, "on oneself"),) if medic and medic.id == patient.id else (),
    )


class FirstAid(CheckCommand):
    """Stabilizes the mortally wounded, or wakes the unconscious. It heals no wound."""

    VERB = "first-aid"
    EXAMPLE = "first-aid Tirog total=12"


def first_aid(play: Play, command: FirstAid) -> None:
    for patient in [organic(each, "First aid") for each in find.each(play, command, Character)]:
        is_mortal = patient.level == MORTAL
        if is_mortal and patient.has("stabilized") and not patient.has("dying"):
            raise Refusal(f"{patient} is already stabilized. Use `medpac` or `bacta`.")
        if not (is_mortal or patient.has("unconscious") or patient.level == "incapacitated"):
            raise Refusal(
                f"{patient} is neither dying nor unconscious. To heal a wound, use `medpac`."
            )
        level = MODERATE if is_mortal or patient.level == "incapacitated" else EASY
        margin = make_check(play, command, _check(play, command, patient, "First aid", level))
        if margin is None:
            continue
        if margin < 0:
            play.log.announce(patient, f"First aid does not help {patient}.")
        elif is_mortal:
            end_conditions(patient, lambda held: held.status in ("dying", HOLDING_ON))
            enter_state(play, patient, "stabilized", MORTAL)
        else:
            _wake(patient)
            weak = ", but can use no skills" if hindrance(play, patient) else ""
            play.log.announce(patient, f"{patient} is awake{weak}.")


class Medpac(CheckCommand):
    """Heals one level. Each further medpac on a patient that day is a level harder."""

    VERB = "medpac"
    EXAMPLE = "medpac Tirog total=15"


def medpac(play: Play, command: Medpac) -> None:
    for patient in find.each(play, command, Character):
        _use_medpac(play, command, organic(patient, "A medpac"))


def _use_medpac(play: Play, command: Medpac, patient: Character) -> None:
    now, marks = play.table.clock.minute, patient.marks
    if not (patient.rank or patient.held("stunned", "shaken", "unconscious")):
        raise Refusal(f"{patient} has nothing for a medpac to heal.")
    if (wait := marks.medpacs_barred_until - now) > 0 and not command.force:
        raise LimitReached(f"No medpac helps {patient} for {spell_minutes(wait)} more.")
    started = marks.medpac_day_started
    is_same_day = started is not None and now < started + MINUTES_A_DAY
    used = marks.medpacs_used if is_same_day else 0
    level = play.rules.chart("medpac").row(patient.level if patient.rank else "stunned").severity
    what = f"Medpac {used + 1} of the day" if used else "A medpac"
    margin = make_check(play, command, _check(play, command, patient, what, level + used))
    if margin is None:
        return
    patient.marks.medpacs_used = used + 1
    if not is_same_day:
        patient.marks.medpac_day_started = now
    if margin >= 0:
        heal_to(play, patient, one_level_better(patient))
        return
    play.log.announce(patient, f"The medpac does not help {patient}.")
    if -margin > _MISS_THAT_BARS:
        patient.marks.medpacs_barred_until = now + MINUTES_A_DAY
        play.log.say(
            patient, f"It missed by more than {_MISS_THAT_BARS}: no more medpacs for a day."
        )
