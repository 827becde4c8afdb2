"""Cuts a text into pieces: at each line and at each label, though lines be run together."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from adapters.statblocks.d6.layout import (
    ALL_STATS,
    ATTRIBUTE,
    ATTRIBUTE_SPELLINGS,
    LABELS,
    LISTS,
    RATINGS,
    has_dice,
    masked,
)
from rules.base.limits import NAME_LENGTH
from rules.d6 import DICE, SCALE_DICE

_SPELLINGS = {
    id: re.compile(spelling, re.IGNORECASE)
    for id, spelling in (LABELS | ATTRIBUTE_SPELLINGS | {ALL_STATS: "all .*"}).items()
}
_LABEL = "|".join(LABELS.values()).replace(" ", r"\s")
_MARKS = r"^(?:#+ ?|[-•] ?)?"
_SCALES = "|".join(SCALE_DICE).replace("-", " ")
_LANDMARKS = (
    # A code that words go on from is prose: "Strength 3D to resist damage".
    rf"(?:{_MARKS}|\b)((?i:{ATTRIBUTE}))\.?[:=]?\s{{0,2}}(?=(?i:(?>{DICE})"
    r"(?! (?:damage|to|when|against|for|if|with|in|roll|would|is|stun)\b)))",
    rf"(?:{_MARKS}|\b)((?i:all\s(?:stats|attributes)(?:\sand\sskills)?))"
    rf"(?:\s(?:are|at))?:?\s(?=(?i:{DICE}))",
    rf"{_MARKS}((?i:{_LABEL}))[:?]",
    rf"{_MARKS}((?i:{'|'.join(LISTS.values())}))$",
    # In mid-line a label has a capital, and does not end the name of a skill or an ability.
    r"(?<![Mm]issile )(?<![Ss]hip )(?<![Tt]hrown )(?<![Dd]amage )(?<![Ww]eapon )"
    r"(?!(?<=[a-z] )(?:Armou?r|Body|Attacks?|Name|Gear|Skills|Abilities|Stats):)"
    rf"(?<![A-Za-z])(?=[A-Z])((?i:{_LABEL})):",
    # The short forms need no colon.
    rf"(?:{_MARKS}(?=[A-Z])|(?<=[.,;]\s)|(?<=\dD\s)|(?<=\+\d\s))"
    r"((?i:move|space|(?:character|force)\spoints)):?\s(?=\d+(?![\dD]))",
    rf"(?:{_MARKS}(?=[A-Z])|(?<=[.,;]\s))((?i:maneuverability|hull|body(?:\sstrength)?|shields))"
    rf":?\s(?=(?i:{DICE}))",
    # A craft in a line gives its scale with no label: "Raid Sled. Speeder, body strength 2D".
    r"(?<=[.:]\s)(?<!cale:\s)()"
    rf"(?=(?i:(?:{_SCALES})(?:[ -]scale)?,[^.]{{0,400}}\b(?:hull|body)\b))",
)
_LANDMARK = re.compile("|".join(_LANDMARKS), re.MULTILINE)
_NAME_IN_MID_LINE = re.compile(
    r"(?<=[.›] )(?=[A-Z\d](?:[^.›\n]*[.:] |(?:[A-Z\d][^\s.›]* )+|[^.,›\n]*(?:\n[^.›\n]+)?[.:]\s)\Z)"
)
_MISSCANNED = re.compile(r"((?i:fire control|maneuverability|shields|hull):? )([OI])(?=D\b)")
_PIPS_ALONE = re.compile(rf"^({'|'.join(ATTRIBUTE_SPELLINGS).upper()}):? (?=\+[12]$)")
_LEADS_INTO_PROSE = re.compile(
    r"(?:\b(?:ha[sd]|have|having|with|of|an?|the|his|her|its|their|your|whose|is|are|was)"
    r"|\bfollowing \w+:)$"
)
_FURNITURE = re.compile(r"\[[^\[\]]*\]|[-=_: ]{3,}|CHAPTER \w+(?:-\w+)?")
_TYPESET = str.maketrans(
    "−–‑：◦▪●·■|", "---:••••• ", "*\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}"
)

_Cuts = dict[int, tuple[str, int]]
"""Where each piece starts, with its label and where its value starts."""


@dataclass(frozen=True, slots=True)
class Piece:
    line: int
    gap: str
    """Before it: a space, a line's end, or an empty line."""
    text: str
    label: str = ""
    value: str = ""
    """What follows its label."""
    in_a_sentence: bool = False
    """It is an attribute that prose leads up to: `a thug who has Strength 3D`."""


