"""The initiative window, read as turns, rounds and the end of an encounter."""

from dataclasses import dataclass, field
from typing import Any

from adapters.core.events import tracker_moved
from adapters.core.platform import Context
from rules import Clock
from rules.base import Call, Frozen, Request


class Move(Frozen):
    """The window has arrived at a turn, or with no `shape` the fight is over."""

    location: int
    shape: str | None = None
    round: int = 0
    """As the window counts: from 0 or 1, and on from one fight to the next."""
    from_round: int = 0
    """The round in which the window was before."""
    resets: bool = False
    unseen: bool = False
    """Players are not shown this entry, as is so at first of each that a DM adds."""
    is_switched_on: bool = False
    """INI is on. Turns can be played without it."""


class RoundCount(Frozen):
    """Ties the window's count of rounds to the table's, for one encounter in one location."""

    location: int
    encounter: int
    offset: int
    last: Move

    @classmethod
    def after(cls, move: Move, old: "RoundCount | None", clock: Clock) -> "RoundCount":
        if move.resets:
            # The reset button opens a fight, or another round at a table that rolls each round.
            offset = clock.round + (len(clock.acted) > 1) - move.round
        elif old and old.holds(move.location, clock):
            offset = old.offset
        else:
            offset = clock.round - move.from_round
        return cls(location=move.location, encounter=clock.encounter, offset=offset, last=move)

    def holds(self, location: int, clock: Clock) -> bool:
        return (self.location, self.encounter) == (location, clock.encounter)


def read_move(count: RoundCount, context: Context) -> Request | None:
    move, clock = count.last, context.table.clock
    if move.shape is None:
        is_fighting = clock.round > 1 or clock.acted
        return Request(commands=[Call(verb="end-encounter")]) if is_fighting else None
    token, round_number = context.token_id(move.shape), move.round + count.offset
    return tracker_moved(context.table, token, round_number, unseen=move.unseen)


@dataclass
class InitiativeWindow:
    """Follows one location's initiative, and says when the turn has passed."""

    location: int = 0
    order: list[str] = field(default_factory=list)
    groups: set[str] = field(default_factory=set)
    """The entries that stand for a whole group of shapes."""
    shown: set[str] = field(default_factory=set)
    """The entries that players see."""
    turn: int = 0
    round: int = 0
    running: bool = False
    """The order is no longer just being set up."""
    is_switched_on: bool = False
    _told: tuple[int, str | None] = (0, None)

    @property
    def acting(self) -> str | None:
        return self.order[self.turn] if 0 <= self.turn < len(self.order) else None

    def hear(self, event: str, payload: Any) -> Move | None:
        match event.removeprefix("Initiative."):
            case "Set":
                self._take(payload)
            case "Option.Set":
                entries = {"isGroup": self.groups, "isVisible": self.shown}[payload["option"]]
                (entries.add if payload["value"] else entries.discard)(payload["shape"])
            case "Remove":
                self.order = [shape for shape in self.order if shape != payload]
            case "Turn.Set":  # The removal that shifted the index follows.
                self.turn = payload
                return None
            case "Turn.Update":
                self.turn = payload["turn"]
                if not payload["direction"]:  # The reset button, whose round follows.
                    return None
                self.running = True
            case "Round.Update":
                return self._change_round(payload)
            case "Active.Set":
                self.is_switched_on = payload
                if not payload:
                    return self._end()
                self.running, self._told = True, (self.round, None)
            case "Wipe":
                self.order = []
                return self._end()
        return self._arrive()

    def _take(self, state: Any) -> None:
        self.order = [entry["shape"] for entry in state["data"]]
        self.groups = {entry["shape"] for entry in state["data"] if entry["isGroup"]}
        self.shown = {entry["shape"] for entry in state["data"] if entry["isVisible"]}
        self.turn, self.round = state["turn"], state["round"]
        self.is_switched_on = state["isActive"]
        if state["location"] != self.location:
            self.location, self.running = state["location"], False

    def resume(self, last: Move) -> Move | None:
        """Catch up with a fight that went on, or ended, while the bridge was away."""
        self.running, self._told = True, (last.round, last.shape)
        if not self.order or (last.is_switched_on and not self.is_switched_on):
            return self._end()
        return self._arrive(resets=self.round < last.round)

    def _change_round(self, update: Any) -> Move | None:
        self.round, self.running = update["round"], True
        if not update["direction"]:
            self._told = (self.round, None)
            return self._arrive(resets=True)
        # Where the order has wrapped around, its first turn follows.
        return self._arrive() if update["processEffects"] else None

    def _arrive(self, *, resets: bool = False) -> Move | None:
        before, self._told = self._told, (self.round, self.acting)
        if not self.running or self.acting is None or before == self._told:
            return None
        return Move(
            location=self.location,
            shape=self.acting,
            round=self.round,
            from_round=before[0],
            resets=resets,
            unseen=self.acting not in self.shown,
            is_switched_on=self.is_switched_on,
        )

    def _end(self) -> Move | None:
        was_running, self.running = self.running, False
        return Move(location=self.location) if was_running else None
