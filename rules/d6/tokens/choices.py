"""What the D6 rules keep in the cause of a condition."""

from rules.book.vocabulary import Choice

AIM = Choice("aim", str)
"""The system that a shot was aimed at."""
TOTAL = Choice("total", int)
SKILL = Choice("skill", str)
"""With `TOTAL`, a reaction's roll."""
FULL = Choice("full", bool)
LACKS_SCALE = Choice("lacks-scale", bool)
"""The reaction's total has none of the dice that it gets against a bigger attacker."""
CONTROL = Choice("control", str)
"""The signed dice by which lightsaber combat changes damage, where that is not all of them."""
MISSED_BY = Choice("missed-by", int)
SPEED = Choice("speed", str)
"""With `MISSED_BY`, of a piloting roll."""
WEAPON = Choice("weapon", str)
"""The label of one that is out of action."""


def scale_dice(dice: int) -> Choice[int]:
    """What so many dice for scale came to, for a reaction."""
    return Choice(f"scale-{dice}", int)


def shields_on(arc: str) -> Choice[str]:
    return Choice(arc, str)
