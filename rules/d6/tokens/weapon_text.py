"""A weapon's figures as people write them, in a command, on a sheet or in a book."""

import re
from decimal import Decimal
from typing import NamedTuple

from rules.base.model import Keys, slug
from rules.d6.tokens.scales import SCALE_DICE
from rules.d6.tokens.skills import SKILLS, parent_skill

DICE = r"(?<!\d)\d{1,3}D6?(?![a-z\d])(?: ?\+ ?\d{1,2}(?!\d|D\b)|-\d(?![\d/]|D\b))?"
"""A dice code in running text. This and the next two are for use with `re.IGNORECASE`."""
BONUS = rf"(?:{DICE}|\d{{1,2}}(?![\dD%]))"
"""Dice, or bare pips. It follows a sign."""
DAMAGE = rf"(?:\bSTR(?:ength)?\b(?: ?[+-] ?{BONUS})?|{DICE}(?: ?/ ?{DICE})*)"

_HARM = re.compile(r"\b(energy|physical|stun|ion)(?:i[sz]ation)?\b")
_SCALE = re.compile(rf"\b({'|'.join(SCALE_DICE).replace('-', '[ -]')})[ -]scale\b")
_HARMLESS = re.compile(r"\b(?:tractor|jammers?|jamming|bafflers?|gravity well)\b")
_PHYSICAL = re.compile(
    r"grenade|detonator|missile|torpedo|slug|firearm|rocket|harpoon|vibro|\b(?:cross|long)?bows?\b"
    r"|\b(?:mine|bomb|knife|knive|dagger|sword|spear|club|axe?|mace|staff|bayonet)s?\b"
    r"|\b(?:claw|teeth|bite|fang|tusk|horn|talon|beak|pincer|stinger|tail)s?\b"
    r"|\b(?:saw|shear|dart|shell|projectile)s?\b"
)
_ENERGY = re.compile(r"lightsaber|\bblaster|\blaser")
_DOES = r"(?:\b(?:do|does|doing|(?:inflict|deal)(?:s|ing)?|caus(?:e|es|ing)) )"
_PARTS = {
    key: re.compile(pattern, re.IGNORECASE)
    for key, pattern in {
        "damage": rf"(?:(?:damage|dmg):? ?|.*{_DOES})?({DAMAGE})(?: (?:damage|dmg))?(?: only)?",
        "fire-control": r"fire[ -]control:? ?(.+)",
        "max-damage": r"(?:max(?:imum)?|cap)(?:[ -]damage)?(?: of)?[:.]? ?(\d.*)",
        "blast-radius": r"(?:(?:blast[ -]radius|blast|radius):? ?|(?=0-\d+(?:/\d+){3}))(\d.*)",
        "ranges": r"(?:ranges?:? ?(?=\d)|(?=\d[\d. ]*(?:m ?)?[-/] ?\d))(.+)",
        "difficulty": r"(?:difficulty:? ?)?((?:very[ -])?(?:easy|difficult)|moderate|heroic)",
        "skill": r"skill:? (.+)",
        "scale": r"scale:? (.+)",
        "arc": r"(?:fire )?arc:? (.+)",
    }.items()
}
_DAMAGE_AMONG_WORDS = re.compile(
    rf"(?i)(?:^|^up to |: |\bdamage |{_DOES}| (?=str\w* ?[+-]))"
    rf"(?!str\w* [a-z])((?>{DAMAGE}))(?! (?:rounds|hours|min))"
)
_BETWEEN_CLAUSES = re.compile(
    r"(?i)[;()\[\]]|(?<!\d),|,(?!\d{3}(?![\d-]))|(?<!max)\. |\.$| (?=max)"
)
_STUN_SETTING = re.compile(rf"(?i)(?<!/)({DICE}) ?/(?= ?{DICE} stun)")
"""`5D/4D stun` is two settings, and no blast."""
_DISTANCE = re.compile(r"(\d{1,9}(?:\.\d{1,3})?)(km|k|kilometers?|m|meters?)?")


class WrittenWeapon(NamedTuple):
    keys: Keys
    figures: set[str]
    """Those of its keys that the text gave, and not the name or a default."""
    unread: list[str]
    """The clauses that say more than its keys hold."""


