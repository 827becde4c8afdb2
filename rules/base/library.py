"""The stat blocks that `add` can draw on. Whoever plays a request keeps them."""

from collections.abc import Sequence
from typing import Protocol

from rules.base.model import Keys


class Block(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def system(self) -> str: ...

    @property
    def statistics(self) -> Keys: ...


class Library(Protocol):
    def named(self, name: str) -> Block | None:
        """In any letter case."""

    def names(self) -> Sequence[str]: ...
