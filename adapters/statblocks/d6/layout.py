"""The labels that give a stat block its shape. Patterns are for use with `re.IGNORECASE`."""

from rules.d6 import ATTRIBUTES

ATTRIBUTE = "|".join(ATTRIBUTES)
ALL_STATS = r"All\s(?:stats|attributes)(?:\sand\sskills)?(?:\s(?:are|at))?:?\s"
SECTION = (
    r"Special\s(?:Abilities|Skills)|Story\sFactors?|Force\s(?:Points|Skills|Powers)|Capsule"
    r"|(?:Character|Dark\sSide)\sPoints|Equipment|Equipped\sWith|Weapons?|Armou?r|Gear|Notes?"
    r"|Size|Cost|Source|Description|Background|Personality|Quote|Orneriness"
)
"""The labels that follow a character's attributes."""
