"""Loading and saving a campaign's table."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from rules import (
    GAMES,
    Clock,
    Config,
    Departures,
    Game,
    Marks,
    Offer,
    Table,
    Token,
    game_named,
    rulebook_for,
)
from rules.base import Refusal
from vttbridge.store.bodies import body_of
from vttbridge.store.database import Statement
from vttbridge.store.departures import StoredDepartures, save_departures
from vttbridge.store.parts import Parts, save_part
from vttbridge.store.set_aside import UNREADABLE

_COUNTERS = TypeAdapter(dict[str, int])
_NEW_REVISION = "UPDATE campaigns SET revision = ? WHERE id = ?"


def load_table(parts: Parts) -> Table:
    config = parts.one("config", _playable) or _what_is_left_of_config(parts)
    sql = "SELECT revision FROM campaigns WHERE id = ?"
    return Table(
        config=config,
        clock=parts.one("clock", Clock.model_validate_json) or Clock(),
        counters=parts.one("counters", _COUNTERS.validate_json) or {},
        tokens=parts.all("token", _token_of(game_named(config.system))),
        offers=parts.all("offer", Offer.model_validate_json),
        revision=parts.database.query(sql, parts.campaign)[0][0],
        departed=Departures(StoredDepartures(parts)),
    )


def _token_of(game: Game) -> Callable[[bytes], Token]:
    blank: dict[type, Marks] = {}

    def load(body: bytes) -> Token:
        token = game.load_token(keys := from_json(body))
        if "marks" not in keys:
            # They are a third of a token's memory, and the rules change only copies of them.
            token.marks = blank.setdefault(type(token.marks), token.marks)
        return token

    return load


def _playable(body: bytes) -> Config:
    config = Config.model_validate_json(body)
    rulebook_for(config)
    return config


def _what_is_left_of_config(parts: Parts) -> Config:
    """As much as can be played by. The GM's own packs stay, switched off, to be mended."""
    with suppress(ValueError):
        old = Config.model_validate_json(parts.bodies("config").get("", b""))
        shipped = tuple(pack for pack in old.packs if pack not in old.house_packs)
        for packs, settings in ((shipped, old.settings), (shipped, {}), ((), {})):
            with suppress(Refusal):
                left = old.model_dump() | {"packs": packs, "settings": settings}
                return _playable(to_json(left))
    tokens = parts.bodies("token").values()
    likeliest = max(GAMES.values(), key=lambda game: sum(_fits(game, body) for body in tokens))
    return Config(system=likeliest.id)


def _fits(game: Game, body: bytes) -> bool:
    with suppress(*UNREADABLE):
        return bool(_token_of(game)(body))
    return False


def changes_a_table(statements: Iterable[Statement]) -> bool:
    return any(sql == _NEW_REVISION for sql, _ in statements)


def save_table(
    campaign: str, old: Table, new: Table, tokens: tuple[str, ...]
) -> Iterator[Statement]:
    """The statements that turn `old` into `new`, whose other tokens are the same."""
    if new is old:
        return
    yield _NEW_REVISION, (new.revision, campaign)
    for part in ("config", "clock"):
        if getattr(old, part) is not getattr(new, part):
            yield save_part(campaign, part, "", getattr(new, part))
    if old.counters != new.counters:
        yield save_part(campaign, "counters", "", to_json(new.counters).decode())
    for id in tokens:
        before, token = old.tokens.get(id), new.tokens.get(id)
        if token is before:
            continue
        if token and before and token.stats is before.stats:
            yield save_part(campaign, "token", id, body_of(token, stats=token.stats))
        else:
            yield save_part(campaign, "token", id, token)
    yield from save_departures(campaign, new.departed)
    for id in {**old.offers, **new.offers}:
        if old.offers.get(id) is not new.offers.get(id):
            yield save_part(campaign, "offer", id, new.offers.get(id))
