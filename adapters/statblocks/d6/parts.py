"""A run of pieces: a stat block, or a passage between two."""

from dataclasses import dataclass, field

from adapters.statblocks.d6.layout import CLOSING, FIGURES, OF_A_CRAFT, RATINGS, has_dice
from adapters.statblocks.d6.pieces import Piece
from adapters.statblocks.d6.titles import (
    is_headline,
    name_before_skills,
    names_only_skills,
    title_in,
)


@dataclass(slots=True)
class Part:
    pieces: list[Piece] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)
    has_dice: bool = False
    is_closed: bool = False
    """It is a character whose attributes have all been listed."""
    opens_in_a_sentence: bool = False
    """Prose leads up to its first attribute."""
    lists_bare_skills: bool = False
    """It names skills with no dice, as a template does."""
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
        if piece.in_a_sentence and not self.labels & RATINGS:
            self.opens_in_a_sentence = True
        if self.takes_as_a_skill(piece):
            self.lists_bare_skills = True
        if piece.label:
            self.is_closed = self.is_closed or (self.is_character and piece.label in CLOSING)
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
        if self.is_character:
            return self.is_closed or not self.opens_in_a_sentence
        return self.is_craft or (self.has_dice and "move" in self.labels)

    @property
    def has_figures(self) -> bool:
        """It is past its header, whether or not it is a block that can be read."""
        return self.has_dice and bool(self.labels & FIGURES)

    @property
    def section(self) -> str:
        return self.last_labelled.label if self.last_labelled else ""

    def takes_as_a_skill(self, piece: Piece) -> bool:
        """A template lists skills with no dice, one a line."""
        is_open = self.is_character and not self.is_closed
        return is_open and not piece.label and names_only_skills(piece.text)

    @property
    def title(self) -> Piece | None:
        """It comes before the first label."""
        head = self.pieces[: next((n for n, it in enumerate(self.pieces) if it.label), None)]
        titles = [piece for piece in head if title_in(piece)]
        run_in = [piece for piece in titles[-1:] if piece is head[-1] and piece.text.endswith(":")]
        return next(iter(run_in or [*filter(is_headline, titles)] or titles[-1:]), None)

    @property
    def name(self) -> str:
        stated = {piece.label: piece.value for piece in reversed(self.pieces) if piece.value}
        title = title_in(self.title) if self.title else name_before_skills(self.pieces[0])
        names = (
            stated.get("name"),
            "" if "name" in self.labels else title,
            *map(stated.get, ("craft", "model", "type")),
        )
        return next(filter(None, names), "").rstrip(".,;")
