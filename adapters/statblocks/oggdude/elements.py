"""Reads values out of OggDude's XML, which leaves out whatever is zero or false."""

from xml.etree.ElementTree import Element

from adapters.statblocks import ffg
from rules.base import slug
from rules.base.reading import Unreadable, whole
from rules.ffg.notation import quality_id

# Names get translated, so only keys identify anything. Keys that are the id itself are not here.
_SKILLS = {
    "ASTRO": "astrogation",
    "ATHL": "athletics",
    "COERC": "coercion",
    "COMP": "computers",
    "COORD": "coordination",
    "CORE": "core-worlds",
    "DECEP": "deception",
    "DISC": "discipline",
    "EDU": "education",
    "GUNN": "gunnery",
    "LEAD": "leadership",
    "LTSABER": "lightsaber",
    "MECH": "mechanics",
    "MED": "medicine",
    "NEG": "negotiation",
    "OUT": "outer-rim",
    "PERC": "perception",
    "PILOTPL": "piloting-planetary",
    "PILOTSP": "piloting-space",
    "RANGHVY": "ranged-heavy",
    "RANGLT": "ranged-light",
    "RESIL": "resilience",
    "SKUL": "skulduggery",
    "STEAL": "stealth",
    "SURV": "survival",
    "SW": "streetwise",
    "UND": "underworld",
    "VIGIL": "vigilance",
    "WARF": "warfare",
    "XEN": "xenology",
}


def text(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()


def number(element: Element, path: str, default: int | None = 0) -> int:
    return whole(text(element, path), path, default)


def flag(element: Element, path: str) -> bool:
    return text(element, path).casefold() == "true"


def total(element: Element | None, what: str, default: int | None = 0) -> int:
    """A character's value is kept as its parts: so much from the species, so much bought."""
    if element is None and default is None:
        raise Unreadable(f"{what} is missing")
    if element is None:
        return default or 0
    # `NonCareerRanks` says which of the bought ranks cost more; it adds none.
    parts = [
        part for part in element if part.tag.endswith("Ranks") and part.tag != "NonCareerRanks"
    ]
    if not parts:
        return whole(element.text, what, 0)
    return sum(whole(part.text, f"{what} ({part.tag})", 0) for part in parts)


def skill(key: str) -> str:
    return _SKILLS.get(key, slug(key))


def qualities(element: Element) -> dict[str, int]:
    ratings = {
        text(q, "Key"): number(q, "Count") or 1 for q in element.findall("Qualities/Quality")
    }
    return {quality_id(ffg.rulebook(), key) or slug(key): n for key, n in ratings.items() if key}


def fitted_mods(item: Element) -> list[Element]:
    """What the attachments on a character's item do to it."""
    return item.findall("PurchasedAttachments/CharItemAttachment/AllMods/Mod")
