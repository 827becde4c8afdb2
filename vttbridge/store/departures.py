"""The rows of the tokens that have left the map, which opening a campaign does not read."""

from collections.abc import Iterator

from pydantic_core import from_json

from rules import Clock, Departure, Departures, Offer, folded, game_named
from rules.base import Frozen, Keys
from vttbridge.store.bodies import body_of
from vttbridge.store.database import Statement
from vttbridge.store.parts import Parts, save_part

PART = "departed"
_BY_NAME = "departed-name"


class _Body(Frozen):
    name: str
    system: str
    token: Keys
    left_at: Clock
    offers: tuple[Offer, ...] = ()


def read_departure(text: bytes) -> Departure:
    body = _Body.model_validate_json(text)
    token = game_named(body.system).load_token(body.token)
    return Departure(token, body.system, body.left_at, body.offers)


class StoredDepartures:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    def departure(self, id: str) -> Departure | None:
        return self._parts.one(PART, read_departure, id)

    def last_named(self, folded_name: str) -> str | None:
        return self._parts.one(_BY_NAME, bytes.decode, folded_name)


def save_departures(campaign: str, departures: Departures) -> Iterator[Statement]:
    for id, departure in departures.unarchived.items():
        if departure is None:
            yield save_part(campaign, PART, id, None)
            continue
        token = departure.token
        body = _Body(
            name=token.name,
            system=departure.system,
            token=from_json(body_of(token)),
            left_at=departure.left_at,
            offers=departure.offers,
        )
        yield save_part(campaign, PART, id, body)
        yield save_part(campaign, _BY_NAME, folded(token.name), id)
