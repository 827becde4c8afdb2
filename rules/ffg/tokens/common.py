"""What all FFG tokens share."""

from functools import cache
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.base import limits
from rules.base.model import Amount, AnyCase, Frozen, Name, Slug
from rules.base.words import counted
from rules.book.modifiers import Moment, Source, tags_in
from rules.book.rulebook import Rulebook
from rules.ffg.tokens.figures import POOL, skill_tags
from rules.ffg.tokens.held import HeldTraits
from rules.ffg.tokens.marks import FfgMarks
from rules.ffg.tokens.pools import PoolEffect
from rules.ffg.tokens.skills import SKILLS
from rules.ffg.tokens.traits import Talent
from rules.state.tokens import Bar, Health, PoolView, Report, Stats, Token

_POOL_IDS = frozenset(figure.id for figure in POOL)
Scale = Annotated[Literal["personal", "planetary"], AnyCase]
Qualities = Annotated[dict[Slug, Amount], Field(max_length=limits.RECORDS_A_TOKEN)]
"""By the quality's name as an id (`pierce`, `auto-fire`, `stun-damage`); 1 if it has no rating."""


class Weapon(Frozen):
    name: Name
    skill: Slug = ""
    damage: Amount = 0
    adds_brawn: bool = False
    crit: Amount = 0
    """0 for a weapon that cannot cause criticals."""
    range: Slug = ""
    scale: Scale | None = None
    qualities: Qualities = Field(default_factory=dict)


Weapons = Annotated[tuple[Weapon, ...], Field(max_length=limits.RECORDS_A_TOKEN)]


class FfgStats(Stats):
    traits: HeldTraits = ()


class FfgReport(Report):
    wounds: int
    strain: int
    traits: dict[str, int]
    """Each one's rank, by its id."""
    unapplied: list[str]
    """The traits that the rulebook does not know."""


class FfgToken(Token):
    TRACK_NAMES: ClassVar[tuple[str, str]] = ("", "strain")
    """What its wounds, if they have another name, and its strain are called."""

    stats: FfgStats
    marks: FfgMarks = Field(default_factory=FfgMarks)
    wounds: Amount = 0
    strain: Amount = 0

    def statistic(self, key: str) -> int:
        """At its effective value."""
        raise NotImplementedError

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        raise NotImplementedError

    @property
    def wound_threshold(self) -> int:
        """Of the whole token, where it is a group."""
        raise NotImplementedError

    @property
    def member_threshold(self) -> int:
        return self.wound_threshold

    @property
    def is_group(self) -> bool:
        return False

    @property
    def has_strain(self) -> bool:
        """A token without a strain track takes strain as wounds."""
        return False

    def spell(self, *, wounds: int | None = None, strain: int | None = None) -> str:
        """`3 wounds and 1 strain`, in the words for this kind."""
        hull, system = self.TRACK_NAMES
        parts = []
        if wounds is not None:
            parts.append(f"{wounds} {hull}" if hull else counted(wounds, "wound"))
        if strain is not None:
            parts.append(f"{strain} {system}")
        return " and ".join(parts)

    @property
    def own_pairings(self) -> dict[str, str]:
        """The skills that its sheet pairs with a characteristic of its own choice."""
        return {}

    def characteristic_for(self, skill: str) -> str:
        return self.own_pairings.get(skill) or SKILLS.get(skill, "")

    # Traits

    def talents(self, rules: Rulebook) -> list[tuple[Talent, int]]:
        """Those that the rulebook knows, each with its effective rank."""
        known = ((rules.trait(Talent, held.id), held.rank) for held in self.stats.traits)
        ranked = ((talent, self.effective(talent.id, rank)) for talent, rank in known if talent)
        return [(talent, rank) for talent, rank in ranked if rank > 0]

    def rank_of(self, rules: Rulebook, id: str) -> int:
        return next((rank for talent, rank in self.talents(rules) if talent.id == id), 0)

    def sources(self, rules: Rulebook) -> list[Source]:
        talents = (talent.source(rank) for talent, rank in self.talents(rules) if talent.rules)
        return [*talents, *self.condition_sources(rules)]

    # What it shows

    def effective_stats(self) -> FfgStats:
        raise NotImplementedError

    def report(self, rules: Rulebook) -> FfgReport:
        unknown = {h.id: h.rank for h in self.stats.traits if not rules.trait(Talent, h.id)}
        return FfgReport(
            stats=self.effective_stats(),
            wounds=self.wounds,
            strain=self.strain,
            traits={talent.id: rank for talent, rank in self.talents(rules)} | unknown,
            unapplied=[*unknown],
        )

    def pools(self, rules: Rulebook) -> dict[str, PoolView]:
        sources = self.sources(rules)
        changes = [rule for each in sources for rule in each.rules if rule.modify in _POOL_IDS]
        if not changes:
            return {}
        moment = Moment(rules.switches_on | self.tags(rules, "actor"), sources)
        asked = frozenset(tags_in(test for rule in changes for test in rule.when))

        # Skills are alike unless a rule tells them apart.
        @cache
        def view(tags: frozenset[str]) -> PoolView | None:
            effect = PoolEffect.of(moment.with_tags(*tags))
            return PoolView.model_validate(effect.figures()) if effect.terms else None

        pools = {
            skill: view(asked.intersection(skill_tags(skill, self.characteristic_for(skill))))
            for skill in SKILLS | self.own_pairings
        }
        return {skill: pool for skill, pool in pools.items() if pool}


def members_left(count: int, threshold: int, wounds: int) -> int:
    """One falls each time that a member's threshold is exceeded, not reached."""
    return max(0, count - max(0, wounds - 1) // threshold)


def track_bar(id: str, label: str, value: int, threshold: int) -> Bar:
    return Bar(id=id, label=label, value=value, limit=threshold, text=f"{value}/{threshold}")


def coarse_health(wounds: int, threshold: int) -> Health:
    if not wounds:
        return "unhurt"
    return "badly-hurt" if 2 * wounds > threshold else "hurt"
