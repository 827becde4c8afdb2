"""Reads a weapon item."""

from dataclasses import dataclass

from adapters.foundry.document import Document
from adapters.foundry.starwarsffg.qualities import Qualities, read_qualities
from adapters.notation.ffg.skills import skill_id
from adapters.notation.ffg.weapons import crit_of
from rules.base import Keys, limits, slug

WEAPON_TYPES = ("weapon", "shipweapon")


@dataclass(frozen=True)
class Weapon:
    name: str
    damage: int
    crit: int
    """The critical rating, or 0 for a weapon that cannot cause one."""
    mounted: bool
    skill: str
    qualities: Qualities

    def figures(self) -> Keys:
        """Under the keys that an attack and a token's weapon share."""
        # The rules tell the GM of each quality that they do not know.
        unknown = {slug(name)[: limits.NAME_LENGTH]: 1 for name in self.qualities.unknown}
        return {
            "skill": skill_id(self.skill),
            "damage": max(0, self.damage),
            "crit": max(0, self.crit),
            "scale": "planetary" if self.mounted else "personal",
            "qualities": {**unknown, **self.qualities.ranks},
        }


def read_weapon(item: Document) -> Weapon:
    """Read the figures that the system's own chat card shows, which include Brawn and mods."""
    return Weapon(
        name=item.name,
        damage=item.number("system.damage.adjusted") or item.number("system.damage.value"),
        crit=item.number("system.crit.adjusted") or _stored_crit(item),
        mounted=item.type == "shipweapon",
        skill=item.text("system.skill.value"),
        qualities=read_qualities(item),
    )


def _stored_crit(item: Document) -> int:
    path = "system.crit.value"
    return crit_of(item.text(path), path) if item.text(path) else item.number(path)
