"""A craft's weapon, from its name and its `Label: value` lines."""

import re
from dataclasses import dataclass, field

from adapters.notation.d6 import scale_in
from adapters.statblocks.d6.ratings import skill_on_a_line
from adapters.statblocks.d6.weapons import checked, tell_unread
from adapters.statblocks.entries import Omissions, quoted
from rules.base import Keys
from rules.base.limits import NAME_LENGTH
from rules.base.reading import Unreadable, brief
from rules.d6 import read_weapon

_AN_EFFECT = re.compile(r"(?i)[+-] ?\d|adds?\b|blocks?\b")
"""The start of a Damage line that gives some other effect."""


@dataclass(slots=True)
class Mount:
    name: str
    fields: dict[str, str] = field(default_factory=dict)


def read_mount(mount: Mount, omissions: Omissions, *, in_space: bool) -> Keys:
    if not mount.name:
        raise Unreadable("its name must be on the line before its figures")
    fields, damage = mount.fields, mount.fields.get("damage", "")
    if _AN_EFFECT.match(damage):
        keys, _, _ = read_weapon(mount.name[:NAME_LENGTH], "no damage")
        omissions.assume(f"{mount.name} does no damage, and {quoted(damage)} is not applied")
    else:
        keys, _, unread = read_weapon(mount.name[:NAME_LENGTH], damage)
        if "damage" in keys or keys["harmless"]:
            tell_unread(keys, unread, omissions)
        else:
            told = f"its damage is {quoted(damage)}" if damage else "it has no Damage line"
            omissions.leave_out(f"the damage of {mount.name}", f"{told}, so an attack asks for it")
    keys |= {"arc": brief(fields.get("arc", ""))}
    if skill := skill_on_a_line(fields.get("skill", "")):
        keys["skill"] = skill
    if fields.get("scale"):
        keys["scale"] = scale_in(fields["scale"])
    figures = {key: fields.get(key, "") for key in ("fire-control", "blast-radius", "difficulty")}
    figures["ranges"] = _ranges(fields, str(keys.get("scale")), in_space=in_space)
    for key, value in figures.items():
        keys |= _figure(keys, key, value, omissions)
    return checked(keys, omissions)


def _ranges(fields: dict[str, str], scale: str, *, in_space: bool) -> str:
    """A starship's are in space units, so those of a gun for use on the ground are not kept."""
    plain = fields.get("ranges", "")
    if not in_space:
        return plain or fields.get("air-range", "")
    is_in_meters = "m" in plain.lower() or scale in ("character", "speeder", "walker")
    return fields.get("space-range") or ("" if is_in_meters else plain)


def _figure(weapon: Keys, key: str, value: str, omissions: Omissions) -> Keys:
    if not value or re.match(r"(?i)none\b|n/a|[-—]$", value):
        return {}
    keys, _, unread = read_weapon("", f"{key} {value}")
    if key in keys:
        tell_unread(weapon, unread, omissions)
    return {key: keys.get(key, value)}
