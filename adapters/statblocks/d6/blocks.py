"""Finds where each stat block of a text starts, and what it is called."""

import re
from dataclasses import dataclass, field

from adapters.notation.d6 import DICE
from adapters.statblocks import limits
from adapters.statblocks.d6.layout import ALL_STATS, ATTRIBUTE, SECTION
from rules.base.limits import NAME_LENGTH

_NO_LABEL = rf"(?!(?:{SECTION}|except|Attributes|Skills|Move):)"
_NAME = rf"{_NO_LABEL}(?:(?!\b{DICE}(?!-))[^:\n]){{1,{NAME_LENGTH}}}?"
# A weapon and a creature have a Scale line too, but no hull after it.
_HULL_FOLLOWS = r"(?=(?:(?!Damage:|Craft:|Type:|Scale:)[\s\S]){0,1500}?\b(?:Hull:|Body\b))"
_LANDMARKS = (
    rf"^(?P<named>{_NAME})(?::|\.| -) (?={ALL_STATS}|(?:{ATTRIBUTE}):?\s{DICE})",
    rf"^(?:(?<=\.\n)|(?<=\.\n\n))(?P<stray>{_NAME}): (?=[a-z ]{{1,40}}{DICE})",
    r"^(?P<craft>Craft):",
    r"^(?P<type>Type):",
    rf"^(?P<scale>Scale):{_HULL_FOLLOWS}",
    r"\b(?P<hull>Hull|Body Strength|^Body):",
    rf"\b(?P<all>{ALL_STATS})(?={DICE})",
    rf"\b(?P<attribute>{ATTRIBUTE}):?\s(?={DICE})",
    r"\b(?P<move>Move):?\s\d",
)
_LANDMARK = re.compile("|".join(_LANDMARKS), re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Block:
    name: str
    text: str
    is_craft: bool


@dataclass(slots=True)
class _Opening:
    title_at: int
    text_at: int
    name: str
    seen: set[str] = field(default_factory=set)

    @property
    def is_complete(self) -> bool:
        return bool(self.seen & {"hull", "end"})


def split_blocks(raw: str) -> list[Block]:
    text = _tidied(raw)
    openings: list[_Opening] = []
    for found in _LANDMARK.finditer(text):
        if _opens(found, openings[-1] if openings else None):
            openings.append(_opening(found))
        if len(openings) > limits.ENTRIES:
            break
        if openings:
            _note(found, openings[-1].seen)
    ends = [opening.title_at for opening in openings[1:]] + [len(text)]
    return [
        Block(each.name, text[each.text_at : end], bool(each.seen & {"craft", "scale", "hull"}))
        for each, end in zip(openings, ends, strict=False)
    ]


def _tidied(raw: str) -> str:
    """Without page markers, Markdown emphasis and the typesetter's spaces and dashes."""
    plain = raw.translate(
        str.maketrans("−–‑：", "---:", "*\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}\ufeff")
    )
    lines = (" ".join(line.split()).replace(" :", ":") for line in plain.splitlines())
    text = "\n".join(line for line in lines if not re.fullmatch(r"\[[^\[\]]*\]|[-=_]{3,}", line))
    # An ANSI file loses a typeset minus, but never a plus.
    signed = re.sub(r"(?<=[ (])[?\ufffd](?=\dD)", "-", text)
    return re.sub(r"\n{3,}", "\n\n", signed)


def _landmark(found: re.Match[str]) -> str:
    return found["attribute"].casefold() if found["attribute"] else found.lastgroup or ""


def _opens(found: re.Match[str], current: _Opening | None) -> bool:
    landmark = _landmark(found)
    if landmark in ("named", "craft"):
        return True
    if landmark == "stray":
        # A short block with no attributes: its gear must not pass for that of the one before.
        return current is not None and current.is_complete and "named" in current.seen
    starts_line = found.string[found.start() - 1 : found.start()] in ("", "\n")
    if landmark == "move" or not starts_line:
        return False
    if current is None:
        return True
    return landmark != "hull" and (landmark in current.seen or current.is_complete)


def _note(found: re.Match[str], seen: set[str]) -> None:
    if found["attribute"] or found["all"] or found["stray"]:
        seen.add("character")
    if found["move"] and "character" in seen:
        seen.add("end")
    seen.add(_landmark(found))


def _opening(found: re.Match[str]) -> _Opening:
    if inline := found["named"] or found["stray"]:
        return _Opening(found.start(), found.end(), inline.lstrip("#-• "))
    text, start = found.string, found.start()
    window = max(0, start - 2 * NAME_LENGTH)
    before = text[window:start].rstrip()
    title = before.rpartition("\n")[2]
    if _is_title(title):
        return _Opening(window + len(before) - len(title), start, title.strip("#: "))
    line = text[found.end() : found.end() + NAME_LENGTH].partition("\n")[0]
    stated = re.split(rf"(?i)\b(?:Type:|Scale:|(?:{ATTRIBUTE}):? \d)", line)[0].strip()
    return _Opening(start, start, stated if found["craft"] or found["type"] else "")


def _is_title(line: str) -> bool:
    if line.startswith("#"):
        return True
    part_of_a_block = re.search(rf"(?i):.|\b{DICE}(?!-)|[.,;]$", line)
    return 0 < len(line) <= NAME_LENGTH and not part_of_a_block
