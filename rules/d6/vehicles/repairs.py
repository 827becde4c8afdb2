"""Repairing a craft one system at a time, a droid, or a character's armor."""

from collections.abc import Callable

from rules.base.errors import LimitReached, Refusal
from rules.base.model import Slug
from rules.base.words import listed
from rules.book.charts import Row
from rules.book.modifiers import Moment
from rules.d6.checks.skill_checks import (
    Check,
    CheckCommand,
    difficulty_of,
    make_check,
    roll_option,
    volunteers,
)
from rules.d6.tokens.characters import ARMOR_DAMAGE, Character
from rules.d6.tokens.codes import Code
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import SYSTEM_STATUSES, Craft
from rules.d6.tokens.figures import DICE
from rules.d6.vehicles.shutting_down import repair_skills
from rules.engine import find
from rules.engine.effects import end_conditions
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.engine.stays import check_time_helps
from rules.state.offers import Job, Option
from rules.state.tokens import Condition

DOCK = "all"
DROID = "droid"
_ALIASES = {"body": "hull", "maneuverability": "maneuver", "generator": "powerplant"}
_ALIASES |= {"move": "moves", "lost-moves": "moves", "shield": "shields", "weapon": "weapons"}
_BEYOND_REPAIR = ("weapon-destroyed", "armor-destroyed", "breaking-up")
_WEAPON_GRADES = {"light": 1, "medium": 2, "heavy": 2, "severe": 3}


Extent = Callable[[D6Token, list[Condition]], int]
"""The roll by which a system's damage is looked up in the table `repair-<id>`."""


def _dice_lost(key: str) -> Extent:
    def lost(token: D6Token, damage: list[Condition]) -> int:
        dice = sum(held.effect.lower.get(key, 0) for held in damage)
        return min(dice, Code.read(getattr(token.stats, key)).dice)

    return lost


_EXTENTS: dict[str, Extent] = {
    "maneuver": _dice_lost("maneuver"),
    "moves": lambda token, _: getattr(token, "lost_moves", 0),
    "shields": _dice_lost("shields"),
    "weapons": lambda _, damage: max(_WEAPON_GRADES.get(held.cause.level, 1) for held in damage),
    "hull": _dice_lost("body"),
    "computer": lambda _, damage: -Moment(frozenset(), [c.source() for c in damage]).total(DICE),
    "powerplant": lambda token, _: len(token.held("powerplant-damaged", "generator-damaged")),
    "armor": lambda _, damage: 1 + max(ARMOR_DAMAGE.index(held.status) for held in damage),
}
SYSTEMS = SYSTEM_STATUSES | {"armor": ARMOR_DAMAGE}


class Repair(CheckCommand):
    """Repairs one damaged system with a roll. `what=all` is a dock's work, and needs none."""

    VERB = "repair"
    EXAMPLE = "repair Skiff what=maneuver total=12"

    what: Slug = ""

    def open_to_player(self, play: Play) -> bool:
        return self.what not in (DOCK, "") and super().open_to_player(play)

    def job(self) -> Job:
        return (self.VERB, self.what)


def repair(play: Play, command: Repair) -> None:
    for token in find.each(play, command, D6Token):
        what = _ALIASES.get(command.what, command.what)
        damaged = [id for id, statuses in SYSTEMS.items() if token.held(*statuses)]
        damaged += [DROID] * (isinstance(token, Character) and token.is_broken)
        if what == "drive" and "drive" not in damaged:
            what = "moves"
        is_craft = isinstance(token, Craft)
        if is_craft and token.is_gone and not (command.force and what == DOCK):
            raise Refusal(f"{token} is destroyed. To overrule that, `set` its level.")
        if not (damaged or (is_craft and token.rank)):
            is_organic = isinstance(token, Character) and not token.stats.droid
            instead = " For a wound, use `medpac`." * is_organic
            raise Refusal(f"{token} has nothing to repair.{instead}")
        is_rolled = command.total is not None or command.pool or command.by
        if not what and is_rolled and len(damaged) == 1:
            what = damaged[0]
        if what == DOCK:
            repair_in_dock(play, token, force=command.force)
        elif what == DROID and what in damaged:
            _repair_droid(play, command, token)
        elif what in damaged:
            _repair_system(play, command, token, what)
        elif not what and command.total is None:
            _offer_systems(play, command, token, damaged)
        else:
            raise Refusal(
                f"Say `what` to repair on {token}: {listed([*damaged, DOCK], 'or')}. "
                f"For example: {command.EXAMPLE}"
            )


def _mendable(token: D6Token, what: str, *, force: bool) -> list[Condition]:
    damage = token.held(*SYSTEMS[what])
    return [held for held in damage if force or held.status not in _BEYOND_REPAIR]


