"""A weapon: `Carbine (Ranged [Heavy]; Damage 9; Critical 3; Range [Long]; Stun setting)`."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from rules.base.model import Keys, slug, tidy_name
from rules.base.reading import Unreadable, as_text, brief, is_blank
from rules.book.rulebook import Rulebook
from rules.ffg.notation.brackets import items_in, pieces_of
from rules.ffg.notation.qualities import Listed, qualities_in
from rules.ffg.notation.skills import paired_skill
from rules.ffg.tokens.skills import SKILLS
from rules.ffg.tokens.weapons import Weapon

RANGES = ("engaged", "close", "short", "medium", "long", "extreme")
_FIGURE = re.compile(
    r"(?i)(?P<label>damage|dam|dmg|critical rating|critical|crit|range|skill|carried)"
    r"(?![a-z])[\s:.]*(?P<value>.*)"
)
_LABELS = {"dam": "damage", "dmg": "damage", "critical rating": "crit", "critical": "crit"}
_HAS_FIGURES = re.compile(r"(?i)(^|[;,])\s*(damage|dam|dmg|crit(ical)?)\b")
_ARCS = "all|forward|fore|aft|port|starboard|dorsal|ventral|and|or"
_FIRE_ARC = re.compile(rf"(?i)\bfire arcs?\b(?:\W{{1,3}}(?:{_ARCS})\b)*[)\]]?")
_SCALE = re.compile(r"(?i)\b(personal|planetary)[ -]scale\b")
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_DAMAGE = re.compile(
    r"(?P<brawn>(?:br|brawn|b)(?=\+|$)|(?=\+))?(?P<sum>(?:[+-]?\d{1,4}){0,4})(?:(?<=\d)\.0*)?"
)
_CRIT = re.compile(r"[^\w−–-]?(\d{1,3})(?:\.0+)?\W{0,3}(?:(?:a|adv|advantages?)\W{0,3})?")


def damage_of(value: object, what: str = "its Damage") -> tuple[int, bool]:
    """The number, and whether it adds to Brawn: `7`, `6+1`, `+2`, `Brawn + 2`."""
    text = as_text(value)
    compact = re.sub("[−–]", "-", "".join(text[:40].casefold().split()))
    found = _DAMAGE.fullmatch(compact) if compact else None
    # Between two digits, a space is a slip.
    if found is None or re.search(r"\d\s+\d", text[:40]):
        raise Unreadable(f"{what} is “{brief(text, 40)}”. Write a number, or +2 to add to Brawn")
    return sum(map(int, re.findall(r"[+-]?\d+", found["sum"]))), found["brawn"] is not None


def crit_of(value: object, what: str = "its Critical") -> int:
    """`3` or `3 Adv`, and 0 for a weapon that has no rating."""
    text = as_text(value)
    if is_blank(text.lstrip("-")) or slug(text) in ("n-a", "na", "none"):
        return 0
    if found := _CRIT.fullmatch(text.casefold()):
        return int(found[1])
    raise Unreadable(f"{what} is “{brief(text, 40)}”. Write a number, or - for none")


def typed_range(label: str) -> str:
    """A slip such as `Engages` is mended."""
    return next(iter(get_close_matches(slug(label), RANGES, n=1, cutoff=0.8)), slug(label))


class Written(NamedTuple):
    weapon: Weapon
    """What could not be read stands among its qualities."""
    skill: str
    """As it was written."""
    qualities: Listed


def number_in(name: str) -> int | None:
    """How many `2 frag grenades` or `Three knives` are. `12 Defender` is a name."""
    first, _, rest = name.casefold().partition(" ")
    if not rest.endswith("s"):
        return None
    return int(first) if re.fullmatch(r"\d{1,2}", first) else _NUMBERS.get(first)


def weapons_in(text: str) -> Iterator[tuple[str, str | None]]:
    """Each item of a list of equipment: its name and figures, or all of it and None."""
    for item in items_in(text, ",;\n"):
        name = ""
        for outside, inside in pieces_of(item):
            name += outside
            if inside is not None and _HAS_FIGURES.search(inside):
                yield _last_name(name), inside
                name = ""
            elif inside is not None:
                name += f"({inside})"
        if slug(name):
            yield tidy_name(name), None


def _last_name(words: str) -> str:
    """Less any sentence before it, and the word that joins it to the previous item."""
    name = re.split(r"(?<=[a-z]{3}|..\))\. ", tidy_name(words))[-1]
    return re.sub(r"^[\s.]*(?:(?:and|or) )?", "", name)


def read_weapon(rules: Rulebook, name: str, figures: str) -> Written:
    if not name:
        raise Unreadable("a weapon needs a name")
    given, others = _sorted_parts(rules, _FIRE_ARC.sub("", figures))
    if "damage" not in given:
        raise Unreadable("its Damage is missing")
    has_none = is_blank(given["damage"].lstrip("-")) or slug(given["damage"]) == "n-a"
    damage, adds_brawn = (0, False) if has_none else damage_of(given["damage"])
    reach = typed_range(given.get("range", ""))
    if reach and reach not in RANGES:
        raise Unreadable(f"its Range is “{brief(given['range'])}”. Write {', '.join(RANGES)}")
    qualities = qualities_in(rules, ",".join(others))
    keys: Keys = {
        "name": name.partition(" ")[2] if number_in(name) else name,
        "skill": paired_skill(given.get("skill", ""))[0],
        "damage": damage,
        "adds-brawn": adds_brawn,
        "crit": crit_of(given.get("crit")),
        "range": reach,
        "scale": given.get("scale"),
        "carried": given.get("carried") or number_in(name),
        "qualities": {**qualities.with_unread()},
    }
    return Written(Weapon.model_validate(keys), given.get("skill", ""), qualities)


def _sorted_parts(rules: Rulebook, figures: str) -> tuple[dict[str, str], list[str]]:
    """The figures by their labels, and the parts that are none."""
    given: dict[str, str] = {}
    others = []
    for place, part in enumerate(items_in(tidy_name(figures), ";,")):
        if found := _FIGURE.fullmatch(part):
            label, value = (
                _LABELS.get(found["label"].lower(), found["label"].lower()),
                found["value"],
            )
        elif found := _SCALE.search(part):
            label, value = "scale", found[1]
        elif slug(part) in RANGES:
            label, value = "range", part
        elif paired_skill(part)[0] in SKILLS or not (place or _is_rated_or_known(rules, part)):
            label, value = "skill", part
        else:
            others.append(part)
            continue
        # A remark such as "not planetary scale" follows the scale that is meant.
        if given.setdefault(label, value) != value and label != "scale":
            raise Unreadable(f"its {label} is given twice")
    return given, others


def _is_rated_or_known(rules: Rulebook, part: str) -> bool:
    return part[-1].isdecimal() or not qualities_in(rules, part).unread
