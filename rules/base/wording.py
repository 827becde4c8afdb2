"""Text that refers to tokens, and so can be worded for each audience.

`f"{token} falls."` puts a mention in the text, between private-use characters that no name can
hold. It is stored as a list of words and mentions, and becomes a name only in `worded`.
"""

import re
from collections.abc import Iterator
from typing import Annotated, Literal, NotRequired

from pydantic import BeforeValidator, PlainSerializer, TypeAdapter
from typing_extensions import TypedDict

from rules.base.actors import GM, Actor

SOMEONE = "Someone"
_MARKERS = re.compile("[\ue000-\ue002]")
_MENTION = re.compile("\ue000([^\ue000-\ue002]*)\ue001(|name|all)\ue001([^\ue000-\ue002]*)\ue002")
_WITH_POSSESSIVE = re.compile(rf"{_MENTION.pattern}(['’]s\b)?")
_PLURAL = re.compile("[^s]s$")


class Mention(TypedDict):
    """A token as it was at that moment: a later renaming or reveal rewrites no log."""

    token: str
    name: str
    secret: NotRequired[Literal["name", "all"]]


def written(mention: Mention) -> str:
    token, secret = _MARKERS.sub("", mention["token"]), mention.get("secret", "")
    return f"\ue000{token}\ue001{secret}\ue001{mention['name']}\ue002"


def _read(found: re.Match[str]) -> Mention:
    mention = Mention(token=found[1], name=found[3])
    if found[2]:
        mention["secret"] = "all" if found[2] == "all" else "name"
    return mention


def secrets_in(text: str) -> Iterator[Mention]:
    return (_read(found) for found in _MENTION.finditer(text) if found[2])


def betrays(text: str, audience: Actor) -> bool:
    """Whether it speaks of a token that this audience may not know of at all."""
    hidden = (mention for mention in secrets_in(text) if mention["secret"] == "all")
    return not all(audience.controls(mention["token"]) for mention in hidden)


def worded(text: str, audience: Actor = GM) -> str:
    def name(found: re.Match[str]) -> str:
        known = SOMEONE if found[2] and not audience.controls(found[1]) else found[3]
        ending = found[4] or ""
        return known + (ending[0] if ending and _PLURAL.search(known) else ending)

    return _WITH_POSSESSIVE.sub(name, text)


_PARTS = TypeAdapter(list[str | Mention])


def _joined(stored: object) -> object:
    if not isinstance(stored, list):
        return stored
    parts = _PARTS.validate_python(stored)
    return "".join(part if isinstance(part, str) else written(part) for part in parts)


def _split(text: str) -> object:
    parts: list[str | Mention] = []
    start = 0
    for found in _MENTION.finditer(text):
        parts += [text[start : found.start()], _read(found)]
        start = found.end()
    return [part for part in (*parts, text[start:]) if part] if parts else text


Wording = Annotated[str, BeforeValidator(_joined), PlainSerializer(_split, when_used="json")]
