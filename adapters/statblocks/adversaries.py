"""The JSON of Star Wars Adversaries: adversaries, vehicles, and the weapons that they cite."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from adapters.foundry.document import Document
from adapters.notation.ffg.skills import typed_skill
from adapters.notation.ffg.talents import printed_ranks
from adapters.notation.ffg.weapons import crit_of, damage_of
from adapters.notation.text import Unreadable, as_text, is_blank, rating, whole
from adapters.statblocks import ffg
from adapters.statblocks.entries import Entry, Omissions, require_few, weapon_name
from rules.base import Keys, slug
from rules.ffg import CHARACTERISTICS, Weapon

_ZONES = ("fore", "aft", "port", "starboard")


class Adversaries:
    """Remembers weapon lists, which may come after the entries that cite them."""

    def __init__(self) -> None:
        self._weapons: dict[str, Document] = {}

    def take(self, data: Mapping[str, Any]) -> list[Entry]:
        record = _folded(data)
        if record.get("derived") is None and record.data.keys() & {"damage", "plus-damage"}:
            self._weapons[slug(record.name)] = record
            return []
        return [Entry(record.name, ffg.SYSTEM, partial(self._read, record))]

    def _read(self, record: Document, omissions: Omissions) -> Keys:
        if not record.data.keys() & {"characteristics", "derived"}:
            raise Unreadable("it is no adversary, vehicle, weapon or Foundry actor")
        characteristics, derived = (_section(record, key) for key in ("characteristics", "derived"))
        if "hull" in derived.data or "silhouette" in characteristics.data:
            keys = _vehicle(characteristics, derived)
        else:
            keys = _adversary(record, characteristics, derived)
        weapons = []
        for cited in _listed(record, "weapons"):
            with omissions.attempting(_label(cited)):
                weapons.append(_weapon(self._profile(cited), mounted=keys["kind"] == "vehicle"))
        return keys | ffg.weapon_keys(weapons)

    def _profile(self, cited: object) -> Document:
        if isinstance(cited, Mapping):
            return _folded(cited)
        if not self._weapons:
            raise Unreadable("its profile is in weapons.json; import the two files together")
        if slug(_label(cited)) not in self._weapons:
            raise Unreadable("the weapon list has no such name")
        return self._weapons[slug(_label(cited))]


def _adversary(record: Document, characteristics: Document, derived: Document) -> Keys:
    kind = ffg.adversary_kind(record.text("type"))
    traits = [_label(trait) for key in ("talents", "abilities") for trait in _listed(record, key)]
    tags = [_label(tag) for tag in _listed(record, "tags")]
    gear = [_label(item).casefold() for item in _listed(record, "gear")]
    defence = _listed(derived, "defence") or [0, 0]
    if len(defence) != len(("melee", "ranged")):
        raise Unreadable("defence must be two numbers: melee, then ranged")
    keys: Keys = {
        "kind": kind,
        "wt": whole(derived.get("wounds"), "the wound threshold"),
        "soak": whole(derived.get("soak"), "soak"),
        "melee-defense": whole(defence[0], "melee defence", 0),
        "ranged-defense": whole(defence[1], "ranged defence", 0),
        **{key: whole(characteristics.get(key), key.title()) for key in CHARACTERISTICS},
        **printed_ranks(traits),
        **_skills(record),
        "droid": any(slug(label) in ("droid", "species-droid") for label in traits + tags),
        "cortosis": any("cortosis" in item and re.search("soak|armou?r", item) for item in gear),
    }
    if kind == "nemesis":
        keys["st"] = whole(derived.get("strain"), "the strain threshold")
    for trait in traits:
        if size := re.fullmatch(r"silhouette-(\d{1,2})", slug(trait)):
            keys["silhouette"] = int(size[1])
    return keys


def _skills(record: Document) -> Keys:
    ranks = record.get("skills")
    if not isinstance(ranks, Mapping):
        ranks = dict.fromkeys(map(_label, _listed(record, "skills")), 1)
    require_few(ranks, "skills")
    return ffg.skill_keys(
        (*typed_skill(label), whole(rank, f"the rank of {label}")) for label, rank in ranks.items()
    )


def _vehicle(characteristics: Document, derived: Document) -> Keys:
    defence = _section(derived, "defence") if derived.get("defence") else Document({})
    return {
        "kind": "vehicle",
        "ht": whole(derived.get("hull"), "the hull trauma threshold"),
        "sst": whole(derived.get("system"), "the system strain threshold"),
        "armor": whole(derived.get("armour"), "armour"),
        **{k: whole(characteristics.get(k), k) for k in ("silhouette", "speed", "handling")},
        **{zone: rating(defence.get(zone), zone) for zone in _ZONES},
    }


def _weapon(profile: Document, *, mounted: bool) -> Weapon:
    if not profile.data.keys() & {"damage", "plus-damage"}:
        raise Unreadable("its damage is missing")
    printed = profile.get("damage")
    damage, adds_brawn = (0, False) if is_blank(printed) else damage_of(printed, "damage")
    if not damage and as_text(profile.get("plus-damage")):
        damage, adds_brawn = rating(profile.get("plus-damage"), "plus-damage"), True
    personal = mounted and "personal scale" in profile.text("notes").casefold()
    return Weapon(
        name=weapon_name(profile.name),
        skill=typed_skill(profile.text("skill"))[0] or ("gunnery" if mounted else ""),
        damage=damage,
        adds_brawn=adds_brawn,
        crit=crit_of(profile.get("critical"), "critical"),
        range=profile.text("range"),
        scale="personal" if personal else None,
        qualities=ffg.qualities_of(map(_label, _listed(profile, "qualities"))),
    )


def _folded(data: Mapping[str, Any]) -> Document:
    """The files are typed by hand, in either letter case and either spelling."""
    american = {"defense": "defence", "armor": "armour"}
    folded = ((key.strip().casefold(), value) for key, value in data.items())
    return Document({american.get(key, key): value for key, value in folded})


def _section(record: Document, key: str) -> Document:
    if not isinstance(section := record.get(key), Mapping):
        raise Unreadable(f"it has no “{key}” object")
    return _folded(section)


def _listed(record: Document, key: str) -> list[object]:
    value = record.get(key) or []
    if isinstance(value, str):
        value = re.split(r",(?![^()]{0,200}\))", value)
    if not isinstance(value, list):
        raise Unreadable(f"“{key}” must be a list")
    require_few(value, key)
    return value


def _label(value: object) -> str:
    """A talent, an ability or a weapon is a bare name, or an object that has one."""
    if isinstance(value, Mapping):
        return _folded(value).name
    return value.strip() if isinstance(value, str) else ""
