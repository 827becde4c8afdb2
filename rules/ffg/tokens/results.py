"""What a roll's symbols can buy besides its weapon's qualities, and what is left of them."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, Self

from pydantic import model_validator

from rules.base import limits
from rules.base.model import Frozen, Name, Positive, Slug, Slugs
from rules.base.words import counted, listed
from rules.book.modifiers import FACT, Tests, tags_in
from rules.book.traits import Trait
from rules.book.vocabulary import Effect

ONLY_BY_TRIUMPH = 2 * limits.AMOUNT
"""A price that no Advantage can meet, or among bad symbols no Threat."""


class Purse(NamedTuple):
    """A roll's good symbols, or its bad ones."""

    points: int
    wild: int
    """Triumphs or Despairs, each of which pays any one price."""
    is_good: bool = True

    def after(self, prices: Sequence[int]) -> "Purse | None":
        """What is left, if it can pay. The wild ones go last, on the dearest."""
        owed, wild = sum(prices), self.wild
        for price in sorted(prices, reverse=True):
            if owed <= self.points or not wild:
                break
            owed, wild = owed - price, wild - 1
        return self._replace(points=self.points - owed, wild=wild) if owed <= self.points else None

    @property
    def prices(self) -> list[int]:
        """Those that would use it up."""
        return [self.points] * bool(self.points) + [ONLY_BY_TRIUMPH] * self.wild

    def parts(self) -> list[str]:
        names = ("Advantage", "Triumph") if self.is_good else ("Threat", "Despair")
        counts = zip((self.points, self.wild), names, strict=True)
        return [f"{count} {name}" for count, name in counts if count]


class Outlay(Frozen):
    """What a result costs and does."""

    advantage: Positive | None = None
    triumph: Positive | None = None
    threat: Positive | None = None
    despair: Positive | None = None
    story: Literal["good", "bad"] | None = None
    """In place of a price: it takes all those symbols that are left, and a note."""
    times: Positive | Literal["rank", "any"] = 1
    when: Tests = ()
    shown_when: Tests = ()
    """What must hold besides, for its button to be worth showing."""
    common: bool = False
    to: Literal["roller", "craft", "target", "ally", "next-ally"] = "roller"
    """`craft` is the roller's, or on foot the roller."""
    anyone: bool = False
    """Its buyer may turn it on another token than that."""
    effects: tuple[Effect, ...] = ()
    gives: Slug | None = None
    """A status, with its own effects."""
    among_craft: Literal["flying", "crew"] | None = None
    """There its dice wait for Piloting or Gunnery, or for those, Computers or Mechanics."""
    ends: Slugs = ()
    """The statuses that it takes away."""
    instead_of_damage: bool = False

    @model_validator(mode="after")
    def _has_one_price(self) -> Self:
        if (
            sum(map(bool, (self.advantage, self.triumph, self.threat, self.despair, self.story)))
            != 1
        ):
            raise ValueError("give one of advantage, triumph, threat, despair and story")
        return self

    @property
    def is_good(self) -> bool:
        return bool(self.advantage or self.triumph or self.story == "good")

    def prices(self, left: Purse) -> list[int]:
        if self.story:
            return left.prices or [1]
        if points := self.advantage or self.threat:
            return [points]
        return [ONLY_BY_TRIUMPH] * min(limits.DICE, self.triumph or self.despair or 0)

    @property
    def price(self) -> str:
        if self.story:
            return "what is left"
        if points := self.advantage or self.threat:
            return f"{points} {'Advantage' if self.is_good else 'Threat'}"
        return counted(self.triumph or self.despair or 0, "Triumph" if self.is_good else "Despair")

    def names_used(self) -> Iterator[tuple[str, str]]:
        tags = tags_in((*self.when, *self.shown_when))
        yield from (("tag", tag) for tag in tags if not tag.startswith(FACT))
        yield from (("status", status) for status in (*self.ends, self.gives) if status)
        for effect in self.effects:
            yield from effect.names_used()


class Result(Trait, Outlay):
    """One that anybody's roll can buy."""

    def names_used(self) -> Iterator[tuple[str, str]]:
        yield from Outlay.names_used(self)


class Granted(Frozen):
    """A talent whose result this roll can buy."""

    talent: str
    holder: str
    rank: int = 1
    weapon: Name = ""
    """Where it strikes back, with which."""


class Unspent(Frozen):
    """A roll with symbols left. It is kept on its roller, or failing one on its target."""

    id: int
    """The entry that first made the roll."""
    entry: int
    """The one that shows it now, which after a correction is a later one."""
    rolled: str
    roller: str | None = None
    craft: str | None = None
    target: str | None = None
    weapon: Name = ""
    blind: bool = False
    tags: tuple[str, ...] = ()
    """Those of its moment that a result asks about."""
    granted: tuple[Granted, ...] = ()
    deflected_damage: int = 0

    advantage: int = 0
    """Negative for Threat."""
    triumph: int = 0
    despair: int = 0
    paid: tuple[int, ...] = ()
    suffered: tuple[int, ...] = ()
    """The prices paid in good symbols, and those in bad ones."""
    bought: Slugs = ()
    declared: Slugs = ()
    """Those of them that the roll's own command named."""

    def left(self, *, good: bool, more: Sequence[int] = ()) -> Purse | None:
        """None if it could not pay `more` too."""
        if good:
            return Purse(max(0, self.advantage), self.triumph).after((*self.paid, *more))
        purse = Purse(max(0, -self.advantage), self.despair, is_good=False)
        return purse.after((*self.suffered, *more))

    def purse(self, *, good: bool) -> Purse:
        return self.left(good=good) or Purse(0, 0, good)

    @property
    def remainder(self) -> str:
        parts = [*self.purse(good=True).parts(), *self.purse(good=False).parts()]
        return listed(parts) if parts else ""

    def can_pay(self, outlay: Outlay) -> bool:
        prices = outlay.prices(self.purse(good=outlay.is_good))
        is_within_limit = len(self.paid) + len(self.suffered) + len(prices) <= limits.DICE
        return is_within_limit and self.left(good=outlay.is_good, more=prices) is not None

    def paying(self, id: str, outlay: Outlay) -> Self:
        prices = outlay.prices(self.purse(good=outlay.is_good))
        key, before = ("paid", self.paid) if outlay.is_good else ("suffered", self.suffered)
        return self.model_copy(update={key: (*before, *prices), "bought": (*self.bought, id)})
