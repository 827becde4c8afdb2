"""How the rules say no."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.base.actors import GM
from rules.base.calls import Call
from rules.base.wording import worded
from rules.base.words import listed

AS_COUNT, AS_LIST = _SHAPES = "<count>", "<list>"
"""Tags for a field that may be either. Pydantic puts them in an error's path, as if keys."""


@dataclass(frozen=True, slots=True)
class Remedy:
    """A button that gets the GM past a refusal."""

    id: str
    label: str
    call: Call


class Refusal(Exception):
    """Changes nothing and says what to do instead."""

    def __init__(self, wording: str, *, remedy: Remedy | None = None) -> None:
        super().__init__(wording)
        self.wording = wording
        self.remedy = remedy
        self.audience = GM

    def __str__(self) -> str:
        return worded(self.wording, self.audience)


class LimitReached(Refusal):
    """A rule's limit, which `force=yes` lifts. The engine adds the "Allow anyway" button."""


def suggest(word: str, known: Iterable[str], *, most: int = 12) -> str:
    """Names what the user may have meant by `word`, as a sentence."""
    by_folded = {name.casefold(): name for name in known}
    folded = word.casefold()[:80]
    near = [name for name in by_folded if folded in name or name in folded.split()][:most]
    near = near or get_close_matches(folded, by_folded, n=3)
    if near:
        return f"Did you mean {listed([by_folded[name] for name in near], 'or')}?"
    if not by_folded:
        return "There are none yet."
    shown = list(by_folded.values())
    return f"Choose from: {', '.join(shown[:most])}{', …' if len(shown) > most else '.'}"


def explain(
    error: ValidationError,
    known_keys: Iterable[str] = (),
    keys_within: Mapping[str, list[str]] | None = None,
) -> str:
    """Words a validation error for someone who typed the value, naming each field.

    `keys_within` has, by a key, those of the table that it holds.
    """
    keys = list(known_keys)
    problems = error.errors(include_url=False)
    # A misspelt key also shows up as a missing one, so the misspelling comes first.
    problems.sort(key=lambda problem: problem["type"] != "extra_forbidden")
    return " ".join(
        dict.fromkeys(_sentence(problem, keys, keys_within or {}) for problem in problems[:4])
    )


def _sentence(problem: ErrorDetails, keys: list[str], within: Mapping[str, list[str]]) -> str:
    path = (part for part in problem["loc"] if isinstance(part, str) and part not in _SHAPES)
    field = ".".join(part[:60] for part in path)
    given = repr(problem["input"])[:60]
    context = problem.get("ctx", {})
    match problem["type"]:
        case "missing":
            return f"`{field}` is missing."
        case "extra_forbidden":
            *_, outer, key = ["", *field.split(".")]
            word, known = (key, within[outer]) if outer in within else (field, keys)
            return f"`{field}` is not a key here. {suggest(word, known) if known else ''}".strip()
        case "int_parsing" | "int_type" | "int_from_float" | "int_parsing_size":
            wanted = "must be a whole number"
        case "bool_parsing" | "bool_type":
            wanted = "must be yes or no"
        case "greater_than_equal":
            wanted = f"must be at least {context['ge']}"
        case "less_than_equal":
            wanted = f"must be at most {context['le']}"
        case "too_short" | "string_too_short" if context["min_length"] == 1:
            return f"`{field}` cannot be empty."
        case "string_too_long":
            return f"`{field}` may have at most {context['max_length']} characters."
        case "literal_error":
            wanted = f"must be {context['expected']}"
        case "value_error":
            return f"{f'`{field}`: ' if field else ''}{_ended(str(context['error']))}"
        case _:
            return f"{f'`{field}`: ' if field else ''}{problem['msg']}."
    return f"`{field}` {wanted}, not {given}."


def _ended(sentence: str) -> str:
    return sentence if sentence.endswith((".", "?")) else f"{sentence}."
