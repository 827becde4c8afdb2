"""Keys, of which only the hashes are kept."""

import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

from rules.base import Actor
from vttbridge.store.database import Database, Statement

Role = Literal["gm", "player", "viewer"]
Use = Literal["person", "addon", "host"]
"""A host's key is the one that `serve` prints, and opens every campaign."""

_HOST_KEYS_KEPT = 10


@dataclass(frozen=True, slots=True)
class Key:
    id: str
    campaign: str
    role: Role
    use: Use
    label: str
    tokens: tuple[str, ...]

    @property
    def actor(self) -> Actor:
        return Actor(self.role, self.label, frozenset(self.tokens))


def _hash(secret: str) -> str:
    # The secret is 192 random bits, so there is nothing for a slow hash to protect.
    return sha256(secret.encode()).hexdigest()


def new_key(
    campaign: str, role: Role, label: str, *, use: Use = "person", tokens: Iterable[str] = ()
) -> tuple[str, Key, Statement]:
    """Returns the secret, which nothing can recover later."""
    secret = f"vb_{secrets.token_hex(24)}"
    key = Key(secrets.token_hex(6), campaign, role, use, label, tuple(tokens))
    row = (key.id, _hash(secret), campaign, role, use, label, json.dumps(key.tokens))
    columns = "id, hash, campaign, role, use, label, tokens"
    return secret, key, (f"INSERT INTO keys ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)", row)  # noqa: S608


def _keys(database: Database, condition: str, value: str) -> list[Key]:
    sql = f"SELECT id, campaign, role, use, label, tokens FROM keys WHERE {condition}"  # noqa: S608
    return [
        Key(id, campaign, role, use, label, tuple(json.loads(tokens)))
        for id, campaign, role, use, label, tokens in database.query(sql, value)
    ]


def key_with_secret(database: Database, secret: str) -> Key | None:
    return next(iter(_keys(database, "hash = ?", _hash(secret))), None)


def keys_of(database: Database, campaign: str) -> list[Key]:
    return _keys(database, "campaign = ? ORDER BY rowid", campaign)


def revoke(key: str) -> Statement:
    return "DELETE FROM keys WHERE id = ?", (key,)


def assign(key: str, tokens: Iterable[str]) -> Statement:
    return "UPDATE keys SET tokens = ? WHERE id = ?", (json.dumps([*tokens]), key)


def forget_old_host_keys() -> Statement:
    """Each start prints a new link. The last few go on working, so an open tab reconnects."""
    return (
        "DELETE FROM keys WHERE use = 'host' AND rowid NOT IN "
        "(SELECT rowid FROM keys WHERE use = 'host' ORDER BY rowid DESC LIMIT ?)",
        (_HOST_KEYS_KEPT,),
    )
