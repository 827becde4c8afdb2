"""A character or a creature, in the short form or the long."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from adapters.notation.d6 import BONUS, DICE, scale_in
from adapters.statblocks.d6.gear import Gear
from adapters.statblocks.d6.layout import ALL_STATS, ATTRIBUTE, SECTION
from adapters.statblocks.entries import Omissions
from rules.base import Keys, slug
from rules.base.reading import Unreadable
from rules.d6 import ATTRIBUTES, SKILLS, Code, parent_skill

_MOVE = r"\bMove:?\s(\d{1,4})"
_BRACKETS = r"\([^()]{0,400}\)"
_PROSE_FOLLOWS = re.compile(r"(?<=\.)\n\n|\n#")
# Most labels can also end a skill's name, or stand in the brackets that describe an item.
_STANDS_ALONE = r"(?:(?<![a-z,(] )|(?<=\dD )|(?=Equip|Capsule|Special))"
_LABEL = re.compile(rf"(?i){_STANDS_ALONE}\b({SECTION}):(?![^()\n]{{0,400}}\))")
_RATED = re.compile(rf"(?i)([^\W\d_](?:[^,;.\n]){{0,100}}?)[,:]?\s({DICE})")
_CARRIED = ("equipment", "equipped-with", "gear", "weapon", "weapons", "armor", "armour")


def read_character(text: str, omissions: Omissions) -> Keys:
    head, *labelled = _LABEL.split(text)
    statistics = _statistics_part(head)
    keys: Keys = {"kind": "character", **_codes(statistics, omissions)}
    gear = Gear(omissions)
    gear.add_items(re.sub(_MOVE, ",", statistics, flags=re.IGNORECASE))
    for label, section in zip(map(slug, labelled[::2]), labelled[1::2], strict=True):
        if label in ("armor", "armour") and "(" not in section.strip().partition("\n")[0]:
            # A creature's armor is one of its abilities, and more may follow.
            gear.add_abilities(f"Armor: {section.strip()}")
        elif label in _CARRIED:
            gear.add_items(_PROSE_FOLLOWS.split(section)[0])
        elif label == "special-abilities":
            gear.add_abilities(section)
    outside = re.sub(_BRACKETS, "", text)
    if move := re.search(_MOVE, outside, re.IGNORECASE):
        keys["move"] = int(move[1])
    if scale := re.search(r"(?im)^Scale: (?!creature)(.+)", outside):
        keys["scale"] = scale_in(scale[1])
    if not gear.protects and re.search(rf"(?i)\+{BONUS} (?:physical|energy)", text):
        omissions.leave_out("its armor", "write it like “blast vest (+1D physical, +1 energy)”")
    return keys | gear.keys()


def _statistics_part(head: str) -> str:
    """Up to the first paragraph that goes on with neither attributes nor gear."""
    first, *later = _PROSE_FOLLOWS.split(head.partition("\n#")[0])
    for paragraph in later:
        if not re.match(rf"(?i)(?:{ATTRIBUTE}):?\s{DICE}|Move:?\s\d|[^.(]{{1,60}}\(", paragraph):
            break
        first += f"\n{paragraph}"
    return first


def _codes(text: str, omissions: Omissions) -> Keys:
    listed = re.sub(_BRACKETS, " ", text)
    all_stats = re.search(rf"(?i){ALL_STATS}({DICE})(?:[,;]?\sexcept(?:\sfor)?:?)?", listed)
    attributes: Keys = {}
    skills: Keys = {}
    governed: Keys = {}
    heading = ""
    for label, code in _rated(listed[all_stats.end() :] if all_stats else listed, omissions):
        if label in ATTRIBUTES:
            if Code.read(attributes.setdefault(label, code)) != Code.read(code):
                raise Unreadable(f"it gives {label.title()} as both {attributes[label]} and {code}")
            heading = label
        elif not label.startswith("any-"):
            skills[label] = code
            # The short form leaves attributes out, so there the last one named says nothing.
            if heading and not all_stats and not parent_skill(label, SKILLS):
                governed[label] = heading
    implied: Keys = dict.fromkeys(ATTRIBUTES, all_stats[1]) if all_stats else {}
    excepted = re.search(r"(?i)\bstr(?:ength)?\b(?! ?\+)", listed)
    if "strength" not in attributes and (excepted or not all_stats):
        raise Unreadable("it gives no dice code for Strength")
    return implied | attributes | {"skills": skills, "skill-attributes": governed}


def _rated(text: str, omissions: Omissions) -> Iterator[tuple[str, str]]:
    """Each attribute and skill with its code, though lines be wrapped or run together."""
    apart = re.sub(rf"(?i)\b(?=(?:{ATTRIBUTE}):?\s{DICE})", ";", text)
    unwrapped = re.sub(r"(?<=[a-z:/])\n+(?=[a-z\d])| +", " ", apart)
    move = re.search(_MOVE, unwrapped, re.IGNORECASE)
    for found in _RATED.finditer(unwrapped):
        label = _respelt(slug(found[1]).removeprefix("skills-"))
        among_gear = move and found.start() >= move.start()
        if among_gear and label not in SKILLS:
            omissions.leave_out(found[1], "a skill comes before Move, and damage in brackets")
        else:
            yield label, found[2]


def _respelt(label: str) -> str:
    """`Str` or `Strenght` must not pass for a skill, and leave Strength at its implied value."""
    if label in SKILLS:
        return label
    shortened = [name for name in ATTRIBUTES if name.startswith(label) and label[2:]]
    return next(iter(shortened or get_close_matches(label, ATTRIBUTES, cutoff=0.85)), label)
