"""A call in the words of the forms and buttons, for a GM who has never typed one."""

import re

from pydantic import JsonValue

from rules.base.calls import QUOTES, Call
from rules.base.model import tidy_name
from rules.base.wording import worded
from rules.base.words import listed
from rules.engine.play import Play
from rules.state.table import Table
from rules.views.presentation import presentation_of

_GROUPS = {
    "@selected": "the selection",
    "@targeted": "those targeted",
    "@party": "the party",
    "@all": "everyone",
}
_FREE_TEXT = ("name", "note")
_NOT_IN_TITLES = ("dice-only", "is-final", "led-to", "on-sheet", "remember", "review", "toml")
_LONGEST_IN_A_TITLE = 60
_ONE_WORD = re.compile(r"[\w+.'’-]+")
_SLUG = re.compile("[a-z]+(-[a-z]+)+")
_PUNCTUATION = re.compile(f"[,;(){QUOTES}]")


class Describer:
    """It names every token, hidden or not, so its words are for the GM alone."""

    def __init__(self, play: Play, table: Table) -> None:
        """`table` is the one that the calls were made on."""
        self._history, self._table = play.history, table
        self._words = presentation_of(table.config.system)

    def in_full(self, call: Call) -> str:
        """With every value, as the GM allows a request by this text."""
        return self._sentence(call, [self._field(call, *pair) for pair in call.values.items()])

    def as_title(self, call: Call) -> str:
        fields = (self._field(call, *p) for p in call.values.items() if p[0] not in _NOT_IN_TITLES)
        return self._sentence(call, [each for each in fields if len(each) <= _LONGEST_IN_A_TITLE])

    def _sentence(self, call: Call, fields: list[str]) -> str:
        deed = self._words.deed(call.verb, listed(map(self._target, call.targets)))
        told = ", ".join(filter(None, fields))
        return tidy_name(f"{deed} ({told})" if told else deed)

    def _target(self, reference: str) -> str:
        token = self._table.tokens.get(reference)
        name = token.name if token else _GROUPS.get(reference.casefold(), reference)
        return _quoted(name) if _PUNCTUATION.search(name) else name

    def _field(self, call: Call, key: str, value: JsonValue) -> str:
        label = self._words.label_in(call.verb, key)
        if value == {} or value is True:
            return label if value else ""
        named = self._what_it_names(call, key, value)
        return f"{label} {_quoted(named) if named else self._value(key, value)}"

    def _what_it_names(self, call: Call, key: str, value: JsonValue) -> str:
        """For the ids that no form shows."""
        if key == "entry" and isinstance(value, int) and (entry := self._history.find(value)):
            return f"{value}: {entry.title[:_LONGEST_IN_A_TITLE]}"
        if key == "offer" and (offer := self._table.offers.get(str(value))):
            return worded(offer.prompt)
        if key != "critical":
            return ""
        holders = filter(None, map(self._table.tokens.get, call.targets))
        criticals = (record for token in holders for record in token.criticals)
        return next((each.title for each in criticals if each.id == value), "")

    def _value(self, key: str, value: JsonValue) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list):
            return " and ".join(self._value(key, item) for item in value) or "none"
        if isinstance(value, dict):
            parts = (f"{self._value('', id)} {self._value(id, it)}" for id, it in value.items())
            return f"({', '.join(parts)})"
        return self._text(key, "none" if value is None else str(value))

    def _text(self, key: str, text: str) -> str:
        if key in _FREE_TEXT:
            return _quoted(text)
        if text in self._table.tokens or text.casefold() in _GROUPS:
            return self._target(text)
        if key == "kind":
            return self._words.word_for(text)
        if _SLUG.fullmatch(text):
            return text.replace("-", " ")
        if _ONE_WORD.fullmatch(text) or any(t.name == text for t in self._table.tokens.values()):
            return self._target(text)
        return _quoted(text)


def _quoted(text: str) -> str:
    """Nothing inside can close the quotation, and so pass for another value."""
    plain = re.sub(f"[{QUOTES}`]", "'", text)
    return f"“{plain}”"
