"""Finding tokens by the names that people type."""

import re
from collections import defaultdict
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


class Names:
    """Who holds each name, so that a thousand newcomers do not each search all the others."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._names: dict[str, str] = {}
        self._holders: defaultdict[str, dict[str, bool]] = defaultdict(dict)
        """By folded name and then by id, whether that token is on the map."""
        self._lowest_free: dict[str, int] = {}
        """By stem, the number below which all are taken."""
        self.on_map = 0
        """How many are."""
        for token in tokens:
            self.note(token)

    def note(self, token: Token) -> None:
        name = folded(token.name)
        if self._holders[name].get(token.id) != token.on_map:
            self.forget(token.id)
            self._names[token.id], self._holders[name][token.id] = name, token.on_map
            self.on_map += token.on_map

    def forget(self, id: str) -> None:
        if id in self._names and self._holders[self._names.pop(id)].pop(id):
            self.on_map -= 1
            self._lowest_free.clear()

    def holders(self, name: str) -> Collection[str]:
        return self._holders[folded(name)].keys()

    def free(self, wanted: str, own: Token | None = None) -> str:
        """`wanted`, numbered if another on the map has it, and never a word like `@all`."""

        def is_taken(name: str) -> bool:
            holders = self._holders[folded(name)].items()
            return any(on_map and not (own and id == own.id) for id, on_map in holders)

        name = tidy_name(wanted).lstrip("@ ")[: limits.NAME_LENGTH].strip() or "Token"
        if not is_taken(name):
            return name
        stem = name[: limits.NAME_LENGTH - 6].rstrip()
        if own and re.fullmatch(rf"{re.escape(stem)} \d+", own.name) and not is_taken(own.name):
            return own.name
        numbers = count(self._lowest_free.get(stem, 2))
        self._lowest_free[stem] = next(n for n in numbers if not is_taken(f"{stem} {n}"))
        return f"{stem} {self._lowest_free[stem]}"
