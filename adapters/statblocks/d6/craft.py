"""A vehicle or a starship: `Label: value` lines, then a block of them for each weapon."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pydantic import JsonValue

from adapters.notation.d6 import first_code, scale_in, weapon
from adapters.statblocks.d6.gear import Gear
from adapters.statblocks.entries import Omissions
from rules.base import Keys, slug
from rules.base.reading import Unreadable, brief

_OF_WEAPONS = (
    "Fire Arc|Fire Control|Fire Rate|Rate of Fire|(?:Space |Atmosphere |Atmospheric )?Range"
    "|Blast Radius|Ammo|Damage|Scale|Skill|Crew"
)
_OF_CRAFT = (
    "Craft|Type|Length|Crew Skill|Passengers|Cargo Capacity|Cover|Altitude Range|Consumables|Cost"
    "|Hyperdrive Multiplier|Hyperdrive Backup|Nav Computer|Man(?:eu|oeu)vr?e?r?ability|Space|Move"
    "|Atmosphere|Hull|Body(?: Strength)?|(?:Backup |Back-up )?Shields|Sensors|Weapons?|Notes?"
)
# In mid-line a label has a capital, and is not part of a skill or of a remark.
_LABEL = re.compile(
    r"(?:^|(?=[A-Z])(?<!, )(?<!\()(?<![Mm]issile )(?<![Ss]hip ))"
    rf"\b((?i:{_OF_CRAFT}|{_OF_WEAPONS})):"
)
_NOTHING = re.compile(r"(?i)(?:none|no|n/a|not applicable|immobile|stationary|0|[-—]?)\.?(?: .*)?")

_Fields = dict[str, str]


@dataclass(slots=True)
class _Mount:
    name: str
    fields: _Fields = field(default_factory=dict)


def read_craft(text: str, omissions: Omissions) -> Keys:
    fields, mounts = _sorted_fields(text)
    body = fields.get("hull", fields.get("body"))
    if body is None:
        raise Unreadable("it has neither a Hull nor a Body Strength line")
    if "scale" not in fields:
        raise Unreadable("it has no Scale line")
    starship = "space" in fields or ("hull" in fields and "move" not in fields)
    return {
        "kind": "starship" if starship else "vehicle",
        "body": first_code(body, "Hull" if "hull" in fields else "Body Strength"),
        "scale": scale_in(fields["scale"]),
        "shields": _optional_code(fields, "shields"),
        "maneuver": _optional_code(fields, "maneuverability"),
        "space": _speed(fields, "space" if starship else "move"),
        "skill": _skill(fields),
        "weapons": _weapons(mounts, omissions) or _weapons_in_brackets(text, omissions),
    }


def _sorted_fields(text: str) -> tuple[_Fields, list[_Mount]]:
    """The craft's own fields and each weapon's. A weapon's name is the line before its first."""
    fields: _Fields = {}
    mounts: list[_Mount] = []
    armed, name = False, ""
    for label, value in _lines(text):
        armed = armed or label in ("weapon", "weapons", "fire-arc", "damage")
        if label in ("", "weapon", "weapons"):
            name = f"{name} {value}" if value.startswith("(") else value
        elif armed and re.fullmatch(_OF_WEAPONS, label.replace("-", " "), re.IGNORECASE):
            last = mounts[-1].fields if mounts else None
            if last is None or label in last or (name and "damage" in last):
                mounts.append(_Mount(name.strip("#-•: ")))
            mounts[-1].fields[label], name = value, ""
        elif label in ("hull", "body") and label in fields:
            raise Unreadable(f"it has two {label.title()} lines; start each craft with “Craft:”")
        else:
            fields.setdefault(label, value)
            name = ""
    return fields, mounts


def _lines(text: str) -> Iterator[tuple[str, str]]:
    """One label a line, though two share one or a value is on the next. Some have no label."""
    joined = re.sub(r"(?i)(?<!weapons)(?<!weapon):\n+(?=[^:\n]*$)", ": ", text, flags=re.MULTILINE)
    for line in joined.splitlines():
        unlabelled, *labelled = _LABEL.split(line)
        if unlabelled.strip("#-• "):
            yield "", unlabelled.strip()
        for label, value in zip(map(slug, labelled[::2]), labelled[1::2], strict=True):
            usual = (
                "maneuverability" if label.startswith("man") else label.removesuffix("-strength")
            )
            yield usual, value.strip()


def _optional_code(fields: _Fields, label: str) -> str:
    value = fields.get(label, "")
    return "0D" if _NOTHING.fullmatch(value) else first_code(value, label.title())


def _speed(fields: _Fields, label: str) -> int:
    value = fields.get(label, "")
    if found := re.match(r"\d{1,3}(?:,\d{3})?(?!\d)", value):
        return int(found[0].replace(",", ""))
    if _NOTHING.fullmatch(value):
        return 0
    raise Unreadable(f"{label.title()} is “{brief(value, 40)}”, which is not a number")


def _skill(fields: _Fields) -> str:
    return slug(re.split(r"[,;(]", fields.get("skill", ""))[0])


def _weapons(mounts: list[_Mount], omissions: Omissions) -> list[JsonValue]:
    weapons: list[JsonValue] = []
    for mount in mounts:
        with omissions.attempting(mount.name):
            if not mount.name:
                raise Unreadable("its name must be on the line before its figures")
            if "damage" not in mount.fields:
                raise Unreadable("it has no Damage line")
            keys = weapon(mount.name, mount.fields["damage"]) | {
                "skill": _skill(mount.fields),
                "fire-control": _optional_code(mount.fields, "fire-control"),
                "arc": brief(mount.fields.get("fire-arc", "")),
            }
            if "scale" in mount.fields:
                keys["scale"] = scale_in(mount.fields["scale"])
            weapons.append(keys)
    return weapons


def _weapons_in_brackets(text: str, omissions: Omissions) -> list[JsonValue]:
    """`Weapons: blaster cannon (4D)`."""
    gear = Gear(omissions)
    if listed := re.search(r"(?i)\bWeapons?:\s*(.*)", text):
        gear.add_items(listed[1])
    return gear.weapons
