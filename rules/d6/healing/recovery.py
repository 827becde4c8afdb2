"""Healing that takes time: bacta, rest, and a whole party's downtime."""

from collections.abc import Sequence

from rules.base.errors import LimitReached, Refusal
from rules.base.model import Amount
from rules.d6.checks.dice import Pool, roll_pool
from rules.d6.checks.skill_checks import (
    HEROIC,
    VERY_EASY,
    Check,
    CheckCommand,
    make_check,
    roll_option,
    volunteers,
)
from rules.d6.harm.wounds import HOLDING_ON, MORTAL, enter_state, is_dying, kill, spoken
from rules.d6.healing.medicine import heal_to, living, one_level_better, organic, shake_off_stuns
from rules.d6.tokens.characters import Character
from rules.d6.tokens.craft import Craft
from rules.d6.vehicles.repairs import repair_in_dock
from rules.engine import find, timeline
from rules.engine.commands import Command
from rules.engine.effects import end_conditions, rolled
from rules.engine.offering import offer, withdraw
from rules.engine.play import Play
from rules.engine.stays import (
    IN_BACTA,
    begin_stay,
    continue_stays,
    countdowns,
    end_stay,
    past_a_countdown,
)
from rules.state.clock import MINUTES_A_DAY, MINUTES_AN_HOUR, spell_minutes
from rules.state.offers import Job
from rules.state.tokens import Condition, Token
from rules.verbs.downtime import BUSY, REST, DowntimeCommand, Way

_TANK = {
    "wounded": ("1D", MINUTES_AN_HOUR),
    "wounded-twice": ("1D", MINUTES_AN_HOUR),
    "incapacitated": ("4D", MINUTES_AN_HOUR),
    MORTAL: ("1D", MINUTES_A_DAY),
}
_REST = {
    "wounded": (3, "healing-wounded"),
    "wounded-twice": (3, "healing-wounded"),
    "incapacitated": (14, "healing-grave"),
    MORTAL: (35, "healing-grave"),
}
"""The days before a Strength roll, and its table."""


def _pass_time(play: Play, minutes: int) -> None:
    play.log.announce(None, f"Time passes: {spell_minutes(minutes)}.")
    timeline.pass_time(play, minutes)


def _worsen(play: Play, character: Character, levels: int) -> None:
    level = character.LEVELS[min(character.rank + levels, len(character.LEVELS) - 1)]
    if level == "dead":
        kill(play, character)
    else:
        character.move_to(level)
        play.log.announce(character, f"{character} gets worse, and is now {spoken(level)}.")


# Bacta


class Bacta(CheckCommand):
    """Heals every wound in a tank, and moves the clock by the time that it takes."""

    VERB = "bacta"
    EXAMPLE = "bacta Tirog total=8"

    untrained: bool = False
    """The tank's operator lacks the medicine skill."""

    def open_to_player(self, play: Play) -> bool:
        return False


def bacta(play: Play, command: Bacta) -> None:
    stays = [
        _treat(play, command, organic(patient, "Bacta"))
        for patient in find.each(play, command, Character)
    ]
    if longest := max(stays):
        _pass_time(play, longest)


def _treat(play: Play, command: Bacta, patient: Character) -> int:
    """Returns the minutes in the tank."""
    if patient.level not in _TANK:
        if len(find.targets(play, command.targets)) == 1:
            raise Refusal(f"{patient} has no wound for bacta to heal.")
        return 0
    _check_bacta_helps(play, patient, force=command.force)
    check = Check(
        purpose=f"Bacta for {patient}",
        subject=patient,
        roller=command.roller(play),
        skills=("medicine", "first-aid"),
        level=HEROIC if command.untrained else VERY_EASY,
        volunteers=volunteers(play, command, patient),
    )
    if (margin := make_check(play, command, check)) is None:
        return 0
    if margin < 0:
        play.log.announce(patient, f"The tank does not help {patient}.")
        if command.untrained:
            _worsen(play, patient, 2)
        return 0
    minutes = patient.marks.bacta_minutes_left or _stay_needed(play, patient)
    end_stay(play, patient)
    heal_to(play, patient, "healthy")
    return minutes


def _is_treated_by_bacta(condition: Condition) -> bool:
    is_of_the_wound = condition.cause.level in _TANK and not condition.effect.outlasts_healing
    return is_of_the_wound and bool(condition.effect.then)


