"""For a platform with no add-on, whose server the bridge joins by itself.

It defines `SERVICE` in `adapters/<id>/service.py`, and the bridge gives it a `Host`.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import ClassVar, NoReturn, Protocol

from pydantic import BaseModel, JsonValue

from adapters.core.platform import declared
from rules import Clock


class ServiceError(Exception):
    """The bridge cannot play in the tabletop just now. The message is for the GM."""

    NEEDS_A_PERSON: ClassVar[bool] = False
    """Trying again cannot help."""


@dataclass(frozen=True)
class Reply:
    """The table's answer to an event, worded for everyone."""

    lines: list[str]
    """Empty unless it was refused, or only asked something."""
    refused: bool


class Writer(Protocol):
    """What the table asks of a client while it is connected."""

    def write_token(self, id: str, basis: int, payload: JsonValue) -> None:
        """`basis` is the serial of the report that it builds on."""

    def post_cards(self, cards: Iterable[JsonValue]) -> None: ...

    def report_again(self) -> None:
        """Every token, changed or not."""


class Host(Protocol):
    """One table, as the client that plays it sees it."""

    @property
    def clock(self) -> Clock: ...

    @property
    def has_client(self) -> bool:
        """An earlier client plays it, until this one has joined."""

    @property
    def notes(self) -> Mapping[str, JsonValue]:
        """What survives a restart. They go into backups, so they hold no secret."""

    async def save_notes(self, notes: Mapping[str, JsonValue]) -> None: ...

    async def pair(self, world: str, name: str) -> None:
        """Raises `Refusal` if the table is paired with another world."""

    def connected(self, writer: Writer) -> AbstractContextManager[None]: ...

    async def report(self, serial: int, tokens: dict[str, JsonValue], present: list[str]) -> None:
        """While `connected`: the tokens that read differently, and the ids of all on the map."""

    async def event(self, id: str, payload: JsonValue) -> Reply: ...

    def show_message(self, message: str) -> None:
        """Stays in the GM's console until it is replaced."""


class Client(Protocol):
    """An account in one game. Whatever goes wrong with its server raises `ServiceError`."""

    @property
    def secret(self) -> str:
        """What `resume` needs, secrets and all. It is kept out of the store and its backups."""

    async def play(self, host: Host) -> NoReturn:
        """For as long as one connection lasts. The bridge then calls it again."""

    async def remove_marks(self) -> None: ...

    async def retire(self) -> None:
        """It will not play again, so whatever it registered on the server can go."""


class Service(Protocol):
    @property
    def forms(self) -> Sequence[type[BaseModel]]:
        """Each way to connect, the best first: the `account` of the message `connect-<id>`.

        The console shows its title and docstring, and a text field for each of its own, with
        that field's title, description and example.
        """

    async def join(self, form: BaseModel, host: Host, *, public_only: bool) -> Client:
        """Tries the form out and pairs the table. With `public_only`, dials no private address."""

    def resume(self, secret: str, *, is_hosted: bool) -> Client:
        """Raises `ValueError` for one that it cannot read."""

    def from_environment(self) -> tuple[str, Client] | None:
        """The name of a table, and a client for it whose account is never kept."""


def services() -> Mapping[str, Service]:
    """By platform."""
    return declared("service", "SERVICE")
