"""A vehicle or a starship: `Label: value` lines, then a block of them for each weapon."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from adapters.notation.d6 import scale_in
from adapters.statblocks.d6.gear import Gear
from adapters.statblocks.d6.items import Item, items_in
from adapters.statblocks.d6.layout import OF_A_WEAPON, RATINGS, has_dice
from adapters.statblocks.d6.mounts import Mount, read_mount
from adapters.statblocks.d6.parts import Part
from adapters.statblocks.d6.pieces import Piece
from adapters.statblocks.d6.ratings import skill_on_a_line, usual_skill
from adapters.statblocks.entries import Omissions, quoted
from rules.base import Keys
from rules.base.reading import Unreadable
from rules.d6 import ATTRIBUTES, DAMAGE, DICE, SKILLS, parent_skill

_FIGURES = (
    "scale",
    "skill",
    "crew-skills",
    "maneuverability",
    "space",
    "move",
    "hull",
    "body",
    "shields",
)
_SHARED = ("scale", "skill", "crew")
_DESCRIPTIVE = (
    "craft",
    "type",
    "model",
    "name",
    "crew",
    "crew-skills",
    "sensors",
    "description",
    "detail",
)
_FOR_EVERY_SKILL = re.compile(rf"(?i)(?=.*\bskills\b)[a-z ]*({DICE})[a-z ]*")
"""`All skills at 4D`, or `4D in all skills`."""
_NOTHING = re.compile(
    r"(?i)(?:none|no|n/a|not applicable|immobile|stationary|0|[-—]?)[.,]?(?: .*)?"
)


@dataclass(slots=True)
class _Field:
    label: str
    value: str
    heading: str = ""
    lines_below: list[str] = field(default_factory=list)
    """With no label of their own. The last may name a weapon."""


def read_craft(part: Part, omissions: Omissions) -> Keys:
    found = _Sorted(_with_own_gun_apart(_fields(part), part.name), omissions)
    figures = found.figures
    body = next((label for label in ("hull", "body") if label in figures), None)
    if body is None:
        raise Unreadable("it has neither a Hull nor a Body Strength line")
    if "scale" not in figures:
        raise Unreadable("it has no Scale line")
    is_starship = "space" in figures or (body == "hull" and "move" not in figures)
    weapons: list[Keys] = []
    for mount in found.mounts:
        with omissions.attempting(mount.name):
            weapons.append(read_mount(mount, omissions, in_space=is_starship))
    gear = Gear(omissions)
    for item in found.listed:
        gear.add_item(item, is_weapon=True)
    weapons += gear.weapons
    skill = skill_on_a_line(figures["skill"].value) if "skill" in figures else ""
    used = _skills_in_use(skill, weapons, has_shields="shields" in figures)
    return {
        "kind": "starship" if is_starship else "vehicle",
        "body": _code(figures[body], omissions),
        "scale": scale_in(figures["scale"].value),
        "shields": _optional_code(figures.get("shields"), omissions),
        "maneuver": _optional_code(figures.get("maneuverability"), omissions),
        "space": _speed(figures.get("space" if is_starship else "move")),
        "skill": skill,
        "skills": _crew_skills(figures, used, omissions),
        "weapons": [*weapons],
    }


def _fields(part: Part) -> list[_Field]:
    fields, title = [_Field("", "")], part.title
    for piece in part.pieces:
        last = fields[-1]
        if piece.label in RATINGS and piece.gap == " " and last.label in _DESCRIPTIVE:
            last.value += f" {piece.text}"
        elif piece.label:
            heading = piece.text.removesuffix(piece.value).strip("#-•: ")
            fields.append(_Field(piece.label, piece.value.rstrip(",;"), heading))
        elif piece is title:
            continue
        elif last.lines_below and _is_wrapped(last.lines_below[-1], piece):
            last.lines_below[-1] += f" {piece.text}"
        elif last.label and not last.lines_below and _is_wrapped(last.value, piece):
            last.value = f"{last.value} {piece.text}".strip()
        else:
            last.lines_below.append(piece.text.strip("#-• "))
    return fields


def _with_own_gun_apart(fields: list[_Field], name: str) -> list[_Field]:
    """A piece of artillery does not move, and has its one weapon's figures among its own."""
    labels = {it.label for it in fields}
    names_a_weapon = any(it.lines_below for it in fields if it.label in _FIGURES)
    if "damage" not in labels or labels & {"weapons", "move", "space"} or names_a_weapon:
        return fields
    of_the_gun = {*OF_A_WEAPON, "skill"}
    return [
        *(it for it in fields if it.label not in of_the_gun),
        _Field("weapons", name),
        *(it for it in fields if it.label in of_the_gun),
    ]


def _is_wrapped(before: str, piece: Piece) -> bool:
    if piece.gap == "\n\n" and piece.text[0] != "(" and re.fullmatch(DAMAGE, before):
        return False
    is_rest_of_a_range = re.fullmatch(r"[\d./, -]+(?i:k?m)?", piece.text)
    return not before or piece.text[0].islower() or piece.text[0] == "(" or bool(is_rest_of_a_range)


