"""Keeping a stricken craft up, setting it down, and shutting its power off."""

from rules.base.calls import Call
from rules.base.errors import Refusal
from rules.base.model import Keys
from rules.book.vocabulary import Cause
from rules.d6.checks.skill_checks import (
    EASY,
    MODERATE,
    Check,
    CheckCommand,
    make_check,
    roll_option,
    volunteers,
)
from rules.d6.harm.craft_damage import enter_state
from rules.d6.tokens.characters import Character
from rules.d6.tokens.craft import LEAST_MISS_THAT_COLLIDES, Craft
from rules.d6.tokens.skills import OPERATION, REPAIR
from rules.engine import find
from rules.engine.effects import end_conditions
from rules.engine.offering import leave_to_gm, offer, waiting_for, withdraw
from rules.engine.play import Play
from rules.state.offers import Job, Option
from rules.state.tokens import Token


class Operate(CheckCommand):
    """The pilot's roll not to crash. With `land=yes`, to set down and get everyone out."""

    VERB = "operate"
    EXAMPLE = "operate Airspeeder total=14 difficulty=13"

    land: bool = False

    def job(self) -> Job:
        return (self.VERB, "land" if self.land else "fly")


def _skills(craft: Craft) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (craft.stats.skill, *OPERATION))))


def operate(play: Play, command: Operate) -> None:
    craft = find.one(play, command, Craft)
    if craft.is_gone:
        raise Refusal(f"{craft} is destroyed.")
    pilot = command.roller(play) or play.table.get(craft.pilot)
    # Without the craft's own skill, any piloting skill might be the one.
    skills = _skills(craft) if craft.stats.skill else ("mechanical", *OPERATION)
    check = Check(
        purpose=f"{'Landing' if command.land else 'Piloting'} {craft}",
        subject=craft,
        roller=pilot if isinstance(pilot, Character) else None,
        skills=skills,
        level=MODERATE,
        is_asked=play.approved or bool(waiting_for(play, craft, command.job())),
        bonus=(craft.code("maneuver"), "maneuverability"),
        modifiers=tuple(craft.modifiers(play.rules)),
        volunteers=volunteers(play, command, craft),
    )
    if (margin := make_check(play, command, check)) is None:
        return
    if -margin >= LEAST_MISS_THAT_COLLIDES:
        play.log.announce(craft, f"{craft} crashes.")
        _offer_crash(play, craft, f"At what speed does {craft} crash?", {"missed-by": -margin})
    elif margin < 0:
        play.log.announce(craft, f"{craft} swerves, and hits nothing.")
        play.log.remind(craft, f"the roll missed by {-margin}. The GM says what that costs.")
        if command.land and craft.needs(command.job()):
            _offer_landing_roll(play, craft)
    elif command.land:
        enter_state(play, craft, "abandoned")
    else:
        play.log.announce(craft, f"{craft} holds its course.")


def _offer_crash(play: Play, craft: Craft, prompt: str, keys: Keys) -> None:
    crash = Call(verb="collide", targets=(craft.id,), values=keys)
    options = (
        Option(
            id=speed,
            label=f"At {speed} speed",
            calls=(crash.with_values({"speed": speed}),),
            asks=("angle", "resist"),
        )
        for speed in craft.speeds(play.rules)
    )
    leave_to_gm(play, craft, prompt, *options, job=("crash",))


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


class ShutDown(CheckCommand):
    """Shuts down a powerplant or a generator that would otherwise explode."""

    VERB = "shut-down"
    EXAMPLE = "shut-down Cutter total=12"


def shut_down(play: Play, command: ShutDown) -> None:
    craft = find.one(play, command, Craft)
    if craft.is_gone or craft.has("shut-down"):
        raise Refusal(f"{craft} is already {'destroyed' if craft.is_gone else 'shut down'}.")
    hits = len(craft.held("powerplant-damaged"))
    if not (hits or craft.held("generator-damaged", "hull-failing")):
        raise Refusal(f"{craft} has no damaged powerplant to shut down.")
    check = Check(
        purpose=f"Shutting down {craft}",
        subject=craft,
        roller=command.roller(play),
        skills=repair_skills(craft),
        level=MODERATE if craft.has("generator-damaged") else EASY + max(0, hits - 1),
        modifiers=tuple(craft.modifiers(play.rules)),
        volunteers=volunteers(play, command, craft),
    )
    if (margin := make_check(play, command, check)) is None:
        return
    if margin < 0:
        play.log.announce(craft, f"{craft} is still running.")
        return
    end_conditions(craft, lambda held: held.status == "overloading")
    enter_state(play, craft, "powered-down")


def repair_skills(craft: Craft) -> tuple[str, ...]:
    """The one that goes with its piloting skill comes first, or else plain Technical."""
    stem = craft.stats.skill.partition("-operation")[0].partition("-piloting")[0]
    own = next((skill for skill in REPAIR if stem.startswith(skill.removesuffix("-repair"))), "")
    return tuple(dict.fromkeys((own or "technical", *REPAIR)))
