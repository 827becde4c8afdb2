"""A character, a creature or a droid, in the short form or the long."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from adapters.notation.d6 import scale_in
from adapters.statblocks.d6.gear import Gear
from adapters.statblocks.d6.items import Item, items_in
from adapters.statblocks.d6.layout import RATINGS, has_dice, masked
from adapters.statblocks.d6.parts import Part
from adapters.statblocks.d6.pieces import Piece
from adapters.statblocks.d6.ratings import Ratings
from adapters.statblocks.entries import Omissions, quoted
from rules.base import Keys, slug

_COUNTS = ("move", "character-points", "force-points")
_LISTS = ("skills", "gear", "fittings", "weapons", "armor", "abilities")
_FACTS = ("name", "type", "model", "species", "scale", "size")
_OWN_LABELS = {*RATINGS, *_COUNTS, *_LISTS, *_FACTS, "description", "detail"}
"""Any other is a craft's, and here only the start of a skill, an item or an ability."""
_A_DROID = re.compile(r"(?i)\b(?:droids?|astromech|automaton)(?: \w*\d\w*| unit)?[ .]*(?:‹.*)?$")


@dataclass(slots=True)
class _Section:
    label: str
    """Empty for prose."""
    text: str
    heading: str = ""


def read_character(part: Part, omissions: Omissions) -> Keys:
    ratings, gear = Ratings(omissions), Gear(omissions)
    counts: Keys = {}
    facts: dict[str, str] = {}
    for section in _sections(part):
        label, text = section.label, section.text
        if label in RATINGS:
            _add_items(ratings.add_attribute(label, text), ratings, gear, are_skills=True)
        elif label in _COUNTS:
            _add_items(_take_count(section, counts, omissions), ratings, gear, are_skills=False)
        elif label in _LISTS:
            _add_list(section, ratings, gear)
        elif label in _FACTS and label not in facts:
            facts[label] = text
            if has_dice(text):
                omissions.assume(f"the dice in {quoted(f'{section.heading} {text}')} are not read")
        elif has_dice(text) and label not in ("description", "detail"):
            omissions.leave_out(quoted(text), "it is under no label that a character has")
        elif label != "detail" or has_dice(text):
            omissions.pass_over(f"{section.heading} {text}")
    keys: Keys = {"kind": "character", **ratings.keys(), **counts, **gear.keys(ratings.skills)}
    return keys | _scale(facts) | {"droid": _is_droid(part, facts, omissions)}


def _add_list(section: _Section, ratings: Ratings, gear: Gear) -> None:
    if section.label == "skills":
        ratings.leave_attribute()
        _add_items(section.text, ratings, gear, are_skills=True)
    elif section.label == "abilities":
        for ability in _abilities_in(section.text):
            if re.match(r"(?i)(?:control|sense|alter):? \d", ability):
                _add_items(ability, ratings, gear, are_skills=False)
            else:
                gear.add_ability(ability)
    else:
        for item in items_in(section.text):
            gear.add_item(item, is_weapon=section.label == "weapons")


def _sections(part: Part) -> list[_Section]:
    """Each label with the lines that go on from it, and the prose between them."""
    sections = [_Section("", "")]
    title = part.title
    for piece in part.pieces:
        last = sections[-1]
        if piece is title:
            continue
        if _starts_a_section(piece, last):
            heading = piece.text.removesuffix(piece.value).strip("#-• ")
            is_ability = piece.label == "armor" and not re.match(r"[^:.\d]*\(", piece.value)
            if is_ability and piece.value:
                sections.append(_Section("abilities", piece.text))
            else:
                sections.append(_Section(piece.label, piece.value, heading))
        elif _goes_on(last, piece):
            last.text += piece.gap + piece.text
        else:
            sections.append(_Section("", piece.text))
    return [_Section(it.label, it.text.strip(), it.heading) for it in sections if it.text.strip()]


