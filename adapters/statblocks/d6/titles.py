"""Tells the line that names a stat block from the lines around it."""

import re

from adapters.statblocks.d6.layout import has_dice, masked
from adapters.statblocks.d6.pieces import Piece
from rules.base import slug
from rules.base.limits import NAME_LENGTH
from rules.d6 import SKILLS

_SKILL_WORDS = {word for skill in SKILLS for word in skill.split("-")} | {"except", "and"}
_MOST_WORDS = 14
_FEW_WORDS = 4


def title_in(piece: Piece) -> str:
    """The name that a piece would give, if it could be a title at all."""
    name = piece.text.lstrip("#-• ").rstrip("#:•-— ")
    if piece.label or slug(name) == "none" or not re.search(r"[^\W\d_]", name):
        return ""
    if not is_heading(piece):
        outside = masked(name)
        is_sentence = re.search(r"[.!?](?: |$)", outside) and not _is_capitalized(
            name.split(" — ")[0]
        )
        if (
            is_sentence
            or has_dice(name)
            or re.search(r"^[‹+]|[,;]$|: |[()]", outside)
            or re.search(r"[(\[] ?[+-]\d", name)
            or len(name) > NAME_LENGTH
            or len(name.split()) > _MOST_WORDS
        ):
            return ""
    # `Ilo — human smuggler` goes on to describe her.
    return re.sub(r" [-—] (?=.*\b[a-z]{3}).*", "", name).rstrip(".")


def is_heading(piece: Piece) -> bool:
    return piece.text.startswith("#") and not piece.label


def is_headline(piece: Piece) -> bool:
    """It is more like a title than like a wrapped line of prose."""
    name = title_in(piece)
    is_short = len(name.split()) <= _FEW_WORDS and not name[:1].islower()
    return bool(name) and (is_short or _is_capitalized(name))


def name_before_skills(piece: Piece) -> str:
    """Of a short form that gives no attribute: `Ghost: blaster 4D`."""
    found = re.match(r"(?i)([^:.]{1,60}): ([a-z ]{1,40}) \d{1,2}D\b", piece.text)
    if piece.label or not found or names_only_skills(found[1]):
        return ""
    return found[1] if names_only_skills(found[2]) else ""


def names_only_skills(text: str) -> bool:
    return {*slug(text).split("-")} <= _SKILL_WORDS


def _is_capitalized(name: str) -> bool:
    return not re.search(r"(?:^| )[a-z]{4}", masked(name))
