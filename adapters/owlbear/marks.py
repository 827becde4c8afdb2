"""The vector items that we attach to a token, and the outlines that they are made of.

Lengths are for a token `SIZE` across with its centre at 0, 0; the add-on scales and places them.
There are no images, as a player's browser could not fetch them from the GM's computer.
"""

from dataclasses import dataclass
from enum import IntEnum
from hashlib import blake2s
from typing import NamedTuple

from pydantic import JsonValue
from pydantic_core import to_json

from rules.base import Keys

SIZE = 150
_CONTROL_POINT = 0.4477
"""How far from the corner, in radii, a cubic curve's handle lies to make a quarter circle."""


class Command(IntEnum):
    """Owlbear's path commands."""

    MOVE = 0
    LINE = 1
    CUBIC = 4
    CLOSE = 5


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, radius: float) -> "Box":
        return cls(x - radius, y - radius, 2 * radius, 2 * radius)

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def keys(self) -> Keys:
        return {key: round(value, 2) for key, value in self._asdict().items()}


@dataclass(frozen=True, slots=True)
class Mark:
    part: str
    """Unique on its token, so that a change updates the item that is already there."""
    name: str
    """What a screen reader or an outliner calls it."""
    level: int
    """Higher is drawn later."""
    colour: str
    figure: Keys

    @property
    def digest(self) -> str:
        return blake2s(to_json(self), digest_size=8).hexdigest()

    def payload(self) -> Keys:
        common: Keys = {"part": self.part, "name": self.name, "level": self.level}
        return common | {"colour": self.colour, "digest": self.digest} | self.figure


def pills(boxes: list[Box]) -> Keys:
    """Boxes with round ends, as one path. A square gives a disc."""
    return {"kind": "path", "commands": [command for box in boxes for command in _pill(box)]}


def icon(name: str, box: Box) -> Keys:
    return {"kind": "icon", "icon": name, "box": box.keys()}


def text(words: str, box: Box, size: float) -> Keys:
    return {"kind": "text", "text": words, "box": box.keys(), "size": size}


def _pill(box: Box) -> list[JsonValue]:
    radius = min(box.width, box.height) / 2
    handle = radius * _CONTROL_POINT
    left, top, right, bottom = box.x, box.y, box.x + box.width, box.y + box.height
    commands = [
        (Command.MOVE, left + radius, top),
        (Command.LINE, right - radius, top),
        (Command.CUBIC, right - handle, top, right, top + handle, right, top + radius),
        (Command.LINE, right, bottom - radius),
        (Command.CUBIC, right, bottom - handle, right - handle, bottom, right - radius, bottom),
        (Command.LINE, left + radius, bottom),
        (Command.CUBIC, left + handle, bottom, left, bottom - handle, left, bottom - radius),
        (Command.LINE, left, top + radius),
        (Command.CUBIC, left, top + handle, left + handle, top, left + radius, top),
        (Command.CLOSE,),
    ]
    return [[int(verb), *(round(number, 2) for number in numbers)] for verb, *numbers in commands]
