"""A typed weapon: `Blaster`, `Slugthrower (4D physical)`, `Laser (6D; fire control 3D)`."""

import re

from rules.base.model import Keys, slug
from rules.d6.tokens.scales import SCALE_DICE
from rules.d6.tokens.skills import SKILLS, parent_skill

_BRACKETED = re.compile(r"(.+?)\s*\(([^()]*)\)")
_TRAIT = re.compile(r"\b(energy|physical|stun|ion)\b")
_HARMLESS = re.compile(r"\btractor\b|\bjammer\b")
_PARTS = {
    key: re.compile(pattern)
    for key, pattern in {
        "damage": r"(?:damage:? ?)?((?:\d+ ?d|str(?:ength)?\b).*?)(?: damage)?",
        "fire-control": r"fire[ -]control:? ?(.+)",
        "max-damage": r"(?:max(?:imum)?|cap)(?:[ -]damage)?[:.]? ?(\d.*)",
        "ranges": r"(?:ranges?:? ?(?=\d)|(?=\d[\d. ]*[-–/]))(.+)",
        "blast-radius": r"(?:blast[ -]radius|blast|radius):? ?(\d.*)",
        "difficulty": r"(?:difficulty:? ?)?((?:very[ -])?(?:easy|difficult)|moderate|heroic)",
        "skill": r"skill:? (.+)",
        "scale": r"scale:? (.+)",
        "arc": r"(?:fire )?arc:? (.+)",
    }.items()
}


def rejoined(items: list[str]) -> list[str]:
    """A list is split at its commas, and one inside brackets is part of a weapon."""
    whole: list[str] = []
    for item in items:
        is_open = whole and whole[-1].count("(") > whole[-1].count(")")
        whole.append(f"{whole.pop()}; {item}" if is_open else item)
    return whole


def typed_weapon(text: str) -> Keys:
    """Brackets that hold no figure at all, as in `Blaster (spare)`, are part of the name."""
    match = _BRACKETED.fullmatch(text)
    figures = " ".join(match[2].casefold().split()) if match else ""
    parts = {part.strip(): _part(part) for part in re.split("[;,]", figures) if part.strip()}
    keys: Keys = {key: value for part in parts.values() for key, value in (part or {}).items()}
    if not (match and keys):
        name, figures = text, ""
    elif unread := [part for part, read in parts.items() if read is None]:
        raise ValueError(
            f"`{unread[0][:40]}` is nothing that a weapon has. Write it like "
            "Laser (6D; fire control 3D; range 1-3/12/25) or Vibroblade (STR+3D; max 6D+2; easy)"
        )
    else:
        name = match[1]
    traits = _TRAIT.findall(f"{name.casefold()} {figures}")
    is_by_muscle = str(keys.get("damage")).startswith("str") and "energy" not in traits
    return {
        "name": name,
        "type": "physical" if is_by_muscle or "physical" in traits else "energy",
        "stun": "stun" in traits,
        "ion": "ion" in traits and "stun" not in traits,
        "harmless": bool(_HARMLESS.search(name.casefold())),
    } | keys


def _part(text: str) -> Keys | None:
    """What one part says, besides the kind of harm. None if it cannot be read."""
    text = " ".join(_TRAIT.sub("", text).split())
    if text in ("no damage", "harmless"):
        return {"harmless": True}
    for key, pattern in _PARTS.items():
        if match := pattern.fullmatch(text):
            return {key: match[1]}
    if (scale := slug(text).removesuffix("-scale")) in SCALE_DICE:
        return {"scale": scale}
    if slug(text) in SKILLS or (":" in text and parent_skill(slug(text), SKILLS)):
        return {"skill": text}
    return None if text else {}
