"""What a maneuver costs. They are counted only while the token's turn is open."""

from collections.abc import Collection
from typing import Annotated, Literal, NamedTuple, Self

from rules.base.errors import LimitReached, Refusal, Remedy
from rules.base.model import AnyCase, Reference
from rules.book.bars import NO_MANEUVER
from rules.book.vocabulary import Cause, Effect
from rules.engine import find
from rules.engine.acting import crew_hindrance, helplessness, hindrance, may_act
from rules.engine.commands import Command
from rules.engine.effects import end_conditions, inflict
from rules.engine.play import Play
from rules.engine.timeline import note_event
from rules.ffg.harm.wounds import hurt
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.figures import NO_EFFORT, NO_FREE_MANEUVER, ONE_MANEUVER

EFFORT = 2
"""The strain for a maneuver that is not free."""
_PAID_FOR = "free-maneuver"
_NO_ACTION_LEFT = Effect(status="action-spent", until="this-turn")


class ManeuverCommand(Command):
    """It may take a maneuver."""

    pay: Annotated[Literal["strain", "action"], AnyCase] | None = None
    """What a maneuver that is not free is paid with. By default, strain."""


class CrewManeuver(ManeuverCommand):
    """It may be a craft's."""

    by: Reference | None = None
    """Who aboard takes it. A player who names nobody means their own character."""

    def pinned(self, play: Play) -> Self:
        command, actor = super().pinned(play), play.request.actor
        aboard = (id for token in find.targets(play, self.targets) for id in token.crew)
        own = None if actor.is_gm or play.approved else next(filter(actor.controls, aboard), None)
        by = find.named(play, self.by).id if self.by else own
        return command.model_copy(update={"by": by}) if by else command

    def open_to_player(self, play: Play) -> bool:
        is_own_hand = not self.by or play.request.actor.controls(find.named(play, self.by).id)
        return is_own_hand and find.actor_controls(play, self.targets)


class Allowance(NamedTuple):
    """Where one token's turn stands."""

    hand: FfgToken
    taken: int
    is_free: bool
    is_prepaid: bool
    problem: str
    """Why it can take no more, if it cannot."""

    @property
    def costs(self) -> bool:
        return not (self.is_free or self.is_prepaid)


def hand_on(
    play: Play, token: FfgToken, *, piloting: bool = False, by: str | None = None
) -> FfgToken | None:
    """Who aboard a craft makes its maneuver, where that is known."""
    aboard = {each.id: each for each in find.crew_of(play, token) if isinstance(each, FfgToken)}
    if by and token.is_craft and by not in aboard:
        raise Refusal(f"`by` must be someone aboard {token}.")
    if by in aboard:
        return aboard[by]
    pilot, acting = aboard.get(token.pilot or ""), aboard.get(play.table.clock.turn or "")
    if pilot and helplessness(play, pilot):
        return acting
    is_crafts_turn = play.table.clock.turn == token.id
    return pilot or acting if piloting else acting or (pilot if is_crafts_turn else None)


def allowance(play: Play, token: FfgToken, hand: FfgToken | None = None) -> Allowance | None:
    """None outside their turn, when nothing is counted."""
    hand, rules, clock = hand or token, play.rules, play.table.clock
    if clock.turn not in (token.id, hand.id):
        return None
    taken, problem = hand.turn_so_far(clock).maneuvers, ""
    if not hand.has_a_maneuver_left(clock):
        problem = f"{hand} has taken two maneuvers this turn, and nothing buys a third."
    elif taken and (causes := hand.barred_by(rules, ONE_MANEUVER)):
        problem = f"{hand} can take only one maneuver a turn: {causes}."
    is_free = not (taken or hand.barred_by(rules, NO_FREE_MANEUVER))
    return Allowance(hand, taken, is_free, hand.has(_PAID_FOR), problem)


