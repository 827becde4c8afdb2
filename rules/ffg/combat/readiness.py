"""Whether an attack may be made at all."""

from rules.book.bars import NO_ACTION, NO_WEAPONS
from rules.engine.acting import crew_hindrance, hindrance, may_act
from rules.engine.play import Play
from rules.engine.timeline import open_encounter
from rules.ffg.combat.command import Attack
from rules.ffg.combat.strike import attacker_of
from rules.ffg.tokens.craft import Vehicle


def may_attack(play: Play, command: Attack) -> bool:
    """A missile that homes in needs nothing more of whoever fired it."""
    open_encounter(play)
    play.attack.declared = command.call()
    attacker = None if command.homing else attacker_of(play, command)
    if not isinstance(attacker, Vehicle):
        return may_act(play, command, [attacker], hindrance(play, attacker))
    gunner = play.table.get(command.gunner or attacker.pilot)
    return may_act(
        play,
        command,
        [gunner, attacker],
        crew_hindrance(play, attacker, NO_ACTION, gunner),
        hindrance(play, attacker, NO_WEAPONS),
        f"{attacker} has no weapon that works." * (attacker.is_disarmed and not command.weapon),
    )
