"""What the story needs of a platform: `Driver` in `drivers/<platform>.py`, a subclass of this."""

import time
from abc import ABC, abstractmethod
from dataclasses import dataclass

# The keys of `add`. No foe's number is one that a card or a drawing could hold by chance.
CAST = {
    "ffg": {
        "Kira": {"kind": "pc", "wt": 20, "st": 11, "soak": 3},
        "Brute": {"kind": "nemesis", "wt": 1377, "st": 1291, "soak": 0},
        "Lurker": {"kind": "rival", "wt": 1377, "soak": 0},
    },
    "d6": {
        "Kira": {"kind": "character", "strength": "3D", "player": True},
        "Brute": {"kind": "character", "strength": "7D+2"},
        "Lurker": {"kind": "character", "strength": "7D+2"},
    },
}
HIDDEN = "Lurker"


@dataclass(frozen=True)
class Shown:
    """A token as the tabletop itself holds it."""

    damage: int | str
    """FFG wounds, or the D6 level's id."""
    criticals: list[str]
    """The names of the criticals, wherever this platform lists them."""
    statuses: set[str]
    """The ids of the statuses whose mark is on the token."""
    has_marker: bool
    """Whether the marker from `add_marker` is still there."""


class Tabletop(ABC):
    """Acts as people at this tabletop would, through the real add-on or client."""

    def __init__(self, bridge, system, request):
        """`request.getfixturevalue` gives a page; `request.addfinalizer` cleans up."""
        self.bridge = bridge
        self.system = system
        self.request = request

    @abstractmethod
    def open(self):
        """Puts `CAST` on the map, `HIDDEN` hidden, pairs, and sees that each has its statistics."""

    @abstractmethod
    def attack(self, *, critical=False):
        """Brute's attack on Kira, with whatever clicks this platform needs to aim or allow it.

        FFG: damage 7, crit 3 and 2 successes; 3 Advantage too if `critical`.
        D6: a damage total of 12, or of 15 if `critical`. If the platform has a resistance roll,
        its total is 10; otherwise the story answers the offer.
        """

    @abstractmethod
    def repeat_attack(self):
        """Delivers the last attack's own event again, as a retry or a second GM would."""

    @abstractmethod
    def start_turn(self, name, round_number):
        """Moves the tabletop's tracker there, starting a combat if need be. Brute acts first."""

    @abstractmethod
    def edit_damage(self, name, damage):
        """Changes the wounds, or the D6 level, by hand."""

    @abstractmethod
    def undo(self):
        """Presses the GM's Undo for the last hit."""

    @abstractmethod
    def undo_older(self, entry):
        """Presses Undo on the first of two hits and, once told what will change, goes ahead."""

    @abstractmethod
    def add_marker(self, name):
        """Puts on the token a marker that belongs to the GM or another add-on."""

    @abstractmethod
    def shown(self, name) -> Shown: ...

    def statuses(self, name) -> set[str]:
        """As in `shown`, also for a foe whose damage the platform does not show."""
        return self.shown(name).statuses

    @abstractmethod
    def told_to_players(self) -> str:
        """All that we wrote which a player is shown or, where a platform has no sheets, sent."""

    def pause(self, seconds):
        """A driver with a page overrides it, so that the page's routes keep being served."""
        time.sleep(seconds)
