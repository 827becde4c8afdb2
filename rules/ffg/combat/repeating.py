"""The free attack that an Overpowered victim is open to."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.base.calls import Call
from rules.base.model import Keys, hyphenated
from rules.book.vocabulary import Cause
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.ffg.checks.skill_checks import (
    SYMBOL_KEYS,
    Check,
    CheckCommand,
    difficulty_and_pool,
    injuries_on,
)
from rules.ffg.combat.weapons import TYPED_QUALITIES
from rules.ffg.tokens.figures import ABILITY_UPGRADES, BOOST, DIFFICULTY, SETBACK, UPGRADES
from rules.state.offers import Option
from rules.state.tokens import Token

_WEAPON_AND_POOL = {
    *("by", "gunner", "weapon", "skill", "range", "damage", "crit", "scale", "qualities", "stun"),
    *("set-to-stun", "pool", "difficulty", "boost", "setback", "upgrades", "limb", "facts"),
    *("ability-upgrades", "second"),
    *map(hyphenated, TYPED_QUALITIES),
}


@contextmanager
def keeping_the_pool(play: Play, command: CheckCommand, check: Check) -> Iterator[None]:
    """The dice that the roll uses up, such as aim, are written into the attack as declared."""
    holders = filter(None, (check.roller, check.craft))
    if not any(held.ends_with_a_check for token in holders for held in token.conditions):
        yield
        return
    before = injuries_on(play, command, check)
    difficulty = difficulty_and_pool(play, command, check)[0]
    yield
    after, keys = injuries_on(play, command, check), Keys()
    for figure in (BOOST, SETBACK, UPGRADES, ABILITY_UPGRADES):
        if (lost := before[figure] - after[figure]) > 0:
            keys[figure.id] = getattr(command, figure.id.replace("-", "_")) + lost
    if before[DIFFICULTY] != after[DIFFICULTY]:
        keys["difficulty"] = max(0, difficulty - after[DIFFICULTY])
    if play.attack.declared:
        play.attack.declared = play.attack.declared.with_values(keys)


def offer_another_attack(play: Play, victim: Token, cause: Cause, amount: int) -> None:
    if (first := play.attack.declared) is None:
        return
    keys = {key: value for key, value in first.values.items() if key in _WEAPON_AND_POOL}
    again = Call(verb=first.verb, targets=(victim.id,), values=keys)
    option = Option(id="attack-again", label="Attack again", calls=(again,), asks=SYMBOL_KEYS)
    prompt = f"{victim} is {cause.label}, so the attacker may attack again with the same pool."
    offer(play, victim, prompt, [option], owner=cause.by, cause=cause)
