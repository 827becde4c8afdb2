"""Shares a text's pieces out among its stat blocks, and the passages between them.

Each piece goes to exactly one part. A part ends at the next title, and takes nothing twice: a
second Strength, Move or Hull starts another. So a block that is not understood still ends the one
before it, and is reported by itself.
"""

import re

from adapters.statblocks.d6.layout import (
    ALL_STATS,
    BODIES,
    CLOSING,
    FIGURES,
    LISTS,
    OF_A_CRAFT,
    OF_A_WEAPON,
    OPENING,
    RATINGS,
    has_dice,
)
from adapters.statblocks.d6.parts import Part
from adapters.statblocks.d6.pieces import Piece, pieces_of
from adapters.statblocks.d6.titles import is_heading, is_headline, name_before_skills, title_in

_PIECES_NEARBY = 24
_A_RATED_WORD = re.compile(r"\D \d+D")
_ENDS_IN_A_FIGURE = re.compile(r"(?:[\d)]|\dD)$")


def split(text: str) -> list[Part]:
    pieces = pieces_of(text)
    parts = [Part()]
    for place, piece in enumerate(pieces):
        part, later = parts[-1], pieces[place + 1 : place + _PIECES_NEARBY]
        if part.pieces and not piece.label and _is_a_new_title(part, piece, later):
            parts.append(Part())
        elif part.pieces and piece.label and _is_another_blocks(part, piece, later):
            header = [] if piece.label == "name" else _header_at_the_end(part)
            cut = len(part.pieces) - len(header)
            parts[-1:] = [Part.of(part.pieces[:cut]), Part.of(part.pieces[cut:])]
        parts[-1].add(piece)
    return [part for part in parts if part.pieces]


def _is_a_new_title(part: Part, piece: Piece, later: list[Piece]) -> bool:
    if part.is_craft and _describe_a_weapon(later):
        return False
    if is_heading(piece):
        return True
    if (part.is_craft or "name" in part.labels) and not part.has_figures:
        return False
    if _go_on_with_a_template(part, [piece, *later]):
        return False
    after_a_sentence = piece.gap == "\n\n" or part.pieces[-1].text.endswith(".")
    is_run_in = bool(later) and later[0].gap == " "
    if name_before_skills(piece):
        is_past_skills = part.is_closed or ALL_STATS in part.labels or not part.is_character
        stands_apart = after_a_sentence and is_past_skills and part.section != "abilities"
        return stands_apart or (is_run_in and later[0].label == "move")
    if not is_headline(piece):
        return False
    if is_run_in:
        is_set_off = after_a_sentence or piece.text[-1] in ":.-—"
        return is_set_off and _open_a_short_form(later, part, piece)
    if piece.gap != "\n\n" and any(it.label in OF_A_WEAPON for it in later[:1]):
        return False
    below = later[0].text if later and not later[0].label else ""
    return not _is_an_item(part, piece, below) and (after_a_sentence or _ends_a_list(part, below))


def _go_on_with_a_template(part: Part, pieces: list[Piece]) -> bool:
    """A skill with no dice looks like a title, but what follows it is what the template lacks."""
    if part.is_closed or not part.lists_bare_skills:
        return False
    for piece in pieces:
        if piece.label:
            return piece.label in (CLOSING | RATINGS) - {ALL_STATS} - part.labels
        if _A_RATED_WORD.search(piece.text):
            break
    return False


def _is_an_item(part: Part, piece: Piece, below: str) -> bool:
    """Or the start of one that is wrapped."""
    previous = part.pieces[-1]
    is_wrapped = below.startswith("(") if has_dice(below) else below[:1].islower()
    is_listed = piece.text[0] in "-•" or (previous.label in LISTS and not previous.value)
    return is_wrapped or is_listed or part.takes_as_a_skill(piece)


def _ends_a_list(part: Part, below: str) -> bool:
    """Whether a line of bare words is a title, though not even an empty line sets it off."""
    previous = part.pieces[-1]
    has_ended = previous.label in ("size", "scale", "detail") or _ENDS_IN_A_FIGURE.search(
        previous.text
    )
    if not (part.has_figures and has_ended):
        return False
    if part.is_craft:
        return has_dice(below)
    is_one_a_line = part.last_labelled and part.section in LISTS and not part.last_labelled.value
    if is_one_a_line or "(" in below:
        return False
    return part.is_closed if part.is_character else has_dice(below)