def _job(play: Play, token: D6Token, what: str, damage: list[Condition]) -> Row:
    extent = _EXTENTS[what](token, damage) if what in _EXTENTS else len(damage)
    return play.rules.chart(f"repair-{what}").at(extent)


def _succeeds(
    play: Play, command: Repair, token: D6Token, what: str, job: Row, skills: tuple[str, ...]
) -> bool:
    """Not if it is left to a person's roll."""
    check = Check(
        purpose=f"Repairing {token}" if what == DROID else f"Repairing {token}'s {what}",
        subject=token,
        roller=command.roller(play),
        skills=skills,
        level=job.severity,
        volunteers=volunteers(play, command, token),
    )
    margin = make_check(play, command.model_copy(update={"what": what}), check)
    if margin is not None and margin < 0:
        play.log.announce(token, f"{token}: the {what} repair fails.")
    return margin is not None and margin >= 0


def _repair_system(play: Play, command: Repair, token: D6Token, what: str) -> None:
    damage = _mendable(token, what, force=command.force)
    if not damage:
        raise LimitReached(f"{token}: that is past repair in the field. `what=all` replaces it.")
    job = _job(play, token, what, damage)
    skills = repair_skills(token) if isinstance(token, Craft) else ("armor-repair",)
    if not _succeeds(play, command, token, what, job, skills):
        return
    is_slow = any(held.status == "hyperdrive-wrecked" for held in damage)
    twice = " It takes twice the usual time." if is_slow else ""
    end_conditions(token, lambda held: held in damage)
    told = f"{token}: {what} repaired."
    play.log.say(token, f"{told} {job.summary}{twice}".strip(), public=told)
    # A level that was set by hand has no damage to account for it, and waits for the dock.
    if isinstance(token, Craft) and any(held.cause.level == token.level for held in damage):
        _settle_level(play, token)


def _droid_job(play: Play, droid: D6Token) -> Row:
    return play.rules.chart("repair-droid").row(droid.level)


def _repair_droid(play: Play, command: Repair, droid: D6Token) -> None:
    job = _droid_job(play, droid)
    if _succeeds(play, command, droid, DROID, job, ("droid-repair",)):
        _mend_droid(droid)
        play.log.say(droid, f"{droid} is repaired. {job.summary}", public=f"{droid} is repaired.")


def _mend_droid(droid: D6Token) -> None:
    end_conditions(droid, lambda held: held.status in ("stunned", "shaken", "unconscious", "dead"))
    droid.move_to("healthy")


def _settle_level(play: Play, craft: Craft) -> None:
    """A craft is as damaged as the worst hit whose damage it still carries."""
    levels = [held.cause.level for held in craft.conditions if held.cause.level in craft.LEVELS]
    worst = max(levels, key=craft.LEVELS.index, default="intact")
    if craft.LEVELS.index(worst) < craft.rank:
        craft.move_to(worst)
        play.log.announce(craft, f"{craft}'s damage is now: {worst}.")
    if not craft.rank:
        end_conditions(craft, lambda held: held.status == "abandoned")


def repair_in_dock(play: Play, token: D6Token, *, force: bool = False) -> None:
    if isinstance(token, Craft) and not force:
        check_time_helps(play, token, 0, "`shut-down` or `repair`")
    statuses = {status for system in SYSTEMS.values() for status in system}
    statuses |= {"abandoned", "ionized", "controls-frozen"}
    end_conditions(token, lambda held: held.status in statuses)
    if isinstance(token, Craft):
        token.move_to("intact")
    elif isinstance(token, Character) and token.stats.droid:
        _mend_droid(token)
    play.log.announce(token, f"{token} is fully repaired.")


def _offer_systems(play: Play, command: Repair, token: D6Token, damaged: list[str]) -> None:
    pinned = command.pinned(play).model_copy(update={"targets": (token.id,)})
    options = []
    for what in damaged:
        if what == DROID or (damage := _mendable(token, what, force=command.force)):
            job = _droid_job(play, token) if what == DROID else _job(play, token, what, damage)
            _, against = difficulty_of(play, job.severity)
            call = pinned.model_copy(update={"what": what})
            option = roll_option(call, what, f"{what.title()}: {against}")
            options.append(option.model_copy(update={"job": call.job()}))
    dock = pinned.model_copy(update={"what": DOCK}).call()
    options.append(Option(id=DOCK, label="Everything, in dock", calls=(dock,)))
    prompt = f"What is repaired on {token}?"
    offer(play, token, prompt, options, job=(command.VERB, DOCK))
    play.log.say(token, f"{prompt} {'; '.join(option.label for option in options)}.")
