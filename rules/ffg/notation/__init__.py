"""FFG's skills, traits, qualities and weapons as people write them: in a command, on a sheet or
in a stat block. It knows no talent or quality itself, and looks them up in the rulebook."""

from rules.ffg.notation.brackets import items_in
from rules.ffg.notation.qualities import Listed, qualities_in, quality_id
from rules.ffg.notation.skills import ranked_skills, skill_id, typed_skill
from rules.ffg.notation.traits import Mention, cortosis_in, mentions_in, trait_keys
from rules.ffg.notation.weapons import (
    crit_of,
    damage_of,
    number_in,
    read_weapon,
    typed_range,
    weapons_in,
)

__all__ = [
    "Listed",
    "Mention",
    "cortosis_in",
    "crit_of",
    "damage_of",
    "items_in",
    "mentions_in",
    "number_in",
    "qualities_in",
    "quality_id",
    "ranked_skills",
    "read_weapon",
    "skill_id",
    "trait_keys",
    "typed_range",
    "typed_skill",
    "weapons_in",
]
