"""What the D6 rules keep in the cause of a condition."""

from rules.book.vocabulary import Choice

AIM = Choice("aim", str)
"""The system that a shot was aimed at."""
WEAPON = Choice("weapon", str)
"""The label of one that is out of action."""
