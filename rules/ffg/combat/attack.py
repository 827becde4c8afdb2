"""An attack, from its target to its first hit."""

from dataclasses import replace

from rules.base.arithmetic import Term
from rules.base.errors import LimitReached, Refusal
from rules.base.model import slug
from rules.engine import find
from rules.engine.aiming import aim
from rules.engine.play import Play
from rules.ffg.checks.dice import Symbols
from rules.ffg.checks.skill_checks import make_check
from rules.ffg.combat.command import Attack
from rules.ffg.combat.difficulty import attack_check
from rules.ffg.combat.spending import amendment, spend_symbols
from rules.ffg.combat.strike import Strike, attacker_of
from rules.ffg.combat.weapons import carried_weapon, check_it_can_fire, report_unknown_qualities
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.figures import DEFLECTED, MELEE_SKILLS
from rules.ffg.tokens.traits import Talent
from rules.state.offers import Button

_DEFLECT_STRAIN = 3


def attack(play: Play, command: Attack) -> None:
    # A slip in the keys is refused now, rather than when the offer of a target is answered.
    carried_weapon(command, attacker_of(play, command))
    if command.parry and command.reflect:
        raise Refusal("A hit is either parried or reflected. Give `parry` or `reflect`.")
    if (token := aim(play, command)) is None:
        return
    if command.symbols_given() is None and command.auto_fire is None:
        # Auto-fire makes the check harder, so it must be declared before the roll.
        command = command.model_copy(update={"auto_fire": False})
    strike = Strike.of(play, command, find.fitting(token, FfgToken, "attack"))
    attacker, target = strike.attacker, strike.target
    if isinstance(attacker, Vehicle) and not command.force:
        check_it_can_fire(play, attacker, strike.weapon)

    check = attack_check(strike)
    play.log.title = check.purpose
    if (symbols := make_check(play, command, check)) is None:
        return
    strike.symbols, strike.command = symbols, _as_rolled(command, symbols)
    report_unknown_qualities(play, strike.weapon, attacker)
    if symbols.succeeds:
        strike.progress.bystanders = max(0, (target.members_standing() or 0) - 1)
        strike.hit(play, target, less=_deflect(play, strike))
        _add_buttons(play, strike)
    else:
        play.log.announce(target, f"The attack misses {target}.")
    spend_symbols(play, strike)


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
    }
    return command.model_copy(update=written)


def _deflect(play: Play, strike: Strike) -> list[Term]:
    """Parry or Reflect, paid for."""
    command, target = strike.command, strike.target
    talent, ranks = ("Parry", command.parry) if command.parry else ("Reflect", command.reflect)
    if not ranks or not strike.affects(target):
        return []
    if isinstance(target, Vehicle):
        raise Refusal(f"{target} is a vehicle, and cannot {talent}. Give `{talent.lower()}=0`.")
    if not command.force and (target.is_group or target.has("winded")):
        reason = (
            "is Winded until the encounter ends" if target.has("winded") else "is a minion group"
        )
        raise LimitReached(f"{target} {reason}, and cannot spend strain on {talent}.")
    strike.take(play, target, strain=_DEFLECT_STRAIN)
    known = play.rules.trait(Talent, talent)
    moment = replace(strike.moment(), target=[known.source(ranks)] if known else [])
    return [-term for term in moment.with_tags(f"using:{slug(talent)}").terms(DEFLECTED)]


def _add_buttons(play: Play, strike: Strike) -> None:
    """The corrections that the two sheets make likely."""
    command, target, weapon = strike.command, strike.target, strike.weapon
    if isinstance(target, Character) and not (command.parry or command.reflect):
        fitting = "parry" if weapon.skill in MELEE_SKILLS else "reflect"
        for talent in [fitting] if weapon.skill else ["parry", "reflect"]:
            if ranks := target.rank_of(play.rules, talent):
                option = amendment(play, talent, f"{talent.title()} {ranks}", {talent: ranks})
                play.log.buttons.append(Button(option=option, owner=target.id))
    if "stun-setting" in weapon.qualities and "stun-damage" not in weapon.qualities:
        option = amendment(play, "stun", "It was set to stun", {"set-to-stun": True})
        play.log.buttons.append(Button(option=option, owner=strike.owner))
