"""What the client needs of the bridge that it runs in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from pydantic import JsonValue

from rules import Clock


@dataclass(frozen=True)
class Reply:
    """The table's answer to an event, worded for everyone."""

    lines: list[str]
    """Empty unless it was refused, or only asked something."""
    refused: bool


class Host(Protocol):
    @property
    def clock(self) -> Clock: ...

    @property
    def notes(self) -> Mapping[str, JsonValue]:
        """What survives a restart."""

    async def save_notes(self, notes: Mapping[str, JsonValue]) -> None: ...

    async def report(self, serial: int, tokens: dict[str, JsonValue], present: list[str]) -> None:
        """The tokens that read differently, and the ids of all that are on the map."""

    async def event(self, id: str, payload: JsonValue) -> Reply: ...

    def show_message(self, message: str) -> None:
        """Stays in the GM's console until it is replaced."""
