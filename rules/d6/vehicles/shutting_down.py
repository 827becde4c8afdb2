"""Shutting off a powerplant that would otherwise explode."""

from rules.base.errors import Refusal
from rules.d6.checks.skill_checks import EASY, MODERATE, Check, CheckCommand, make_check, volunteers
from rules.d6.harm.craft_damage import enter_state
from rules.d6.tokens.craft import Craft
from rules.d6.tokens.skills import REPAIR
from rules.engine import find
from rules.engine.effects import end_conditions
from rules.engine.play import Play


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
