"""Weapon profiles: those of Weapons.xml, and those that a file spells out."""

from collections import Counter
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from adapters.statblocks import ffg
from adapters.statblocks.entries import weapon_name
from adapters.statblocks.oggdude.elements import number, qualities, skill, text
from rules.base.reading import Unreadable
from rules.ffg import Weapon
from rules.ffg.notation import quality_id


def name_of(profile: Element) -> str:
    return text(profile, "Name") or text(profile, "UnarmedName") or text(profile, "Key")


def read_weapon(profile: Element) -> Weapon:
    used_with = skill(text(profile, "SkillKey"))
    damage, bonus = number(profile, "Damage"), number(profile, "DamageAdd")
    # An explosive has both, and its `DamageAdd` is for each further charge.
    adds_brawn = not damage and (bonus > 0 or used_with in ("brawl", "melee"))
    return Weapon(
        name=weapon_name(name_of(profile)),
        skill=used_with,
        damage=bonus if adds_brawn else damage,
        adds_brawn=adds_brawn,
        crit=number(profile, "Crit"),
        range=text(profile, "RangeValue").removeprefix("wr") or text(profile, "Range"),
        qualities=qualities(profile),
    )


def modified(profile: Element, mods: Iterable[Element]) -> Weapon:
    """The weapon with what its attachments do to its damage, critical rating and qualities."""
    weapon = read_weapon(profile)
    counts = _counts(mods)
    if "DAMSET" in counts:
        # A hilt's own mods adjust its crystal; a whole weapon's are in its profile already.
        counts.update({} if weapon.damage else _counts(profile.findall("BaseMods/Mod")))
    elif weapon.skill == "lightsaber" and not weapon.damage:
        raise Unreadable("the hilt has no crystal")

    more = counts["DAMADD"] + counts["DAMADDCRYS"] + ("SUPERIOR" in counts)
    less = counts["DAMSUB"] + counts["DAMSUBCRYS"]
    crit = counts.get("CRITSET", weapon.crit)
    return _with_qualities(weapon, counts).model_copy(
        update={
            "damage": max(0, counts.get("DAMSET", weapon.damage) + more - less),
            "adds_brawn": weapon.adds_brawn and "DAMSET" not in counts,
            "crit": max(1, crit - counts["CRITSUB"]) if crit else 0,
        }
    )


def with_quality_mods(weapon: Weapon, mods: Iterable[Element]) -> Weapon:
    """For a list that has the weapon's own qualities, and its attachments' mods, side by side."""
    return _with_qualities(weapon.model_copy(update={"qualities": {}}), _counts(mods))


def _with_qualities(weapon: Weapon, counts: Counter[str]) -> Weapon:
    ratings = Counter(weapon.qualities)
    ratings.update(_qualities_after("", counts))
    ratings.subtract(_qualities_after("SUBQUAL", counts))
    removed = _qualities_after("REMQUAL", counts)
    left = {id: rating for id, rating in (+ratings).items() if id not in removed}
    return weapon.model_copy(update={"qualities": left})


def _counts(mods: Iterable[Element]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for mod in mods:
        counts[text(mod, "Key")] += number(mod, "Count") or 1
    return counts


def _qualities_after(prefix: str, counts: Counter[str]) -> dict[str, int]:
    """The other mods are of price, encumbrance and the like."""
    keys = {key.removeprefix(prefix): n for key, n in counts.items() if key.startswith(prefix)}
    return {id: n for key, n in keys.items() if (id := quality_id(ffg.rulebook(), key))}
