"""One sheet has a tab for each of six things. Which of them is a token?"""

from dataclasses import dataclass

from adapters.roll20.attributes import Attributes
from adapters.roll20.pieces import Piece
from rules import Token


@dataclass(frozen=True, slots=True)
class Section:
    """The sheet's names for its parts follow no one scheme."""

    tab: tuple[str, ...]
    """The values of `pcgm` and `v-sheet` that open it."""
    damage: str
    """The prefix of its tracks and defenses."""
    traits: str
    """The prefix of its characteristics, skills and weapons."""
    criticals: str
    weapons: str
    talents: str = ""
    is_vehicle: bool = False

    @property
    def tracks(self) -> dict[str, str]:
        names = ("hull_trauma", "system_strain") if self.is_vehicle else ("wounds", "strain")
        return {"wounds": self.damage + names[0], "strain": self.damage + names[1]}


CHARACTER = Section(("1",), "", "", "character", "weapons", "skills")
NPC = Section(("5",), "npc-", "npc-", "npc", "npc-weapons")
BEAST = Section(("2", "3"), "transport-beast-", "beast-", "beast", "beast-weapons", "beast-skills")
COMPANION = Section(
    ("4",), "companion-", "companion-", "companion", "companion-weapons", "companion-talents"
)
SECTIONS = (
    CHARACTER,
    NPC,
    BEAST,
    COMPANION,
    Section(("2", "1"), "space-", "space", "starship", "spaceWeapons", is_vehicle=True),
    Section(("2", "2"), "planetary-", "planetary", "vehicle", "planetaryWeapons", is_vehicle=True),
)


def section_of(piece: Piece, sheet: Attributes, known: Token | None) -> Section | None:
    """People flip through the tabs in play, so the open one counts only where nothing else does."""
    for section in SECTIONS:
        if section.damage == piece.section:
            return section
    open_tab = (sheet.text("pcgm") or "1", sheet.text("v-sheet") or "1")
    threshold = known and known.stats.keys().get("ht" if known.kind == "vehicle" else "wt")

    def fit(section: Section) -> tuple[bool, bool, bool]:
        return (
            piece.controlled and section is CHARACTER,
            sheet.maximum(section.tracks["wounds"]) == threshold,
            open_tab[: len(section.tab)] == section.tab,
        )

    filled = [section for section in SECTIONS if sheet.has_maximum(section.tracks["wounds"])]
    return max(filled, key=fit, default=None)
