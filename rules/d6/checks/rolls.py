"""The verbs for a roll that decides nothing in the bridge."""

from rules.base.calls import Call
from rules.base.errors import Refusal, suggest
from rules.base.model import Amount, Name, Reference, Slug
from rules.base.words import listed
from rules.d6.checks.actions import note_action
from rules.d6.checks.arms import Arms, arms_of, sense_dice
from rules.d6.checks.crews import craft_worked_by, crew_modifiers
from rules.d6.checks.dice import Pool
from rules.d6.checks.points import Points
from rules.d6.checks.skill_checks import note_roll, own_dice, roll_aloud
from rules.d6.tokens.codes import Code, DiceCode
from rules.d6.tokens.common import D6Token, signed_dice
from rules.d6.tokens.scales import dice_above
from rules.d6.tokens.skills import (
    ALWAYS_REACTIONS,
    GUNNERY,
    OF_A_CRAFT,
    OPERATION,
    RESISTANCE,
    book_skill,
)
from rules.engine import find
from rules.engine.acting import hindrance, may_act
from rules.engine.commands import Command, OwnTokenCommand
from rules.engine.play import Play
from rules.engine.running import bind, run

_RESISTING = (RESISTANCE, "strength", "stamina", "willpower")


class Roll(Command):
    """Rolls a dice code or a token's skill, less its penalties. `against` adds for scale."""

    VERB = "roll"
    EXAMPLE = "roll Tirog skill=blaster pool=4D+2"

    pool: DiceCode | None = None
    skill: Slug = ""
    total: Amount | None = None
    """A roll that was made elsewhere."""
    against: Reference | None = None
    """What it attacks or dodges."""
    weapon: Name | None = None
    """Gives its skill, fire control and scale."""
    asked: bool = False
    """The GM asked for it, so it is no action."""

    @property
    def is_action(self) -> bool:
        return not self.asked and self.skill not in _RESISTING

    def open_to_player(self, play: Play) -> bool:
        if self.asked or (self.targets and not find.actor_controls(play, self.targets)):
            return False
        # Being aboard is no leave to roll another gunner's dice.
        armed = find.each(play, self, D6Token) if self.targets and self.weapon else []
        rollers = (_who_rolls(play, token, self.skill, self.weapon)[0] for token in armed)
        return all(find.actor_controls(play, [roller.id]) for roller in rollers)


def roll(play: Play, command: Roll) -> None:
    is_by_token = command.targets and (command.skill or command.weapon)
    if command.pool is None and command.total is None and not is_by_token:
        raise Refusal(f"Give a pool, or a token and a skill. For example: {command.EXAMPLE}")
    if command.weapon and not command.targets:
        raise Refusal(f"Name the token whose weapon it is. For example: {command.EXAMPLE}")
    if play.request.from_tabletop and _is_a_reaction(command):
        keys = command.model_dump(mode="json", include={"skill", "total"})
        run(play, bind(play, Call(verb="dodge", targets=command.targets, values=keys)))
    elif command.targets:
        for token in find.each(play, command, D6Token):
            _roll_for(play, command, token)
    elif command.total is None:
        play.log.figures["total"] = roll_aloud(play, None, own_dice(play, None, "", command.pool))
    else:
        play.log.figures["total"] = command.total
        play.log.say(None, f"Rolled {command.total}.")


def _is_a_reaction(command: Roll) -> bool:
    is_rolled = command.total is not None and bool(command.targets)
    return is_rolled and book_skill(command.skill) in ALWAYS_REACTIONS


