"""A campaign's own macros, which share one row."""

from collections.abc import Iterable

from pydantic import JsonValue, TypeAdapter
from pydantic_core import to_json

from adapters.core.macros import Macro
from vttbridge.store.bodies import body_of
from vttbridge.store.database import Statement
from vttbridge.store.parts import Parts, save_part

_LIST = TypeAdapter(list[JsonValue])


def load_macros(parts: Parts) -> list[Macro]:
    bodies = map(to_json, parts.one("macros", _LIST.validate_json) or [])
    read = (parts.set_aside.read("macro", "", body, Macro.model_validate_json) for body in bodies)
    return [macro for macro in read if macro]


def save_macros(campaign: str, macros: Iterable[Macro]) -> Statement:
    return save_part(campaign, "macros", "", f"[{','.join(map(body_of, macros))}]")
