"""Giving a token its kind and statistics, from a command, a sheet or a stat block."""

from collections.abc import Callable

from pydantic import JsonValue, ValidationError

from rules.base.errors import Refusal, explain
from rules.base.model import Keys, hyphenated, slug
from rules.engine.find import crew_of
from rules.engine.play import Game, Play
from rules.state.tokens import Token


def restated(
    game: Game,
    token: Token,
    keys: Keys,
    id_of: Callable[[str], str] = str,
    *,
    whole: bool = False,
) -> Token:
    """A copy of `token` with `kind`, statistics and tracks from `keys`.

    With `whole`, a statistic that `keys` lacks returns to its default. `id_of` turns a
    reference to another token into its id.
    """
    keys = {hyphenated(key): value for key, value in keys.items()}
    kind = slug(str(keys.pop("kind", token.kind)))
    model = game.kind(kind)
    stats_type = model.stats_type()
    tracks = {key: keys.pop(key) for key in model.TRACKS if key in keys}
    for key in stats_type.REFERENCES:
        if key in keys:
            keys[key] = _ids(keys[key], id_of)

    kept = {} if whole else _fitting(token.stats.keys(), stats_type.key_names())
    fields = _fitting(token.keys(), model.key_names())
    try:
        stats = stats_type.model_validate(kept | keys)
        return model.model_validate({**fields, **tracks, "kind": kind, "stats": stats})
    except ValidationError as error:
        known = ["kind", *stats_type.key_names(), *model.TRACKS]
        raise Refusal(f"{token}, a {kind}: {explain(error, known)}") from None


def takes(kind: type[Token], key: str, value: JsonValue) -> bool:
    """Whether the kind has such a key, under any of the names that its statistics read."""
    try:
        kind.stats_type().model_validate({key: value})
    except ValidationError as error:
        return key in kind.TRACKS or all(e["type"] != "extra_forbidden" for e in error.errors())
    return True


def _fitting(keys: Keys, names: list[str]) -> Keys:
    return {key: value for key, value in keys.items() if key in names}


def _ids(references: JsonValue, id_of: Callable[[str], str]) -> JsonValue:
    if isinstance(references, list):
        return [id_of(str(reference)) for reference in references]
    return id_of(str(references)) if references else references


def put_restated(play: Play, before: Token, token: Token) -> None:
    if token.fogged and any(member.in_party for member in (token, *crew_of(play, token))):
        token.hidden = token.fogged = False
    play.table.put(token)
    for hook in play.game.after_set:
        hook(play, before, token)
