"""An attack, from its target to its first hit."""

from rules.base.errors import Refusal
from rules.base.words import listed
from rules.book.rulebook import titled
from rules.engine import find
from rules.engine.aiming import aim
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.ffg.checks.dice import Symbols
from rules.ffg.checks.skill_checks import (
    difficulty_and_pool,
    make_check,
    needs_a_person,
    with_added_symbols,
)
from rules.ffg.combat.buttons import add_buttons, name_what_is_not_applied
from rules.ffg.combat.command import Attack
from rules.ffg.combat.difficulty import attack_check
from rules.ffg.combat.exchange import note_exchange
from rules.ffg.combat.hits import hit
from rules.ffg.combat.leftovers import forgoes_damage
from rules.ffg.combat.prices import pay
from rules.ffg.combat.qualities import afflict
from rules.ffg.combat.readiness import may_attack
from rules.ffg.combat.repeating import keeping_the_pool
from rules.ffg.combat.spending import spend_symbols
from rules.ffg.combat.strike import Strike, attacker_of
from rules.ffg.combat.two_weapons import second_of
from rules.ffg.combat.using import end_readied, readied_for
from rules.ffg.combat.weapon_state import check_it_can_fire, note_shot
from rules.ffg.combat.weapons import carried_weapon
from rules.ffg.notation.typed import check_typed_skill
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.figures import COMBAT_SKILLS
from rules.state.offers import Option


def attack(play: Play, command: Attack) -> None:
    # A slip in the keys is refused now, rather than when the offer of a target is answered.
    carried = carried_weapon(command, attacker := attacker_of(play, command))
    is_typed = not (play.request.from_tabletop or play.approved or command.force)
    if is_typed and command.skill and not (carried and carried.skill == command.skill):
        check_typed_skill(command.skill, attacker)
    if command.parry and command.reflect:
        raise Refusal("A hit is either parried or reflected. Give `parry` or `reflect`.")
    if not (may_attack(play, command) and (targets := aim(play, command))):
        return
    is_rolled_here = command.symbols_given() is None
    if is_rolled_here and command.auto_fire is None:
        # Auto-fire makes the check harder, so it must be declared before the roll.
        command = command.model_copy(update={"auto_fire": False})
    strike = Strike.of(play, command, find.fitting(targets[0], FfgToken, "attack"))
    check_it_can_fire(play, strike)
    if _asks_for_the_skill(play, strike) or (symbols := _roll(play, strike)) is None:
        return
    strike.symbols, strike.command = symbols, _as_rolled(strike.command, symbols)
    note_shot(play, strike)
    if strike.second:
        note_shot(play, second_of(strike))
    criticals = len(strike.target.criticals)
    if symbols.succeeds and forgoes_damage(strike):
        play.log.announce(strike.target, f"{strike.target} is hit, and takes no damage for it.")
    elif symbols.succeeds:
        _land(play, strike)
    else:
        is_seen = strike.attacker and not strike.attacker.hidden
        play.log.announce(
            strike.target, f"{strike.attacker if is_seen else 'The attack'} misses {strike.target}."
        )
    spend_symbols(play, strike)
    name_what_is_not_applied(strike)
    add_buttons(
        strike, is_rolled_here=is_rolled_here, was_critical=len(strike.target.criticals) > criticals
    )
    end_readied(strike)
    note_exchange(play, strike)


def _roll(play: Play, strike: Strike) -> Symbols | None:
    command, check = strike.command, attack_check(strike)
    named = listed(map(str, [strike.target, *filter(None, map(play.table.get, command.others))]))
    play.log.title = (
        f"{strike.attacker} attacks {named}" if strike.attacker else f"Attack on {named}"
    )
    if not needs_a_person(play, command, check):
        # What changes the roll is paid for even if the attack then misses.
        for used in strike.used:
            if used.talent.acts_on_the_roll:
                pay(play, used, force=command.force)
    with keeping_the_pool(play, command, check):
        symbols = make_check(play, command, check)
    if symbols is None or command.symbols_given() is None:
        return symbols
    play.log.say(strike.roller, f"The roll: {symbols}.")
    if command.dice_only:
        return with_added_symbols(play, strike.roller, strike.moment(), symbols)
    return symbols


def _asks_for_the_skill(play: Play, strike: Strike) -> bool:
    """The bridge rolls no attack with a typed weapon while its dice depend on an unknown skill."""
    command, roller = strike.command, strike.hand
    if strike.weapon.skill or roller is None or command.symbols_given():
        return False
    calls = {skill: command.model_copy(update={"skill": skill}) for skill in COMBAT_SKILLS}
    tries = (Strike.of(play, each, strike.target) for each in calls.values())
    pools = {
        difficulty_and_pool(play, each.command, attack_check(each)) for each in (strike, *tries)
    }
    is_known = bool(command.pool) or roller.dice_for(play.rules, COMBAT_SKILLS[0]) is not None
    if len(pools) == 1 and (command.pool or not is_known):
        return False
    options = [Option(id=id, label=titled(id), calls=(each.call(),)) for id, each in calls.items()]
    prompt = f"With which skill does {roller} attack {strike.target}?"
    made = offer(play, strike.target, prompt, options, owner=roller.id)
    play.log.say(roller, prompt, secret=made.secret)
    return True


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
