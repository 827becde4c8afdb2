"""Flying a craft, and setting a stricken one down."""

from typing import Annotated, Literal

from rules.base.calls import Call
from rules.base.errors import LimitReached, Refusal
from rules.base.model import AnyCase, Keys, Slug
from rules.book.vocabulary import Cause
from rules.d6.checks.actions import ALL_OUT, for_the_round, is_busy, note_action
from rules.d6.checks.crews import (
    ask_for_piloting_skill,
    pilot_or_self,
    piloting_skills,
    remember_piloting_skill,
    tell_assumed_skill,
)
from rules.d6.checks.skill_checks import (
    HEROIC,
    MODERATE,
    Check,
    CheckCommand,
    difficulty_of,
    make_check,
    roll_option,
    volunteers,
)
from rules.d6.harm.craft_damage import enter_state
from rules.d6.tokens.choices import MISSED_BY, SPEED
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import TOP_SPEEDS, Craft
from rules.d6.tokens.skills import OPERATION
from rules.d6.tokens.weapons import DIFFICULTIES, Difficulty
from rules.engine import find
from rules.engine.acting import hindrance, may_act
from rules.engine.effects import inflict
from rules.engine.offering import leave_to_gm, offer, waiting_for, withdraw
from rules.engine.play import Play
from rules.engine.timeline import open_encounter
from rules.state.offers import Job, Option
from rules.state.tokens import Token

FAILURES = "movement-failure"
Speed = Annotated[Literal["cautious", "cruise", "high", "all-out"], AnyCase]
_LEVELS_FOR_SPEED = {"cautious": (None, -1), "cruise": (None, 0), "high": (0, 1), "all-out": (1, 2)}
"""Added to a terrain of Moderate or less, and to a worse one. None needs no roll."""
_A_LEVEL_PAST_HEROIC = 10
_CRASH = ("crash",)


class Operate(CheckCommand):
    """The pilot's roll for a move. With `land=yes`, to set down and get everyone out."""

    VERB = "operate"
    EXAMPLE = "operate Airspeeder total=14 difficulty=13"

    land: bool = False
    speed: Speed | None = None
    terrain: Difficulty | None = None
    """With `speed`, it gives the difficulty."""
    skill: Slug = ""
    remember: bool = False
    """The craft is always piloted with this `skill`."""

    def open_to_player(self, play: Play) -> bool:
        """A passenger who takes the controls rolls their own dice, with `by`."""
        if self.terrain is not None or self.remember or not super().open_to_player(play):
            return False
        is_for_the_pilot = self.by is None and self.total is None
        pilot = pilot_or_self(play, find.one(play, self, Craft))
        return not is_for_the_pilot or find.actor_controls(play, [pilot.id])

    def job(self) -> Job:
        return (self.VERB, "land" if self.land else "fly")


def _skills(craft: Craft) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (craft.stats.skill, *OPERATION))))


def operate(play: Play, command: Operate) -> None:
    craft = find.one(play, command, Craft)
    if craft.is_gone:
        raise Refusal(f"{craft} is destroyed.")
    pilot = command.roller(play) or pilot_or_self(play, craft)
    is_asked = play.approved or bool(waiting_for(play, craft, command.job()))
    if not (command.force or is_asked):
        _check_it_can_move(play, command, craft, pilot)
    skills = [command.skill] if command.skill else piloting_skills(craft, pilot)
    if len(skills) > 1 and command.total is None and command.pool is None:
        ask_for_piloting_skill(play, command.pinned(play), craft, skills)
        return
    if command.remember and command.skill:
        remember_piloting_skill(craft, command.skill)
    if (level := _level(command)) is None:
        _move_without_a_roll(play, command, craft, pilot)
        return
    has_pilot = pilot is not craft or bool(craft.skill_code(skills[0]))
    check = Check(
        purpose=f"{'Landing' if command.land else 'Piloting'} {craft}",
        subject=craft,
        roller=pilot if has_pilot else None,
        skills=tuple(dict.fromkeys((*skills, *_skills(craft)))),
        level=level,
        is_asked=is_asked,
        bonus=(craft.code("maneuver"), "maneuverability"),
        modifiers=() if pilot is craft and has_pilot else tuple(craft.modifiers(play.rules)),
        volunteers=volunteers(play, command, craft),
    )
    if level > HEROIC and command.difficulty is None:
        needed = difficulty_of(play, HEROIC)[0] + _A_LEVEL_PAST_HEROIC * (level - HEROIC)
        command = command.model_copy(update={"difficulty": needed})
    if (margin := make_check(play, command, check)) is None:
        return
    if not (command.skill or command.pool) and command.total is None:
        tell_assumed_skill(play, craft, skills[0])
    if command.speed == "all-out" and not pilot.has(ALL_OUT):
        open_encounter(play)
        for_the_round(play, pilot, ALL_OUT)
    if margin < 0:
        _fail(play, command, craft, pilot, -margin)
    elif command.land:
        enter_state(play, craft, "abandoned")
    else:
        play.log.announce(craft, f"{craft} holds its course.")