def _check_bacta_helps(play: Play, patient: Character, *, force: bool) -> None:
    running = [held for held in countdowns(play, patient, 0) if not _is_treated_by_bacta(held)]
    if running and not force:
        raise past_a_countdown(patient, [held.cause.label for held in running], "`status`")


def _stay_needed(play: Play, patient: Character) -> int:
    dice, unit = _TANK[patient.level]
    minutes = unit * rolled(play, dice, f"time-in-bacta:{patient.id}")
    play.log.say(patient, f"{patient} needs {spell_minutes(minutes)} in the tank, on {dice}.")
    return minutes


# Rest


class Rest(Command):
    """Rests, and makes the Strength roll to heal once it is due. With no days, rests a minute."""

    VERB = "rest"
    EXAMPLE = "rest Tirog days=3"

    days: Amount = 0
    total: Amount | None = None
    active: bool = False
    """They work or travel meanwhile, which costs the roll a die."""
    roll: bool = False
    """Only makes a roll that is due, and takes no time."""

    def job(self) -> Job:
        return (self.VERB,)


def rest(play: Play, command: Rest) -> None:
    resting = _those_resting(play, command)
    only_rolls = not command.days and (command.roll or command.total is not None)
    if not only_rolls:
        minutes = command.days * MINUTES_A_DAY or 1
        _spend_resting(play, resting, minutes, force=command.force)
        _pass_time(play, minutes)
    for character in resting:
        if character.is_gone or character.level not in _REST:
            play.log.say(character, f"{character} has no wound to roll for.")
        elif character.stats.droid:
            play.log.say(character, _not_yet(character))
        elif _minutes_to_go(character) <= 0 or (only_rolls and command.force):
            _healing_roll(play, command, character)
        elif only_rolls:
            raise LimitReached(f"{_not_yet(character)} For example: {command.EXAMPLE}")
        else:
            play.log.say(character, _not_yet(character))


def _those_resting(play: Play, command: Rest) -> list[Character]:
    """Craft and the dead, as in `@all`, do not keep the others from resting."""
    able = [
        t for t in find.targets(play, command.targets) if isinstance(t, Character) and not t.is_gone
    ]
    return able or [*map(living, find.each(play, command, Character))]


def _spend_resting(play: Play, resting: Sequence[Character], minutes: int, *, force: bool) -> None:
    for character in resting:
        end = play.table.clock.minute + minutes
        doomed = [c for c in character.held("stabilized") if (c.ends.minute or end + 1) <= end]
        if not force:
            _check_rest_helps(play, character, minutes, is_doomed=bool(doomed))
        for held in doomed:
            kept = held.model_copy(update={"ends": held.ends.model_copy(update={"minute": None})})
            character.conditions = tuple(kept if c is held else c for c in character.conditions)
        shake_off_stuns(character)
        end_stay(play, character)
        end_conditions(character, lambda held: held.status == "prone")
        if character.level in _REST and not character.stats.droid:
            character.marks.resting_at = character.rank
            character.marks.minutes_rested += minutes


def _check_rest_helps(play: Play, character: Character, minutes: int, *, is_doomed: bool) -> None:
    if is_doomed:
        raise LimitReached(
            f"{character} is only stabilized, and dies without `medpac` or `bacta` "
            "before this rest is over."
        )
    causes = [held.cause.label for held in countdowns(play, character, minutes)]
    if is_dying(play, character) and not character.has(HOLDING_ON):
        causes.append("a mortal wound")
    if causes:
        raise past_a_countdown(character, causes, "`first-aid`, `medpac` or `bacta`")


def _minutes_to_go(character: Character) -> int:
    return _REST[character.level][0] * MINUTES_A_DAY - character.marks.minutes_rested


def _not_yet(character: Character) -> str:
    if character.stats.droid:
        return f"Rest does not mend a droid. {character} needs `repair`."
    left = spell_minutes(_minutes_to_go(character))
    return f"{character} needs {left} more of rest before the roll to heal."


