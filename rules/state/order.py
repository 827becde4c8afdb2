"""Reading the turn order: which slots are still to come, and who could take each."""

from collections import Counter
from collections.abc import Iterable

from rules.book.rulebook import Rulebook
from rules.state.clock import Clock, Slot
from rules.state.tokens import Token


class Order:
    def __init__(self, clock: Clock, tokens: Iterable[Token], rules: Rulebook) -> None:
        self._clock = clock
        present = {token.id: token for token in tokens if token.on_map}
        slots = [slot for slot in clock.slots if slot.id in present or slot.id in clock.takers]
        # Ties go to the party, and then to whoever rolled first.
        self.slots = sorted(slots, key=lambda slot: (slot.score, slot.side == "pc"), reverse=True)
        self.members = {slot.id: present[slot.id] for slot in self.slots if slot.id in present}
        self._waiting = [
            slot
            for slot in self.slots
            if slot.id in present and slot.id not in clock.acted
            if not _is_out(present[slot.id], rules)
        ]

    @property
    def open(self) -> Slot | None:
        return next((slot for slot in self.slots if slot.id == self._clock.open_slot), None)

    def candidates(self, slot: Slot) -> list[Token]:
        """Those who could still take it."""
        fitting = (each for each in self._waiting if _pool_of(each) == _pool_of(slot))
        return [self.members[each.id] for each in fitting]

    def fits(self, slot: Slot, token: str) -> bool:
        return any(each.id == token and _pool_of(each) == _pool_of(slot) for each in self.slots)

    def to_come(self, *, after_open: bool = False) -> list[Slot]:
        """A side that has fewer left to act than slots loses its last ones.

        `after_open` expects somebody to take the open slot, if nobody has yet.
        """
        left, coming = Counter(map(_pool_of, self._waiting)), []
        if after_open and self.open and not self._clock.takers.get(self.open.id):
            left[_pool_of(self.open)] -= 1
        for slot in self.slots:
            if slot.id not in self._clock.takers and left[_pool_of(slot)] > 0:
                left[_pool_of(slot)] -= 1
                coming.append(slot)
        return coming


def _pool_of(slot: Slot) -> tuple[str, str]:
    """Slots with the same one are interchangeable."""
    return slot.side, slot.id if slot.own else ""


def _is_out(token: Token, rules: Rulebook) -> bool:
    return token.is_gone or token.has("unconscious") or token.health(rules) == "down"
