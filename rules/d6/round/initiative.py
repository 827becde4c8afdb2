"""Who goes first, where the tabletop does not keep the turn order.

Every token has a slot of its own. By side, all of a side share one roll, and go by Perception.
"""

from collections.abc import Sequence
from typing import Annotated

from rules.base.calls import Call
from rules.base.errors import LimitReached, Refusal
from rules.base.model import Amount, AnyCase
from rules.base.words import listed
from rules.d6.checks.actions import SEVERAL_ACTIONS, count
from rules.d6.checks.crews import pilot_or_self
from rules.d6.checks.dice import Pool
from rules.d6.checks.skill_checks import roll_aloud, unknown_roll_option
from rules.d6.settings import settings
from rules.d6.tokens.characters import LIGHTSABER_COMBAT, Character
from rules.d6.tokens.codes import Code, DiceCode
from rules.d6.tokens.common import D6Token
from rules.engine import find, slots, timeline
from rules.engine.acting import hindrance
from rules.engine.commands import Command
from rules.engine.offering import offer, withdraw
from rules.engine.play import Play
from rules.state.clock import Side, Slot
from rules.state.offers import Button, Job, Option

_SIDES: dict[Side, str] = {"pc": "The party", "npc": "The other side"}
_MOST_REROLLS = 5
"""Dice that cannot differ, such as bare pips, would tie for ever."""


class Initiative(Command):
    """Rolls for the turn order: for these tokens, or for all who have no slot yet."""

    VERB = EXAMPLE = "initiative"

    total: Amount | None = None
    """One token's roll, which by side counts for all of its side."""
    pool: DiceCode | None = None
    side: Annotated[Side, AnyCase] | None = None
    """For an ally or a traitor."""
    first: Annotated[Side, AnyCase] | None = None
    """The side that the winner has chosen to go first this round."""
    remove: bool = False
    """Takes them out of the order."""

    def job(self) -> Job:
        return (self.VERB,)

    def open_to_player(self, play: Play) -> bool:
        """Their own roll, once; and the winner's choice, before anyone has acted."""
        if self.side or self.remove or self.pool:
            return False
        if self.first:
            own = (s for s in play.table.clock.slots if play.request.actor.controls(s.id))
            has_won = any(slot.side == _winner(play) for slot in own)
            return has_won and not self.targets and self.total is None and not _has_begun(play)
        if not find.actor_controls(play, self.targets):
            return False
        ids = [token.id for token in _named(play, self)]
        is_first = all(_standing_total(play, id) is None for id in ids)
        return is_first and find.actor_controls(play, ids)


def initiative(play: Play, command: Initiative) -> None:
    named = _named(play, command) if command.targets else []
    is_given = command.total is not None or command.pool is not None
    if is_given and len(named) != 1:
        raise Refusal(
            "A total is one token's roll. Select or name it. For example: initiative Tirog total=12"
        )
    play.log.title, was_open = "Initiative", play.table.clock.open_slot is not None
    is_reordered = bool(command.first or is_given) and not _has_begun(play)
    if is_reordered:
        timeline.set_clock(play, open_slot=None, claims=(), acted=(), turn=None)
    if command.remove:
        for token in _named(play, command):
            slots.leave(play, token)
            play.log.announce(token, f"{token} leaves the turn order.")
    elif command.first and not named:
        if not (is_reordered or command.force):
            raise LimitReached("Someone has acted, so it is too late to choose who goes first.")
        _put_first(play, command.first)
    else:
        _roll(play, command, named)
    if play.table.clock.slots or command.remove:
        _tell(play)
    if named and not command.remove and (left_out := slots.without_slot(play)):
        verb = "has" if len(left_out) == 1 else "have"
        told = f"{listed(map(str, left_out))} {verb} no place in the order yet."
        play.log.say(None, f"{told} `initiative` rolls for all who have none.", secret=True)
    if is_reordered and was_open:
        slots.open_next(play)


