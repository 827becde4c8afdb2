"""Paying for a talent: in strain, with a Destiny Point, or with its one use."""

from typing import NamedTuple

from rules.base.errors import LimitReached
from rules.base.words import counted, listed
from rules.book.modifiers import Source
from rules.book.vocabulary import Cause
from rules.engine.play import Play
from rules.ffg.destiny import flip_against, lacks_destiny
from rules.ffg.harm.effort import effort_problem
from rules.ffg.harm.wounds import hurt
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.held import Known
from rules.ffg.tokens.traits import Talent, Use
from rules.state.clock import MINUTES_A_DAY


class Used(NamedTuple):
    holder: FfgToken
    known: Known
    use: Use
    points: int = 1

    @property
    def talent(self) -> Talent:
        return self.known.talent

    @property
    def strain(self) -> int:
        return self.points if self.use.strain == "points" else self.use.strain

    @property
    def rank(self) -> int:
        return self.points if self.use.strain == "points" else self.known.rank

    def source(self, skill: str = "") -> Source:
        return self.known._replace(rank=self.rank).source(skill)

    @property
    def price(self) -> list[str]:
        return [f"{self.strain} strain"] * bool(self.strain) + ["Destiny"] * self.use.destiny

    @property
    def label(self) -> str:
        return f"{self.talent.name} ({listed(self.price)})" if self.price else self.talent.name


def obstacle(play: Play, used: Used) -> str:
    """Why it cannot be paid for now, if it cannot."""
    holder, use, name = used.holder, used.use, used.talent.name
    if used.strain and (problem := effort_problem(play, holder, name)):
        return problem
    if use.once_a and holder.marks.talents_used.get(used.talent.id) == _period(play, use):
        return f"{holder} has used {name} once this {use.once_a}."
    if use.destiny and lacks_destiny(play, holder):
        return f"{holder}'s side has no Destiny Point for {name}."
    return ""


def _period(play: Play, use: Use) -> str:
    """The bridge cannot see a session end, and takes a day of game time for one."""
    clock = play.table.clock
    if use.once_a == "session":
        return f"day {clock.minute // MINUTES_A_DAY}"
    return f"{clock.encounter}.{clock.round}" if use.once_a == "round" else f"{clock.encounter}"


def pay(play: Play, used: Used, *, force: bool) -> None:
    holder = used.holder
    if used.points > used.known.rank and not force:
        raise LimitReached(
            f"{holder} has {counted(used.known.rank, 'rank')} of {used.talent.name}."
        )
    if (problem := obstacle(play, used)) and not force:
        raise LimitReached(problem)
    play.log.say(
        holder, f"{holder} uses {used.label}.", public=f"{holder} uses {used.talent.name}."
    )
    if used.use.once_a:
        period = {used.talent.id: _period(play, used.use)}
        holder.marks.talents_used = holder.marks.talents_used | period
    if used.use.destiny:
        flip_against(play, holder, Cause(label=used.talent.name), 1)
    if used.strain:
        hurt(play, holder, strain=used.strain, chosen=True)
