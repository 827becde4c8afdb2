"""What the games' notations share: whole numbers, and the way to refuse a text."""

import re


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