def _healing_roll(play: Play, command: Rest, character: Character) -> None:
    days, table = _REST[character.level]
    total = command.total
    if total is None:
        is_doubled = -_minutes_to_go(character) >= days * MINUTES_A_DAY
        modifiers = [(int(is_doubled), "for twice the rest"), (-command.active, "active")]
        pool = Pool.of(character.code("strength"), "Strength").modified(modifiers)
        roll = roll_pool(play, pool, f"roll-to-heal:{character.id}")
        play.log.say(character, f"{character} rolls {roll}.")
        total = roll.total
    play.log.figures["total"] = total
    row = play.rules.chart(table).at(total)
    play.log.say(character, f"{character}'s roll to heal is {total}: {row.id}.")
    character.stop_resting()
    withdraw(play, character, command.job())
    if row.id == "better":
        heal_to(play, character, one_level_better(character))
    elif row.id == "worse":
        _worsen(play, character, 1)
    else:
        play.log.announce(character, f"{character} is still {spoken(character.level)}.")


# Downtime


def _is_machine(token: Token) -> bool:
    return not isinstance(token, Character) or token.stats.droid


class Downtime(DowntimeCommand):
    """Moves the clock once, while some rest, some lie in bacta and some craft are in dock."""

    EXAMPLE = "downtime days=3 rest=Tirog,Rhen bacta=Ana dock=Skiff"
    WAYS = (
        REST,
        Way("bacta", "Bacta", lambda token: not _is_machine(token), IN_BACTA),
        Way("dock", "Dock", _is_machine),
        BUSY,
    )


def downtime(play: Play, command: Downtime) -> None:
    minutes = command.minutes()
    command.leave_the_busy(play)
    in_tank = [organic(patient, "Bacta") for patient in _alive(play, command.bacta, "bacta")]
    resting = [each for each in _alive(play, command.rest, "rest") if each not in in_tank]
    for craft in find.targets(play, command.dock):
        if craft.is_gone:
            play.log.say(craft, f"{craft} is destroyed, and past a dock's help.")
        elif isinstance(craft, Character) and craft.stats.droid:
            repair_in_dock(play, craft)
        else:
            repair_in_dock(play, find.fitting(craft, Craft, "dock"), force=command.force)
    for patient in in_tank:
        _check_bacta_helps(play, patient, force=command.force)
        end_stay(play, patient)
    staying = [patient for patient in in_tank if _lie_in_bacta(play, patient, minutes)]
    _spend_resting(play, resting, minutes, force=command.force)
    _pass_time(play, minutes)
    for patient in staying:
        begin_stay(play, patient, IN_BACTA)
    for character in resting:
        if character.level in _REST and _minutes_to_go(character) <= 0:
            _offer_healing_roll(play, character)
        elif character.level in _REST:
            play.log.say(character, _not_yet(character))


def _alive(play: Play, references: Sequence[str], verb: str) -> list[Character]:
    characters = (find.fitting(token, Character, verb) for token in find.targets(play, references))
    return [character for character in characters if not character.is_gone]


def continue_bacta(play: Play, minutes: int) -> None:
    for patient in play.table.where(lambda token: token.has(IN_BACTA)):
        end_conditions(patient, _is_treated_by_bacta)
    continue_stays(
        play, IN_BACTA, Character, minutes, lambda patient: _lie_in_bacta(play, patient, minutes)
    )


def _lie_in_bacta(play: Play, patient: Character, minutes: int) -> bool:
    """Whether it needs longer. The tank has a trained operator, whose roll is not asked for."""
    if patient.level not in _TANK:
        shake_off_stuns(patient)
        return False
    left = (patient.marks.bacta_minutes_left or _stay_needed(play, patient)) - minutes
    if left <= 0:
        heal_to(play, patient, "healthy")
        return False
    patient.marks.resting_at = patient.rank
    patient.marks.bacta_minutes_left = left
    end_conditions(
        patient, lambda held: _is_treated_by_bacta(held) or held.status in ("dying", HOLDING_ON)
    )
    if patient.level == MORTAL and not patient.has("stabilized"):
        enter_state(play, patient, "in-bacta", MORTAL)
    play.log.say(patient, f"{patient} needs {spell_minutes(left)} more in the tank.")
    return True


def _offer_healing_roll(play: Play, character: Character) -> None:
    option = roll_option(Rest(targets=(character.id,), roll=True), "heal", "Roll to heal")
    prompt = f"{character} has rested enough for a Strength roll to heal."
    offer(
        play,
        character,
        prompt,
        (option.model_copy(update={"asks": ("total",)}),),
        owner=character.id,
        skills=("strength",),
        job=Rest().job(),
    )
    play.log.say(character, prompt)
