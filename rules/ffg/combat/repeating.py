"""The free attack that an Overpowered victim is open to."""

from rules.base.calls import Call
from rules.base.model import hyphenated
from rules.book.vocabulary import Cause
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.ffg.checks.skill_checks import SYMBOL_KEYS
from rules.ffg.combat.weapons import TYPED_QUALITIES
from rules.state.offers import Option
from rules.state.tokens import Token

_WEAPON_AND_POOL = {
    *("by", "gunner", "weapon", "skill", "range", "damage", "crit", "scale", "qualities", "stun"),
    *("set-to-stun", "pool", "difficulty", "boost", "setback", "upgrades", "limb", "facts"),
    *map(hyphenated, TYPED_QUALITIES),
}


def offer_another_attack(play: Play, victim: Token, cause: Cause, amount: int) -> None:
    if (first := play.attack.declared) is None:
        return
    keys = {key: value for key, value in first.values.items() if key in _WEAPON_AND_POOL}
    again = Call(verb=first.verb, targets=(victim.id,), values=keys)
    option = Option(id="attack-again", label="Attack again", calls=(again,), asks=SYMBOL_KEYS)
    prompt = f"{victim} is {cause.label}, so the attacker may attack again with the same pool."
    offer(play, victim, prompt, [option], owner=cause.by, cause=cause)
