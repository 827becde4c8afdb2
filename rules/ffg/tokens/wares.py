"""The results that are on sale to one roll, and their buttons."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from rules.base.calls import Call
from rules.base.model import Keys, slug
from rules.book.modifiers import holds
from rules.book.rulebook import Rulebook
from rules.ffg.tokens.results import Granted, Outlay, Result, Unspent
from rules.ffg.tokens.traits import Talent
from rules.state.offers import Among, Button, OpenRoll, Option

BUY = "buy"


class Ware(NamedTuple):
    id: str
    name: str
    outlay: Outlay
    granted: Granted | None = None

    def buyer(self, roll: Unspent) -> str | None:
        """The token whose player spends on it. Bad symbols are the GM's, unless a talent says."""
        if self.granted:
            return self.granted.holder
        return roll.roller if self.outlay.is_good else None

    def is_sold_out(self, roll: Unspent) -> bool:
        times = self.outlay.times
        most = (self.granted.rank if self.granted else 1) if times == "rank" else times
        return most != "any" and roll.bought.count(self.id) >= most

    def fits(self, roll: Unspent) -> bool:
        return all(holds(test, roll.tags) for test in self.outlay.when)

    def needs_a_token(self, roll: Unspent) -> bool:
        known = {"roller": roll.roller, "craft": roll.roller, "target": roll.target}
        return not (known.get(self.outlay.to) or self.outlay.to == "next-ally" or self.outlay.story)


def wares(rules: Rulebook, roll: Unspent) -> dict[str, Ware]:
    found = [Ware(result.id, result.name, result) for result in rules.all_of(Result)]
    for granted in roll.granted:
        if (talent := rules.trait(Talent, granted.talent)) and talent.result:
            is_one_of_several = sum(each.talent == talent.id for each in roll.granted) > 1
            id, name = talent.id, talent.name
            if is_one_of_several:
                id, name = f"{id}-{slug(granted.weapon)}", f"{name}, with the {granted.weapon}"
            found.insert(0, Ware(id, name, talent.result, granted))
    return {ware.id: ware for ware in found}


def open_roll(rules: Rulebook, holder: str, roll: Unspent, now: Collection[str]) -> OpenRoll:
    """`now` has the roller's own tags as they are at present."""
    tags = {*now, *(tag for tag in roll.tags if not tag.startswith("actor:"))}
    return OpenRoll(
        entry=roll.entry,
        rolled=roll.rolled,
        left=roll.remainder,
        owner=None if roll.blind else roll.roller,
        buttons=[*_buttons(rules, holder, roll, tags)],
    )


def _buttons(rules: Rulebook, holder: str, roll: Unspent, tags: set[str]) -> Iterator[Button]:
    for ware in wares(rules, roll).values():
        outlay = ware.outlay
        is_about_nobody = roll.roller is None and outlay.to != "target" and not outlay.story
        if is_about_nobody or not (ware.fits(roll) and roll.can_pay(outlay)):
            continue
        if ware.is_sold_out(roll) or not all(holds(test, tags) for test in outlay.shown_when):
            continue
        option = Option(
            id=ware.id,
            label=ware.name if outlay.story else f"{ware.name} ({outlay.price})",
            calls=(_call(holder, roll, ware),),
            asks=("note",) if outlay.story else ("target",) * ware.needs_a_token(roll),
        )
        owner = None if roll.blind else ware.buyer(roll)
        among: Among = "foes" if outlay.to == "target" else "allies"
        yield Button(option=option, owner=owner, more=not outlay.common, among=among)
        if outlay.anyone:
            other = {
                "id": f"{ware.id}-other",
                "label": f"{ware.name}, at another",
                "asks": ("target",),
            }
            yield Button(option=option.model_copy(update=other), owner=owner, more=True)


def _call(holder: str, roll: Unspent, ware: Ware) -> Call:
    if ware.outlay.instead_of_damage:
        keys: Keys = {"entry": roll.id, "spend": [*roll.declared, ware.id]}
        return Call(verb="amend", values=keys)
    return Call(verb=BUY, targets=(holder,), values={"what": ware.id, "roll": roll.id})
