"""What all FFG tokens share."""

from functools import cache
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.base import limits
from rules.base.model import Amount, AnyCase, Frozen, Keys, Name, Slug
from rules.base.words import counted
from rules.book.rulebook import Rulebook
from rules.ffg.tokens.pools import pool_effect
from rules.ffg.tokens.skills import SKILLS
from rules.state.tokens import Bar, Health, Token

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


class FfgToken(Token):
    TRACK_NAMES: ClassVar[tuple[str, str]] = ("", "strain")
    """What its wounds, if they have another name, and its strain are called."""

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

    def pools(self, rules: Rulebook) -> dict[str, Keys]:
        changes = list(self.pool_changes(rules))
        if not changes:
            return {}
        singled_out = {skill for _, change in changes for skill in change.skills}

        @cache
        def figures(skill: str, characteristic: str) -> Keys:
            effect = pool_effect(changes, skill, characteristic)
            return effect.figures() if effect.sources else {}

        # The skills that no change names are alike within a characteristic.
        pools = {
            skill: figures(skill if skill in singled_out else "", self.characteristic_for(skill))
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
