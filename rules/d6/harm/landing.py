"""Damage landing on whatever kind of token."""

from rules.d6.harm.craft_damage import strike_craft
from rules.d6.harm.resistance import IncomingDamage
from rules.d6.harm.wounds import strike_character
from rules.d6.tokens.characters import Character
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import Craft
from rules.engine.play import Play


def land(play: Play, target: D6Token, incoming: IncomingDamage) -> None:
    if isinstance(target, Character):
        strike_character(play, target, incoming)
    elif isinstance(target, Craft):
        strike_craft(play, target, incoming)
