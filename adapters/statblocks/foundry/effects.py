"""Applies an export's active effects to its stored values, as Foundry does on loading it."""

import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from adapters.foundry.document import Document
from adapters.statblocks.entries import require_few
from rules.base.reading import Unreadable, brief, whole

# In the order of their numbers before Foundry 14, which is also their default priority.
_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda stored, given: given,
}


def with_effects(actor: Document, paths_read: re.Pattern[str]) -> Document:
    """Effects on other paths are passed over, so a formula there costs nothing."""
    changes = [
        change
        for effect in _lasting_effects(actor)
        for change in _changes(effect)
        if paths_read.fullmatch(_path(change))
    ]
    require_few(changes, "effects")
    for change in sorted(changes, key=_priority):
        path = _path(change)
        if _mode(change) not in _OPERATIONS:
            raise Unreadable(
                f"an effect changes {brief(path)} in a way that only Foundry can work out"
            )
        amount = whole(change.get("value"), f"an effect on {brief(path)}", 0)
        actor = with_value(actor, path, _OPERATIONS[_mode(change)](actor.number(path), amount))
    return actor


def with_value(document: Document, path: str, value: object) -> Document:
    def replaced(holder: object, key: str, *deeper: str) -> dict[str, Any]:
        held = dict(holder) if isinstance(holder, Mapping) else {}
        return held | {key: replaced(held.get(key), *deeper) if deeper else value}

    return Document(replaced(document.data, *path.split(".")))


def _lasting_effects(actor: Document) -> list[Document]:
    own = actor.each("effects")
    # Older versions copied an item's effects onto its owner, and applied only the copy.
    copied = {_summary(effect) for effect in own if "Item." in effect.text("origin")}
    lent = [
        effect
        for item in actor.each("items")
        if not is_stowed(item)
        for effect in item.each("effects")
        if effect.get("transfer") is not False and _summary(effect) not in copied
    ]
    return [effect for effect in own + lent if not (effect.flag("disabled") or _is_passing(effect))]


def is_stowed(item: Document) -> bool:
    """FFG's armor and weapons keep their effects enabled while they are not equipped."""
    return item.get("system.equippable.equipped") is False


def _is_passing(effect: Document) -> bool:
    """A status, such as cover, or one of the bridge's own: no part of a stat block."""
    return any(map(effect.get, ("statuses", "flags.core.statusId", "flags.vttbridge")))


def _changes(effect: Document) -> list[Document]:
    return effect.each("changes") or effect.each("system.changes")


def _summary(effect: Document) -> tuple[tuple[str, str], ...]:
    return tuple((_path(change), str(change.get("value"))) for change in _changes(effect))


def _path(change: Document) -> str:
    return re.sub(r"^data\.", "system.", change.text("key"))


def _mode(change: Document) -> str:
    return change.type or dict(enumerate(_MODES)).get(change.number("mode", 2), "custom")


def _priority(change: Document) -> int:
    mode = _mode(change)
    return change.number("priority", 10 * _MODES.index(mode if mode in _MODES else "add"))
