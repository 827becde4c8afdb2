"""Actors saved with Foundry's "Export Data". They hold stored values, so the live ones that the
adapter's readers expect are worked out first."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from adapters.foundry.document import Document
from adapters.statblocks import d6, ffg
from adapters.statblocks.entries import Entry, Omissions
from adapters.statblocks.foundry import od6s, starwarsffg
from rules.base import Keys
from rules.base.reading import Unreadable, brief


def entries(record: Mapping[str, Any]) -> list[Entry]:
    """None at all, if this is no Foundry document."""
    # The FFG system's own captures wrap the export.
    wrapped = Document(record).get("documents.actor")
    actor = _current(wrapped if isinstance(wrapped, Mapping) else record)
    if not (actor.type and isinstance(actor.get("system"), Mapping)):
        return []
    actor = Document(
        {**actor.data, "items": [_current(item.data).data for item in actor.each("items")]}
    )
    if actor.get("system.stats"):
        return [Entry(actor.name, ffg.SYSTEM, partial(starwarsffg.read_actor, actor))]
    if actor.get("system.attributes.str") or actor.get("system.toughness"):
        return [Entry(actor.name, d6.SYSTEM, partial(od6s.read_actor, actor))]
    return [Entry(actor.name, ffg.SYSTEM, partial(_refuse, actor))]


def _current(document: Mapping[str, Any]) -> Document:
    """Before Foundry 10, `system` was called `data`."""
    return Document({"system": document.get("data"), **document})


def _refuse(document: Document, omissions: Omissions) -> Keys:
    raise Unreadable(
        f"it is a Foundry “{brief(document.type)}”, not an actor of Star Wars FFG or OpenD6 Space"
    )
