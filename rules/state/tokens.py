"""What a table stores of a token. Each game derives its kinds from `Token`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, ClassVar, Literal, Self, cast

from pydantic import BaseModel, ConfigDict, Field, SerializeAsAny

from rules.base.actors import Actor
from rules.base.model import Frozen, Keys, Lean, Model, Name, Text
from rules.base.sharing import Shared, remembered
from rules.base.wording import SOMEONE, Mention, written
from rules.base.words import listed
from rules.book.modifiers import Figure, Moment, Side, Source
from rules.book.rulebook import Rulebook
from rules.book.vocabulary import Cause, Effect
from rules.state.clock import Ends
from rules.state.offers import Job, OpenRoll

GONE = ("dead", "destroyed")
BLANK = "blank"
Health = Literal["unknown", "unhurt", "hurt", "badly-hurt", "down"]


class Critical(Frozen, Lean):
    """A lasting injury. It keeps its own wording, so that a change of pack rewrites no sheet."""

    id: str
    row: str
    name: Name
    severity: int = 0
    summary: Text = ""
    note: Name = ""
    active: bool = True
    """False for one found on a sheet, until the GM switches its effect on."""
    minute: int = 0
    encounter: int = 0

    @property
    def title(self) -> str:
        return f"{self.name} ({self.note})" if self.note else self.name


class Condition(Frozen, Lean):
    """A lasting effect in force."""

    id: str
    status: str
    cause: Cause
    effect: Annotated[Effect, Shared] = Effect()
    ends: Ends = Ends()

    @property
    def critical(self) -> str | None:
        """The record whose healing ends it."""
        outlasts = self.effect.outlasts_healing or self.cause.until in ("removed", "forever")
        return None if outlasts else self.cause.critical

    @property
    def ends_with_a_check(self) -> bool:
        return self.ends.check or "check" in self.effect.lost_on

    def source(self) -> Source:
        pool = self.effect.pool
        return Source(self.cause.label, self.effect.rules + (pool.rules if pool else ()))


class Bar(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    label: str
    value: int
    """Counts up, and may pass `limit`."""
    limit: int
    text: str
    """Empty where the bar is only a coarse share."""


class PoolView(BaseModel):
    """What is added to one skill's checks. Each further key is one of the game's figures."""

    model_config = ConfigDict(frozen=True, extra="allow")
    __pydantic_extra__: dict[str, bool | int] = Field(init=False)

    text: str


class Stats(Frozen, Lean):
    """Base statistics, as `add`, `set`, a sheet or a stat block gives them."""

    REFERENCES: ClassVar[tuple[str, ...]] = ()
    """The keys that hold other tokens: typed as names, stored as ids."""
    SITUATION: ClassVar[tuple[str, ...]] = ()
    """With those, the keys of one token's place in the game, which no stat block knows."""

    def as_typed(self) -> Keys:
        """Those that differ from their defaults, under each key by which `set` takes them."""
        return self.keys()


class Marks(Model):
    """What a game's rules must remember of a token, such as the minute of the last try."""

    model_config = ConfigDict(extra="ignore")  # A token that is made blank forgets them.


class Report(Frozen):
    """What those who control a token see of it. Each kind adds the damage suffered."""

    stats: SerializeAsAny[Stats]
    """At their effective values."""

    def flat(self) -> Keys:
        return _dumped(self.stats) | self.model_dump(mode="json", exclude={"stats"})


@remembered
def _dumped(stats: Stats) -> Keys:
    return stats.model_dump(mode="json")


class Former(Frozen):
    """What a tabletop showed of a token before a change, with only the statistics that changed."""

    until: int
    name: Name
    on_map: bool = True
    stats: Keys = Field(default_factory=dict)


