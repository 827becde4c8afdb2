"""Medicine, or Mechanics for a droid, and catching one's breath after an encounter."""

from typing import Annotated, Literal

from rules.base.arithmetic import Term, total
from rules.base.model import AnyCase, Reference
from rules.base.words import counted
from rules.engine import find
from rules.engine.commands import OwnTokenCommand
from rules.engine.offering import waiting_for
from rules.engine.play import Play
from rules.ffg.checks.dice import Symbols
from rules.ffg.checks.skill_checks import (
    Check,
    CheckCommand,
    make_check,
    offer_check,
    tell_difficulty,
    tell_result,
)
from rules.ffg.checks.treatment import (
    FIRST_AID,
    TreatmentCheck,
    able,
    check_encounters_try,
    latest_encounter,
    pick_critical,
    refuse_if_gone,
    spend_encounters_try,
)
from rules.ffg.harm.criticals import heal_critical, heal_mildest, roll_critical
from rules.ffg.harm.wounds import amount_healed, difficulty_of_damage, healing, hurt, restore
from rules.ffg.settings import settings
from rules.ffg.tokens.characters import Character, Hero
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.figures import STRAIN_HEALED, WOUNDS_HEALED
from rules.ffg.tokens.skills import CHARACTERISTICS
from rules.ffg.vehicles.repairs import repair_critical
from rules.state.clock import MINUTES_A_DAY, spell_minutes
from rules.state.offers import Job
from rules.state.tokens import Critical

MINUTES_A_WEEK = 7 * MINUTES_A_DAY
_WOUNDS_A_TRIUMPH = 2
_CALMING_SKILLS = ("cool", "discipline")


class Care(TreatmentCheck):
    tools: Annotated[Literal["yes", "poor", "no"], AnyCase] = "yes"
    critical: Reference | None = None

    def job(self) -> Job:
        """First aid and each critical's check wait side by side."""
        return (Treat.VERB, self.critical) if self.critical else (self.VERB,)


class Medicine(Care):
    """A Medicine check, or Mechanics on a droid, to heal wounds or the critical named."""

    VERB = "medicine"
    EXAMPLE = "medicine Kira by=Doc successes=3 advantage=2"


class Treat(Care):
    """The check to heal a character's critical or repair a vehicle's. Of several, it asks which."""

    VERB = "treat"
    EXAMPLE = "treat Kira by=Doc"


def medicine(play: Play, command: Medicine) -> None:
    for patient in find.each(play, command, Character):
        refuse_if_gone(patient)
        if command.critical:
            _treat_critical(play, command, patient)
        else:
            _treat_wounds(play, command, patient)


def treat(play: Play, command: Treat) -> None:
    for token in find.each(play, command, FfgToken):
        refuse_if_gone(token)
        if isinstance(token, Vehicle):
            repair_critical(play, command, token, command.critical)
        elif isinstance(token, Character):
            _treat_critical(play, command, token)


def _treat_wounds(play: Play, command: Care, patient: Character) -> None:
    check_encounters_try(play, command, patient, FIRST_AID, "first aid")
    symbols = _care_check(play, command, patient, f"First aid for {patient}")
    if symbols is None:
        return
    spend_encounters_try(play, patient, FIRST_AID)
    every_symbol = settings(play).first_aid_symbols
    strain = max(0, symbols.advantage) if symbols.succeeds or every_symbol else 0
    if symbols.succeeds:
        moment = healing(play, "first-aid", command.helper(play), patient)
        successes, advantage = Term(amount=symbols.successes), Term(amount=strain)
        wounds = amount_healed(play, patient, moment, WOUNDS_HEALED, successes)
        strain = amount_healed(play, patient, moment, STRAIN_HEALED, advantage)
        restore(play, patient, wounds=wounds, strain=strain)
    elif strain:
        restore(play, patient, strain=strain)
    if every_symbol:
        for _ in range(min(symbols.triumph, len(patient.criticals))):
            heal_mildest(play, patient)
        _side_effects(play, patient, symbols)


def treatment_obstacle(play: Play, patient: Character, record: Critical) -> str:
    """Why Medicine cannot be tried on the critical now, if it cannot."""
    if settings(play).one_first_aid:
        if record.encounter >= latest_encounter(play):
            return ""
        return f"{record.name} is from an earlier encounter, so only `resilience` can heal it."
    tried = patient.marks.treated.get(record.id)
    if tried is None or (left := tried + MINUTES_A_WEEK - play.table.clock.minute) <= 0:
        return ""
    return (
        f"{patient}'s {record.name} has been treated this week. "
        f"The next try is allowed in {spell_minutes(left)}."
    )


