"""Reading the turn order: which slots are still to come, and who could take each."""

from collections import Counter
from collections.abc import Iterable

from rules.book.rulebook import Rulebook
from rules.state.clock import Clock, Slot
from rules.state.tokens import BLANK, Token


class Order:
    def __init__(self, clock: Clock, tokens: Iterable[Token], rules: Rulebook) -> None:
        self._clock = clock
        present = _in_the_fight(tokens)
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


def not_in_order(clock: Clock, tokens: Iterable[Token], rules: Rulebook) -> list[Token]:
    """Who could roll for one and has not. A craft with a crew acts in their turns."""
    present, rolled = _in_the_fight(tokens), {slot.id for slot in clock.slots}

    def could_roll(token: Token) -> bool:
        is_beaten = token.is_gone or (token.health(rules) == "down" and not token.in_party)
        return not (token.kind == BLANK or token.crew or token.id in rolled or is_beaten)

    return [*filter(could_roll, present.values())]


def _in_the_fight(tokens: Iterable[Token]) -> dict[str, Token]:
    """Those on the map, and those aboard a craft that is."""
    everyone = [*tokens]
    aboard = {id for token in everyone if token.on_map for id in token.crew}
    return {token.id: token for token in everyone if token.on_map or token.id in aboard}
