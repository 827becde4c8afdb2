"""Star Wars by Fantasy Flight Games: Edge of the Empire, Age of Rebellion, Force and Destiny."""

from rules.ffg.checks.dice import Pool
from rules.ffg.destiny import DESTINY
from rules.ffg.tokens.characters import Character, Minions
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.figures import COMBAT_SKILLS
from rules.ffg.tokens.maneuvers import Maneuver
from rules.ffg.tokens.results import Result
from rules.ffg.tokens.skills import CHARACTERISTICS, SKILLS, plain_skill
from rules.ffg.tokens.traits import Purchase, Quality, Talent
from rules.ffg.tokens.weapons import Weapon

__all__ = [
    "CHARACTERISTICS",
    "COMBAT_SKILLS",
    "DESTINY",
    "SKILLS",
    "Character",
    "FfgToken",
    "Maneuver",
    "Minions",
    "Pool",
    "Purchase",
    "Quality",
    "Result",
    "Talent",
    "Vehicle",
    "Weapon",
    "plain_skill",
]
