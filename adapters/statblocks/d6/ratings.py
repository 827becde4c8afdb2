"""A character's attributes and skills."""

import re
from difflib import get_close_matches

from adapters.notation.d6 import skill_id
from adapters.statblocks.d6.layout import (
    ALL_STATS,
    ATTRIBUTE,
    ATTRIBUTE_SPELLINGS,
    has_dice,
    masked,
)
from adapters.statblocks.entries import Omissions, quoted
from rules.base import Keys
from rules.base.reading import Unreadable
from rules.d6 import ATTRIBUTES, DICE, SKILLS, Code, parent_skill

_FORCE_SKILLS = ("control", "sense", "alter")
_KNOWN = (*SKILLS, *_FORCE_SKILLS)
_RATED = re.compile(
    rf"(?i) ?(?:and )?(?P<name>(?:‹_›|[^\W\d_])(?:(?!{DICE})[^+]){{0,100}}?)[,:]? "
    rf"(?P<code>{DICE})(?![/-]| (?:stun )?damage)(?: ?(?P<remark>‹_*›))?"
)
_UNRATED = re.compile(rf"(?i)\b({ATTRIBUTE})\b(?: \d+)?(?:$| (?=(?-i:[A-Z])))")
_SPECIALIZATION = re.compile(r"(?i)\(s\) ?|s: ")
_PARTED_CODE = re.compile(rf"\n\n({DICE})(?= [A-Z]|\n|$)")
"""It starts a paragraph, as it has been parted from its column."""
_ENDS_AS_PROSE = re.compile(r"\b(?:at|by|for|from|gets?|ha(?:s|ve)|is|are|of|than|to|with)$")
_MOST_WORDS = 8


def skill_on_a_line(value: str) -> str:
    """The first that a Skill line names, less any remark."""
    return usual_skill(re.split(r"[,;]|\((?!A\))", value)[0])


def usual_skill(label: str) -> str:
    """Its id, which for a slight misspelling is the book's."""
    id = skill_id(label)
    if parent_skill(id, _KNOWN):
        return id
    # `Str` or `Strenght` must not pass for a skill, and leave Strength at its implied value.
    shortened = [name for name, it in ATTRIBUTE_SPELLINGS.items() if re.fullmatch(it, id)]
    near = shortened or get_close_matches(id, ATTRIBUTES, cutoff=0.85)
    return next(iter(near or get_close_matches(id, _KNOWN, cutoff=0.92)), id)


class Ratings:
    def __init__(self, omissions: Omissions) -> None:
        self.skills: dict[str, str] = {}
        self._attributes: dict[str, str] = {}
        self._governed: Keys = {}
        self._heading = self._last_skill = ""
        self._unrated: list[str] = []
        self._omissions = omissions

    def add_attribute(self, label: str, text: str) -> str:
        """The text starts with its code. Returns the rest."""
        found = re.match(
            rf"(?i)({DICE})(?: ?\(({DICE})[^()]*\))?(?:[,;]?\sexcept(?:\sfor)?:?)?", text
        )
        rest = text[found.end() :] if found else ""
        if re.match(r" ?[/-] ?\d+D", rest):
            raise Unreadable("it is a species, with a range of dice for each attribute")
        if not found or re.match(r" \d+D", rest):
            raise Unreadable("its dice codes are not beside their attributes")
        if found[2]:
            self._omissions.pass_over(f"{label.title()} {found[0]}: the second code")
        self._set_attribute(label, found[1])
        return self._take_second_column(rest)

    def _take_second_column(self, text: str) -> str:
        """A table that was copied from a page can leave that column's code below its skills."""
        heading = re.match(rf"(?i) ({'|'.join(ATTRIBUTES)})\n", text)
        codes = _PARTED_CODE.findall(text)
        is_alone = len(codes) == 1 and len(re.findall(rf"\n{DICE}", text)) == 1
        if not (heading and is_alone):
            return _PARTED_CODE.sub(r". • \1", text)
        name = heading[1].lower()
        self._set_attribute(name, codes[0])
        self._omissions.assume(
            f"{name.title()} has no dice code beside it, and the {codes[0]} below it is taken"
        )
        return _PARTED_CODE.sub("\n", text[heading.end() :])

    def _set_attribute(self, label: str, code: str) -> None:
        if held := self._attributes.get(label):
            raise Unreadable(f"it gives {label.title()} as both {held} and {code}")
        self._attributes[label], self._heading = code, label

    def leave_attribute(self) -> None:
        """The skills that follow are not those of the last attribute."""
        self._heading = ""

    def add_skills(self, item: str, *, may_be_unknown: bool) -> bool:
        """Whether the item is a skill with its code, or several with no comma between."""
        outside, position = masked(item), 0
        while found := _RATED.match(outside, position):
            name = item[found.start("name") : found.end("name")]
            id = self._id_of(name)
            is_known = id in _KNOWN or (":" in name and parent_skill(id, SKILLS))
            is_a_name = len(name.split()) <= _MOST_WORDS and not _ENDS_AS_PROSE.search(name)
            if has_dice(name) or not (is_known or (may_be_unknown and is_a_name)):
                break
            self._add(id, found["code"])
            if found["remark"]:
                self._add_remark(id, item[found.start("remark") + 1 : found.end() - 1])
            position = found.end()
        rest = item[position:]
        if may_be_unknown:
            self._unrated += _UNRATED.findall(outside[position:])
        if position and has_dice(rest):
            self._omissions.leave_out(quoted(rest), "it is no skill with its dice")
        return position > 0

    def _id_of(self, name: str) -> str:
        if marked := _SPECIALIZATION.match(name):
            return skill_id(f"{parent_skill(self._last_skill, SKILLS)} {name[marked.end() :]}")
        return usual_skill(name)

    def _add(self, id: str, code: str) -> None:
        if id in ATTRIBUTES:
            self._set_attribute(id, code)
        elif Code.read(held := self.skills.setdefault(id, code)) != Code.read(code):
            self._omissions.assume(f"it gives {id} as both {held} and {code}, and {held} is kept")
        # The short form leaves attributes out, so there the last one named says nothing.
        elif self._heading and ALL_STATS not in self._attributes and not parent_skill(id, _KNOWN):
            self._governed[id] = self._heading
        self._last_skill = id

    def _add_remark(self, skill: str, remark: str) -> None:
        """`blaster 4D (rifle 6D)` is a specialization, and `blaster 4D (3D)` its value in armor."""
        if found := re.fullmatch(rf"(?i)(?:s: ?)?([a-z][a-z -]{{1,40}}):? ({DICE})", remark):
            self._add(skill_id(f"{skill} {found[1]}"), found[2])
        elif has_dice(remark):
            self._omissions.pass_over(f"{skill} ({remark})")

    def keys(self) -> Keys:
        given = dict(self._attributes)
        implied = dict.fromkeys(ATTRIBUTES, given.pop(ALL_STATS)) if ALL_STATS in given else {}
        lacking = [
            name
            for name in ATTRIBUTES
            if name not in given and any(name.startswith(it.lower()) for it in self._unrated)
        ]
        if "strength" in lacking or "strength" not in implied | given:
            raise Unreadable("it gives no dice code for Strength")
        for name in lacking:
            self._omissions.leave_out(name.title(), "no dice code is beside it")
        return {**implied, **given, "skills": {**self.skills}, "skill-attributes": self._governed}
