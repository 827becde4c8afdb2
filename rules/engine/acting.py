"""Who may act: the one question that every verb asks, of characters, crews and craft."""

from collections.abc import Iterable, Sequence

from rules.base.errors import LimitReached
from rules.book.bars import NO_ACTION, NO_MANEUVER, NO_WEAPONS
from rules.book.modifiers import Figure
from rules.engine import find, slots
from rules.engine.commands import Command
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.engine.stays import end_stay
from rules.state.offers import Option
from rules.state.tokens import Token

_CANNOT = {
    NO_ACTION: "can take no action",
    NO_MANEUVER: "can take no maneuver",
    NO_WEAPONS: "cannot fire",
}


def hindrance(
    play: Play, token: Token | None, bar: Figure = NO_ACTION, tags: Iterable[str] = ()
) -> str:
    """Why it cannot, if it cannot."""
    causes = token.barred_by(play.rules, bar, tags) if token else ""
    return causes and f"{token} {_CANNOT[bar]}: {causes}."


def helplessness(play: Play, token: Token) -> str:
    """Why it can do nothing at all, not even what is neither an action nor a maneuver."""
    return hindrance(play, token, NO_MANEUVER) and hindrance(play, token)


def crew_hindrance(play: Play, craft: Token, bar: Figure, hand: Token | None = None) -> str:
    """The craft's own, or that of whoever works it. With no `hand`, anyone aboard will do."""
    aboard = find.crew_of(play, craft)
    actor = play.request.actor
    own = [member for member in aboard if actor.controls(member.id)]
    reasons = [hindrance(play, member, bar) for member in ([hand] if hand else own or aboard)]
    return hindrance(play, craft, bar) or (reasons[0] if reasons and all(reasons) else "")


def may_act(play: Play, command: Command, doers: Sequence[Token | None], *problems: str) -> bool:
    """Whether to go on. A problem is a limit, or for a tabletop's roll a question to the GM."""
    problem = next(filter(None, problems), "")
    # Whoever acts in their side's open slot has taken it.
    claimant = next((doer for doer in doers if doer and slots.is_open_for(play, doer)), None)
    problem = problem or (slots.too_early(play, claimant) if claimant else "")
    if claimant and (not problem or command.force):
        slots.take_turn(play, claimant)
        problem = helplessness(play, claimant)
    if not problem or command.force:
        for doer in filter(None, doers):
            _note_acting(play, doer)
        return True
    if not play.request.from_tabletop or (play.rerun and play.rerun.was_a_hit):
        raise LimitReached(problem)
    call = command.pinned(play).call().with_values({"force": True})
    allow = Option(id="force", label="Allow anyway", calls=(call,))
    offer(play, None, f"{problem} Does its roll count?", [allow])
    play.log.say(next(filter(None, doers), None), f"{problem} Its roll waits for the GM.")
    return False


def _note_acting(play: Play, token: Token) -> None:
    end_stay(play, token, aloud=True)
    for status in map(play.rules.status, token.statuses(play.rules)):
        # An attack asks twice: as it is declared, and as it is rolled.
        told = f"{token}: {status.remind}"
        if status.remind and all(step.text != told for step in play.log.steps):
            play.log.remind(token, status.remind)