class Token(Lean):
    """A bare `Token` is `blank`: on a map, and still without statistics.

    Only the drafts that a `Play` hands out are ever changed, and only by assignment to them or to
    their marks: the values are shared with the table that they were copied from.
    """

    TRACKS: ClassVar[tuple[str, ...]] = ()
    """The fields that a person may edit on a sheet, and that `set` takes besides statistics."""
    SUPPLIES: ClassVar[tuple[str, ...]] = ()
    """The tracks that count what it has to spend. A sheet that first shows one is right."""
    INSTEAD: ClassVar[Mapping[str, str]] = {}
    """For a verb that does not fit this kind, the one that does."""
    UNUSED: ClassVar[tuple[str, ...]] = ()
    """The statistics that it shares with other kinds, and that mean nothing for this one."""
    CRITICAL_TABLE: ClassVar[str | None] = None
    """Where its criticals are rolled, and where one that is found on its sheet is looked up."""

    id: str
    name: Name
    kind: str
    stats: SerializeAsAny[Stats] = Stats()
    hidden: bool = False
    name_hidden: bool = False
    fogged: bool = False
    """Its tabletop cannot tell whether players see it, so it is `hidden` until it is revealed."""
    players: tuple[str, ...] = ()
    """The tabletop's users, besides GMs, whose tokens may stand for it."""
    on_map: bool = True
    position: tuple[float, float] | None = None
    criticals: tuple[Critical, ...] = ()
    conditions: tuple[Condition, ...] = ()
    marks: SerializeAsAny[Marks] = Field(default_factory=Marks)
    arrived: int = 0
    """The revision at which a tabletop first gave it statistics."""
    formerly: tuple[Former, ...] = ()

    def __copy__(self) -> Self:
        copied = super().__copy__()
        copied.marks = self.marks.model_copy()
        return copied

    def snapshot(self) -> tuple[object, ...]:
        """Equal to a later one only if the token has not changed meanwhile."""
        return (*vars(self).values(), *vars(self.marks).values())

    @classmethod
    def stats_type(cls) -> type[Stats]:
        return cast("type[Stats]", cls.model_fields["stats"].annotation)

    def reveal(self) -> None:
        """Only fog gives way. What the GM has hidden in the tabletop stays hidden."""
        if self.fogged:
            self.hidden = False

    def __str__(self) -> str:
        """A mention, which each audience reads as the name that it may know."""
        mention = Mention(token=self.id, name=self.name)
        if self.hidden or self.name_hidden:
            mention["secret"] = "all" if self.hidden else "name"
        return written(mention)

    def name_for(self, audience: Actor) -> str:
        return SOMEONE if self.name_hidden and not audience.controls(self.id) else self.name

    @property
    def in_party(self) -> bool:
        return False

    @property
    def is_craft(self) -> bool:
        return "crew" in self.stats.REFERENCES

    @property
    def crew(self) -> tuple[str, ...]:
        """Everyone aboard, the pilot included."""
        return ()

    @property
    def pilot(self) -> str | None:
        return None

    def tracks(self) -> dict[str, int | str]:
        return {key: getattr(self, key.replace("-", "_")) for key in self.TRACKS}

    def stat_block(self) -> Keys:
        """What `add` needs to make another like it, with nobody aboard."""
        stats = self.stats.keys()
        own = {key: stats[key] for key in stats if key not in self.stats.REFERENCES}
        supplies = {k: held for k, held in self.tracks().items() if k in self.SUPPLIES and held}
        return {"kind": self.kind, **own, **supplies}

    def has(self, status: str) -> bool:
        """Whether a condition gives the status. `statuses` adds those that follow from damage."""
        return any(condition.status == status for condition in self.conditions)

    @property
    def is_gone(self) -> bool:
        return any(map(self.has, GONE))

    def needs(self, job: Job) -> bool:
        """Whether an offer with this job still has anything to do."""
        return not self.is_gone

    def statuses(self, rules: Rulebook) -> list[str]:
        held = (condition.status for condition in self.conditions)
        return list(dict.fromkeys([*self.derived_statuses(rules), *held]))

    def condition_sources(self, rules: Rulebook) -> list[Source]:
        """Those of its statuses and conditions. A status counts once, however often it is held."""
        sources = [rules.status(status).source() for status in self.statuses(rules)]
        for condition in self.conditions:
            source = condition.source()
            if rules.status(condition.status).stacks or source not in sources:
                sources.append(source)
        return [source for source in sources if source.rules]

    def tags(self, rules: Rulebook, side: Side) -> set[str]:
        return {f"{side}:{fact}" for fact in (self.kind, *self.statuses(rules))}

    def barred_by(self, rules: Rulebook, bar: Figure, tags: Iterable[str] = ()) -> str:
        """The names of the conditions that raise this figure above 0, if any do."""
        if not (sources := self.condition_sources(rules)):
            return ""
        terms = Moment(rules.switches_on.union(self.tags(rules, "actor"), tags), sources).terms(bar)
        is_barred = sum(term.amount for term in terms) > 0
        return listed(dict.fromkeys(term.label for term in terms)) if is_barred else ""

    def effective(self, key: str, base: int, *, floor: int = 0) -> int:
        """`base` after every condition. Only a cap takes it below `floor`."""
        if not self.conditions:
            return base
        effects = [
            effect
            for condition in self.conditions
            if key in (effect := condition.effect).lower or key in effect.cap or key in effect.halve
        ]
        if not effects:
            return base
        value = (base + 1) // 2 if any(key in effect.halve for effect in effects) else base
        value = max(value - sum(effect.lower.get(key, 0) for effect in effects), min(floor, base))
        return min([value, *(effect.cap[key] for effect in effects if key in effect.cap)])

    def conditions_ended(self, ended: Sequence[Condition]) -> None:
        """Lets a kind put right whatever followed from them."""

    # What each kind shows of itself

    def derived_statuses(self, rules: Rulebook) -> list[str]:
        return []

    def report(self, rules: Rulebook) -> Report:
        return Report(stats=self.stats)

    def bars(self, rules: Rulebook) -> list[Bar]:
        return []

    def health(self, rules: Rulebook) -> Health:
        return "unknown"

    def members_standing(self) -> int | None:
        """For a group. Anyone who sees the token can count them."""
        return None

    def pools(self, rules: Rulebook) -> dict[str, PoolView]:
        """By skill, what its conditions do to a check. Skills that they leave alone are absent."""
        return {}

    @property
    def roll_entries(self) -> tuple[int, ...]:
        """The entries of `open_rolls`, which are far dearer to work out."""
        return ()

    def open_rolls(self, rules: Rulebook) -> list[OpenRoll]:
        return []


def may_see(token: Token, audience: Actor) -> bool:
    return audience.controls(token.id) or (not token.hidden and (token.on_map or token.in_party))
