"""An attack, from its target to its first hit."""

from rules.base.errors import Refusal
from rules.engine import find
from rules.engine.aiming import aim
from rules.engine.play import Play
from rules.ffg.checks.dice import Symbols
from rules.ffg.checks.skill_checks import make_check, needs_a_person, with_added_symbols
from rules.ffg.combat.buttons import add_buttons, name_what_is_not_applied
from rules.ffg.combat.command import Attack
from rules.ffg.combat.difficulty import attack_check
from rules.ffg.combat.hits import hit
from rules.ffg.combat.prices import pay
from rules.ffg.combat.qualities import afflict
from rules.ffg.combat.spending import spend_symbols
from rules.ffg.combat.strike import Strike, attacker_of
from rules.ffg.combat.using import end_readied, readied_for
from rules.ffg.combat.weapon_state import check_it_can_fire, note_shot
from rules.ffg.combat.weapons import carried_weapon
from rules.ffg.tokens.common import FfgToken


def attack(play: Play, command: Attack) -> None:
    # A slip in the keys is refused now, rather than when the offer of a target is answered.
    carried_weapon(command, attacker_of(play, command))
    if command.parry and command.reflect:
        raise Refusal("A hit is either parried or reflected. Give `parry` or `reflect`.")
    if (token := aim(play, command)) is None:
        return
    is_rolled_here = command.symbols_given() is None
    if is_rolled_here and command.auto_fire is None:
        # Auto-fire makes the check harder, so it must be declared before the roll.
        command = command.model_copy(update={"auto_fire": False})
    strike = Strike.of(play, command, find.fitting(token, FfgToken, "attack"))
    check_it_can_fire(play, strike)
    if (symbols := _roll(play, strike)) is None:
        return
    strike.symbols, strike.command = symbols, _as_rolled(command, symbols)
    note_shot(play, strike)
    criticals = len(strike.target.criticals)
    if symbols.succeeds:
        _land(play, strike)
    else:
        play.log.announce(strike.target, f"The attack misses {strike.target}.")
    spend_symbols(play, strike)
    name_what_is_not_applied(strike)
    add_buttons(
        strike, is_rolled_here=is_rolled_here, was_critical=len(strike.target.criticals) > criticals
    )
    end_readied(strike)


def _roll(play: Play, strike: Strike) -> Symbols | None:
    command, check = strike.command, attack_check(strike)
    play.log.title = check.purpose
    if not needs_a_person(play, command, check):
        # What changes the roll is paid for even if the attack then misses.
        for used in strike.used:
            if used.talent.acts_on_the_roll:
                pay(play, used, force=command.force)
    symbols = make_check(play, command, check)
    if symbols and command.dice_only and command.symbols_given():
        return with_added_symbols(play, strike.roller, strike.moment(), symbols)
    return symbols


def _land(play: Play, strike: Strike) -> None:
    target, moment = strike.target, strike.moment()
    for used in strike.used:
        if not used.talent.acts_on_the_roll:
            pay(play, used, force=strike.command.force)
    strike.progress.bystanders = max(0, (target.members_standing() or 0) - 1)
    afflictions = [(t, rank, t.on_a_hit) for t, rank in strike.traits if t.on_a_hit]
    # A tractor beam has no damage for the successes to add to.
    if (strike.weapon.damage or not afflictions) and hit(strike, target):
        for used in (*strike.used, *readied_for(strike)):
            afflict(strike, used.talent, used.rank, used.use)
    for trait, rank, affliction in afflictions:
        if moment.meets(affliction.when):
            afflict(strike, trait, rank, affliction)


def _as_rolled(command: Attack, symbols: Symbols) -> Attack:
    """The command with its roll written in, so that spending the symbols later rolls nothing."""
    written = {
        "successes": max(0, symbols.successes),
        "failures": max(0, -symbols.successes),
        "advantage": max(0, symbols.advantage),
        "threat": symbols.threat,
        "triumph": symbols.triumph,
        "despair": symbols.despair,
        "dice": (),
        "dice_only": False,
    }
    return command.model_copy(update=written)
