"""Identifies the qualities of a weapon or an armor."""

import re
from collections import Counter
from dataclasses import dataclass

from adapters.foundry.document import Document
from rules import Rulebook
from rules.base import limits, slug
from rules.ffg.notation import qualities_in, quality_id

IMPORT_ID = "flags.starwarsffg.ffgimportid"
_ADDED_SYMBOLS = {"superior": "Add Advantage", "inferior": "Add Threat"}


@dataclass(frozen=True)
class Qualities:
    ranks: dict[str, int]
    unknown: list[str]
    assumed: list[str]
    adds_its_symbols: bool
    """The system itself puts Superior's Advantage, or Inferior's Threat, into a roll."""

    def with_unknown(self) -> dict[str, int]:
        """The rules tell the GM of each quality that they do not know."""
        return {slug(name)[: limits.NAME_LENGTH]: 1 for name in self.unknown} | self.ranks


def read_qualities(item: Document, rules: Rulebook) -> Qualities:
    """Read the quality items, and then the free text for any quality that has no item."""
    own: dict[str, int] = {}
    added: Counter[str] = Counter()
    unknown, assumed = [], []
    modifiers = _modifiers(item)
    for modifier, is_fitted in modifiers:
        if quality := quality_id(rules, modifier.text(IMPORT_ID), modifier.name):
            in_name = re.search(r"\d{1,3}", modifier.name)
            rank = int(in_name[0]) if in_name else max(1, modifier.number("system.rank"))
            if is_fitted:
                added[quality] += rank
                continue
            # The system's importer lists a mount's rating after that of the stock weapon.
            if own.get(quality, rank) != rank:
                assumed.append(f"{modifier.name} is listed twice, and is taken as {rank}")
            own[quality] = rank
        elif modifier.name and not modifier.get("system.attributes"):
            # One with attributes is a modification that the system has applied itself.
            unknown.append(modifier.name)
    ranks = Counter(own) + added
    in_words = qualities_in(rules, item.text("system.special.value"))
    if "stun-setting" in in_words.known and "stun" not in in_words.known and ranks["stun"] == 1:
        # That importer also makes an item, of rank 1, of a stat block's bare "Stun".
        del ranks["stun"]
    # The field holds prose as well, of which only what has a figure could be a quality.
    unknown += [clause for clause in in_words.unread if re.search(r"\d", clause)]
    holders = (item, *(modifier for modifier, _ in modifiers))
    changed = {each.text("mod") for holder in holders for each in holder.each("system.attributes")}
    known = in_words.known | ranks
    has_symbols = any(id in known and mod in changed for id, mod in _ADDED_SYMBOLS.items())
    return Qualities(known, unknown, assumed + in_words.assumed, has_symbols)


def _modifiers(item: Document) -> list[tuple[Document, bool]]:
    """Each with whether an attachment brings it.

    The system's own merged list counts 1 for whatever an attachment brings, so this sums the ranks
    as the system's chat card does.
    """
    own = item.each("system.itemmodifier")
    fitted = [
        (modifier, True)
        for attachment in item.each("system.itemattachment")
        for modifier in attachment.each("system.itemmodifier")
        if modifier.flag("system.active")
    ]
    return [(modifier, False) for modifier in own] + fitted
