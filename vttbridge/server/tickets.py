"""Handing the host's key to a browser, whose arguments the computer's other users can read."""

import secrets
import time

from vttbridge import limits

TICKET_PATH = "open/"
"""With a ticket after it, this leads to the console."""


class Tickets:
    def __init__(self) -> None:
        self._keys: dict[str, tuple[str, float]] = {}

    def issue(self, key: str) -> str:
        ticket = secrets.token_hex(24)
        self._keys[ticket] = key, time.monotonic() + limits.TICKET_SECONDS
        return ticket

    def redeem(self, ticket: str) -> str | None:
        """Its key, once."""
        key, ends = self._keys.pop(ticket, (None, 0))
        return key if time.monotonic() < ends else None