def _check_it_can_move(play: Play, command: Operate, craft: Craft, pilot: D6Token) -> None:
    if craft.has("spinning"):
        raise LimitReached(f"{craft} is spinning, and cannot be steered.")
    if command.speed and TOP_SPEEDS.index(command.speed) < TOP_SPEEDS.index(craft.top_speed):
        raise LimitReached(f"{craft}'s top speed is now: {craft.top_speed}.")
    if command.speed == "all-out" and is_busy(pilot):
        raise LimitReached(f"Going all-out is all that {pilot} may do in a round.")


def _level(command: Operate) -> int | None:
    """None where the move needs no roll."""
    if command.terrain is None:
        return MODERATE
    if command.speed is None:
        raise Refusal("Give the `speed` too, as the difficulty of a `terrain` depends on it.")
    level = DIFFICULTIES.index(command.terrain) + 1
    change = _LEVELS_FOR_SPEED[command.speed][level > MODERATE]
    return None if change is None and command.difficulty is None else level + (change or 0)


def _move_without_a_roll(play: Play, command: Operate, craft: Craft, pilot: D6Token) -> None:
    if may_act(play, command, [pilot], hindrance(play, pilot)):
        play.log.announce(craft, f"{craft} moves at {command.speed} speed, which needs no roll.")
        if command.speed != "cautious":
            note_action(play, pilot)


def _fail(play: Play, command: Operate, craft: Craft, pilot: D6Token, missed_by: int) -> None:
    open_encounter(play)
    row = play.rules.chart(FAILURES).at(missed_by)
    play.log.figures["failure"] = row.id
    play.log.announce(craft, f"{craft}: {row.name}. {row.summary}")
    cause = Cause(label=row.name, choices=MISSED_BY.given(missed_by) | SPEED.given(command.speed))
    for effect in row.effects:
        # Whoever rolled is the pilot, even if the sheet names another.
        victim, on = (pilot, None) if effect.on == "pilot" else (craft, effect.on)
        inflict(play, victim, [effect.model_copy(update={"on": on})], cause)
    is_crashing = waiting_for(play, craft, _CRASH)
    if command.land and craft.needs(command.job()) and not is_crashing:
        _offer_landing_roll(play, craft)


def offer_crash(play: Play, craft: Token, cause: Cause, amount: int) -> None:
    if isinstance(craft, Craft):
        keys: Keys = {"missed-by": MISSED_BY.of(cause)}
        _offer_crash(play, craft, f"At what speed does {craft} crash?", keys, SPEED.of(cause))


def _offer_crash(
    play: Play, craft: Craft, prompt: str, keys: Keys, speed: str | None = None
) -> None:
    crash = Call(verb="collide", targets=(craft.id,), values=keys)
    options = [
        Option(
            id=each,
            label=f"At {each} speed",
            calls=(crash.with_values({"speed": each}),),
            asks=("angle", "resist"),
        )
        for each in ([speed] if speed else craft.speeds(play.rules))
    ]
    options.append(Option(id="spin", label="There is nothing to hit", row=(FAILURES, "spin")))
    prompt = f"Does {craft} hit something?" if speed else prompt
    leave_to_gm(play, craft, prompt, *options, job=_CRASH)


def _offer_roll(play: Play, craft: Craft, prompt: str, *, land: bool) -> None:
    id, label = ("land", "Roll to land") if land else ("operate", "Roll to keep control")
    command = Operate(targets=(craft.id,), land=land)
    offer(
        play,
        craft,
        f"{craft}: {prompt}",
        (roll_option(command, id, label),),
        owner=craft.pilot or craft.id,
        skills=_skills(craft),
        job=command.job(),
    )
    play.log.remind(craft, prompt)


def offer_operation(play: Play, craft: Token, cause: Cause, amount: int) -> None:
    """At a round's end, for the round to come."""
    if not isinstance(craft, Craft) or craft.has("abandoned"):
        return
    if waiting_for(play, craft, Operate().job()):
        withdraw(play, craft, Operate().job())
        prompt = f"Nobody rolled to keep {craft} under control. At what speed does it crash?"
        _offer_crash(play, craft, prompt, {})
    if any(held.ends.round != play.table.clock.round for held in craft.held("controls-frozen")):
        prompt = "its controls are frozen, so the pilot rolls in the new round, or it crashes."
        _offer_roll(play, craft, prompt, land=False)


def offer_landing(play: Play, craft: Token, cause: Cause, amount: int) -> None:
    if isinstance(craft, Craft) and not craft.has("abandoned"):
        _offer_landing_roll(play, craft)


def _offer_landing_roll(play: Play, craft: Craft) -> None:
    prompt = "to stop or land safely, the pilot rolls against Moderate at the least."
    _offer_roll(play, craft, prompt, land=True)
