"""Keys, of which only the hashes are kept."""

import json
import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

from rules.base import Actor
from vttbridge.store.database import Database, Statement

Role = Literal["gm", "player", "viewer"]
Use = Literal["person", "addon", "service", "host", "command-line"]
"""A host's key is one that `serve` prints, and the command line's lasts for one call.

A service's key is held by nobody. It stands for the bridge's own connection to a tabletop's
server, so that the connection is listed and revoked as an add-on is.
"""

_COLUMNS = "id, campaign, role, use, label, tokens, maker, made_at, used_at"
_UNUSED_HOST_KEYS_KEPT = 10
_USED_HOST_KEYS_KEPT = 100


@dataclass(frozen=True, slots=True)
class Key:
    id: str
    campaign: str
    """The one that it was made for. A key outlives its campaign, which may be restored."""
    role: Role
    use: Use
    label: str
    tokens: tuple[str, ...]
    maker: str | None
    """The key that made it. None if the command line did, or if format 1 did not say."""
    made_at: int | None
    used_at: int | None

    @property
    def actor(self) -> Actor:
        return Actor(self.role, self.label, frozenset(self.tokens))

    @property
    def is_hosts(self) -> bool:
        """It then opens every campaign."""
        return self.use in ("host", "command-line")


def _hash(secret: str) -> str:
    # The secret is 192 random bits, so there is nothing for a slow hash to protect.
    return sha256(secret.encode()).hexdigest()


def new_key(
    campaign: str,
    role: Role,
    label: str,
    *,
    use: Use = "person",
    tokens: Iterable[str] = (),
    maker: str | None = None,
) -> tuple[str, Key, Statement]:
    """Returns the secret, which nothing can recover later."""
    secret, id, now = f"vb_{secrets.token_hex(24)}", secrets.token_hex(6), int(time.time())
    key = Key(id, campaign, role, use, label, tuple(tokens), maker, now, None)
    row = (_hash(secret), id, campaign, role, use, label, json.dumps(key.tokens), maker, now)
    sql = f"INSERT INTO keys (hash, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)"  # noqa: S608
    return secret, key, (sql, row)


def new_host_key(campaign: str) -> tuple[str, list[Statement]]:
    """A link to every campaign, which opens on this one."""
    secret, _, saved = new_key(campaign, "gm", "GM", use="host")
    return secret, [saved, *forget_old_host_keys()]


def _keys(database: Database, condition: str, *values: str) -> list[Key]:
    sql = f"SELECT {_COLUMNS} FROM keys WHERE {condition} ORDER BY rowid"  # noqa: S608
    return [
        Key(id, campaign, role, use, label, tuple(json.loads(tokens)), *history)
        for id, campaign, role, use, label, tokens, *history in database.query(sql, *values)
    ]


def key_with_secret(database: Database, secret: str) -> Key | None:
    return next(iter(_keys(database, "hash = ?", _hash(secret))), None)


def key_with_id(database: Database, id: str) -> Key | None:
    return next(iter(_keys(database, "id = ?", id)), None)


def made_for(database: Database, campaign: str) -> list[Key]:
    return _keys(database, "campaign = ?", campaign)


def keys_of(database: Database, campaign: str) -> list[Key]:
    """Those that were made for it, without the host's."""
    return _keys(database, "campaign = ? AND use NOT IN ('host', 'command-line')", campaign)


def keys_granted(database: Database, campaign: str) -> list[Key]:
    """Those that were made for another campaign, and created this one."""
    return _keys(database, "id IN (SELECT key FROM grants WHERE campaign = ?)", campaign)


def host_keys(database: Database) -> list[Key]:
    return _keys(database, "use = 'host'")


def with_all_they_made(database: Database, ids: Iterable[str]) -> list[Key]:
    """And what those made in turn. What the host made belongs to the host, not to one link."""
    family = """
        WITH RECURSIVE family (id, use) AS (
            SELECT id, use FROM keys WHERE id IN (SELECT value FROM json_each(?))
            UNION
            SELECT keys.id, keys.use FROM family JOIN keys ON keys.maker = family.id
            WHERE family.use NOT IN ('host', 'command-line')
        )
        SELECT id FROM family
    """
    return _keys(database, f"id IN ({family})", json.dumps([*ids]))


def grant(key: str, campaign: str) -> Statement:
    return "INSERT INTO grants VALUES (?, ?)", (key, campaign)


def remove(ids: Iterable[str]) -> list[Statement]:
    listed = (json.dumps([*ids]),)
    return [
        ("DELETE FROM keys WHERE id IN (SELECT value FROM json_each(?))", listed),
        ("DELETE FROM grants WHERE key IN (SELECT value FROM json_each(?))", listed),
    ]


def copied_from(source: Database) -> list[Statement]:
    """Every key of one store, for another that may hold some of them."""
    return [
        (f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)  # noqa: S608
        for table in ("keys", "grants")
        for row in source.query(f"SELECT * FROM {table} ORDER BY rowid")  # noqa: S608
    ]


def assign(key: str, tokens: Iterable[str]) -> Statement:
    return "UPDATE keys SET tokens = ? WHERE id = ?", (json.dumps([*tokens]), key)


def drop_missing_tokens(campaign: str) -> Statement:
    """After a campaign has gone back in time, as it will give those ids to other tokens."""
    return (
        "UPDATE keys SET tokens = (SELECT json_group_array(value) FROM json_each(tokens) "
        "WHERE value IN (SELECT id FROM parts WHERE campaign = keys.campaign)) WHERE campaign = ?",
        (campaign,),
    )


def note_used(key: str) -> Statement:
    return "UPDATE keys SET used_at = ? WHERE id = ?", (int(time.time()), key)


def forget_old_host_keys() -> list[Statement]:
    """Each start prints a new link. One that has been opened may be a bookmark, so it stays."""
    return [
        (
            "DELETE FROM keys WHERE use = 'host' AND used_at IS NULL AND rowid < (SELECT rowid "
            "FROM keys WHERE use = 'host' AND made_at NOT NULL ORDER BY rowid DESC LIMIT ?, 1)",
            (_UNUSED_HOST_KEYS_KEPT - 1,),
        ),
        (
            "DELETE FROM keys WHERE id IN (SELECT id FROM keys WHERE use = 'host' "
            "AND used_at NOT NULL ORDER BY used_at DESC, rowid DESC LIMIT ?, -1)",
            (_USED_HOST_KEYS_KEPT,),
        ),
    ]
