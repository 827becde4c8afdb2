"""The XML of OggDude's Star Wars Character Generator."""

from functools import partial
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from adapters.statblocks import ffg
from adapters.statblocks.entries import Entry, Omissions
from adapters.statblocks.oggdude.catalogues import LISTS, Catalogues
from adapters.statblocks.oggdude.characters import read_character
from adapters.statblocks.oggdude.elements import text
from adapters.statblocks.oggdude.vehicles import read_vehicle
from rules.base import Keys
from rules.base.reading import Unreadable, brief


class OggDude:
    """Remembers catalogues, which may come after the entries that cite them."""

    def __init__(self) -> None:
        self._catalogues = Catalogues()

    def take(self, xml: str) -> list[Entry]:
        root = _parse(xml)
        match root.tag:
            case tag if tag in LISTS:
                self._catalogues.add(*root.findall(LISTS[tag]))
                return []
            case "Species":
                self._catalogues.add(root)
                return []
            case "Vehicle":
                self._catalogues.add(root)
                read = partial(read_vehicle, root, self._catalogues)
            case "CharVehicle":
                read = partial(self._read_owned_vehicle, root)
            case "Character" | "Adversary":
                read = partial(read_character, root, self._catalogues)
            case other:
                raise Unreadable(
                    f"it holds <{brief(other)}>, not an OggDude character, adversary, vehicle, "
                    "species, or list of weapons, talents or armor"
                )
        return [Entry(text(root, "Description/CharName") or text(root, "Name"), ffg.SYSTEM, read)]

    def _read_owned_vehicle(self, owned: Element, omissions: Omissions) -> Keys:
        """It holds no numbers, only the key of its model and what was changed."""
        key = text(owned, "ItemKey")
        if (model := self._catalogues.find("Vehicle", key)) is None:
            raise Unreadable(
                f"its numbers are in the catalogue's file for {brief(key)}; "
                "import the two files together"
            )
        if any(len(part) for part in owned):
            omissions.leave_out("its refits", "the numbers are those of the stock model")
        return read_vehicle(model, self._catalogues, omissions)


def _parse(xml: str) -> Element:
    try:
        return fromstring(xml, forbid_dtd=True)
    except ParseError as error:
        raise Unreadable(f"it is not well-formed XML ({error})") from None
    except DefusedXmlException:
        raise Unreadable("it declares a DOCTYPE, which no OggDude file does") from None
