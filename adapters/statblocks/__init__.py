"""Stat blocks from the files that a GM already has. A format is told by its content."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from adapters.core.sheets import StatBlock
from adapters.statblocks import d6, foundry, limits, printed
from adapters.statblocks.adversaries import Adversaries
from adapters.statblocks.entries import FAULTS, Aside, Entry, Omissions, cause_of, quoted
from adapters.statblocks.oggdude import OggDude, hyperdrive
from rules import Token, folded, game_named, restated
from rules.base import tidy_name
from rules.base.limits import NAME_LENGTH
from rules.base.reading import Unreadable, brief

# Text copied from a book can start with a page marker: `[page 12]`.
_JSON_FIRST = re.compile(r"\s*+(?:\{|\[(?![^\W\d]))")
_JSON_LATER = re.compile(r'(?m)(?:^|(?<=\*/))[^\S\n]*+(?=(?:\[\s*+)?\{\s*+")')
_BETWEEN_RECORDS = re.compile(r"(?:\s|(?://|#).*)*+(?=\S)")


@dataclass(slots=True)
class Reading:
    """Each message is one line that names the file, the entry and the cause."""

    blocks: list[StatBlock] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Files and entries that did not load."""
    warnings: list[str] = field(default_factory=list)
    """Entries that loaded without something, such as a weapon whose profile is elsewhere."""
    passed_over: list[str] = field(default_factory=list)
    """Parts of a text that hold nothing for the rules, such as a description."""


def read_files(files: Sequence[tuple[str, bytes]]) -> Reading:
    """Read every stat block in these files, each given as its name and content."""
    if refusal := too_much(len(files), sum(len(content) for _, content in files)):
        return Reading(problems=[refusal])
    reading = Reading()
    formats = _Formats()
    found: list[tuple[str, int, Entry]] = []
    for source, content in files:
        try:
            parts = formats.entries(content)
        except FAULTS as fault:
            reading.problems.append(_message(source, cause_of(fault)))
            continue
        entries = [part for part in parts if isinstance(part, Entry)]
        found += [(source, *each) for each in enumerate(entries, start=1)]
        for aside in (part for part in parts if isinstance(part, Aside)):
            told = reading.warnings if aside.has_figures else reading.passed_over
            told.append(_message(source, aside.message))
        if len(found) > limits.ENTRIES:
            return Reading(problems=[f"One import takes at most {limits.ENTRIES:,} entries."])
    loader = _Loader(reading)
    for source, place, entry in found:
        loader.load(source, place, entry)
    if files and not (found or reading.problems):
        cause = "a list of weapons or talents loads nothing by itself; import it with what cites it"
        reading.problems.append(_message(files[0][0], cause))
    messages = map(_abridged, (reading.problems, reading.warnings, reading.passed_over))
    return Reading(reading.blocks, *messages)


def too_much(files: int, size: int) -> str | None:
    """Why an import of so many files and bytes is refused, if it is."""
    if files > limits.FILES:
        return f"One import takes at most {limits.FILES:,} files, not {files:,}."
    if size > limits.BYTES:
        return f"One import takes at most {limits.BYTES // 10**6} MB, not {size / 10**6:,.1f} MB."
    return None


def token_of(block: StatBlock) -> Token:
    """The token that a block makes. Raises `Refusal` for statistics that its game refuses."""
    blank = Token(id=block.name, name=block.name, kind="blank")
    return restated(game_named(block.system), blank, block.statistics, whole=True)


class _Formats:
    def __init__(self) -> None:
        self._adversaries = Adversaries()
        self._oggdude = OggDude()

    def entries(self, content: bytes) -> Sequence[Entry | Aside]:
        text = content.decode(json.detect_encoding(content), errors="replace")
        # Copied from a chat or a forum, it may still be in a code fence.
        text = re.sub(r"(?m)^```\w*$", "", re.sub(r"\r\n?", "\n", text))
        if not text.strip():
            raise Unreadable("it is empty")
        if text.lstrip().startswith("<"):
            return self._oggdude.take(text.strip())
        if _JSON_FIRST.match(text):
            return self._from_json(text)
        start = _JSON_LATER.search(text)
        if start and not _from_text(lead := text[: start.start()]):
            # Blank lines stand for a comment or a title, so that a fault's line is the file's.
            entries = self._from_json("\n" * lead.count("\n") + text[start.start() :])
            return [Aside(f"{quoted(lead)} is before its JSON", has_figures=False), *entries]
        if parts := _from_text(text):
            return parts
        raise Unreadable(
            "it is not JSON or XML, has no FFG stat block with “Brawn 3, Agility 2…”, and has no "
            "D6 stat block such as “Thug: All stats are 2D except: blaster 4D”"
        )

    def _from_json(self, text: str) -> list[Entry]:
        return [entry for record in _records(text) for entry in self._from_record(record)]

    def _from_record(self, record: object) -> list[Entry]:
        fields = record if isinstance(record, dict) else {}
        return (
            foundry.entries(fields) or hyperdrive.entries(fields) or self._adversaries.take(fields)
        )


