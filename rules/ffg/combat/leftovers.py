"""What an attack leaves for the standard results, once its weapon has had its share."""

from collections.abc import Iterator

from rules.engine.acting import helplessness
from rules.ffg.checks.leftovers import unspent_of
from rules.ffg.combat.strike import DEFLECTIONS, Strike
from rules.ffg.combat.weapons import carried_weapon
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.figures import MELEE_SKILLS
from rules.ffg.tokens.results import Granted, Result, Unspent
from rules.ffg.tokens.traits import Talent
from rules.ffg.tokens.wares import Ware

STRIKE_BACK = "strike-back"


def forgoes_damage(strike: Strike) -> bool:
    """Whether it names a result that takes the place of its damage, and can pay for that."""
    if not strike.command.spend:
        return False
    named = (each for each in strike.play.rules.all_of(Result) if each.id in strike.command.spend)
    wanted = [each for each in named if each.instead_of_damage]
    roll = unspent_after(strike) if wanted else None
    return any(roll and Ware("", "", each).fits(roll) and roll.can_pay(each) for each in wanted)


def unspent_after(strike: Strike) -> Unspent:
    command, attacker, progress = strike.command, strike.attacker, strike.progress
    holding = {
        "hit": strike.symbols.succeeds,
        "damage": strike.due,
        "weapon:listed": attacker and carried_weapon(command, attacker) in attacker.weapons,
        **{f"using:{id}": getattr(command, id) and progress.deflected for id in DEFLECTIONS},
    }
    roll = unspent_of(
        strike.play,
        strike.symbols,
        strike.roller,
        craft=attacker if attacker and attacker.is_craft else None,
        target=strike.target,
        tags=(*strike.moment().tags, *(tag for tag, holds in holding.items() if holds)),
    )
    own = {
        "weapon": strike.weapon.name,
        "paid": progress.paid,
        "granted": (*_granted(strike),),
        "deflected_damage": progress.deflected_damage,
    }
    return roll.model_copy(update=own)


def _granted(strike: Strike) -> Iterator[Granted]:
    play, hand = strike.play, strike.hand
    for trait, rank in strike.traits:
        if hand and isinstance(trait, Talent) and trait.result and trait.result.is_good:
            yield Granted(talent=trait.id, holder=hand.id, rank=rank)
    defender = play.table.get(strike.command.deflector) or strike.target
    if not (strike.progress.deflected and isinstance(defender, FfgToken) and strike.attacker):
        return
    known = () if helplessness(play, defender) else defender.talents(play.rules).values()
    for each in known:
        if each.talent.result and not each.talent.result.is_good:
            strikes_back = any(effect.do == STRIKE_BACK for effect in each.talent.result.effects)
            for weapon in _blades(defender) if strikes_back else [""]:
                yield Granted(talent=each.talent.id, holder=defender.id, weapon=weapon)


def _blades(holder: FfgToken) -> list[str]:
    """Failing any, the name of none, which the GM is then told of."""
    names = (weapon.name for weapon in holder.weapons if weapon.skill in MELEE_SKILLS)
    return [*dict.fromkeys(names)] or [""]