def _starts_a_section(piece: Piece, last: _Section) -> bool:
    if last.label in ("abilities", "description") and piece.label in RATINGS:
        return piece.gap != " "
    if last.label == "abilities" and piece.label in ("armor", "weapons") and piece.value:
        return bool(re.match(r"[^:.\d]*\(", piece.value)) and piece.label == "weapons"
    return piece.label in _OWN_LABELS


def _goes_on(section: _Section, piece: Piece) -> bool:
    """A page or a column may break anywhere, but a new paragraph must look like more of a list."""
    text, outside = section.text.strip(), masked(piece.text)
    if section.label in _FACTS or section.label == "detail":
        return not text or (piece.gap != "\n\n" and not has_dice(piece.text))
    if piece.gap != "\n\n" or not text or text.endswith((",", ":", ";", "-", "/")):
        return True
    if not section.label:
        return False
    if piece.text[0] in "-•" or (piece.text[0].islower() and not text.endswith(".")):
        return True
    if section.label == "abilities":
        return bool(re.match(r"[^:.]{1,40}: ", outside))
    is_a_list = bool(re.match(r"(?:[^\s.]+ ){0,6}(?:‹_*›(?! [a-z]+ [a-z])|\d+D)", outside))
    if section.label in _COUNTS:
        return is_a_list and not has_dice(text)
    return section.label != "description" and is_a_list and not text.endswith(".")


def _add_items(text: str, ratings: Ratings, gear: Gear, *, are_skills: bool) -> None:
    """The short form lists skills and gear with nothing between them but Move, if that."""
    for item in items_in(text):
        # `Carbine 5D` is a weapon even among skills, unlike `blaster carbine 5D`.
        is_weapon = (named := Item.of(item)).is_named_as_a_weapon and " " not in named.name
        if not ratings.add_skills(item, may_be_unknown=are_skills and not is_weapon):
            gear.add_item(item)


def _take_count(section: _Section, counts: Keys, omissions: Omissions) -> str:
    """Returns what follows the number."""
    found = re.match(r"\d{1,4}(?![\dD]|-\d)", section.text)
    if found and section.label not in counts:
        counts[section.label] = int(found[0])
        return section.text[found.end() :]
    first, _, rest = section.text.replace("\n", ". ").partition(". ")
    if slug(first) not in ("", "none"):
        cause = "it is given twice" if found else "it is not a number"
        omissions.leave_out(quoted(f"{section.heading} {first}"), cause)
    return rest


def _abilities_in(text: str) -> Iterator[str]:
    """Each starts with its name and a colon, on a line of its own or after a sentence."""
    name = r"[A-Z][^:.,\n‹]{0,40}(?:‹_*›)?: "
    starts = re.finditer(rf"(?m)^[-•]|(?:^|(?<=[.›] )|(?<=damage ))(?={name})", masked(text))
    cuts = sorted({0, len(text), *(found.start() for found in starts)})
    for start, end in pairwise(cuts):
        if ability := " ".join(text[start:end].split()).lstrip("-• "):
            yield ability


def _scale(facts: dict[str, str]) -> Keys:
    beside_size = re.search(r"(?i)(\w+)[ -]scale", facts.get("size", ""))
    scale = facts.get("scale") or (beside_size[1] if beside_size else "")
    return {"scale": scale_in(scale)} if scale and not slug(scale).startswith("creature") else {}


def _is_droid(part: Part, facts: dict[str, str], omissions: Omissions) -> bool:
    """The books list only a droid's fittings under "Equipped With"."""
    title = part.title.text.rstrip(":") if part.title else ""
    told = [title, *(facts.get(label, "") for label in ("name", "type", "model", "species"))]
    if "fittings" in part.labels or any(_A_DROID.search(masked(text)) for text in told):
        return True
    if "species" not in facts and any("droid" in text.lower() for text in told):
        omissions.assume("it is not taken for a droid; add “Species: Droid” if it is one")
    return False