def _from_text(text: str) -> list[Entry | Aside]:
    if len(text) > limits.TEXT_LENGTH:
        raise Unreadable(f"text may have at most {limits.TEXT_LENGTH:,} characters")
    return [*printed.entries(text), *d6.entries(text)]


def _records(text: str) -> list[object]:
    """A list, one record, or one after another as in the file of a Foundry pack."""
    records: list[object] = []
    position = 0
    while more := _BETWEEN_RECORDS.match(text, position):
        try:
            parsed, position = json.JSONDecoder().raw_decode(text, more.end())
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise Unreadable(f"it is not valid JSON ({error.msg}: {place})") from None
        except RecursionError:
            raise Unreadable("its JSON is nested too deeply") from None
        records += parsed if isinstance(parsed, list) else [parsed]
        if len(records) > limits.ENTRIES:
            raise Unreadable(f"one import takes at most {limits.ENTRIES:,} entries")
    if not records:
        raise Unreadable("its list is empty")
    return records


class _Loader:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._taken: set[tuple[str, str]] = set()
        self._seen: set[str] = set()
        self._copies: Counter[tuple[str, str]] = Counter()

    def load(self, source: str, place: int, entry: Entry) -> None:
        name = tidy_name(entry.name[: 2 * NAME_LENGTH])
        label = brief(name) or entry.place or f"entry {place}"
        omissions = Omissions()
        try:
            block = _checked(entry, name, omissions)
        except FAULTS as fault:
            cause = cause_of(fault).removeprefix(f"{name}, ")
            self._reading.problems.append(_message(source, label, cause))
            return
        if (whole := block.model_dump_json()) in self._seen:
            return
        self._seen.add(whole)
        if "\N{REPLACEMENT CHARACTER}" in whole:
            omissions.leave_out("a letter of a name", "save the file as UTF-8 to keep it")
        if (free := self._free_name(block)) != name:
            omissions.append(f"loaded as {free}, because another entry has its name")
        named = block.model_copy(update={"name": free, "source": tidy_name(source)})
        self._reading.blocks.append(named)
        self._reading.warnings += [_message(source, label, o) for o in dict.fromkeys(omissions)]
        if omissions.passed_over:
            self._reading.passed_over.append(
                _message(source, label, ", ".join(omissions.passed_over))
            )

    def _free_name(self, block: StatBlock) -> str:
        """A library keeps one block of each name."""
        name, stem = block.name, (block.system, folded(block.name))
        while (block.system, folded(name)) in self._taken:
            self._copies[stem] += 1
            suffix = f" ({self._copies[stem] + 1})"
            name = block.name[: NAME_LENGTH - len(suffix)] + suffix
        self._taken.add((block.system, folded(name)))
        return name


def _checked(entry: Entry, name: str, omissions: Omissions) -> StatBlock:
    """With its statistics as the rules store them."""
    statistics = entry.read(omissions)
    if not 0 < len(name) <= NAME_LENGTH:
        raise Unreadable(f"it needs a name, of at most {NAME_LENGTH} characters")
    block = StatBlock(name=name, system=entry.system, statistics=statistics)
    return block.model_copy(update={"statistics": token_of(block).stat_block()})


def _message(source: str, *parts: str) -> str:
    return tidy_name(brief(": ".join([source, *parts]), 600)) + "."


def _abridged(messages: list[str]) -> list[str]:
    more = len(messages) - limits.MESSAGES
    return messages if more <= 0 else [*messages[: limits.MESSAGES], f"And {more:,} more."]
