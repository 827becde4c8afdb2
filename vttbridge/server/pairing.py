"""Short-lived codes, which an add-on trades for a key."""

import secrets
import time
from collections.abc import Callable

from rules.base import Refusal
from vttbridge import limits

_ALPHABET = "ACDEFGHJKLMNPQRTUVWXY34679"
"""No two of these are taken for each other when read off a screen."""


class PairingCodes:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._codes: dict[str, tuple[str, float]] = {}
        self._wrong_tries: list[tuple[float, str]] = []

    def start(self, campaign: str) -> str:
        """A campaign has one code at a time."""
        code = "".join(secrets.choice(_ALPHABET) for _ in range(8))
        self._codes = {old: held for old, held in self._codes.items() if held[0] != campaign}
        self._codes[code] = campaign, self._now() + limits.PAIRING_SECONDS
        return f"{code[:4]}-{code[4:]}"

    def campaign_of(self, typed: str, origin: str = "") -> str:
        now = self._now()
        tries = self._wrong_tries = [each for each in self._wrong_tries if now - each[0] < 60]
        own = sum(site == origin for _, site in tries)
        if (
            own >= limits.WRONG_PAIRINGS_A_MINUTE
            or len(tries) >= limits.WRONG_PAIRINGS_A_MINUTE_IN_ALL
        ):
            raise Refusal("Too many wrong pairing codes. Wait a minute, then try again.")
        campaign, ends = self._codes.get(_plain(typed), ("", 0))
        if not campaign or now >= ends:
            tries.append((now, origin))
            raise Refusal(
                "That pairing code is wrong, used or expired. Get a new one in the console."
            )
        return campaign

    def use_up(self, typed: str) -> None:
        self._codes.pop(_plain(typed), None)


def _plain(typed: str) -> str:
    return "".join(filter(str.isalnum, typed.upper()))
