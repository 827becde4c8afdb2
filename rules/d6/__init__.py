"""Star Wars D6, second edition."""

from rules.d6.tokens.characters import Character
from rules.d6.tokens.codes import Code
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import Craft
from rules.d6.tokens.scales import SCALE_DICE
from rules.d6.tokens.skills import ATTRIBUTES, RESISTANCE, SKILLS, parent_skill

__all__ = [
    "ATTRIBUTES",
    "RESISTANCE",
    "SCALE_DICE",
    "SKILLS",
    "Character",
    "Code",
    "Craft",
    "D6Token",
    "parent_skill",
]
