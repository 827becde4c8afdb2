"""The base model, and the field types that read values as people type them."""

import re
import unicodedata
from functools import lru_cache
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    SerializeAsAny,
)

from rules.base import limits

Keys = dict[str, SerializeAsAny[JsonValue]]
"""A plain `JsonValue` is serialized with a call into Python for each value in it."""
_CODE_POINTS_A_LETTER = 3
"""The most that normalization makes of one."""


def hyphenated(name: str) -> str:
    return name.replace("_", "-")


class Model(BaseModel):
    """Fields are `snake_case` in code, and `kebab-case` in commands, packs and the store."""

    model_config = ConfigDict(
        alias_generator=hyphenated,
        validate_by_name=True,
        serialize_by_alias=True,
        extra="forbid",
        defer_build=True,
    )

    def keys(self) -> Keys:
        """The fields that differ from their defaults, as they are typed and stored."""
        return self.model_dump(mode="json", exclude_defaults=True)

    @classmethod
    def key_names(cls) -> list[str]:
        return [hyphenated(name) for name in cls.model_fields]


class Frozen(Model):
    model_config = ConfigDict(frozen=True)


class Lean(Model):
    """For what a host holds by the ten thousand. It does not record which fields were given."""

    def model_post_init(self, context: object, /) -> None:
        # That set takes more memory than all the fields.
        self.model_fields_set.clear()


def slug(text: str) -> str:
    """`Ranged (Light)`, `ranged_light` and `RANGED-LIGHT` are all `ranged-light`."""
    return "-".join(re.findall(r"[^\W_]+", text.casefold()))


def tidy_name(text: str) -> str:
    """One line of printable text, so that a name can break no log, card or command."""
    composed = unicodedata.normalize("NFC", text)
    if composed.isprintable():
        return " ".join(composed.split())
    return " ".join("".join(char if char.isprintable() else " " for char in composed).split())


def _checked_name(text: str) -> str:
    """Tidying can split a letter into itself and its accents, so those do not count as letters."""
    most = _CODE_POINTS_A_LETTER * limits.NAME_LENGTH
    name = tidy_name(text) if len(text) <= most else text
    if len(name) > limits.NAME_LENGTH and (
        len(name) > most
        or sum(unicodedata.category(char)[0] != "M" for char in name) > limits.NAME_LENGTH
    ):
        raise ValueError(f"a name may be {limits.NAME_LENGTH} characters long at most")
    return name


_usual_slug = lru_cache(maxsize=4_096)(slug)
"""Every token that names a skill or a quality then shares one string for it."""


def _slug_of_text(value: object) -> object:
    if not isinstance(value, str):
        return value
    return _usual_slug(value) if len(value) <= limits.NAME_LENGTH else slug(value)


def _list_of_one(value: object) -> object:
    if value == "":
        return ()
    return (value,) if isinstance(value, str | int) else value


AnyCase = BeforeValidator(_slug_of_text)
"""Annotates a `Literal` of ids, so that it matches in any letter case."""

OneOrMany = BeforeValidator(_list_of_one)
"""Annotates a tuple, which is typed as one value or as several joined by commas."""

Amount = Annotated[int, Field(ge=0, le=limits.AMOUNT)]
Positive = Annotated[int, Field(ge=1, le=limits.AMOUNT)]
Signed = Annotated[int, Field(ge=-limits.AMOUNT, le=limits.AMOUNT)]
Name = Annotated[
    str, Field(json_schema_extra={"maxLength": limits.NAME_LENGTH}), AfterValidator(_checked_name)
]
Text = Annotated[str, Field(max_length=limits.TEXT_LENGTH)]
Slug = Annotated[str, Field(max_length=limits.NAME_LENGTH), AnyCase]
Slugs = Annotated[tuple[Slug, ...], Field(max_length=limits.RECORDS_A_TOKEN), OneOrMany]
Reference = Annotated[str, Field(max_length=limits.TEXT_LENGTH)]
"""A token's name or id."""
References = Annotated[tuple[Reference, ...], Field(max_length=limits.TOKENS), OneOrMany]
