"""Whether an attack may be made at all."""

from rules.book.bars import NO_ACTION, NO_WEAPONS
from rules.d6.checks.arms import Arms
from rules.d6.tokens.craft import Craft
from rules.engine.acting import crew_hindrance, hindrance, may_act
from rules.engine.commands import AttackCommand
from rules.engine.play import Play
from rules.engine.timeline import open_encounter


def may_attack(play: Play, command: AttackCommand, arms: Arms) -> bool:
    open_encounter(play)
    attacker, wielder = arms.attacker, arms.holder
    if not isinstance(wielder, Craft):
        return may_act(play, command, [attacker], hindrance(play, attacker))
    # Only a roll to hit takes the dice of one gunner. For a hit alone, anyone aboard will do.
    hand = attacker if command.VERB == AttackCommand.VERB else arms.hand(play)
    gunner = None if isinstance(hand, Craft) else hand
    return may_act(
        play,
        command,
        [gunner, wielder],
        _weapon_problem(wielder, arms.label),
        crew_hindrance(play, wielder, NO_ACTION, gunner),
        hindrance(play, wielder, NO_WEAPONS),
    )


def _weapon_problem(craft: Craft, label: str) -> str:
    if label:
        state = craft.weapon_state(label)
        return "" if state == "working" else f"{craft}'s {label} is {state}."
    has_lost_some = craft.held("weapon-disabled", "weapon-destroyed")
    works = any(craft.weapon_state(each) == "working" for each in craft.weapons())
    return f"{craft} has no weapon that works." if has_lost_some and not works else ""
