"""What the FFG rules keep in the cause of a critical or a condition."""

from collections.abc import Callable
from typing import Annotated, Literal, get_args

from pydantic import TypeAdapter

from rules.base.model import AnyCase
from rules.book.vocabulary import Choice

_Zone = Literal["fore", "aft", "port", "starboard"]
Zone = Annotated[_Zone, AnyCase]
ZONES: tuple[_Zone, ...] = get_args(_Zone)
_zone: Callable[[str], _Zone] = TypeAdapter(_Zone).validate_python

LIMB = Choice("limb", str)
COMPONENT = Choice("component", str)
ZONE = Choice("zone", _zone)
ZONE_DOWN = Choice("zone-down", _zone)
"""The zone that lost all that it had, which replaces its earlier losses."""
MOVED_FROM, MOVED_TO = Choice("moved-from", _zone), Choice("moved-to", _zone)
"""One point of defense that has been angled."""
WEAPON = Choice("weapon", str)
"""The name of one that is offline."""
WEAPON_USED = Choice("weapon-used", str)
SECOND_WEAPON = Choice("second-weapon", str)
MANEUVER = Choice("maneuver", str)
"""The one that gave it."""
QUARRY = Choice("quarry", str)
"""The craft over which it has the advantage."""
QUALITY = Choice("quality", str)
READIED = Choice("readied", str)
"""A talent that has been paid for, and waits for the attack that it changes."""
HAZARD, RATING = Choice("hazard", str), Choice("rating", int)
DISEASE, STAGE = Choice("disease", str), Choice("stage", str)
