"""Reading the turn order: which slots are still to come, and who could take each."""

from collections import Counter
from collections.abc import Iterable

from rules.book.bars import LAST_SLOT
from rules.book.rulebook import Rulebook
from rules.state.clock import Clock, Slot
from rules.state.tokens import BLANK, Token


class Order:
    def __init__(self, clock: Clock, tokens: Iterable[Token], rules: Rulebook) -> None:
        self._clock, self._rules = clock, rules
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
        return [token for token in self._waiting_for(slot) if not self.must_wait(token, slot)]

    def must_wait(self, token: Token, slot: Slot) -> bool:
        """Whether it is held to its side's last slot, and another can take this one."""
        if not token.barred_by(self._rules, LAST_SLOT):
            return False
        is_last = not any(each != slot and self.fits(each, token.id) for each in self.to_come())
        free = (t for t in self._waiting_for(slot) if not t.barred_by(self._rules, LAST_SLOT))
        return not is_last and any(free)

    def _waiting_for(self, slot: Slot) -> list[Token]:
        fitting = (each for each in self._waiting if self._pool_of(each) == self._pool_of(slot))
        return [self.members[each.id] for each in fitting]

    def _pool_of(self, slot: Slot) -> tuple[str, str, bool]:
        """Slots with the same one are interchangeable.

        Hidden foes keep to their own, or players would see a slot that nobody can take.
        """
        is_hidden = slot.id in self.members and self.members[slot.id].hidden
        return slot.side, slot.id if slot.own else "", is_hidden

    def fits(self, slot: Slot, token: str) -> bool:
        return any(
            each.id == token and self._pool_of(each) == self._pool_of(slot) for each in self.slots
        )

    def to_come(self, *, after_open: bool = False) -> list[Slot]:
        """A side that has fewer left to act than slots loses its last ones.

        `after_open` expects somebody to take the open slot, if nobody has yet.
        """
        left, coming = Counter(map(self._pool_of, self._waiting)), []
        if after_open and self.open and not self._clock.takers.get(self.open.id):
            left[self._pool_of(self.open)] -= 1
        for slot in self.slots:
            if slot.id not in self._clock.takers and left[self._pool_of(slot)] > 0:
                left[self._pool_of(slot)] -= 1
                coming.append(slot)
        return coming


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
