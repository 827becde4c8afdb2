"""What an import adds to the rules' own reading of a weapon's figures."""

import re
from collections.abc import Iterable

from pydantic import ValidationError

from adapters.statblocks.d6.layout import has_dice
from adapters.statblocks.entries import Omissions, quoted
from rules.base import Keys, slug
from rules.d6 import SKILLS, Weapon, parent_skill, skill_in_name

_ABOUT_HARM = re.compile(r"(?i)\b(?:ion|physical|energy|shield|armou?r)")
_ANOTHER_KIND = {"heavy", "hold", "holdout", "sporting"}
"""A heavy blaster pistol is not the blaster pistol of a specialization."""


def checked(keys: Keys, omissions: Omissions) -> Keys:
    """A figure that the rules refuse costs the weapon only that figure."""
    try:
        Weapon.model_validate(keys)
    except ValidationError as error:
        faulty = {str(each["loc"][0]) for each in error.errors()} - {"name"}
        for key in sorted(faulty):
            what = f"the {key.replace('-', ' ')} of {keys['name']}"
            omissions.leave_out(what, f"{quoted(str(keys[key]))} cannot be read")
        return {key: value for key, value in keys.items() if key not in faulty}
    return keys


def tell_unread(weapon: Keys, clauses: Iterable[str], omissions: Omissions) -> None:
    """Any blaster has a stun setting, which `attack` takes."""
    for clause in clauses:
        is_its_stun_setting = "stun" in clause.lower() and not weapon.get("stun")
        if _ABOUT_HARM.search(clause) or (has_dice(clause) and not is_its_stun_setting):
            damage = str(weapon.get("damage", "")).upper()
            does = f" does {damage}, and" if damage else ":"
            rest = "the rest of " if damage and damage in clause.upper() else ""
            omissions.assume(f"{weapon['name']}{does} {rest}{quoted(clause)} is not applied")
        else:
            omissions.pass_over(f"{weapon['name']}: {clause}")


def skill_for(name: str, own_skills: Iterable[str]) -> str:
    """Its owner's specialization in it, or else the skill that its name holds, if either."""
    words = [word.removesuffix("s") for word in slug(name).split("-")]
    for skill in sorted(own_skills, key=len, reverse=True):
        parent = parent_skill(skill, SKILLS)
        field = skill.removeprefix(parent).split("-")[1:] if parent else []
        fits = "".join(field).rstrip("es") in "".join(words)
        is_a_combat_skill = SKILLS.get(parent) == "dexterity" or parent == "brawling"
        is_for_attack = is_a_combat_skill and "parry" not in parent and parent != "dodge"
        if field and fits and is_for_attack and not _ANOTHER_KIND & {*words} - {*field}:
            return skill
    return skill_in_name(name)
