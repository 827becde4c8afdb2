"""The files that characters and vehicles cite by key."""

from collections import defaultdict
from xml.etree.ElementTree import Element

from adapters.statblocks.oggdude.elements import text
from rules.base.reading import Unreadable

LISTS = {"Weapons": "Weapon", "Talents": "Talent", "Armors": "Armor"}
"""The root of each list, and the tag of its records."""


class Catalogues:
    def __init__(self) -> None:
        self._records: defaultdict[str, dict[str, Element]] = defaultdict(dict)

    def add(self, *records: Element) -> None:
        for record in records:
            self._records[record.tag][text(record, "Key")] = record

    def find(self, tag: str, key: str) -> Element | None:
        return self._records[tag].get(key) if key else None

    def weapon(self, key: str) -> Element:
        if not self._records["Weapon"]:
            raise Unreadable("its profile is in Weapons.xml; import the two files together")
        if (profile := self.find("Weapon", key)) is None:
            raise Unreadable("the weapon list has no such key")
        return profile