class _Sorted:
    """The craft's own figures, each weapon's, and any weapons that are listed in a line."""

    def __init__(self, fields: list[_Field], omissions: Omissions) -> None:
        self.figures: dict[str, _Field] = {}
        self.mounts: list[Mount] = []
        self.listed: list[str] = []
        self._is_armed = False
        self._omissions = omissions
        for each, following in pairwise([*fields, _Field("", "")]):
            self._is_armed = self._is_armed or each.label in ("weapons", "arc", "damage")
            lines = each.lines_below
            if each.label == "weapons":
                lines = [*filter(None, [each.value]), *lines]
            else:
                self._take_value(each)
            if lines and self._starts_a_weapon(following.label):
                *lines, name = lines
                self.mounts.append(Mount(name.strip("#-•: ")))
            self._take_lines(each.label, lines)

    def _is_a_weapons(self, label: str) -> bool:
        return self._is_armed and (label in OF_A_WEAPON or label in _SHARED)

    def _starts_a_weapon(self, label: str) -> bool:
        is_last_whole = not self.mounts or {label, "damage"} & self.mounts[-1].fields.keys()
        return label == "arc" or bool(self._is_a_weapons(label) and is_last_whole)

    def _take_value(self, each: _Field) -> None:
        label, whole = each.label, f"{each.heading}: {each.value}"
        if self._is_a_weapons(label):
            if not self.mounts or (label in self.mounts[-1].fields and label != "rate"):
                self.mounts.append(Mount(""))
            self.mounts[-1].fields[label] = each.value
        elif label in _FIGURES and label not in self.figures:
            self.figures[label] = each
            if label in ("skill", "space", "move") and re.search(r"\dD|\(", each.value):
                self._omissions.pass_over(whole.lstrip(": "))
        elif label in _FIGURES or label in OF_A_WEAPON or label in RATINGS:
            self._omissions.leave_out(quoted(whole), "it is out of place")
        elif has_dice(each.value) and label not in _DESCRIPTIVE:
            self._omissions.leave_out(quoted(whole), "a craft has no such figure")
        elif has_dice(each.value) or label == "description":
            self._omissions.pass_over(whole)

    def _take_lines(self, label: str, lines: list[str]) -> None:
        for line in lines:
            if label == "weapons":
                self.listed += items_in(line)
            elif has_dice(line) and label not in _DESCRIPTIVE:
                self._omissions.leave_out(quoted(line), "it is under no label that a craft has")
            elif label != "sensors":
                self._omissions.pass_over(line)


def _skills_in_use(skill: str, weapons: list[Keys], *, has_shields: bool) -> list[str]:
    """Those that fly the craft, fire its weapons and raise its shields, less any specialization."""
    shields = "capital-ship-shields" if skill.startswith("capital") else "starship-shields"
    used = [skill, *(str(it.get("skill", "")) for it in weapons), shields if has_shields else ""]
    return [parent_skill(it, SKILLS) or it for it in used if it]


def _crew_skills(figures: dict[str, _Field], used: list[str], omissions: Omissions) -> Keys:
    """A craft in a line lists them after its scale. One that is not the book's is asked for."""
    skills: Keys = {}
    implied: Keys = {}
    for label in ("crew-skills", "scale"):
        for text in items_in(figures[label].value if label in figures else ""):
            name, code = Item.of(text)
            skill, is_a_code = usual_skill(name), re.fullmatch(DICE, code, re.IGNORECASE)
            if is_a_code and parent_skill(skill, SKILLS) and skill not in (*ATTRIBUTES, *skills):
                skills[skill] = code
            elif not implied and (found := _FOR_EVERY_SKILL.fullmatch(text)):
                implied = dict.fromkeys(used, found[1])
            elif has_dice(text):
                omissions.pass_over(f"Crew Skill: {text}")
    return implied | skills


def _code(figure: _Field, omissions: Omissions) -> str:
    found = re.match(rf"(?i)\+?{DICE}|\+\d\b", figure.value)
    if not found:
        raise Unreadable(f"{figure.heading} is {quoted(figure.value)}, which is not a dice code")
    if re.search(r"\d", figure.value[found.end() :]):
        omissions.assume(f"{figure.heading} is {quoted(figure.value)}, and {found[0]} is kept")
    return found[0]


def _optional_code(figure: _Field | None, omissions: Omissions) -> str:
    return "0D" if not figure or _NOTHING.fullmatch(figure.value) else _code(figure, omissions)


def _speed(figure: _Field | None) -> int:
    if not figure or _NOTHING.fullmatch(figure.value):
        return 0
    if found := re.match(r"\d{1,3}(?:,\d{3})?(?!\d|\.\d)", figure.value):
        return int(found[0].replace(",", ""))
    raise Unreadable(f"{figure.heading} is {quoted(figure.value)}, which is not a whole number")