def _named(play: Play, command: Initiative) -> list[D6Token]:
    """A craft with a crew acts in their turns, and a total that is given for it is its pilot's."""
    tokens = find.each(play, command, D6Token)
    if command.total is not None or command.pool:
        return [pilot_or_self(play, token) for token in tokens]
    acting = (each for token in tokens for each in find.crew_of(play, token) or [token])
    return [*{each.id: each for each in acting if isinstance(each, D6Token)}.values()]


def _by_side(play: Play) -> bool:
    return settings(play).initiative_by == "side"


def _members(play: Play) -> list[D6Token]:
    tokens = (play.table.get(slot.id) for slot in play.table.clock.slots)
    return [token for token in tokens if isinstance(token, D6Token) and token.on_map]


def _has_begun(play: Play) -> bool:
    clock = play.table.clock
    return len(clock.claims) > 1 or any(token.marks.tally.taken for token in _members(play))


def _total_of(slot: Slot) -> int:
    return slot.score[1]


def _standing_total(play: Play, id: str, side: Side | None = None) -> int | None:
    """Its own or, by side, that of its side."""
    token = play.table.get(id)
    side = side or (slots.side_of(play, token) if token else None)
    own = (s for s in play.table.clock.slots if (s.side == side if _by_side(play) else s.id == id))
    return next(map(_total_of, own), None)


def _roll(play: Play, command: Initiative, named: list[D6Token]) -> None:
    waiting = [token for token in slots.without_slot(play) if isinstance(token, D6Token)]
    if not (tokens := named or waiting or _members(play)):
        raise Refusal("Nobody is on the table to roll for initiative.")
    if command.total is not None or command.pool:
        (token,) = tokens
        side = command.side or slots.side_of(play, token)
        total = command.total
        if total is None:
            total = _rolled(play, token, Code.read(command.pool))
        fellows = [t for t in (*_members(play), *waiting) if slots.side_of(play, t) == side]
        _enter(play, [token, *fellows * _by_side(play)], total, side)
        return
    members = _members(play)
    is_anew = command.side is None and all(token in members for token in tokens)
    if is_anew and _by_side(play):
        sides = {slots.side_of(play, token) for token in tokens}
        tokens = [token for token in members if slots.side_of(play, token) in sides]
    _roll_groups(play, _groups(play, tokens, command.side), keeps_standing=not is_anew)


def _groups(
    play: Play, tokens: list[D6Token], side: Side | None
) -> list[tuple[Side, list[D6Token]]]:
    """Those who share a roll, with their side."""
    sided = [(side or slots.side_of(play, token), token) for token in tokens]
    if not _by_side(play):
        return [(own, [token]) for own, token in sided]
    groups = [(each, [token for own, token in sided if own == each]) for each in _SIDES]
    return [group for group in groups if group[1]]


def _roll_groups(
    play: Play, groups: list[tuple[Side, list[D6Token]]], *, keeps_standing: bool
) -> None:
    rolling = []
    for side, tokens in groups:
        standing = _standing_total(play, tokens[0].id, side)
        able = [token for token in tokens if _perception(token) and not hindrance(play, token)]
        if standing is not None and ((keeps_standing and _by_side(play)) or not able):
            _enter(play, tokens, standing, side)
        elif able:
            rolling.append((side, tokens, max(able, key=_perception)))
        else:
            _leave_to_a_person(play, tokens[0], side)
    for _ in range(_MOST_REROLLS):
        first_step = len(play.log.steps)
        totals = [_rolled(play, roller, _perception(roller)) for _, _, roller in rolling]
        if not (_by_side(play) and len(totals) > len({*totals})):
            break
        play.log.announce(None, "A tie, so both sides roll again.")
        if any(roller.hidden for _, _, roller in rolling):
            # Even their own second roll would tell the players that someone is there.
            play.log.keep_secret(since=first_step)
    for (side, tokens, _), total in zip(rolling, totals, strict=True):
        _enter(play, tokens, total, side)


