"""What `set` changed on a token, in words."""

from collections import Counter
from collections.abc import Callable, Iterator

from pydantic import JsonValue

from rules.base.calls import spelt
from rules.base.model import Keys
from rules.base.words import listed
from rules.state.tokens import Token

_MOST_TOLD = 20
_LONGEST_VALUE = 60

Words = Callable[[str], str]


def _settable(token: Token) -> Keys:
    own: Keys = {"name": token.name, "hidden": token.hidden, **token.tracks()}
    return own | token.stats.model_dump(mode="json")


def is_bookkeeping(old: Token, new: Token) -> bool:
    """Only switches have changed, such as whether it is hidden or a player's."""
    was, now = _settable(old), _settable(new)
    return all(isinstance(value, bool) for key, value in now.items() if value != was.get(key))


def differences(old: Token, new: Token, word_for: Words, mention: Words) -> str:
    """`mention` names a token by its id."""
    if old.kind != new.kind:
        return f"now a {word_for(new.kind)}"
    was, now = _settable(old), _settable(new)
    told = []
    for key in (key for key in now if now[key] != was[key]):
        if key in new.stats.REFERENCES:
            details = [f"{word_for(key)} {_who(was[key], mention)} → {_who(now[key], mention)}"]
        else:
            details = [*_changes(word_for(key), was[key], now[key])]
        told += details or [f"{word_for(key)} changed"]
    more = len(told) - _MOST_TOLD
    return ", ".join(told[:_MOST_TOLD]) + f" and {more} more" * (more > 0)


def _who(ids: JsonValue, mention: Words) -> str:
    aboard = ids if isinstance(ids, list) else [ids]
    return listed(mention(str(id)) for id in aboard if id) or "nobody"


def _changes(label: str, was: JsonValue, now: JsonValue, owner: str = "") -> Iterator[str]:
    """`owner` is the record, such as a weapon, that the value is in."""
    if not (isinstance(was, list | dict) or isinstance(now, list | dict)):
        is_short = max(len(str(was)), len(str(now))) <= _LONGEST_VALUE or not owner
        yield f"{label} {_shown(was)} → {_shown(now)}" if is_short else f"{label} changed"
        return
    before, after = _by_name(was), _by_name(now)
    for name in before | after:
        old, new, whole = before.get(name), after.get(name), f"{owner} {name}".strip()
        if name not in before:
            yield f"{whole}{_amount(new)} added"
        elif name not in after:
            yield f"{whole}{_amount(old)} removed"
        elif isinstance(old, dict) and isinstance(new, dict):
            for key in (key for key in new if new[key] != old.get(key)):
                part = whole if key == "rank" else f"{whole} {key.replace('-', ' ')}"
                yield from _changes(part, old.get(key), new[key], whole)
        elif old != new:
            yield from _changes(whole, old, new, owner)


def _by_name(items: JsonValue) -> Keys:
    if not isinstance(items, list):
        return items if isinstance(items, dict) else {}
    seen: Counter[str] = Counter()
    named: Keys = {}
    for item in items:
        name = str(item.get("name") if isinstance(item, dict) else item)
        seen[name] += 1
        named[f"{name} ({seen[name]})" if seen[name] > 1 else name] = (
            item if isinstance(item, dict) else None
        )
    return named


def _amount(item: JsonValue) -> str:
    if isinstance(item, dict):
        return f" {rank}" if (rank := item.get("rank", 1)) != 1 else ""
    return "" if item is None else f" {item}"


def _shown(value: JsonValue) -> str:
    if isinstance(value, bool):
        return spelt(value)
    return "none" if value is None or value == "" else str(value)
