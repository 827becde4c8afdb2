"""Spending what a roll has left, afterwards."""

from typing import Self

from rules.base.errors import Refusal
from rules.base.model import Reference, Slug, Text, tidy_name
from rules.engine import find
from rules.engine.commands import Command
from rules.engine.play import Play
from rules.engine.slots import side_of
from rules.ffg.checks.leftovers import buy_result, keep, ware_named, what_is_left
from rules.ffg.combat.spending import offer_what_remains
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.results import Unspent
from rules.ffg.tokens.wares import BUY
from rules.verbs.undo import EntryNumber


class Buy(Command):
    """Spends symbols that a token's last roll has left, on a standard result."""

    VERB = BUY
    EXAMPLE = "buy Kira what=boost-next-ally"

    what: Slug
    target: Reference | None = None
    """Whom it is for, where the roll does not say."""
    note: Text = ""
    """What happens, for a story result."""
    roll: EntryNumber | None = None
    """The entry that made it, so that a button never spends from a later roll."""

    def open_to_player(self, play: Play) -> bool:
        roll = _roll_of(play, self)
        ware, actor = ware_named(play, roll, self.what), play.request.actor
        if not actor.controls(ware.buyer(roll)):
            whose = "the GM's" if ware.buyer(roll) is None else "not yours"
            raise Refusal(f"{ware.name} is {whose} to buy. {what_is_left(roll)}")
        if not self.target:
            return True
        if ware.outlay.to == "ally":
            return side_of(play, find.named(play, self.target)) == "pc"
        return ware.needs_a_token(roll) or ware.outlay.anyone

    def pinned(self, play: Play) -> Self:
        roll = _roll_of(play, self)
        keys: dict[str, object] = {"roll": roll.id, "targets": (roll.roller or roll.target,)}
        keys |= {"target": find.named(play, self.target).id} if self.target else {}
        return self.model_copy(update=keys)


def _roll_of(play: Play, command: Buy) -> Unspent:
    """A craft's is that of whoever fired or flew it."""
    named = find.one(play, command, FfgToken)
    crew = (each for each in find.crew_of(play, named) if isinstance(each, FfgToken))
    rolls = [*named.marks.unspent]
    rolls += [roll for member in crew for roll in member.marks.unspent if roll.craft == named.id]
    knows_all = play.request.actor.is_gm or play.approved
    wanted = [r for r in rolls if command.roll in (None, r.id) and (knows_all or not r.blind)]
    if not wanted:
        whose = "That roll" if command.roll else f"{named}’s last roll"
        raise Refusal(f"{whose} has nothing left to spend. Symbols lapse at the next roll.")
    return max(wanted, key=lambda roll: (roll.roller is not None, roll.id))


def buy(play: Play, command: Buy) -> None:
    roll = _roll_of(play, command)
    ware = ware_named(play, roll, command.what)
    if ware.outlay.instead_of_damage:
        raise Refusal(
            f"That changes the hit, so `amend` it. "
            f"By command: amend entry={roll.id} spend={ware.id}"
        )
    play.log.blind = play.log.blind or roll.blind
    named = find.named(play, command.target) if command.target else None
    note = tidy_name(command.note)
    spent = buy_result(play, roll, ware, named=named, note=note, force=command.force)
    if spent.paid != roll.paid:
        offer_what_remains(play, spent)
    keep(play, spent)
