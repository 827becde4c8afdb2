"""The body's own checks: against a critical after rest or bacta, and against an infection."""

from typing import Literal

from rules.base.errors import Refusal
from rules.base.model import Name, Reference
from rules.base.words import counted
from rules.engine import find
from rules.engine.commands import OwnTokenCommand
from rules.engine.offering import waiting_for, withdraw
from rules.engine.play import Play
from rules.engine.stays import IN_BACTA
from rules.ffg.checks.skill_checks import Check, CheckCommand, make_check, offer_check, tell_result
from rules.ffg.checks.treatment import offer_criticals, pick_critical, refuse_if_gone
from rules.ffg.harm.criticals import heal_critical, heal_mildest
from rules.ffg.harm.wounds import restore
from rules.ffg.healing.care import MINUTES_A_WEEK
from rules.ffg.healing.disease import (
    fight_infection,
    infection_check,
    infections,
    minutes_to_next_try,
)
from rules.ffg.settings import settings
from rules.ffg.tokens.characters import INFECTED, Character
from rules.state.clock import MINUTES_A_DAY, spell_minutes
from rules.state.offers import Job
from rules.state.tokens import Critical, Token

_NIGHTS_A_TRY = 7
_BACTA_HOURS_A_TRY = 24


class Resilience(CheckCommand, OwnTokenCommand):
    """The check to heal a critical after a week's rest or a day's bacta, or to fight a disease."""

    VERB = "resilience"
    EXAMPLE = "resilience Kira critical=hamstrung successes=1"

    critical: Reference | None = None
    infection: bool = False
    disease: Name = ""
    """Picks one of several infections, or names one that `expose` did not."""

    def job(self) -> Job:
        return (self.VERB, "infection" if self.infection else "critical")


def resilience(play: Play, command: Resilience) -> None:
    if command.critical and command.infection:
        raise Refusal("One check fights one thing. Give `critical` or `infection=yes`.")
    for character in find.each(play, command, Character):
        refuse_if_gone(character)
        # The one that it does not make is offered anew, as the first may have changed it.
        withdraw(play, character, (command.VERB,))
        only_ill = character.has(INFECTED) and not (character.criticals or command.critical)
        if command.infection or only_ill:
            against_it = command.model_copy(update={"infection": True})
            fight_infection(play, against_it, character, command.disease)
        else:
            _fight_critical(play, command, character)
        offer_due_checks(play, character)


def convalesce(character: Character, *, nights: int = 0, bacta_hours: int = 0) -> None:
    """Puts them toward a try against each of its present criticals."""

    def added(counts: dict[str, int], more: int) -> dict[str, int]:
        return counts | {r.id: counts.get(r.id, 0) + more for r in character.criticals if more}

    marks = character.marks
    marks.nights_with = added(marks.nights_with, nights)
    marks.bacta_hours_with = added(marks.bacta_hours_with, bacta_hours)


def _after_a_try(counts: dict[str, int], record: Critical, price: int) -> dict[str, int]:
    """It uses the oldest time spent with that critical, which others may have shared."""
    since = counts[record.id] - price
    left = {id: count - min(price, max(0, count - since)) for id, count in counts.items()}
    return {id: count for id, count in left.items() if count}


def _banked(character: Character, record: Critical) -> tuple[int, int]:
    """The nights, and the hours of bacta."""
    marks = character.marks
    return marks.nights_with.get(record.id, 0), marks.bacta_hours_with.get(record.id, 0)


def _try_in_hand(
    play: Play, character: Character, record: Critical
) -> Literal["bacta", "rest"] | None:
    """What can pay for a try."""
    nights, hours = _banked(character, record)
    if hours >= _BACTA_HOURS_A_TRY:
        return "bacta"
    return (
        "rest" if nights >= _NIGHTS_A_TRY and not settings(play).resilience_without_rest else None
    )


def _minutes_to_weekly_try(play: Play, character: Character, record: Critical) -> int:
    since = max(record.minute, character.marks.resilience_tried)
    return max(0, since + MINUTES_A_WEEK - play.table.clock.minute)


def _obstacle(play: Play, character: Character, record: Critical) -> str:
    if _try_in_hand(play, character, record):
        return ""
    rested, floated = _banked(character, record)
    nights, hours = _NIGHTS_A_TRY - rested, _BACTA_HOURS_A_TRY - floated
    when = f"after {counted(nights, 'more night')} of rest"
    if settings(play).resilience_without_rest:
        if not (minutes := _minutes_to_weekly_try(play, character, record)):
            return ""
        when = f"in {spell_minutes(minutes)}"
    bacta = "" if character.stats.droid else f", or after {counted(hours, 'more hour')} of bacta"
    return f"{character}'s next Resilience check against {record.name} is allowed {when}{bacta}."


def _critical_check(character: Character, record: Critical) -> Check:
    purpose = f"{character}'s recovery from {record.name}"
    return Check(
        purpose=purpose,
        subject=character,
        roller=character,
        skills=("resilience",),
        is_asked=True,
        difficulty=record.severity,
        critical=record,
    )


def _fight_critical(play: Play, command: Resilience, character: Character) -> None:
    def obstacle(record: Critical) -> str:
        return _obstacle(play, character, record)

    record = pick_critical(play, command, character, command.critical, obstacle, character)
    if record is None:
        return
    check = _critical_check(character, record)
    symbols = make_check(play, command.model_copy(update={"critical": record.id}), check)
    if symbols is None:
        return
    marks = character.marks
    match _try_in_hand(play, character, record):
        case "bacta":
            hours = marks.bacta_hours_with
            marks.bacta_hours_with = _after_a_try(hours, record, _BACTA_HOURS_A_TRY)
        case "rest":
            marks.nights_with = _after_a_try(marks.nights_with, record, _NIGHTS_A_TRY)
        case None:
            marks.resilience_tried = play.table.clock.minute
    tell_result(play, check, symbols)
    if not symbols.succeeds:
        restore(play, character, wounds=1)
        return
    heal_critical(play, character, record)
    if symbols.triumph:
        heal_mildest(play, character)


def offer_due_checks(play: Play, character: Character) -> None:
    """Offers each Resilience check that it may now make, and has not been offered."""
    if character.is_gone:
        return
    records = [record for record in character.criticals if not _obstacle(play, character, record)]
    waiting = waiting_for(play, character, Resilience().job())
    # A critical that has come due since joins the choice.
    if records and not (waiting and len(waiting[0].options) >= len(records)):
        if len(records) == 1:
            command = Resilience(critical=records[0].id)
            offer_check(play, command, _critical_check(character, records[0]))
        else:
            offer_criticals(play, Resilience(), character, records, character)
    # One at a time, as each try brings the offer of the next.
    due = [each for each in infections(character) if not minutes_to_next_try(play, character, each)]
    if due and not waiting_for(play, character, Resilience(infection=True).job()):
        command = Resilience(infection=True, disease=due[0])
        offer_check(play, command, infection_check(character, due[0]))


def offer_party_due_checks(play: Play, minutes: int) -> None:
    def may_be_due(token: Token) -> bool:
        is_earning = isinstance(token, Character) and bool(token.marks.bacta_hours_with)
        return (token.in_party and minutes >= MINUTES_A_DAY) or (is_earning and token.has(IN_BACTA))

    for character in play.table.where(may_be_due):
        if isinstance(character, Character):
            offer_due_checks(play, character)