def _open_a_short_form(pieces: list[Piece], part: Part, name: Piece) -> bool:
    """`Thug: Dexterity 3D` does. An ability may start so too: `Rage: Strength 5D`."""
    among_abilities = part.section == "abilities" and name.gap != "\n\n"
    if among_abilities and _is_a_lone_attribute(pieces):
        return False
    return pieces[0].label in RATINGS or (pieces[0].label == "scale" and name.text[-1] in ".:")


def _is_a_lone_attribute(pieces: list[Piece]) -> bool:
    return pieces[0].label != ALL_STATS and not any(
        it.label in RATINGS and it.gap == " " for it in pieces[1:3]
    )


def _describe_a_weapon(pieces: list[Piece]) -> bool:
    """Whether the next labels are those of a craft's weapon."""
    for place, piece in enumerate(pieces):
        if piece.label not in ("", "scale", "skill", "crew") or (place > 1 and is_heading(piece)):
            return piece.label in OF_A_WEAPON
    return False


def _lead_to_a_hull(pieces: list[Piece]) -> bool:
    """A creature and a weapon have a Scale line too."""
    ends = {*BODIES, *OPENING, *RATINGS, *OF_A_WEAPON, "scale"}
    return next((it.label for it in pieces if it.label in ends), "") in BODIES


def _is_another_blocks(part: Part, piece: Piece, later: list[Piece]) -> bool:
    label, is_repeat, previous = piece.label, piece.label in part.labels, part.pieces[-1]
    if label in OPENING:
        is_doubled = previous.label == label and not previous.value
        in_prose = piece.gap == " " and part.section == "description" and label != "craft"
        return (is_repeat or part.has_figures) and not (is_doubled or in_prose)
    if label in RATINGS:
        return _is_another_characters(part, piece, later)
    has_title = bool(_header_at_the_end(part))
    is_past_weapons = "damage" in part.labels and piece.gap != " "
    if label in (*OF_A_CRAFT, "move", "space") and has_title and is_past_weapons:
        return True
    if label in BODIES:
        return has_dice(piece.value[:4]) and (part.is_character or bool(part.labels & BODIES))
    if label == "scale":
        is_anothers = is_repeat or has_title or not part.is_craft
        return is_anothers and part.has_figures and _lead_to_a_hull(later)
    if label == "move":
        return is_repeat and (piece.gap != " " or not previous.text.endswith(","))
    return label in CLOSING and is_repeat and has_title


def _is_another_characters(part: Part, piece: Piece, later: list[Piece]) -> bool:
    previous = part.pieces[-1]
    has_title = any(map(is_headline, _header_at_the_end(part)))
    in_prose = part.section in ("abilities", "description") and piece.gap == " "
    if in_prose and _is_a_lone_attribute([piece, *later]):
        return False
    if piece.in_a_sentence and not in_prose and (part.is_closed or part.labels & BODIES):
        return True
    if _go_on_with_a_template(part, [piece]):
        return False
    if part.is_craft:
        return has_title or (piece.gap != " " and bool(part.labels & BODIES))
    if not part.is_character:
        return has_title and (part.has_dice or bool(part.labels & CLOSING))
    if has_title or piece.label == ALL_STATS:
        return True
    if piece.label in part.labels:
        return part.is_closed or not previous.text.endswith(",")
    # The short form needs no attribute at all, so here no repeat will show where it has ended.
    follows_a_count = piece.gap != "\n\n" and bool(re.fullmatch(r"\d+[.,;]?", previous.value))
    is_parted = piece.gap == "\n\n" and not previous.text.endswith((",", ":", ";", "except"))
    return ALL_STATS in part.labels and not follows_a_count and (part.is_closed or is_parted)


def _header_at_the_end(part: Part) -> list[Piece]:
    """The last title that no figure follows, and all after it."""
    header: list[Piece] = []
    for count, piece in enumerate(reversed(part.pieces[1:][-_PIECES_NEARBY:]), start=1):
        if has_dice(piece.text) or piece.label in FIGURES or piece.label in OPENING:
            break
        if title_in(piece) and piece.text[0] not in "-•" and not part.takes_as_a_skill(piece):
            header = part.pieces[-count:]
            if is_headline(piece):
                break
    return header
