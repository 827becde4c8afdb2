"""A check whose result is given, rolled by the bridge, or waited for. Each game brings its dice."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.book.vocabulary import Cause
from rules.engine.acting import hindrance, may_act
from rules.engine.commands import Command
from rules.engine.offering import offer, withdraw
from rules.engine.play import Play
from rules.state.offers import Option
from rules.state.tokens import Critical, Token

R = TypeVar("R")


@dataclass(frozen=True, slots=True, kw_only=True)
class Check:
    """Each game adds the terms in which it sets one."""

    purpose: str
    subject: Token | None
    """The command's target that it is for."""
    roller: Token | None
    skills: tuple[str, ...] = ()
    """Any of these serves. The bridge rolls the first."""
    volunteers: Sequence[Token] = ()
    """Who could be named as `by`, where nobody is."""
    critical: Critical | None = None
    """The one that it would heal, without which its offer is void."""
    is_asked: bool = False
    """It is asked of the roller, and so is no action of theirs."""

    @property
    def skill(self) -> str:
        return self.skills[0] if self.skills else ""


@dataclass(frozen=True, slots=True, kw_only=True)
class CheckDice(Generic[R]):
    given: R | None
    """The result of a roll that was made elsewhere."""
    roll: Callable[[], R] | None
    """None where the bridge does not know the roller's dice."""
    needs: str
    """What is to be rolled, as it follows "Kira rolls"."""
    asks: tuple[str, ...]
    """The keys with which a person gives the roll."""
    owner: Token | None
    """Whose player is offered it."""
    tags: Collection[str] = ()
    """What holds of the roll, as rules ask it."""


def result_of(play: Play, command: Command, check: Check, dice: CheckDice[R]) -> R | None:
    """None if nobody has rolled it yet, and it has become an offer."""
    if not check.is_asked:
        problem = hindrance(play, check.roller, tags=dice.tags)
        if not may_act(play, _for_subject(command, check), [check.roller], problem):
            return None
    withdraw(play, check.subject, command.job())
    if dice.given is not None:
        return dice.given
    if dice.roll:
        return dice.roll()
    leave_to_roller(play, command, check, dice)
    return None


def leave_to_roller(
    play: Play, command: Command, check: Check, dice: CheckDice[R], *, condition: str | None = None
) -> None:
    """Its player may answer from the tabletop."""
    roller, subject, record = check.roller, check.subject, check.critical
    prompt = f"{check.purpose}: {f'{roller} rolls' if roller else 'roll'} {dice.needs}."
    call = _for_subject(command, check).pinned(play).call()
    label = "Roll" if dice.roll else "Enter the roll"
    is_unknown = dice.roll is None
    options = [
        Option(id="roll", label=label, calls=(call,), asks=dice.asks, needs_answer=is_unknown)
    ]
    options += [
        Option(id=who.id, label=str(who), calls=(call.with_values({"by": who.id}),))
        for who in (() if roller else check.volunteers)
        if not hindrance(play, who)
    ]
    made = offer(
        play,
        subject,
        prompt,
        options,
        owner=dice.owner.id if dice.owner else None,
        job=command.job(),
        skills=check.skills,
        condition=condition,
        cause=Cause(label=record.name, critical=record.id) if record else None,
    )
    play.log.say(dice.owner, prompt, secret=made.secret)


def _for_subject(command: Command, check: Check) -> Command:
    return command.model_copy(update={"targets": (check.subject.id,) if check.subject else ()})
