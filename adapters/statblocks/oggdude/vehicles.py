"""A vehicle of OggDude's catalogue."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from adapters.statblocks import ffg
from adapters.statblocks.entries import Omissions
from adapters.statblocks.oggdude.catalogues import Catalogues
from adapters.statblocks.oggdude.elements import number, qualities, text
from adapters.statblocks.oggdude.weapons import name_of, read_weapon
from rules.base import Keys
from rules.base.reading import plain_text
from rules.ffg import Talent, Weapon
from rules.ffg.notation import Mention

_ZERO_IF_ABSENT = {
    "armor": "Armor",
    "silhouette": "Silhouette",
    "speed": "Speed",
    "handling": "Handling",
    "fore": "DefFore",
    "aft": "DefAft",
    "port": "DefPort",
    "starboard": "DefStarboard",
}


def read_vehicle(vehicle: Element, catalogues: Catalogues, omissions: Omissions) -> Keys:
    weapons = []
    for mount in vehicle.findall("VehicleWeapons/VehicleWeapon"):
        with omissions.attempting(text(mount, "Key")):
            weapons.append(_mounted(catalogues.weapon(text(mount, "Key")), mount))
    for profile in vehicle.findall("WeaponModifiers/WeaponModifier"):
        with omissions.attempting(name_of(profile)):
            weapons += [_mounted(profile, profile)] if name_of(profile) else []
    return {
        "kind": "vehicle",
        "ht": number(vehicle, "HullTrauma", None),
        "sst": number(vehicle, "SystemStrain", None),
        **{key: number(vehicle, tag) for key, tag in _ZERO_IF_ABSENT.items()},
        "massive": number(vehicle, "Massive") or _massive_in_words(vehicle),
        **ffg.printed_traits(_rules_of_its_own(vehicle)),
        **ffg.weapon_keys(weapons),
    }


def _mounted(profile: Element, mount: Element) -> Weapon:
    """The mount's ratings replace the profile's: a launcher holds more or fewer missiles."""
    weapon = read_weapon(profile)
    handheld = text(profile, "Type") not in ("Vehicle", "")
    personal = handheld or text(profile, "Scale") == "wsPersonal"
    return weapon.model_copy(
        update={
            "qualities": weapon.qualities | qualities(mount),
            "scale": "personal" if personal else None,
            "carried": mounts if (mounts := number(mount, "Count")) > 1 else None,
        }
    )


def _rules_of_its_own(vehicle: Element) -> Iterator[Mention]:
    """Most start with a name in bold."""
    notes = (text(mod, "MiscDesc") for mod in vehicle.findall("BaseMods/Mod"))
    for place, note in enumerate(filter(None, notes), start=1):
        named = re.match(r"(?s)\[B\](.{1,80}?)\[b\]\W*(.*)", note)
        name, rule = (plain_text(named[1]).strip(": "), named[2]) if named else ("", note)
        if ffg.rulebook().trait(Talent, name):
            # It only shares a talent's name, and must not be handled as that.
            yield Mention(f"Special rule on {name}", text=rule)
        elif not name.startswith("Massive"):
            yield Mention(name or f"Special rule #{place}", text=rule)


def _massive_in_words(vehicle: Element) -> int:
    notes = " ".join(note.text or "" for note in vehicle.findall("BaseMods/Mod/MiscDesc"))
    found = re.search(r"\bMassive\s(\d{1,2})\b", notes)
    return int(found[1]) if found else 0
