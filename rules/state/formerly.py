"""What a tabletop has changed of a token. It makes no entry, yet a correction must look past it."""

from contextlib import suppress

from pydantic import ValidationError

from rules.base import limits
from rules.state.tokens import Former, Token


def note_change(before: Token, token: Token, revision: int) -> None:
    """Has `token` remember what it was until this revision."""
    if token.kind != before.kind:
        token.arrived, token.formerly = revision, ()
    elif (token.stats, token.name, token.on_map) != (before.stats, before.name, before.on_map):
        old, new = before.stats.keys(), token.stats.keys()
        stats = {key: old.get(key) for key in old | new if old.get(key) != new.get(key)}
        former = Former(until=revision, name=before.name, on_map=before.on_map, stats=stats)
        token.formerly = (*token.formerly, former)[-limits.SHEET_CHANGES_KEPT :]


def as_at(token: Token, revision: int) -> Token:
    """With the name, the statistics and the place that its tabletop gave it then."""
    since = [former for former in token.formerly if former.until > revision]
    if not since:
        return token
    then = token.model_copy(update={"name": since[0].name, "on_map": since[0].on_map})
    keys = token.stats.keys()
    for former in reversed(since):
        keys |= former.stats
    # A `set` in between may have changed its kind.
    with suppress(ValidationError):
        then.stats = token.stats.model_validate({k: v for k, v in keys.items() if v is not None})
    return then
