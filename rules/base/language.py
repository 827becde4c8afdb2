"""The language in which commands are typed."""

import re
from collections.abc import Sequence

from pydantic import JsonValue

from rules.base import limits
from rules.base.calls import QUOTES, Call
from rules.base.errors import Refusal
from rules.base.model import slug

_PIECE = re.compile(rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}]|[{QUOTES}=,]|[^\s{QUOTES}=,]+")


def parse(line: str) -> Call:
    """Reads `VERB [TARGETS] [key=value ...]`. Words between two keys belong to the first."""
    if len(line) > limits.LINE_LENGTH:
        raise Refusal(f"A command may be {limits.LINE_LENGTH} characters long at most.")
    pieces = _PIECE.findall(line)
    if not pieces or not slug(pieces[0]):
        raise Refusal("The line is empty, or has no verb. Type `help` to list the commands.")
    if any(len(piece) == 1 and piece in QUOTES for piece in pieces):
        raise Refusal("A double quote is opened and never closed.")

    verb, *rest = pieces
    targets: list[str] = []
    sections: dict[str, list[str]] = {}
    section = targets
    for piece in rest:
        if piece != "=":
            section.append(piece)
            continue
        key = slug(section.pop()) if section else ""
        if not key:
            raise Refusal("An `=` has no key before it. Type it as `key=value`.")
        if key in sections:
            raise Refusal(f"`{key}` is given twice.")
        section = sections[key] = []

    names = _items(targets)
    if max(map(len, [slug(verb), *names])) > limits.NAME_LENGTH:
        raise Refusal(f"A name may be {limits.NAME_LENGTH} characters long at most.")
    values = {key: _value(_items(words)) for key, words in sections.items()}
    return Call(verb=verb, targets=tuple(names), values=values)


def _items(pieces: Sequence[str]) -> list[str]:
    items: list[list[str]] = [[]]
    for piece in pieces:
        if piece == ",":
            items.append([])
        else:
            items[-1].append(piece.strip(QUOTES))
    return [" ".join(words) for words in items if any(words)]


def _value(items: list[str]) -> JsonValue:
    # Word processors and rulebooks write a minus as a dash.
    items = [re.sub(r"^[−–](?=\d+$)", "-", item) for item in items]
    return [*items] if len(items) > 1 else "".join(items)
