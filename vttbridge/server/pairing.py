"""Short-lived codes, which an add-on trades for a key."""

import secrets
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from math import ceil

from rules.base import Refusal
from vttbridge import limits

_ALPHABET = "ACDEFGHJKLMNPQRTUVWXY34679"
"""No two of these are taken for each other when read off a screen."""


@dataclass(frozen=True, slots=True)
class Pending:
    campaign: str
    maker: str
    """The key that asked for the code."""
    ends: float


class PairingCodes:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._codes: dict[str, Pending] = {}
        self._wrong_tries: list[tuple[float, str]] = []

    def start(self, campaign: str, maker: str) -> str:
        """A campaign has one code at a time."""
        code = "".join(secrets.choice(_ALPHABET) for _ in range(8))
        self._codes = {old: held for old, held in self._codes.items() if held.campaign != campaign}
        self._codes[code] = Pending(campaign, maker, self._now() + limits.PAIRING_SECONDS)
        return f"{code[:4]}-{code[4:]}"

    def look_up(self, typed: str, origin: str = "") -> Pending:
        now = self._now()
        tries = self._wrong_tries = [each for each in self._wrong_tries if now - each[0] < 60]
        own = sum(site == origin for _, site in tries)
        if (
            own >= limits.WRONG_PAIRINGS_A_MINUTE
            or len(tries) >= limits.WRONG_PAIRINGS_A_MINUTE_IN_ALL
        ):
            raise Refusal("Too many wrong pairing codes. Wait a minute, then try again.")
        pending = self._codes.get(_plain(typed))
        if pending is None or now >= pending.ends:
            tries.append((now, origin))
            raise Refusal(
                "That pairing code is wrong, used or expired. Get a new one in the console."
            )
        return pending

    def seconds_left(self, campaign: str, code: str) -> int:
        pending = self._codes.get(_plain(code))
        if pending is None or pending.campaign != campaign:
            return 0
        return max(0, ceil(pending.ends - self._now()))

    def use_up(self, typed: str) -> None:
        self._codes.pop(_plain(typed), None)

    def withdraw(self, makers: Collection[str]) -> None:
        self._codes = {code: held for code, held in self._codes.items() if held.maker not in makers}


def _plain(typed: str) -> str:
    """The console shows a code as CODE@ADDRESS."""
    return "".join(filter(str.isalnum, typed.partition("@")[0].upper()))
