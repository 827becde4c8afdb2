"""The site's records, which are typed by hand."""

from collections.abc import Mapping
from typing import Any

from adapters.foundry.document import Document
from adapters.statblocks.entries import require_few
from rules.base.reading import Unreadable
from rules.ffg.notation import items_in


def folded(data: Mapping[str, Any]) -> Document:
    """Keys come in either letter case and either spelling."""
    american = {"defense": "defence", "armor": "armour"}
    pairs = ((key.strip().casefold(), value) for key, value in data.items())
    return Document({american.get(key, key): value for key, value in pairs})


def section(record: Document, key: str) -> Document:
    if not isinstance(found := record.get(key), Mapping):
        raise Unreadable(f"it has no “{key}” object")
    return folded(found)


def listed(record: Document, key: str) -> list[object]:
    value = record.get(key) or []
    if isinstance(value, str):
        value = items_in(value)
    if not isinstance(value, list):
        raise Unreadable(f"“{key}” must be a list")
    require_few(value, key)
    return value


def label_of(value: object) -> str:
    """A talent, an ability or a weapon is a bare name, or an object that has one."""
    if isinstance(value, Mapping):
        return folded(value).name
    return value.strip() if isinstance(value, str) else ""


def labels(record: Document, key: str) -> list[str]:
    return [label_of(each) for each in listed(record, key)]
