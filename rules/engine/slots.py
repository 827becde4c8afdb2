"""The turn order, where the bridge keeps it. Each game rolls for the slots in its own way."""

from rules.base.errors import Refusal
from rules.base.model import Frozen
from rules.book.bars import LAST_SLOT
from rules.engine import find, timeline
from rules.engine.play import Play
from rules.engine.timeline import set_clock
from rules.state.clock import Side, Slot
from rules.state.order import Order, not_in_order
from rules.state.steps import Step
from rules.state.tokens import Token

_SIDES: dict[Side, str] = {"pc": "PC", "npc": "NPC"}


def order_of(play: Play) -> Order:
    return Order(play.table.clock, play.table.peek(), play.rules)


def side_of(play: Play, token: Token) -> Side:
    """The one for which it rolled, and otherwise that of its kind or its crew."""
    rolled = next((slot.side for slot in play.table.clock.slots if slot.id == token.id), None)
    return rolled or ("pc" if find.is_with_party(play, token) else "npc")


def without_slot(play: Play) -> list[Token]:
    waiting = {token.id for token in not_in_order(play.table.clock, play.table.peek(), play.rules)}
    return play.table.where(lambda token: token.id in waiting)


def enter(
    play: Play,
    token: Token,
    score: tuple[int, ...],
    *,
    shown: str = "",
    side: Side | None = None,
    own: bool = False,
) -> None:
    """In place of any slot that it has. A late one above the open slot waits for the next round."""
    timeline.open_encounter(play)
    shown = "" if play.log.blind else shown
    slot = Slot(id=token.id, side=side or side_of(play, token), score=score, shown=shown, own=own)
    others = tuple(each for each in play.table.clock.slots if each.id != token.id)
    set_clock(play, slots=(*others, slot))
    order = order_of(play)
    if order.open and slot in order.slots[: order.slots.index(order.open)]:
        _note_claim(play, slot.id, play.table.clock.takers.get(slot.id, ""))


def leave(play: Play, token: Token) -> None:
    clock = play.table.clock
    set_clock(play, slots=tuple(slot for slot in clock.slots if slot.id != token.id))


def drop_to_last(play: Play, token: Token) -> bool:
    """Moves the slot that it took this round, or else its own. Says whether there was one."""
    clock = play.table.clock
    taken = next((id for id, taker in clock.claims if taker == token.id), token.id)
    if not any(slot.id == taken for slot in clock.slots):
        return False
    last = {"score": (min(slot.score[0] for slot in clock.slots) - 1,), "shown": "dropped to last"}
    moved = (slot.model_copy(update=last) if slot.id == taken else slot for slot in clock.slots)
    set_clock(play, slots=tuple(moved))
    return True


def tell_order(play: Play) -> None:
    order = order_of(play)
    seen = [slot for slot in order.slots if not _is_hidden(order, slot)]
    play.log.figures |= {"slots": [slot.side for slot in order.slots]}
    told, public = (
        f"The order: {', '.join(_name_of(order, slot) for slot in slots)}." if slots else ""
        for slots in (order.slots, seen)
    )
    play.log.say(None, told or "There is no turn order.", public=public)


def _name_of(order: Order, slot: Slot) -> str:
    return (
        str(order.members[slot.id]) if slot.own and slot.id in order.members else _SIDES[slot.side]
    )


def _is_hidden(order: Order, slot: Slot) -> bool:
    return slot.id in order.members and order.members[slot.id].hidden


class Stepped(Frozen):
    """Where a `next` led. Played again it leads there too, or a correction would move the turn."""

    was_last: bool = False
    new_round: bool = False
    slot: str | None = None
    taker: str | None = None


def open_next(play: Play, before: Stepped | None = None) -> Stepped:
    if not play.table.clock.slots:
        raise Refusal("There is no turn order yet. Roll for one first, with `initiative`.")
    timeline.end_turn(play)
    was_last = before.was_last if before else not order_of(play).to_come()
    for hook in play.game.after_last_slot if was_last else ():
        hook(play)
    new_round = before.new_round if before else not order_of(play).to_come()
    if new_round:
        finish_round(play)
    order = order_of(play)
    kept = [slot for slot in order.slots if before and slot.id == before.slot]
    if not (coming := kept or order.to_come()):
        play.log.say(None, "Nobody in the order can act.")
        return Stepped(was_last=was_last, new_round=new_round)
    slot, candidates = coming[0], order.candidates(coming[0])
    only = candidates[0].id if len(candidates) == 1 else None
    taker = play.table.get(before.taker if before and kept else only)
    _open(play, slot)
    play.log.figures |= {"side": slot.side}
    if taker:
        take_turn(play, taker)
    else:
        told = f"Round {play.table.clock.round}: the next slot is {_SIDES[slot.side]}."
        public = "" if _is_hidden(order, slot) else told
        play.log.steps.append(Step(kind="clock", text=told, public=public))
    return Stepped(
        was_last=was_last, new_round=new_round, slot=slot.id, taker=taker.id if taker else None
    )


def finish_round(play: Play) -> None:
    """Whoever took no slot still has a turn go by, as they may be bleeding or staggered."""
    for id in order_of(play).members:
        token = play.table.get(id)
        if token and id not in play.table.clock.acted and _turn_matters(play, token):
            timeline.start_turn(play, token)
    timeline.end_round(play)


def _turn_matters(play: Play, token: Token) -> bool:
    if token.is_gone:
        return False
    awaited = (held.ends.turn_of for each in play.table.peek() for held in each.conditions)
    return any(held.effect.each_turn for held in token.conditions) or token.id in awaited


def _open(play: Play, slot: Slot) -> None:
    set_clock(play, open_slot=slot.id)
    _note_claim(play, slot.id, "")


def _note_claim(play: Play, slot: str, taker: str) -> None:
    set_clock(play, claims=tuple((play.table.clock.takers | {slot: taker}).items()))


def is_open_for(play: Play, token: Token) -> bool:
    """Whether the open slot is still free, and one that the token could take."""
    clock = play.table.clock
    if clock.open_slot is None or clock.takers.get(clock.open_slot) or token.id in clock.acted:
        return False
    order = order_of(play)
    return order.open is not None and order.fits(order.open, token.id)


def too_early(play: Play, token: Token) -> str:
    """Why it must leave the open slot to another of its side, if it must."""
    order = order_of(play)
    if order.open and order.must_wait(token, order.open):
        return f"{token} must take its side's last slot: {token.barred_by(play.rules, LAST_SLOT)}."
    return ""


def move_on_for(play: Play, token: Token) -> None:
    """A turn that is started by hand takes the next slot, where that is its side's."""
    if token.id not in play.table.clock.acted and not is_open_for(play, token):
        order = order_of(play)
        for slot in order.to_come()[:1]:
            if order.fits(slot, token.id):
                _open(play, slot)


def take_turn(play: Play, token: Token) -> None:
    claim(play, token)
    timeline.start_turn(play, token)


def claim(play: Play, token: Token) -> None:
    clock = play.table.clock
    if clock.open_slot and is_open_for(play, token):
        _note_claim(play, clock.open_slot, token.id)
