"""Small pieces of English."""

from collections.abc import Iterable


def counted(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount} {noun if amount == 1 else plural or f'{noun}s'}"


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *most, last = [*words] or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last