def take_maneuver(
    play: Play,
    command: ManeuverCommand,
    token: FfgToken,
    *,
    piloting: bool = False,
    keeping: Collection[str] = (),
) -> bool:
    """Whether to go on. The statuses in `keeping` are not lost by it, as aim is by most."""
    by = command.pinned(play).by if isinstance(command, CrewManeuver) else None
    hand = hand_on(play, token, piloting=piloting, by=by)
    problem = crew_hindrance(play, token, NO_MANEUVER, hand)
    if not may_act(play, command, [hand, token], problem):
        return False
    if now := allowance(play, token, hand):
        if now.problem and not command.force:
            raise LimitReached(now.problem)
        if not now.is_free:
            _pay(play, command, now.hand)
        if piloting and hand:
            _strain_the_craft(play, command, token)
        _count(play, now.hand)
    for each in filter(None, (hand, token)):
        note_event(play, each, "maneuver", keeping=keeping)
    return True


def _count(play: Play, token: FfgToken) -> None:
    so_far = token.turn_so_far(play.table.clock)
    token.marks.turn = so_far.model_copy(update={"maneuvers": so_far.maneuvers + 1})


def _uses_prepaid(token: FfgToken) -> bool:
    first = next((held for held in token.conditions if held.status == _PAID_FOR), None)
    return bool(end_conditions(token, lambda held: held is first))


def _pay(play: Play, command: ManeuverCommand, hand: FfgToken) -> None:
    if _uses_prepaid(hand):
        return
    if command.pay == "action":
        give_up_action(play, command, hand)
    elif (problem := effort_problem(play, hand, "this maneuver")) and not command.force:
        if action_problem(play, hand):
            raise LimitReached(problem)
        call = command.pinned(play).call().with_values({"pay": "action"})
        raise Refusal(
            f"{problem} It can give up its action for it, with `pay=action`.",
            remedy=Remedy("action", "Give up the action", call),
        )
    elif not hand.is_group:
        play.log.say(hand, f"{hand} has no free maneuver left, and pays for this one.")
        hurt(play, hand, strain=EFFORT, chosen=True)


def _strain_the_craft(play: Play, command: ManeuverCommand, craft: FfgToken) -> None:
    strain, problem = cost_to_craft(play, craft)
    if problem and not command.force:
        raise LimitReached(problem)
    if strain:
        hurt(play, craft, strain=strain, chosen=True)
    elif craft.turn_so_far(play.table.clock).maneuvers:
        _uses_prepaid(craft)
    _count(play, craft)


def cost_to_craft(play: Play, craft: FfgToken) -> tuple[int, str]:
    """The system strain for its pilot's next maneuver, and why it cannot be paid, if it cannot."""
    is_second = craft.turn_so_far(play.table.clock).maneuvers
    if not is_second or craft.has(_PAID_FOR) or craft.is_group:
        return 0, ""
    return EFFORT, effort_problem(play, craft, "a second maneuver")


def effort_problem(play: Play, token: FfgToken, what: str) -> str:
    """Why it cannot spend strain, if it cannot."""
    if token.is_group:
        group = "squadron" if token.is_craft else "minion group"
        return f"{token} is a {group}, and cannot spend strain on {what}."
    causes = token.barred_by(play.rules, NO_EFFORT)
    return causes and f"{token} cannot spend strain on {what}: {causes}."


def action_problem(play: Play, hand: FfgToken) -> str:
    """Why it has no action to give up, if it has none."""
    has_acted = hand.turn_so_far(play.table.clock).acted
    return hindrance(play, hand) or f"{hand} has already used its action this turn." * has_acted


def give_up_action(play: Play, command: Command, hand: FfgToken) -> None:
    if (problem := action_problem(play, hand)) and not command.force:
        raise LimitReached(problem)
    play.log.announce(hand, f"{hand} gives up its action for a maneuver.")
    inflict(play, hand, [_NO_ACTION_LEFT], Cause(label="Action given up"))
