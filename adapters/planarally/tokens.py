"""Keeps the map's tokens and the table in step: reports go one way and drawings the other."""

from collections import Counter, deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from pydantic import JsonValue

from adapters.core.service import Host
from adapters.planarally.drawing import Drawing
from adapters.planarally.labels import label_writes
from adapters.planarally.ledger import Ledger, Trackers
from adapters.planarally.live_map import LiveMap
from adapters.planarally.marks import mark_writes, our_trackers
from adapters.planarally.platform import Reading
from adapters.planarally.shapes import Shape

Job = Callable[[], Awaitable[object]]

_NOTE = "planarally-token {}"
_LABELS = ""
"""Stands for the labels where failures are counted by token."""
_TRIES = 3


@dataclass
class _Tracked:
    ledger: Ledger
    reading: Reading | None = None
    serial: int = 0
    drawing: Drawing | None = None
    is_current: bool = False
    """The drawing was built on the latest reading, so it overwrites no hand edit."""


def _trackers(shape: Shape) -> Trackers:
    return {tracker.name: tracker.value for tracker in reversed(our_trackers(shape))}


class Tokens:
    def __init__(self, live_map: LiveMap, host: Host, jobs: deque[Job]) -> None:
        """Whatever must reach the table in order is appended to `jobs`."""
        self._map, self._board, self._host, self._jobs = live_map, live_map.board, host, jobs
        self._tracked: dict[str, _Tracked] = {}
        self._serial = 0
        self._failures: Counter[str] = Counter()

    # In

    def look(self, *, afresh: bool = False) -> None:
        """Reports what has changed. Called after each event, so that no value goes unseen."""
        if not self._board.is_ready:
            return
        shapes = self._board.tokens
        gone = self._tracked.keys() - shapes.keys()
        self._tracked = {uuid: self._tracked.get(uuid) or self._recall(uuid) for uuid in shapes}
        self._record({u: t.ledger.seeing(_trackers(shapes[u])) for u, t in self._tracked.items()})
        self._serial += 1
        readings: dict[str, JsonValue] = {}
        in_view = {shape.name for shape in shapes.values() if not shape.hidden}
        for uuid, token in self._tracked.items():
            reading = self._read(shapes[uuid], token.ledger, in_view)
            if afresh or reading != token.reading:
                token.reading, token.serial, token.is_current = reading, self._serial, False
                readings[uuid] = reading.keys()
        if readings or gone or afresh:
            self._jobs.append(partial(self._host.report, self._serial, readings, [*shapes]))

    def _recall(self, uuid: str) -> _Tracked:
        return _Tracked(Ledger.model_validate(self._host.notes.get(_NOTE.format(uuid), {})))

    def _read(self, shape: Shape, ledger: Ledger, in_view: set[str]) -> Reading:
        return Reading(
            name=shape.name,
            hidden=shape.hidden,
            players_elsewhere=self._board.players_are_elsewhere,
            fog=self._board.surroundings.has_fog,
            players=self._board.players_of(shape),
            name_in_view=shape.name in in_view,
            name_hidden=not shape.name_visible,
            tracks=ledger.tracks,
            stamp=ledger.stamp,
        )

    def _record(self, ledgers: dict[str, Ledger]) -> None:
        notes: dict[str, JsonValue] = {}
        for uuid, ledger in ledgers.items():
            if ledger != self._tracked[uuid].ledger:
                self._tracked[uuid].ledger = ledger
                notes[_NOTE.format(uuid)] = ledger.keys()
        if notes:
            self._jobs.append(partial(self._host.save_notes, notes))

    # Out

    def take(self, uuid: str, basis: int, drawing: Drawing) -> None:
        """A drawing that is skipped is not lost: the newer report brings another."""
        token = self._tracked.get(uuid)
        if token and token.serial == basis:
            if drawing != token.drawing:
                del self._failures[uuid], self._failures[_LABELS]
            token.drawing, token.is_current = drawing, True
            # While the map loads, the trackers are as they were last seen.
            shape = self._board.shapes.get(uuid) if self._board.is_ready else None
            trackers = _trackers(shape) if shape else token.ledger.shown
            self._record({uuid: token.ledger.aiming_at(drawing, trackers)})

    def try_again(self) -> None:
        """After a load, which has also shown what became of every write."""
        self._failures.clear()
        self._record({uuid: token.ledger.read_back() for uuid, token in self._tracked.items()})

    @property
    def unwritable(self) -> list[str]:
        """What the server keeps failing to write to."""
        failed = {uuid for uuid, count in self._failures.items() if count >= _TRIES}
        names = [shape.name for uuid, shape in self._board.shapes.items() if uuid in failed]
        return [*names, "the status labels"] if _LABELS in failed else names

    def next_write(self) -> Job | None:
        """A write to make now, or a job to finish before it. None once the map is right."""
        if not self._board.is_ready:
            return None
        for uuid, token in self._tracked.items():
            if token.drawing is None or not token.is_current:
                continue
            if not mark_writes(self._board, self._board.shapes[uuid], token.drawing.look):
                del self._failures[uuid]
            elif self._failures[uuid] < _TRIES:
                self._record({uuid: token.ledger.about_to_send(token.drawing)})
                return self._jobs.popleft() if self._jobs else partial(self._mark, uuid)
        labels = {
            uuid: token.drawing.label
            for uuid, token in self._tracked.items()
            if token.drawing and not self._board.shapes[uuid].hidden  # Its drawing may be old.
        }
        if next(label_writes(self._board, labels), None) is None:
            del self._failures[_LABELS]
        elif self._failures[_LABELS] < _TRIES:
            return partial(self._label, labels)
        return None

    async def _mark(self, uuid: str) -> None:
        token = self._tracked[uuid]
        assert token.drawing is not None
        self._failures[uuid] += 1
        writes = mark_writes(self._board, self._board.shapes[uuid], token.drawing.look)
        await self._map.write_marks(uuid, writes)
        if self._board.is_ready and uuid in self._tracked:
            self._record({uuid: self._tracked[uuid].ledger.read_back()})

    async def _label(self, labels: dict[str, tuple[str, ...]]) -> None:
        # A label that trails a dragged token has not failed.
        writes = label_writes(self._board, labels)
        self._failures[_LABELS] += any(w.event != "Shapes.Position.Update" for w in writes)
        await self._map.write_labels(labels)
