"""Damage Control and emergency repairs."""

from typing import Annotated, Literal

from rules.base.arithmetic import Term
from rules.base.errors import LimitReached, Refusal
from rules.base.model import AnyCase, Reference
from rules.book.vocabulary import Cause, Effect
from rules.engine import find
from rules.engine.effects import inflict
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.ffg.checks.dice import Symbols
from rules.ffg.checks.skill_checks import HARD, Check, make_check, tell_difficulty, tell_result
from rules.ffg.checks.treatment import (
    TreatmentCheck,
    able,
    check_encounters_try,
    critical_options,
    pick_critical,
    refuse_if_gone,
    spend_encounters_try,
)
from rules.ffg.harm.criticals import heal_critical
from rules.ffg.harm.wounds import amount_healed, difficulty_of_damage, healing, restore
from rules.ffg.tokens.craft import JURY_RIGGED, Vehicle
from rules.ffg.tokens.figures import STRAIN_HEALED, WOUNDS_HEALED
from rules.state.offers import Job, Option
from rules.state.tokens import Critical

_HULL_REPAIR = "hull-repair"
_UNREPAIRABLE = "unrepairable"


class DamageControl(TreatmentCheck):
    """A Mechanics check to remove system strain, hull trauma or a critical."""

    VERB = "damage-control"
    EXAMPLE = "damage-control Freighter what=strain successes=2"

    what: Annotated[Literal["strain", "hull"], AnyCase] | None = None
    critical: Reference | None = None

    def job(self) -> Job:
        return (self.VERB,)


def damage_control(play: Play, command: DamageControl) -> None:
    if command.what and command.critical:
        raise Refusal("Damage Control mends one thing. Give `what` or `critical`.")
    for craft in find.each(play, command, Vehicle):
        refuse_if_gone(craft)
        damaged = [what for what in ("strain", "hull") if craft.needs((command.VERB, what))]
        if command.critical or (craft.criticals and not (command.what or damaged)):
            repair_critical(play, command, craft, command.critical)
        elif command.what or len([*damaged, *craft.criticals]) < 2:
            only = next(iter(damaged), "hull" if craft.is_hulk else "strain")
            _repair_track(play, command, craft, command.what or only)
        else:
            _offer_jobs(play, command, craft, damaged)


def _offer_jobs(play: Play, command: DamageControl, craft: Vehicle, tracks: list[str]) -> None:
    call = command.model_copy(update={"targets": (craft.id,)}).pinned(play).call()
    labels = {"strain": "System strain", "hull": "Hull trauma"}
    options = [
        *(
            Option(
                id=w, label=labels[w], calls=(call.with_values({"what": w}),), job=(command.VERB, w)
            )
            for w in tracks
        ),
        *critical_options(play, command, craft, list(craft.criticals)),
    ]
    helper = command.helper(play)
    prompt = f"{craft}: what is the Damage Control for?"
    offer(play, craft, prompt, options, owner=helper.id if helper else None, job=command.job())
    play.log.say(craft, prompt)


def _mechanics(
    play: Play,
    command: TreatmentCheck,
    craft: Vehicle,
    purpose: str,
    difficulty: Term,
    record: Critical | None = None,
) -> Symbols | None:
    """The symbols of a check that has been made, and passed or failed."""
    tell_difficulty(play, command, craft, difficulty)
    crew = able(play, find.crew_of(play, craft))
    helper = command.helper(play)
    check = Check(
        purpose=purpose,
        subject=craft,
        roller=helper,
        skills=("mechanics",),
        difficulty=difficulty.amount,
        volunteers=crew,
        critical=record,
    )
    if symbols := make_check(play, command, check):
        tell_result(play, check, symbols)
    return symbols


def _repair_track(play: Play, command: DamageControl, craft: Vehicle, what: str) -> None:
    if is_hull := what == "hull":
        if craft.is_hulk and not command.force:
            raise LimitReached(
                f"{craft} is past its hull threshold, so it needs `emergency-repair` or a dock."
            )
        check_encounters_try(play, command, craft, _HULL_REPAIR, "Damage Control on its hull")
        difficulty = difficulty_of_damage(craft.wounds, craft.wound_threshold)
    else:
        difficulty = difficulty_of_damage(craft.strain, craft.statistic("sst"))
    command = command.model_copy(update={"what": what})
    symbols = _mechanics(play, command, craft, f"Damage Control on {craft}", difficulty)
    if symbols and is_hull:
        spend_encounters_try(play, craft, _HULL_REPAIR)
    if symbols and symbols.succeeds:
        moment = healing(play, "repair", command.helper(play), craft)
        if is_hull:
            successes = Term(amount=symbols.successes)
            restore(
                play, craft, wounds=amount_healed(play, craft, moment, WOUNDS_HEALED, successes)
            )
        else:
            restore(
                play,
                craft,
                strain=amount_healed(play, craft, moment, STRAIN_HEALED, Term(amount=1)),
            )


def repair_critical(play: Play, command: TreatmentCheck, craft: Vehicle, name: str | None) -> None:
    def obstacle(record: Critical) -> str:
        if any(c.status == _UNREPAIRABLE and c.critical == record.id for c in craft.conditions):
            return f"{record.name} cannot be repaired until the encounter ends."
        return ""

    record = pick_critical(play, command, craft, name, obstacle, command.helper(play))
    if record is None:
        return
    command = command.model_copy(update={"critical": record.id})
    severity = Term(amount=record.severity, label="for its severity")
    purpose = f"Repairing {record.name} on {craft}"
    symbols = _mechanics(play, command, craft, purpose, severity, record)
    if symbols and symbols.succeeds:
        heal_critical(play, craft, record)


class EmergencyRepair(TreatmentCheck):
    """A Mechanics check that gets a craft past its hull threshold moving again, barely."""

    VERB = "emergency-repair"
    EXAMPLE = "emergency-repair Freighter successes=1"

    def job(self) -> Job:
        return (self.VERB,)


def emergency_repair(play: Play, command: EmergencyRepair) -> None:
    for craft in find.each(play, command, Vehicle):
        refuse_if_gone(craft)
        if not craft.is_hulk:
            raise Refusal(f"{craft} is not past its hull threshold. Use `damage-control`.")
        hard = Term(amount=HARD, label="for an emergency repair")
        symbols = _mechanics(play, command, craft, f"Emergency repair of {craft}", hard)
        if symbols and symbols.succeeds:
            restore(play, craft, wounds=craft.wounds - craft.wound_threshold + 1)
            _jury_rig(play, craft)


def _jury_rig(play: Play, craft: Vehicle) -> None:
    status = play.rules.status(JURY_RIGGED)
    if not craft.has(JURY_RIGGED):
        inflict(
            play, craft, [Effect(status=JURY_RIGGED, until="removed")], Cause(label=status.name)
        )
    play.log.announce(craft, f"{craft}: {status.name}. {status.summary}")
