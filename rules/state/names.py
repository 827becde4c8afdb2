"""Finding tokens by the names that people type."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import count

from rules.base import limits
from rules.base.errors import Refusal, suggest
from rules.base.model import tidy_name
from rules.base.words import listed
from rules.state.tokens import Token


@lru_cache(maxsize=4 * limits.TOKENS)
def folded(name: str) -> str:
    """Phones and word processors curl an apostrophe; it is the same name."""
    return tidy_name(name).casefold().replace("’", "'").replace("‘", "'")


def token_named(
    name: str, tokens: Collection[Token], may_know: Callable[[Token], bool] = lambda token: True
) -> Token:
    wanted = folded(name)
    matches = [token for token in tokens if folded(token.name) == wanted and may_know(token)]
    matches = [token for token in matches if token.on_map] or matches
    if not matches:
        on_map = (token.name for token in tokens if token.on_map and may_know(token))
        raise Refusal(f"No token is named `{name[: limits.NAME_LENGTH]}`. {suggest(name, on_map)}")
    if len(matches) > 1:
        ids = listed((token.id for token in matches), "or")
        raise Refusal(f"Several tokens are named `{name}`. Name one by its id: {ids}.")
    return matches[0]


def free_name(wanted: str, others: Iterable[Token]) -> str:
    """`wanted`, numbered if it is taken, and never a word like `@all`."""
    taken = {folded(token.name) for token in others if token.on_map}
    name = tidy_name(wanted).lstrip("@ ")[: limits.NAME_LENGTH].strip() or "Token"
    if folded(name) not in taken:
        return name
    stem = name[: limits.NAME_LENGTH - 6]
    numbered = (f"{stem} {number}" for number in count(2))
    return next(name for name in numbered if folded(name) not in taken)