def _treat_critical(play: Play, command: Care, patient: Character) -> None:
    if shares_first_aid := settings(play).one_first_aid:
        check_encounters_try(play, command, patient, FIRST_AID, "first aid")
    record = pick_critical(
        play,
        command,
        patient,
        command.critical,
        lambda record: treatment_obstacle(play, patient, record),
        command.helper(play),
    )
    if record is None:
        return
    command = command.model_copy(update={"critical": record.id})
    purpose = f"Treating {patient}'s {record.name}"
    if (symbols := _care_check(play, command, patient, purpose, record)) is None:
        return
    if shares_first_aid:
        spend_encounters_try(play, patient, FIRST_AID)
    if symbols.succeeds:
        heal_critical(play, patient, record)
    else:
        patient.marks.treated = patient.marks.treated | {record.id: play.table.clock.minute}
    if settings(play).first_aid_symbols:
        wounds, strain = _WOUNDS_A_TRIUMPH * symbols.triumph, max(0, symbols.advantage)
        if wounds or strain:
            restore(play, patient, wounds=wounds, strain=strain)
        _side_effects(play, patient, symbols)


def _care_check(
    play: Play, command: Care, patient: Character, purpose: str, record: Critical | None = None
) -> Symbols | None:
    rules, healer = settings(play), command.helper(play)
    on_oneself = (1 if patient.stats.droid else 2) * (healer is patient)
    terms = [
        Term(amount=record.severity, label="for its severity")
        if record
        else difficulty_of_damage(patient.wounds, patient.wound_threshold),
        Term(amount=on_oneself, label="on oneself"),
        Term(
            amount=rules.tools_difficulty * (command.tools != "yes"),
            label=f"for {command.tools} tools",
        ),
    ]
    tell_difficulty(play, command, patient, *terms)
    setbacks = {"poor": rules.poor_tools_setback, "no": rules.no_tools_setback}
    check = Check(
        purpose=purpose,
        subject=patient,
        roller=healer,
        skills=("mechanics" if patient.stats.droid else "medicine",),
        difficulty=total(terms),
        setback=setbacks.get(command.tools, 0),
        volunteers=able(play, play.table.where(lambda token: token.in_party)),
        critical=record,
    )
    if symbols := make_check(play, command, check):
        tell_result(play, check, symbols)
    return symbols


def _side_effects(play: Play, patient: Character, symbols: Symbols) -> None:
    if symbols.threat:
        hurt(play, patient, strain=symbols.threat)
        play.log.remind(patient, f"the treatment takes {counted(symbols.threat, 'round')} longer.")
    if symbols.despair:
        roll_critical(play, patient, "despair-critical")


class Recover(CheckCommand, OwnTokenCommand):
    """The Cool or Discipline check after an encounter. Each success heals 1 strain."""

    VERB = "recover"
    EXAMPLE = "recover Kira successes=3"

    skill: Annotated[Literal["cool", "discipline"], AnyCase] | None = None

    def open_to_player(self, play: Play) -> bool:
        """Only the check that an encounter's end has offered."""
        is_due = all(
            waiting_for(play, token, self.job()) for token in find.targets(play, self.targets)
        )
        return is_due and super().open_to_player(play)

    def job(self) -> Job:
        return (self.VERB,)


def _recovery_check(play: Play, character: Character, skill: str | None = None) -> Check:
    def dice(skill: str) -> list[int]:
        characteristic = character.characteristic_for(play.rules, skill)
        known = character.statistic(characteristic) if characteristic in CHARACTERISTICS else 0
        return sorted([known, character.ranks(skill)], reverse=True)

    best, *others = [skill] if skill else sorted(_CALMING_SKILLS, key=dice, reverse=True)
    purpose = f"{character}'s strain recovery"
    return Check(
        purpose=purpose, subject=character, roller=character, skills=(best, *others), is_asked=True
    )


def recover(play: Play, command: Recover) -> None:
    for character in find.each(play, command, Character):
        refuse_if_gone(character)
        if symbols := make_check(play, command, _recovery_check(play, character, command.skill)):
            play.log.say(character, f"{character}'s strain recovery: {symbols}.")
            moment = healing(play, "recovery", character, character)
            successes = Term(amount=max(0, symbols.successes))
            restore(
                play,
                character,
                strain=amount_healed(play, character, moment, STRAIN_HEALED, successes),
            )


def offer_recovery(play: Play) -> None:
    for hero in play.table.where(lambda token: token.in_party and not token.is_gone):
        if isinstance(hero, Hero) and hero.strain:
            offer_check(play, Recover(), _recovery_check(play, hero))
