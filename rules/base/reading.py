"""What all readers of sheets and stat blocks share: numbers, text, and the way to refuse it."""

import html
import re

_INLINE = re.compile(r"\[[BbIiUu]\]|\N{SOFT HYPHEN}|</?(?:b|i|u|em|strong)>")
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*+>|\[(?:[Pp]|[Hh][1-4]|BR)\]")


class Unreadable(ValueError):
    """Its message is the cause, as a clause that can follow the name of what was being read."""


def brief(text: str, most: int = 80) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def as_text(value: object) -> str:
    """Sheets and files hold the same field now as a number and now as text."""
    return "" if value is None else str(value).strip()


def whole(value: object, what: str, default: int | None = None) -> int:
    """Without a default it must be there."""
    text = as_text(value)
    if not text:
        if default is None:
            raise Unreadable(f"{what} is missing")
        return default
    found = re.fullmatch(r"([+-]?\d{1,9})(\.0*)?", re.sub("[−–]", "-", text))
    if not found:
        raise Unreadable(f"{what} is “{brief(text, 40)}”, which is not a whole number")
    return int(found[1])


def is_blank(value: object) -> bool:
    """The books print a dash where there is no figure, which files keep or turn into null."""
    return as_text(value) in ("", "-", "–", "—")


def rating(value: object, what: str) -> int:
    return 0 if is_blank(value) else whole(value, what)


def plain_text(markup: str) -> str:
    """Less its HTML, and the formatting codes and soft hyphens that data sets hold."""
    return html.unescape(_MARKUP.sub(" ", _INLINE.sub("", markup)))
