"""A vehicle of OggDude's catalogue."""

import re
from xml.etree.ElementTree import Element

from adapters.statblocks import ffg
from adapters.statblocks.entries import Omissions
from adapters.statblocks.oggdude.elements import number, qualities, text
from adapters.statblocks.oggdude.weapons import WeaponList, name_of, read_weapon
from rules.base import Keys
from rules.ffg import Weapon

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


def read_vehicle(vehicle: Element, weapon_list: WeaponList, omissions: Omissions) -> Keys:
    weapons = []
    for mount in vehicle.findall("VehicleWeapons/VehicleWeapon"):
        with omissions.attempting(text(mount, "Key")):
            weapons.append(_mounted(weapon_list.profile(text(mount, "Key")), mount))
    for profile in vehicle.findall("WeaponModifiers/WeaponModifier"):
        with omissions.attempting(name_of(profile)):
            weapons += [_mounted(profile, profile)] if name_of(profile) else []
    return {
        "kind": "vehicle",
        "ht": number(vehicle, "HullTrauma", None),
        "sst": number(vehicle, "SystemStrain", None),
        **{key: number(vehicle, tag) for key, tag in _ZERO_IF_ABSENT.items()},
        "massive": number(vehicle, "Massive") or _massive_in_words(vehicle),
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
        }
    )


def _massive_in_words(vehicle: Element) -> int:
    notes = " ".join(note.text or "" for note in vehicle.findall("BaseMods/Mod/MiscDesc"))
    found = re.search(r"\bMassive (\d{1,2})\b", notes)
    return int(found[1]) if found else 0