def read_weapon(name: str, figures: str = "") -> WrittenWeapon:
    """Of two values for one key, as for a second way to fire, the first counts."""
    keys: Keys = {}
    harms: list[str] = []
    unread: list[str] = []
    if "grenade" not in name.casefold():
        figures = _STUN_SETTING.sub(r"\1; ", figures)
    for clause in _clauses(figures):
        part = _part(clause.casefold())
        if part is None or any(keys.get(key, value) != value for key, value in part.items()):
            unread.append(clause)
        elif not (part.keys() & keys.keys()):
            keys |= part
            harms += _HARM.findall(clause.casefold()) if part.keys() <= {"damage", "scale"} else []
    given = {*keys}
    for clause in unread:
        if "damage" not in keys and (found := _DAMAGE_AMONG_WORDS.search(clause)):
            keys["damage"] = found[1]
            harms += _HARM.findall(" ".join(clause[found.end() :].casefold().split()[:1]))
    named = _by_name(name.casefold(), harms, str(keys.get("damage")).casefold())
    named["ion"] = named["ion"] and "not ion" not in figures.casefold()
    return WrittenWeapon({"name": name} | named | keys, given, unread)


def _clauses(figures: str) -> list[str]:
    plain = " ".join(re.sub("[−–]", "-", figures).replace("*", "").split())
    coded = re.sub(r"(?i)(?<=\d) (?=d\b)", "", plain)
    return [clause for each in _BETWEEN_CLAUSES.split(coded) if (clause := each.strip())]


def _by_name(name: str, harms: list[str], damage: str) -> Keys:
    """What follows from its name, and from any words for the kind of harm beside its damage."""
    is_solid = damage.startswith("str") or _PHYSICAL.search(name)
    if "physical" not in harms and "energy" not in harms:
        harms = [*harms, *_HARM.findall(name), *["energy"] * bool(_ENERGY.search(name))]
    else:
        harms = [*harms, *{"stun", "ion"}.intersection(_HARM.findall(name))]
    keys: Keys = {
        "type": "physical"
        if "physical" in harms or (is_solid and "energy" not in harms)
        else "energy",
        "stun": "stun" in harms,
        "ion": "ion" in harms and "stun" not in harms,
        "harmless": bool(_HARMLESS.search(name)),
    }
    return keys | ({"scale": slug(scale[1])} if (scale := _SCALE.search(name)) else {})


def _part(clause: str) -> Keys | None:
    """What one clause says, besides the kind of harm. None if it cannot be read."""
    if match := _PARTS["skill"].fullmatch(clause):
        return {"skill": match[1]}
    scale = _SCALE.search(clause)
    keys: Keys = {"scale": slug(scale[1])} if scale else {}
    text = " ".join(_HARM.sub("", _SCALE.sub("", clause)).split())
    if text in ("", "only", "damage", "damage only"):
        return keys
    if text in ("no damage", "harmless", "none"):
        return {"harmless": True}
    for key, pattern in _PARTS.items():
        if match := pattern.fullmatch(text):
            return keys | {key: _in_meters(match[1]) if key == "ranges" else match[1]}
    if slug(text) in SCALE_DICE:
        return {"scale": slug(text)}
    skill = slug(text).removesuffix("-skill")
    is_specialization = ":" in text and parent_skill(skill, SKILLS) and not re.search(r"\dd", text)
    return {"skill": skill} if skill in SKILLS or is_specialization else None


def _in_meters(ranges: str) -> str:
    """In `50-300/1.2/2 km` the unit reaches back for as long as the figures fall."""
    parts = re.split("([-/])", re.sub("[ ,]", "", ranges))
    if len(parts) == 7 and "-" not in parts:
        parts[1] = "-"  # Four figures begin with point-blank range.
    in_km, next_figure = False, Decimal()
    for place in reversed(range(0, len(parts), 2)):
        if not (found := _DISTANCE.fullmatch(parts[place])):
            return ranges
        figure, unit = Decimal(found[1]), found[2]
        in_km = unit.startswith("k") if unit else in_km and figure < next_figure
        parts[place], next_figure = found[1] + "km" * in_km, figure
    return "".join(parts)
