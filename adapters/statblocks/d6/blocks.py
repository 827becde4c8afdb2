"""Shares a text's pieces out among its stat blocks, and the passages between them.

Each piece goes to exactly one part. A part ends at the next title, and takes nothing twice: a
second Strength, Move or Hull starts another. So a block that is not understood still ends the one
before it, and is reported by itself.
"""

import re
from dataclasses import dataclass, field

from adapters.statblocks.d6.layout import (
    ALL_STATS,
    LISTS,
    OF_A_CRAFT,
    OF_A_WEAPON,
    RATINGS,
    has_dice,
)
from adapters.statblocks.d6.pieces import Piece, pieces_of
from adapters.statblocks.d6.titles import is_heading, is_headline, names_only_skills, title_in

_BODIES = {"hull", "body"}
_OPENING = {"name", "type", "model", "craft"}
_CLOSING = {
    *("move", "gear", "fittings", "weapons", "armor", "abilities"),
    *("character-points", "force-points"),
}
"""These come after a character's attributes."""
_FIGURES = _CLOSING | _BODIES | RATINGS | OF_A_WEAPON
_PIECES_NEARBY = 24
_ENDS_IN_A_FIGURE = re.compile(r"(?:[\d)]|\dD)$")
_NAMED_SKILL_LIST = re.compile(r"(?i)([^:.]{1,60}): ([a-z ]{1,40}) \d{1,2}D\b")


@dataclass(slots=True)
class Part:
    pieces: list[Piece] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)
    has_dice: bool = False
    is_closed: bool = False
    """It is a character whose attributes have all been listed."""
    last_labelled: Piece | None = None

    @classmethod
    def of(cls, pieces: list[Piece]) -> "Part":
        part = cls()
        for piece in pieces:
            part.add(piece)
        return part

    def add(self, piece: Piece) -> None:
        self.pieces.append(piece)
        self.has_dice = self.has_dice or has_dice(piece.text)
        if piece.label:
            self.is_closed = self.is_closed or (self.is_character and piece.label in _CLOSING)
            if not (self.is_character and piece.label in OF_A_CRAFT):
                self.labels.add(piece.label)
            self.last_labelled = piece

    @property
    def is_craft(self) -> bool:
        return "craft" in self.labels or (self.has_dice and bool(self.labels & OF_A_CRAFT))

    @property
    def is_character(self) -> bool:
        return bool(self.labels & RATINGS) and not self.is_craft

    @property
    def is_block(self) -> bool:
        return self.is_craft or self.is_character or (self.has_dice and "move" in self.labels)

    @property
    def has_figures(self) -> bool:
        """It is past its header, whether or not it is a block that can be read."""
        return self.has_dice and bool(self.labels & _FIGURES)

    @property
    def section(self) -> str:
        return self.last_labelled.label if self.last_labelled else ""

    def takes_as_a_skill(self, piece: Piece) -> bool:
        """A template lists skills with no dice, one a line."""
        return self.is_character and not self.is_closed and names_only_skills(piece.text)

    @property
    def title(self) -> Piece | None:
        """It comes before the first label."""
        head = self.pieces[: next((n for n, it in enumerate(self.pieces) if it.label), None)]
        titles = [piece for piece in head if title_in(piece)]
        run_in = head[-1:] if self.pieces[len(head) : len(head) + 1] else []
        stated = [piece for piece in run_in if piece in titles and piece.text.endswith(":")]
        return next(iter(stated or [*filter(is_headline, titles)] or titles[-1:]), None)

    @property
    def name(self) -> str:
        stated = {piece.label: piece.value for piece in reversed(self.pieces) if piece.value}
        first = self.pieces[0]
        listed = _NAMED_SKILL_LIST.match(first.text) if not first.label else None
        title = title_in(self.title) if self.title else listed[1] if listed else ""
        names = (
            stated.get("name"),
            "" if "name" in self.labels else title,
            *map(stated.get, ("craft", "model", "type")),
        )
        return next(filter(None, names), "").rstrip(".,;")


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
    previous = part.pieces[-1]
    after_a_sentence = piece.gap == "\n\n" or previous.text.endswith(".")
    listed = _NAMED_SKILL_LIST.match(piece.text)
    if listed and not names_only_skills(listed[1]) and names_only_skills(listed[2]):
        # A short form that gives no attribute: `Ghost: blaster 4D. Move: 9.`
        has_its_move = any(it.label == "move" and it.gap == " " for it in later[:1])
        is_past_skills = part.is_closed or ALL_STATS in part.labels or not part.is_character
        return has_its_move or (after_a_sentence and is_past_skills and part.section != "abilities")
    if later and later[0].gap == " ":
        is_set_off = piece.text[-1] in ":.-—" or after_a_sentence
        return is_set_off and is_headline(piece) and _open_a_short_form(later, part, piece)
    below = later[0].text if later else ""
    is_wrapped = below.startswith("(") if has_dice(below) else below[:1].islower()
    is_an_item = piece.text[0] in "-•" or (previous.label in LISTS and not previous.value)
    if is_wrapped or is_an_item or part.takes_as_a_skill(piece) or not is_headline(piece):
        return False
    in_a_list = part.last_labelled and part.section in LISTS and not part.last_labelled.value
    has_ended = previous.label in ("size", "scale", "detail") or _ENDS_IN_A_FIGURE.search(
        previous.text
    )
    heads_dice = any(has_dice(it.text) and not it.label for it in later[:1])
    in_a_list = in_a_list or any("(" in it.text and not it.label for it in later[:1])
    ends_the_part = (
        part.has_figures
        and has_ended
        and (part.is_closed or (heads_dice and not part.is_character))
    )
    return after_a_sentence or bool(ends_the_part and not (in_a_list and not part.is_craft))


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
    ends = {*_BODIES, *_OPENING, *RATINGS, *OF_A_WEAPON, "scale"}
    return next((it.label for it in pieces if it.label in ends), "") in _BODIES