def pieces_of(raw: str) -> list[Piece]:
    """Together they are the whole text, less its page markers and typesetting."""
    numbers, lines = _tidy_lines(raw)
    text, starts = "\n".join(lines), [0, *accumulate(len(line) + 1 for line in lines)]
    cuts = _cuts(masked(text))
    pieces: list[Piece] = []
    gap = "\n\n"
    for start, end in pairwise([*sorted(cuts), len(text)]):
        whole = text[start:end]
        if whole.strip():
            label, value_at = cuts[start]
            line = numbers[bisect_right(starts, start) - 1]
            value = " ".join(text[value_at:end].split())
            in_prose = label in RATINGS and gap != "\n\n" and _leads_into_prose(pieces[-1])
            pieces.append(Piece(line, gap, " ".join(whole.split()), label, value, in_prose))
            gap = whole[len(whole.rstrip()) :] or " "
    return pieces


def _leads_into_prose(piece: Piece) -> bool:
    return bool(_LEADS_INTO_PROSE.search(piece.text[-NAME_LENGTH:]))


def _cuts(text: str) -> _Cuts:
    cuts = {found.start(): ("", found.start()) for found in re.finditer(r"(?m)^(?=.)", text)}
    last, is_of_the_crew = 0, False
    for found in _LANDMARK.finditer(text):
        start, spelt = found.start(), " ".join(found[found.lastindex or 0].split())
        if is_of_the_crew and text[start - 1] == " " and ":" not in found[0]:
            continue
        label = next((id for id, it in _SPELLINGS.items() if it.fullmatch(spelt)), "scale")
        is_of_the_crew = label == "crew-skills"
        is_an_opening = label in RATINGS or not spelt
        if is_an_opening and (name_at := _name_in_mid_line(text, last, start)):
            _cut(cuts, name_at, start, "", name_at)
        _cut(cuts, start, found.end(), label, found.end())
        last = found.end()
    return cuts


def _cut(cuts: _Cuts, start: int, end: int, label: str, value_at: int) -> None:
    """A label or a name stays whole, though it be wrapped."""
    for wrapped in range(start, end):
        cuts.pop(wrapped, None)
    cuts[start] = (label, value_at)


def _name_in_mid_line(text: str, last: int, end: int) -> int | None:
    """Where it starts, in `…knife (STR+1D). Guard: Dexterity 3D`."""
    name = _NAME_IN_MID_LINE.search(text, max(last, end - NAME_LENGTH), end)
    if not name or has_dice(text[name.start() : end]):
        return None
    line = text[max(last, name.start() - NAME_LENGTH) : name.start()].rpartition("\n")[2]
    # `Lt. Orsk` has a full stop too, but a capital and nothing else before it.
    return None if re.fullmatch(r"[-•# ]*[A-Z]\w{0,4}\. ", line) else name.start()


def _tidy_lines(raw: str) -> tuple[list[int], list[str]]:
    """With the number that each has in the file. One empty line stands for several."""
    numbers: list[int] = []
    lines: list[str] = []
    for number, line in enumerate(_plain_lines(raw), start=1):
        if _FURNITURE.fullmatch(line) and not has_dice(line):
            continue
        if lines and (row := _under_their_headings(lines[-1], line)):
            lines[-1] = row
        elif line or (lines and lines[-1]):
            numbers.append(number)
            lines.append(line)
    return numbers, lines


def _plain_lines(raw: str) -> Iterator[str]:
    for line in raw.splitlines():
        unmarked = re.sub(r"^[\s>]*(?:\* )?", lambda m: "• " * ("*" in m[0]), line)
        plain = " ".join(unmarked.translate(_TYPESET).replace("__", "").split()).replace(" :", ":")
        yield _with_usual_codes(plain)


def _with_usual_codes(line: str) -> str:
    # An ANSI file loses a typeset minus, but never a plus.
    line = re.sub(r"(?<=[ (])[?\ufffd](?=\dD)", "-", line)
    line = _MISSCANNED.sub(lambda found: f"{found[1]}{'OI'.index(found[2])}", line)
    return _PIPS_ALONE.sub(r"\1 0D", line)


def _under_their_headings(headings: str, codes: str) -> str:
    """A table with a column for each attribute, as one line. Otherwise nothing."""
    if not re.fullmatch(rf"(?i)(?:(?:{ATTRIBUTE})(?: |$)){{2,6}}", headings):
        return ""
    names, cells = headings.split(), codes.split()
    fits = len(names) == len(cells) and all(map(has_dice, cells))
    return ", ".join(map(" ".join, zip(names, cells, strict=True))) if fits else ""


def joined(pieces: list[Piece]) -> str:
    return "".join(piece.gap + piece.text for piece in pieces).strip()
