"""Reads a weapon item."""

from dataclasses import dataclass

from adapters.foundry.document import Document
from adapters.foundry.starwarsffg.qualities import IMPORT_ID, Qualities, read_qualities
from rules import Rulebook
from rules.base import Keys, slug
from rules.ffg.notation import crit_of, skill_id

WEAPON_TYPES = ("weapon", "shipweapon")
_PERSONAL_MOUNTS = (
    *("BLASTLTREP", "BLASTHVYREP", "LIGHTREPVEHICLE", "LIGHTREPBLASVEH20"),
    *("CONGRENLAUNCH", "HEAVYIONBLAS", "SUPPRESSCANNON"),
)
"""The system has no field for scale, so its importer makes ship weapons of these as well."""


@dataclass(frozen=True)
class Weapon:
    name: str
    damage: int
    crit: int
    """The critical rating, or 0 for a weapon that cannot cause one."""
    mounted: bool
    """It is of planetary scale."""
    range: str
    skill: str
    qualities: Qualities

    def figures(self) -> Keys:
        """Under the keys that an attack and a token's weapon share."""
        return {
            "skill": skill_id(self.skill),
            "damage": max(0, self.damage),
            "crit": max(0, self.crit),
            "scale": "planetary" if self.mounted else "personal",
            "qualities": {**self.qualities.with_unknown()},
        }


def read_weapon(item: Document, rules: Rulebook) -> Weapon:
    """Read the figures that the system's own chat card shows, which include Brawn and mods."""
    return Weapon(
        name=item.name,
        damage=item.number("system.damage.adjusted") or item.number("system.damage.value"),
        crit=item.number("system.crit.adjusted") or _stored_crit(item),
        mounted=item.type == "shipweapon" and item.text(IMPORT_ID) not in _PERSONAL_MOUNTS,
        range=slug(item.text("system.range.adjusted") or item.text("system.range.value")),
        skill=item.text("system.skill.value"),
        qualities=read_qualities(item, rules),
    )


def _stored_crit(item: Document) -> int:
    path = "system.crit.value"
    return crit_of(item.text(path), path) if item.text(path) else item.number(path)
