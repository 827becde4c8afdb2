"""Reading every row of a campaign, as play sooner or later would."""

from collections import deque

from adapters.core.platform import Link
from vttbridge.server.world import ABSENT_LINK, read_binding
from vttbridge.store import departures
from vttbridge.store.history import StoredHistory
from vttbridge.store.library import StoredLibrary
from vttbridge.store.macros import load_macros
from vttbridge.store.parts import Parts
from vttbridge.store.tables import load_table


def read_every_row(parts: Parts) -> None:
    """What cannot be read is then in `parts.set_aside`."""
    load_table(parts)
    load_macros(parts)
    parts.one("binding", read_binding)
    parts.all("link", Link.model_validate_json)
    parts.all(ABSENT_LINK, Link.model_validate_json)
    parts.all(departures.PART, departures.read_departure)
    library = StoredLibrary(parts)
    deque(map(library.listed_as, library.names()), maxlen=0)
    deque(StoredHistory(parts).everything(), maxlen=0)
