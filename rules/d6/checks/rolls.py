"""The verbs for a roll that decides nothing in the bridge."""

from rules.base.errors import Refusal, suggest
from rules.base.model import Amount, Reference, Slug
from rules.base.words import listed
from rules.d6.checks.dice import Pool
from rules.d6.checks.skill_checks import note_roll, roll_aloud
from rules.d6.tokens.characters import Character
from rules.d6.tokens.codes import Code, DiceCode
from rules.d6.tokens.common import D6Token, signed_dice
from rules.d6.tokens.craft import Craft
from rules.d6.tokens.scales import dice_above
from rules.d6.tokens.skills import OF_A_CRAFT, RESISTANCE, SKILLS, parent_skill
from rules.engine import find
from rules.engine.acting import hindrance, may_act
from rules.engine.commands import Command, OwnTokenCommand
from rules.engine.play import Play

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
    asked: bool = False
    """The GM asked for it, so it is no action."""

    @property
    def is_action(self) -> bool:
        return not self.asked and self.skill not in _RESISTING

    def open_to_player(self, play: Play) -> bool:
        return not self.asked and (not self.targets or find.actor_controls(play, self.targets))


def roll(play: Play, command: Roll) -> None:
    if command.pool is None and command.total is None and not (command.targets and command.skill):
        raise Refusal(f"Give a pool, or a token and a skill. For example: {command.EXAMPLE}")
    for roller in find.each(play, command, D6Token) if command.targets else [None]:
        if roller and not _may_roll(play, command, roller):
            continue
        if command.total is None:
            total = roll_aloud(play, roller, _pool(play, command, roller))
        else:
            total = command.total
            play.log.say(roller, f"{f'{roller} rolls' if roller else 'Rolled'} {total}.")
        play.log.figures["total"] = total
        if roller:
            note_roll(play, roller, command.skill, is_action=command.is_action)


def _may_roll(play: Play, command: Roll, roller: D6Token) -> bool:
    if not command.is_action:
        return True
    problem = hindrance(play, roller, tags=roller.skill_tags(command.skill))
    return may_act(play, command.model_copy(update={"targets": (roller.id,)}), [roller], problem)


def _pool(play: Play, command: Roll, roller: D6Token | None) -> Pool:
    code = None if command.pool is None else Code.read(command.pool)
    if roller is None:
        return Pool.of(code or Code())
    skill = command.skill
    # A skill of the table's own is as good as any, unless a penalty depends on which it is.
    if code is None or roller.penalty_depends_on_skill(play.rules):
        _known_skill(roller, skill)
    if code is None:
        code = _own_code(roller, skill)
    modifiers = _modifiers(play, roller, skill)
    if command.against:
        other = find.fitting(find.named(play, command.against), D6Token, command.VERB)
        modifiers.append((dice_above(other.stats.scale, roller.stats.scale), "scale"))
    return Pool.of(code).modified(modifiers)


def _modifiers(play: Play, roller: D6Token, skill: str) -> list[tuple[int, str]]:
    """Its own, and for a skill that works a craft, those of the one that it is aboard."""
    modifiers = roller.modifiers(play.rules, skill)
    if parent_skill(skill, SKILLS) in OF_A_CRAFT:
        for craft in play.table.peek():
            if isinstance(craft, Craft) and roller.id in craft.crew and not craft.is_gone:
                return modifiers + craft.modifiers(play.rules, skill)
    return modifiers


def _own_code(roller: D6Token, skill: str) -> Code:
    if skill == RESISTANCE:
        return sum((code for code, _ in roller.resistance("energy")), Code())
    if isinstance(roller, Character) and (code := roller.skill_code(skill)):
        return code
    raise Refusal(f"{roller}'s dice for `{skill}` are not known. Give them, as in pool=4D+2.")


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
    modifiers = _modifiers(play, roller, _known_skill(roller, command.skill))
    dice = sum(amount for amount, _ in modifiers)
    play.log.figures |= {"dice": dice, "penalty": -dice}
    sources = listed(dict.fromkeys(source for _, source in modifiers))
    told = f"{signed_dice(dice)} from {sources}" if modifiers else "no change"
    play.log.say(roller, f"{roller}, {command.skill or 'any roll'}: {told}.")
