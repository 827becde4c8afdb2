"""What a D6 rule may modify, and what it may ask of the moment."""

from collections.abc import Iterator

from rules.book.bars import BARS
from rules.book.modifiers import Figure
from rules.book.rulebook import Rulebook
from rules.d6.tokens.skills import ATTRIBUTES, SKILLS

DICE = Figure("dice", "actor", "Whole dice on a roll. None changes a roll to resist damage.")
FIGURES = (DICE, *BARS)
KINDS = ("character", "vehicle", "starship")


def known_tags(rules: Rulebook) -> Iterator[str]:
    yield from (f"skill:{skill}" for skill in SKILLS)
    yield from (f"characteristic:{attribute}" for attribute in ATTRIBUTES)
    yield from (f"actor:{fact}" for fact in (*KINDS, *rules.statuses))