def _perception(token: D6Token) -> Code:
    return token.code("perception") if isinstance(token, Character) else Code()


def _rolled(play: Play, roller: D6Token, code: Code) -> int:
    """It is no action, so only injuries count."""
    of_actions = [play.rules.status(id).name for id in (SEVERAL_ACTIONS, LIGHTSABER_COMBAT)]
    modifiers = roller.modifiers(play.rules, "perception")
    pool = Pool.of(code).modified(each for each in modifiers if each[1] not in of_actions)
    return roll_aloud(play, roller, pool, f"initiative:{roller.id}", "for initiative")


def _leave_to_a_person(play: Play, token: D6Token, side: Side) -> None:
    prompt = f"{token} rolls Perception for initiative."
    enter = unknown_roll_option(Initiative(targets=(token.id,), side=side))
    job, skills = Initiative().job(), ("perception", "initiative")
    offer(play, token, prompt, [enter], owner=token.id, job=job, skills=skills)
    play.log.say(token, prompt)


def _enter(play: Play, tokens: Sequence[D6Token], total: int, side: Side) -> None:
    """A newcomer goes where its side has chosen to, and a new total takes that choice back."""
    fellows = (slot for slot in play.table.clock.slots if slot.side == side)
    is_put_first = any(slot.score[0] and _total_of(slot) == total for slot in fellows)
    for token in tokens:
        withdraw(play, token, Initiative().job())
        ties = (side == "pc", _perception(token).in_pips)
        score = (is_put_first, total, *(ties if _by_side(play) else reversed(ties)))
        slots.enter(play, token, tuple(map(int, score)), shown=str(total), side=side, own=True)


def _winner(play: Play) -> Side | None:
    rolled = play.table.clock.slots
    is_contested = _by_side(play) and len({slot.side for slot in rolled}) > 1
    return max(rolled, key=lambda slot: slot.score[1:]).side if is_contested else None


def _put_first(play: Play, side: Side | None) -> None:
    if side and _winner(play) is None:
        raise Refusal("Both sides must have rolled, by side, before one can be put first.")
    ordered = (
        slot.model_copy(update={"score": (int(slot.side == side), *slot.score[1:])})
        for slot in play.table.clock.slots
    )
    timeline.set_clock(play, slots=tuple(ordered))
    if side:
        play.log.announce(None, f"{_SIDES[side]} goes first.")


def _tell(play: Play) -> None:
    slots.tell_order(play)
    winner, order = _winner(play), slots.order_of(play).slots
    if winner is None or order[0].side != winner or _has_begun(play):
        return
    call = Call(verb=Initiative.VERB, values={"first": "npc" if winner == "pc" else "pc"})
    option = Option(id="go-last", label=f"{_SIDES[winner]} goes last", calls=(call,))
    play.log.buttons.append(Button(option=option, owner=order[0].id))


def roll_for_the_round(play: Play) -> None:
    if members := [token for token in _members(play) if not token.is_gone]:
        _put_first(play, None)
        _roll_groups(play, _groups(play, members, None), keeps_standing=False)
        _tell(play)


def give_further_turns(play: Play) -> None:
    """Everyone's first action comes before anyone's second."""

    def has_more(token: D6Token) -> bool:
        tally = token.marks.tally
        is_left = tally.declared > max(tally.taken, 1 + tally.further_turns)
        return is_left and not hindrance(play, token)

    if again := [*filter(has_more, _members(play))]:
        for token in again:
            count(play, token, further_turns=token.marks.tally.further_turns + 1)
        ids, clock = {token.id for token in again}, play.table.clock
        acted = tuple(id for id in clock.acted if id not in ids)
        claims = tuple(claim for claim in clock.claims if claim[0] not in ids)
        timeline.set_clock(play, acted=acted, claims=claims, open_slot=None)
        play.log.say(None, f"Further actions: {listed(map(str, again))}.")
