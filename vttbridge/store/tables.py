"""Loading and saving the parts of a campaign's current state."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from rules import Clock, Config, Offer, Table, game_named
from rules.base import Model, explain
from vttbridge.store.database import Database, Statement, StoreError

Parts = Mapping[str, Mapping[str, str]]
"""JSON, by part and then by id."""
_COUNTERS = TypeAdapter(dict[str, int])


def load_parts(database: Database, campaign: str) -> Parts:
    parts: defaultdict[str, dict[str, str]] = defaultdict(dict)
    sql = "SELECT part, id, body FROM parts WHERE campaign = ? ORDER BY rowid"
    for part, id, body in database.query(sql, campaign):
        parts[part][id] = body
    return parts


def load_table(database: Database, campaign: str, parts: Parts) -> Table:
    try:
        config = Config.model_validate_json(parts["config"].get("", "{}"))
        game = game_named(config.system)
        return Table(
            config=config,
            clock=Clock.model_validate_json(parts["clock"].get("", "{}")),
            counters=_COUNTERS.validate_json(parts["counters"].get("", "{}")),
            tokens={id: game.load_token(from_json(body)) for id, body in parts["token"].items()},
            offers={id: Offer.model_validate_json(body) for id, body in parts["offer"].items()},
            revision=database.query("SELECT revision FROM campaigns WHERE id = ?", campaign)[0][0],
        )
    except ValueError as error:
        cause = explain(error) if isinstance(error, ValidationError) else error
        raise StoreError(f"Campaign {campaign} is damaged: {cause} Restore a backup.") from None


def save_table(
    campaign: str, old: Table, new: Table, tokens: tuple[str, ...]
) -> Iterator[Statement]:
    """The statements that turn `old` into `new`, whose other tokens are the same."""
    if new is old:
        return
    yield "UPDATE campaigns SET revision = ? WHERE id = ?", (new.revision, campaign)
    for part in ("config", "clock"):
        if getattr(old, part) is not getattr(new, part):
            yield save_part(campaign, part, "", getattr(new, part))
    if old.counters != new.counters:
        yield save_part(campaign, "counters", "", to_json(new.counters).decode())
    for id in tokens:
        if old.tokens.get(id) is not new.tokens.get(id):
            yield save_part(campaign, "token", id, new.tokens.get(id))
    for id in {**old.offers, **new.offers}:
        if old.offers.get(id) is not new.offers.get(id):
            yield save_part(campaign, "offer", id, new.offers.get(id))


def save_part(campaign: str, part: str, id: str, body: Model | str | None) -> Statement:
    """With no body, removes the part."""
    if body is None:
        return "DELETE FROM parts WHERE campaign = ? AND part = ? AND id = ?", (campaign, part, id)
    text = body if isinstance(body, str) else body.model_dump_json(exclude_defaults=True)
    return (
        "INSERT INTO parts VALUES (?, ?, ?, ?) "
        "ON CONFLICT (campaign, part, id) DO UPDATE SET body = excluded.body",
        (campaign, part, id, text),
    )
