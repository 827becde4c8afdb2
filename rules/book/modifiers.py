"""The one way in which a talent, a quality or a status changes a number.

A rule names a figure, an amount, and the tags that the moment must have. `Moment.terms` gathers
the rules for a figure, and its terms are the arithmetic that the log shows.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from rules.base import limits
from rules.base.arithmetic import Term, total
from rules.base.model import Frozen, OneOrMany, Signed, Slug

Side = Literal["actor", "target"]
"""Whoever rolls, hits or heals, and whoever it is done to."""
_ACTOR: Side = "actor"
_TARGET: Side = "target"
RANK = "rank"
FACT = "fact:"
"""Starts a tag that only a person can vouch for. Its words are those of its button."""
Tag = Annotated[str, Field(max_length=limits.NAME_LENGTH)]


class AnyOf(Frozen):
    any: tuple["Test", ...]


class Not(Frozen):
    negated: "Test" = Field(alias="not")


Test = Tag | AnyOf | Not
_ONE_TABLE = BeforeValidator(lambda given: [given] if isinstance(given, dict) else given)
Tests = Annotated[tuple[Test, ...], OneOrMany, _ONE_TABLE]
"""All of them must hold."""


def holds(test: Test, tags: Container[str]) -> bool:
    if isinstance(test, str):
        return test in tags
    if isinstance(test, Not):
        return not holds(test.negated, tags)
    return any(holds(each, tags) for each in test.any)


def tags_in(tests: Iterable[Test]) -> Iterator[str]:
    for test in tests:
        if isinstance(test, str):
            yield test
        else:
            yield from tags_in([test.negated] if isinstance(test, Not) else test.any)


class Rule(Frozen):
    modify: Slug
    add: Signed | Slug = 1
    """A number, `rank`, or one of the game's measures."""
    less: Slug | None = None
    """A measure that is taken off `add`, down to 0."""
    times: Signed = 1
    when: Tests = ()
    holder: Side | None = None
    """The side that its holder must be on, where that is not the figure's usual one."""

    def names_used(self) -> Iterator[tuple[str, str]]:
        yield "figure", self.modify
        yield from (("amount", name) for name in (self.add, self.less) if isinstance(name, str))
        yield from (("tag", tag) for tag in tags_in(self.when) if not tag.startswith(FACT))


@dataclass(frozen=True, slots=True)
class Figure:
    """A number that a game lets rules modify."""

    id: str
    holder: Side
    summary: str


class Source(NamedTuple):
    """A trait, as someone holds it."""

    label: str
    rules: tuple[Rule, ...]
    rank: int = 1
    tags: frozenset[str] = frozenset()
    """Those that hold for its own rules only."""


@dataclass(frozen=True, slots=True)
class Moment:
    tags: frozenset[str]
    actor: Sequence[Source] = ()
    target: Sequence[Source] = ()
    measure: Callable[[Side, str], int] | None = None
    """Gives an amount that a rule names, for the side that holds the rule."""

    def with_tags(self, *tags: str) -> "Moment":
        return replace(self, tags=self.tags.union(tags)) if tags else self

    def meets(self, tests: Tests) -> bool:
        return all(holds(test, self.tags) for test in tests)

    def terms(self, figure: Figure) -> list[Term]:
        """One for each source that changes the figure now."""
        terms, id = [], figure.id
        for side, sources in ((_ACTOR, self.actor), (_TARGET, self.target)):
            for source in sources:
                amount = 0
                for rule in source.rules:
                    if rule.modify == id and (rule.holder or figure.holder) == side:
                        amount += self._amount(rule, side, source)
                if amount:
                    terms.append(Term(amount=amount, label=source.label))
        return terms

    def total(self, figure: Figure) -> int:
        return total(self.terms(figure))

    def tags_asked(self, figures: Iterable[Figure]) -> list[str]:
        """Those that its rules for these figures depend on."""
        ids = {figure.id for figure in figures}
        rules = (rule for source in (*self.actor, *self.target) for rule in source.rules)
        tests = (test for rule in rules if rule.modify in ids for test in rule.when)
        return list(dict.fromkeys(tags_in(tests)))

    def _amount(self, rule: Rule, side: Side, source: Source) -> int:
        tags = self.tags | source.tags if source.tags else self.tags
        if not all(holds(test, tags) for test in rule.when):
            return 0

        def value(amount: int | str) -> int:
            if isinstance(amount, int):
                return amount
            if amount == RANK:
                return source.rank
            return self.measure(side, amount) if self.measure else 0

        added = value(rule.add)
        return (max(0, added - value(rule.less)) if rule.less else added) * rule.times
