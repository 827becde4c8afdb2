"""What a token's trackers last showed, from which a change is known for a hand edit.

PlanarAlly cannot stamp a write. So the bridge keeps each token's sheet and stamp in a ledger of
its own, which it stores before it writes to a tracker and before it reports the sheet.
"""

from collections.abc import Mapping
from typing import Self

from adapters.core.sheets import Stamp, Tracks, Values
from adapters.planarally.drawing import Dial, Drawing
from rules.base import Frozen

Trackers = Mapping[str, int]
"""The values of our trackers on a token, by name."""


class Ledger(Frozen):
    tracks: Tracks = {}
    """The sheet: the values that have reached the token, and the hand edits since."""
    stamped: Tracks = {}
    """`tracks` as the last write left them."""
    writes: int = 0
    dials: dict[str, Dial] = {}
    shown: dict[str, int] = {}
    sending: dict[str, int] = {}
    """Tracker values that may or may not have arrived."""

    @property
    def stamp(self) -> Stamp:
        # The count tells two writes of the same values apart. No table has a track of that name.
        return Stamp(revision=0, values=Values(tracks=self.stamped | {"writes": self.writes}))

    def aiming_at(self, drawing: Drawing, trackers: Trackers) -> Self:
        """Takes the drawing's values, but for those that must first reach their tracker."""
        shown = {name: trackers[name] for name in drawing.dials if name in trackers}
        aimed = self.model_copy(update={"dials": drawing.dials, "shown": shown})
        if drawing.tracks is None:
            return aimed
        return aimed._written(drawing.tracks | aimed._readings(shown))

    def about_to_send(self, drawing: Drawing) -> Self:
        bars = drawing.look.bars
        sending = {bar.name: bar.value for bar in bars if self.shown.get(bar.name) != bar.value}
        return self.model_copy(update={"sending": sending})

    def read_back(self) -> Self:
        """The server has been asked since, so what has not arrived never will."""
        return self.model_copy(update={"sending": {}})

    def seeing(self, trackers: Trackers) -> Self:
        shown = {name: trackers[name] for name in self.dials if name in trackers}
        if shown == self.shown:
            return self
        # A tracker that we were creating can only have started at the value that we gave it.
        before = self.sending | self.shown
        changed = {name: value for name, value in shown.items() if value != self.shown.get(name)}
        ours = {
            name: value
            for name, value in changed.items()
            if name not in before or value == self.sending.get(name)
        }
        ledger = self._written(self.tracks | self._readings(ours))
        tracks = dict(ledger.tracks)
        for name, value in changed.items():
            if name not in ours:
                _edit(tracks, self.dials[name], before[name], value)
        sending = {name: value for name, value in self.sending.items() if name not in ours}
        return ledger.model_copy(update={"tracks": tracks, "shown": shown, "sending": sending})

    def _readings(self, trackers: Trackers) -> Tracks:
        dials = ((self.dials[name], value) for name, value in trackers.items())
        return {dial.track: dial.read(value) for dial, value in dials if dial.exact}

    def _written(self, tracks: Tracks) -> Self:
        if tracks == self.tracks:
            return self
        stamp = {"stamped": tracks, "writes": self.writes + 1}
        return self.model_copy(update={"tracks": tracks, **stamp})


def _edit(tracks: Tracks, dial: Dial, old: int, new: int) -> None:
    held = tracks.get(dial.track)
    if dial.adds and isinstance(held, int):
        tracks[dial.track] = held + new - old
    else:
        tracks[dial.track] = dial.read(new)
