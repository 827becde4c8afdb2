"""Identifies the qualities of a weapon or an armor."""

from collections import Counter
from dataclasses import dataclass

from adapters.foundry.document import Document
from adapters.notation.ffg.qualities import qualities_in, quality_of

IMPORT_ID = "flags.starwarsffg.ffgimportid"


@dataclass(frozen=True)
class Qualities:
    ranks: dict[str, int]
    unknown: list[str]


def read_qualities(item: Document) -> Qualities:
    """Read the quality items, and then the free text for any quality that has no item."""
    ranks: Counter[str] = Counter()
    unknown = []
    for modifier in _modifiers(item):
        quality, rank_in_name = quality_of(modifier.name, modifier.text(IMPORT_ID))
        if quality:
            stored = modifier.number("system.rank")
            ranks[quality] += rank_in_name or max(1, modifier.number("system.rank_current", stored))
        elif modifier.name and not modifier.get("system.attributes"):
            # One with attributes is a modification that the system has applied itself.
            unknown.append(modifier.name)
    in_words = qualities_in(item.text("system.special.value")).known
    return Qualities(in_words | ranks, unknown)


def _modifiers(item: Document) -> list[Document]:
    if live := item.each("system.adjusteditemmodifier"):
        return live
    fitted = [
        modifier
        for attachment in item.each("system.itemattachment")
        for modifier in attachment.each("system.itemmodifier")
        if modifier.flag("system.active")
    ]
    return item.each("system.itemmodifier") + fitted