def _roll_for(play: Play, command: Roll, token: D6Token) -> None:
    roller, skill, arms = _who_rolls(play, token, command.skill, command.weapon)
    if command.is_action:
        problem = hindrance(play, roller, tags=roller.skill_tags(skill))
        if not may_act(
            play, command.model_copy(update={"targets": (token.id,)}), [roller], problem
        ):
            return
    if (total := command.total) is None:
        total = roll_aloud(play, roller, _pool(play, command, roller, skill, arms))
    else:
        play.log.say(roller, f"{roller} rolls {total}.")
    # A tabletop keeps count of its own rolls' actions and points.
    if not play.request.from_tabletop:
        points = Points.on_skill(play, roller, skill)
        points.leave_open(total := points.added_to(total))
        if command.is_action:
            note_action(play, roller)
    play.log.figures["total"] = total
    note_roll(play, roller, skill, is_action=command.is_action)


def _who_rolls(
    play: Play, token: D6Token, skill: str, weapon: str | None
) -> tuple[D6Token, str, Arms]:
    """The roller, the skill, and what is used: a weapon, a craft, or only the roller."""
    arms = arms_of(play, token, weapon, needed=True)
    if arms.label:
        roller = arms.hand(play) or token
        if not (skill := skill or arms.skill(roller)):
            raise Refusal(f"Say which `skill` {arms.label} is used with.")
        return roller, skill, arms
    craft = craft_worked_by(play, token) if book_skill(skill) in OF_A_CRAFT else None
    return token, skill, arms.on(craft) if craft else arms


def _pool(play: Play, command: Roll, roller: D6Token, skill: str, arms: Arms) -> Pool:
    # A skill of the table's own is as good as any, unless a penalty depends on which it is.
    if command.pool is None or roller.penalty_depends_on_skill(play.rules):
        _known_skill(roller, skill)
    if command.pool is None and skill == RESISTANCE:
        pool = Pool.of(sum((code for code, _ in roller.resistance("energy")), Code()))
    elif not (pool := own_dice(play, roller, skill, command.pool)).code and not command.pool:
        raise Refusal(f"{roller}'s dice for `{skill}` are not known. Give them, as in pool=4D+2.")
    pool = pool.plus(arms.fire_control, "fire control")
    if command.pool is None:
        pool = pool.plus(*sense_dice(roller, skill)).plus(_maneuver(arms, skill), "maneuverability")
    if arms.craft and not arms.label and book_skill(skill) in GUNNERY and command.pool is None:
        play.log.remind(roller, "no `weapon` was named, so no fire control is added.")
    modifiers = crew_modifiers(play, roller, arms.craft, skill)
    if command.against:
        other = find.fitting(find.named(play, command.against), D6Token, command.VERB)
        modifiers.append((dice_above(other.stats.scale, arms.scale or "character"), "scale"))
    return pool.modified(modifiers)


def _maneuver(arms: Arms, skill: str) -> Code:
    is_piloting = arms.craft and book_skill(skill) in OPERATION
    return arms.craft.code("maneuver") if arms.craft and is_piloting else Code()


def _known_skill(roller: D6Token, skill: str) -> str:
    if skill and not roller.attribute_for(skill) and skill not in roller.skill_ids():
        raise Refusal(f"There is no skill `{skill}`. {suggest(skill, roller.skill_ids())}")
    return skill


class ShowPool(OwnTokenCommand):
    """Shows what a token's injuries do to a roll, and changes nothing."""

    VERB = "pool"
    EXAMPLE = "pool Tirog skill=blaster"
    RECORD = "query"

    skill: Slug = ""


def show_pool(play: Play, command: ShowPool) -> None:
    roller = find.one(play, command, D6Token)
    if not play.request.actor.controls(roller.id):
        raise Refusal(f"{roller} is not your token.")
    skill = _known_skill(roller, command.skill)
    modifiers = crew_modifiers(play, roller, _who_rolls(play, roller, skill, None)[2].craft, skill)
    dice = sum(amount for amount, _ in modifiers)
    play.log.figures |= {"dice": dice, "penalty": -dice}
    sources = listed(dict.fromkeys(source for _, source in modifiers))
    told = f"{signed_dice(dice)} from {sources}" if modifiers else "no change"
    play.log.say(roller, f"{roller}, {command.skill or 'any roll'}: {told}.")
