"""The JSON of Star Wars Adversaries: adversaries, vehicles, and the lists that they cite."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from adapters.foundry.document import Document
from adapters.statblocks import ffg
from adapters.statblocks.adversaries.records import folded, label_of, labels, listed, section
from adapters.statblocks.adversaries.traits import Glossary, filled
from adapters.statblocks.entries import Entry, Omissions, require_few, weapon_name
from rules.base import Keys, slug
from rules.base.reading import Unreadable, as_text, is_blank, rating, whole
from rules.ffg import CHARACTERISTICS, Weapon
from rules.ffg.notation import (
    Mention,
    crit_of,
    damage_of,
    number_in,
    qualities_in,
    typed_range,
    typed_skill,
)

_ZONES = ("fore", "aft", "port", "starboard")
_SKILL_KEYS = {"name", "characteristic", "type"}
_QUALITY_KEYS = {"name", "description", "ranked", "type"}


class Adversaries:
    """Remembers lists of weapons and talents, which may come after the entries that cite them."""

    def __init__(self) -> None:
        self._weapons: dict[str, Document] = {}
        self._glossary = Glossary()

    def take(self, data: Mapping[str, Any]) -> list[Entry]:
        record = folded(data)
        if record.get("derived") is None and record.data.keys() & {"damage", "plus-damage"}:
            self._weapons[slug(record.name)] = record
            return []
        if self._glossary.take(record) or _defines_a_term(record):
            return []
        return [Entry(record.name, ffg.SYSTEM, partial(self._read, record))]

    def _read(self, record: Document, omissions: Omissions) -> Keys:
        if not record.data.keys() & {"characteristics", "derived"}:
            raise Unreadable("it is no adversary, vehicle, weapon, talent or Foundry actor")
        characteristics, derived = (section(record, key) for key in ("characteristics", "derived"))
        mounted = "hull" in derived.data or "silhouette" in characteristics.data
        if mounted:
            keys = _vehicle(characteristics, derived)
        else:
            keys = _adversary(record, characteristics, derived, omissions)
        weapons, mentions = [], [*self._glossary.mentions(record, omissions)]
        for cited in listed(record, "weapons"):
            with omissions.attempting(label_of(cited)):
                profile = self._profile(cited)
                weapon = _weapon(profile, omissions, mounted=mounted)
                is_total = isinstance(cited, Mapping) and not (mounted or weapon.adds_brawn)
                weapons.append(weapon.model_copy(update={"totalled": is_total}))
                if (note := profile.text("notes")) and not weapon.scale:
                    mentions.append(Mention(f"Note on {weapon.name}", text=filled(note)))
        return keys | ffg.printed_traits(mentions) | ffg.weapon_keys(weapons)

    def _profile(self, cited: object) -> Document:
        if isinstance(cited, Mapping):
            return folded(cited)
        if not self._weapons:
            raise Unreadable("its profile is in weapons.json; import the two files together")
        if slug(label_of(cited)) not in self._weapons:
            raise Unreadable("the weapon list has no such name")
        return self._weapons[slug(label_of(cited))]


def _defines_a_term(record: Document) -> bool:
    """The site's folder also lists the skills and qualities, which the rulebook has already."""
    return record.data.keys() - {"hide"} in (_SKILL_KEYS, _QUALITY_KEYS)


def _adversary(
    record: Document, characteristics: Document, derived: Document, omissions: Omissions
) -> Keys:
    kind = ffg.adversary_kind(record.text("type"))
    defence = listed(derived, "defence") or [0, 0]
    if len(defence) != len(("melee", "ranged")):
        raise Unreadable("defence must be two numbers: melee, then ranged")
    strain = derived.get("strain")
    threshold = None if is_blank(strain) else whole(strain, "the strain threshold")
    return {
        "kind": kind,
        "wt": whole(derived.get("wounds"), "the wound threshold"),
        "soak": whole(derived.get("soak"), "soak"),
        "melee-defense": whole(defence[0], "melee defence", 0),
        "ranged-defense": whole(defence[1], "ranged defence", 0),
        **{key: whole(characteristics.get(key), key.title()) for key in CHARACTERISTICS},
        **_skills(record),
        **ffg.strain_keys(kind, threshold, omissions),
    }


def _skills(record: Document) -> Keys:
    ranks = record.get("skills")
    if not isinstance(ranks, Mapping):
        ranks = dict.fromkeys(labels(record, "skills"), 1)
    require_few(ranks, "skills")
    skills = [
        (*typed_skill(name), whole(rank, f"the rank of {name}")) for name, rank in ranks.items()
    ]
    # Some entries write `Lightsaber (Agility)` only on the weapon.
    own = (folded(each) for each in listed(record, "weapons") if isinstance(each, Mapping))
    return ffg.skill_keys([*((*typed_skill(each.text("skill")), 0) for each in own), *skills])


def _vehicle(characteristics: Document, derived: Document) -> Keys:
    defence = section(derived, "defence") if derived.get("defence") else Document({})
    return {
        "kind": "vehicle",
        "ht": whole(derived.get("hull"), "the hull trauma threshold"),
        "sst": whole(derived.get("system"), "the system strain threshold"),
        "armor": whole(derived.get("armour"), "armour"),
        **{k: whole(characteristics.get(k), k) for k in ("silhouette", "speed", "handling")},
        **{zone: rating(defence.get(zone), zone) for zone in _ZONES},
    }


def _weapon(profile: Document, omissions: Omissions, *, mounted: bool) -> Weapon:
    if not profile.data.keys() & {"damage", "plus-damage"}:
        raise Unreadable("its damage is missing")
    printed = profile.get("damage")
    damage, adds_brawn = (0, False) if is_blank(printed) else damage_of(printed, "damage")
    if not damage and as_text(profile.get("plus-damage")):
        damage, adds_brawn = rating(profile.get("plus-damage"), "plus-damage"), True
    personal = mounted and "personal scale" in profile.text("notes").casefold()
    qualities = qualities_in(ffg.rulebook(), ",".join(labels(profile, "qualities")))
    return Weapon(
        name=weapon_name(profile.name),
        skill=typed_skill(profile.text("skill"))[0] or ("gunnery" if mounted else ""),
        damage=damage,
        adds_brawn=adds_brawn,
        crit=crit_of(profile.get("critical"), "critical"),
        range=typed_range(profile.text("range")),
        scale="personal" if personal else None,
        qualities=ffg.qualities_of(qualities, profile.name, omissions),
        carried=number_in(profile.name),
    )
