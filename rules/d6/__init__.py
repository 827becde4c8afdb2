"""Star Wars D6, second edition."""

from rules.d6.tokens.characters import Character
from rules.d6.tokens.codes import Code
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import Craft
from rules.d6.tokens.scales import SCALE_DICE
from rules.d6.tokens.skills import ATTRIBUTES, RESISTANCE, SKILLS, parent_skill, skill_in_name
from rules.d6.tokens.weapon_text import BONUS, DAMAGE, DICE, read_weapon
from rules.d6.tokens.weapons import Weapon

__all__ = [
    "ATTRIBUTES",
    "BONUS",
    "DAMAGE",
    "DICE",
    "RESISTANCE",
    "SCALE_DICE",
    "SKILLS",
    "Character",
    "Code",
    "Craft",
    "D6Token",
    "Weapon",
    "parent_skill",
    "read_weapon",
    "skill_in_name",
]
