"""Finds the stat blocks in a page of text, and the parts of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from adapters.statblocks.printed.figures import labels_in
from rules.base import slug
from rules.base.reading import plain_text

_SECTIONS = {
    "skills": "skills",
    **dict.fromkeys(("talents", "abilities", "special", "special abilities"), "traits"),
    **dict.fromkeys(("talents/abilities", "force powers", "additional rules"), "traits"),
    **dict.fromkeys(("equipment", "weapons", "weapon", "gear"), "equipment"),
}
_HEADING = (
    rf"({'|'.join(sorted(_SECTIONS, key=len, reverse=True))})(?: ?[(\[]group[^)\]]{{0,20}}[)\]])?"
)
_SECTION = re.compile(rf"(?i){_HEADING} ?(?::|$) *(.*)")
_RUN_IN = re.compile(rf"(?i)(?:(?<=[.)\d])|(?<=\bnone)) (?={_HEADING}:)")
_KINDS = "minion|rival|nemesis|pc"
_KIND = re.compile(rf"(?i)(?:[(\[] ?|[,:–—-] |^)({_KINDS})(?: group)? ?[)\]]?$")
_TITLE = re.compile(rf"(?i)([^:•]{{1,120}}) [(\[]({_KINDS})[)\]]")
_KIND_RUN_IN = re.compile(rf"(?i)([(\[](?:{_KINDS})[)\]])[:.]? (?=\S)")
_EMPHASIS = re.compile(r"\*+|_{2,}|'{2,}|\[\[|\]\]")
_BULLET = re.compile(r"^[-*•·] ++(?=[^\W\d])")
_STARTS_A_BLOCK = {"brawn", "ht"}
_WORDS_OF_A_TITLE = 12


@dataclass
class Block:
    name: str
    kind: str
    is_craft: bool
    figures: list[str] = field(default_factory=list)
    sections: dict[str, str] = field(default_factory=dict)

    def section(self, name: str) -> str:
        """With a new line for each item that had a line of its own."""
        return self.sections.get(name, "")

    @property
    def length(self) -> int:
        return sum(map(len, [*self.figures, *self.sections.values()]))


def split_blocks(text: str) -> list[Block]:
    """A block is found by its figures. Its title is before them, and its lists are after."""
    blocks: list[Block] = []
    held: set[str] = set()
    since: list[str] = []
    for are_figures, group in groupby(_lines(text), lambda line: labels_in(line) is not None):
        lines = [*group]
        labels = {key for line in lines for key in labels_in(line) or ()} if are_figures else set()
        if labels & _STARTS_A_BLOCK:
            end, name, kind = _title_in(since)
            _finish(blocks, since[:end])
            blocks.append(Block(name, kind, is_craft="ht" in labels, figures=lines))
            since, held = [], labels
        elif blocks and labels & {"soak", "wt"} and not labels & held:
            blocks[-1].figures += lines
            held |= labels
        else:
            since += lines
    _finish(blocks, since)
    return blocks


def _finish(blocks: list[Block], lines: list[str]) -> None:
    """A title with no figures ends the last block, and is one itself so that it is reported."""
    titles = {n: found for n, line in enumerate(lines) if (found := _TITLE.fullmatch(line))}
    if blocks:
        _add_sections(blocks[-1], lines[: min(titles, default=len(lines))])
    blocks += [
        Block(_tidy(found[1]), found[2].lower(), is_craft=False) for found in titles.values()
    ]


def _lines(text: str) -> Iterator[str]:
    """Without the marks of Markdown and of wikis, and with each part on a line of its own."""
    for line in plain_text(text).splitlines():
        unmarked = _EMPHASIS.sub("", _BULLET.sub("• ", line.strip())).lstrip("#=> ").rstrip("= ")
        parted = _RUN_IN.sub("\n", _KIND_RUN_IN.sub("\\1\n", " ".join(unmarked.split())))
        yield from parted.split("\n")


def _title_in(lines: list[str]) -> tuple[int, str, str]:
    """Where the title is, and the name and kind that it gives. Prose may follow it."""
    start = max((n + 1 for n, line in enumerate(lines) if _SECTION.fullmatch(line)), default=0)
    places = [n for n in reversed(range(start, len(lines))) if _could_be_a_title(lines[n])]
    for n in places:
        if found := _KIND.search(lines[n]):
            name = lines[n][: found.start()].strip()
            if slug(name) not in ("", "type"):
                return n, _tidy(name), found[1].lower()
            above = next((place for place in places if place < n), n)
            return above, _tidy(lines[above]) if above < n else "", found[1].lower()
    # A wrapped line of prose seldom stands first in its paragraph and is short as well.
    first = [n for n in places if n == 0 or not lines[n - 1] or lines[n - 1].endswith(".")]
    capitals = [n for n in places if lines[n].isupper()]
    n = next(iter(capitals or first), len(lines))
    return n, _tidy(lines[n]) if n < len(lines) else "", ""


def _could_be_a_title(line: str) -> bool:
    is_short = 0 < len(line.split()) <= _WORDS_OF_A_TITLE and labels_in(line) is None
    return is_short and (_KIND.search(line) is not None or not re.search(r"[.,;]$|:|^•", line))


def _tidy(name: str) -> str:
    """Books set names in capitals. A model's number, such as `T-65B`, is left so."""
    if not name.isupper():
        return name
    return " ".join(w if re.search(r"[\d/]", w) else w.capitalize() for w in name.split())


def _add_sections(block: Block, lines: list[str]) -> None:
    """A section runs to the next. The last runs to the end of its paragraph or list."""
    parts: dict[str, list[str]] = {}
    current, is_paused = None, False
    headings = [_SECTION.fullmatch(line.removeprefix("• ")) for line in lines]
    last = max((n for n, found in enumerate(headings) if found), default=0)
    for n, (line, found) in enumerate(zip(lines, headings, strict=True)):
        if found:
            current, is_paused = parts.setdefault(_SECTIONS[found[1].lower()], []), False
            current.append(f"\n{found[2]}")
        elif current is None:
            continue
        elif not line:
            is_paused = n > last and not current[-1].endswith(("\n", ",", ";"))
        elif line.startswith("• ") or (is_paused and re.search(r"(?i)\bdamage\b.*;", line)):
            current.append(f"\n{line.removeprefix('• ')}")
            is_paused = False
        elif is_paused:
            current = None
        else:
            current.append(_joint(current[-1], line) + line)
    block.sections = {name: "".join(part).strip() for name, part in parts.items()}


def _joint(previous: str, line: str) -> str:
    """A line that ends an item is followed by another. Any other has only been wrapped."""
    if previous.endswith("-"):
        return ""
    starts_an_item = re.search(r"[).\d]$", previous) and line[0].isupper()
    return "\n" if starts_an_item else " "