def _is_another_blocks(part: Part, piece: Piece, later: list[Piece]) -> bool:
    label, is_repeat, previous = piece.label, piece.label in part.labels, part.pieces[-1]
    if label in _OPENING:
        is_doubled = previous.label == label and not previous.value
        in_prose = piece.gap == " " and part.section == "description" and label != "craft"
        return (is_repeat or part.has_figures) and not (is_doubled or in_prose)
    if label in RATINGS:
        return _is_another_characters(part, piece, later)
    has_title = bool(_header_at_the_end(part))
    if label in (*OF_A_CRAFT, "move", "space") and has_title and "damage" in part.labels:
        return True
    if label in _BODIES:
        return has_dice(piece.value[:4]) and (part.is_character or bool(part.labels & _BODIES))
    if label == "scale":
        is_anothers = is_repeat or has_title or not part.is_craft
        return is_anothers and part.has_figures and _lead_to_a_hull(later)
    if label == "move":
        return is_repeat and (piece.gap != " " or not previous.text.endswith(","))
    return label in _CLOSING and is_repeat and has_title


def _is_another_characters(part: Part, piece: Piece, later: list[Piece]) -> bool:
    previous = part.pieces[-1]
    has_title = any(map(is_headline, _header_at_the_end(part)))
    if part.is_craft:
        return has_title or (piece.gap != " " and bool(part.labels & _BODIES))
    if not part.is_character:
        return has_title and (part.has_dice or bool(part.labels & _CLOSING))
    in_prose = part.section in ("abilities", "description") and piece.gap == " "
    if in_prose and _is_a_lone_attribute([piece, *later]):
        return False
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
        if has_dice(piece.text) or piece.label in _FIGURES or piece.label in _OPENING:
            break
        if title_in(piece) and piece.text[0] not in "-•" and not part.takes_as_a_skill(piece):
            header = part.pieces[-count:]
            if is_headline(piece):
                break
    return header
