"""A command as plain data."""

import re

from pydantic import Field, JsonValue, field_validator

from rules.base import limits
from rules.base.model import Frozen, Keys, References, Slug

QUOTES = '"“”„'


_PLAIN = re.compile(rf"[^\s{QUOTES}=,]+")


class Call(Frozen):
    """What a line says, before any game has checked it. Offers and history store these."""

    verb: Slug
    targets: References = ()
    values: Keys = Field(default_factory=dict)

    @field_validator("values")
    @classmethod
    def _can_be_stored_and_sent(cls, values: Keys) -> Keys:
        _check_plain(values, limits.NESTING)
        return values

    def with_values(self, values: Keys) -> "Call":
        return self.model_copy(update={"values": self.values | values})

    def texts(self) -> list[str]:
        """Its targets and every value that is text, among which are all that name a token."""
        lists = (value if isinstance(value, list) else [value] for value in self.values.values())
        return [
            *self.targets,
            *(each for items in lists for each in items if isinstance(each, str)),
        ]

    def line(self) -> str:
        """The call for a person to read, and to type too unless it holds a whole weapon or such."""
        targets = ",".join(map(spelt, self.targets))
        values = (f"{key}={spelt(value)}" for key, value in self.values.items() if value != {})
        return " ".join(filter(None, [self.verb, targets, *values]))


def _check_plain(value: JsonValue, levels_left: int) -> None:
    if isinstance(value, list | dict):
        if not levels_left:
            raise ValueError(f"a value may be nested {limits.NESTING} deep at most")
        for item in value.values() if isinstance(value, dict) else value:
            _check_plain(item, levels_left - 1)
    elif isinstance(value, int | float) and not abs(value) < 2**63:
        raise ValueError("a number is far too large")


def spelt(value: JsonValue) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ",".join(map(spelt, value))
    if isinstance(value, dict):
        return f"({', '.join(f'{key} {spelt(item)}' for key, item in value.items())})"
    return str(value) if _PLAIN.fullmatch(str(value)) else f'"{value}"'
