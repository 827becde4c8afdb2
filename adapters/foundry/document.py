"""Reads the fields of a Foundry document, which may be absent, null, or numbers stored as text."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.base.reading import Unreadable, whole


@dataclass(frozen=True)
class Document:
    """An actor, an item, or any other JSON object of Foundry's. Paths are dotted."""

    data: Mapping[str, Any]

    @property
    def name(self) -> str:
        return self.text("name")

    @property
    def type(self) -> str:
        return self.text("type")

    def kind_among(self, kinds: Mapping[str, str]) -> str:
        """Give the bridge's kind for an actor's type."""
        if self.type not in kinds:
            raise Unreadable(f"its type is {self.type!r}, which the bridge does not know")
        return kinds[self.type]

    def get(self, path: str) -> Any:
        value: Any = self.data
        for key in path.split("."):
            value = value.get(key) if isinstance(value, Mapping) else None
        return value

    def require(self, *paths: str) -> None:
        """A field may be blank. One that is not there at all has moved, and must not read as 0."""
        for path in paths:
            holder, _, key = path.rpartition(".")
            if not isinstance(fields := self.get(holder), Mapping) or key not in fields:
                raise Unreadable(f"the field {path} is missing")

    def text(self, path: str) -> str:
        value = self.get(path)
        return value.strip() if isinstance(value, str) else ""

    def texts(self, path: str) -> list[str]:
        value = self.get(path)
        return [each for each in value if isinstance(each, str)] if isinstance(value, list) else []

    def flag(self, path: str) -> bool:
        return self.get(path) in (True, "true")

    def number(self, path: str, default: int = 0) -> int:
        return whole(self.get(path), path, default)

    def base(self, path: str) -> int:
        """Read a live statistic as it would be without the effects that the bridge made."""
        ours = sum(
            each.number("add") for each in self.each("ownChanges") if each.get("key") == path
        )
        return self.number(path) - ours

    def each(self, path: str) -> list["Document"]:
        """List the objects in an array or a keyed object, less its null entries."""
        value = self.get(path)
        entries = value.values() if isinstance(value, Mapping) else value
        if not isinstance(value, Mapping | list):
            return []
        return [Document(entry) for entry in entries if isinstance(entry, Mapping)]

    def items(self, *types: str) -> list["Document"]:
        return [item for item in self.each("items") if item.type in types]
