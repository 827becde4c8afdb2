"""Macro buttons: the stock set, and how a press becomes command lines."""

import tomllib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Annotated, Self

from pydantic import Field, ValidationError, model_validator

from rules import Game, History, Table, proofread
from rules.base import (
    Actor,
    Amount,
    Frozen,
    Name,
    References,
    Refusal,
    Request,
    Slug,
    explain,
    limits,
    parse,
    slug,
    suggest,
)

NUMBER = "{n}"
MOST_MACROS = 200


class Macro(Frozen):
    id: Annotated[Slug, Field(min_length=1)]
    label: Annotated[Name, Field(min_length=1)]
    icon: Slug = "uncertainty"
    shortcut: Name = ""
    lines: Annotated[
        tuple[Annotated[str, Field(max_length=limits.LINE_LENGTH)], ...],
        Field(min_length=1, max_length=limits.COMMANDS_A_REQUEST),
    ]
    asks: Name = ""
    """What the number that replaces `{n}` in the lines is called."""
    system: Slug | None = None
    stock: bool = False

    @model_validator(mode="after")
    def _asks_for_its_number(self) -> Self:
        if bool(self.asks) != any(NUMBER in line for line in self.lines):
            raise ValueError(f"a macro asks for a number exactly when a line has {NUMBER}")
        return self

    def lines_with(self, number: int | None) -> list[str]:
        if self.asks and number is None:
            raise Refusal(
                f"{self.label} needs a number ({self.asks}). By command: macro {self.id} n=3"
            )
        return [line.replace(NUMBER, str(number)) for line in self.lines]


@cache
def _stock() -> list[Macro]:
    text = (files("manifests") / "macros.toml").read_text(encoding="utf-8")
    return [Macro.model_validate(row | {"stock": True}) for row in tomllib.loads(text)["macro"]]


def macros_for(system: str, own: Iterable[Macro]) -> list[Macro]:
    """The stock set and the GM's own, which replace any of the same id."""
    fitting = (macro for macro in (*_stock(), *own) if macro.system in (None, system))
    return list({macro.id: macro for macro in fitting}.values())


def check_macro(macro: Macro, game: Game, table: Table, history: History) -> None:
    """A slip should show when the button is saved, not in mid-fight."""
    for number, line in enumerate(macro.lines_with(1), 1):
        try:
            command = game.bind(parse(line))
            if len(macro.lines) > 1:
                command.check_it_can_be_combined()
            if game.id == table.config.system:
                proofread(table, history, line)
        except Refusal as refusal:
            raise Refusal(f"{macro.label}, line {number}: {refusal}") from None


class _Press(Frozen):
    n: Amount | None = None
    on: References = ()


def expanded(
    request: Request, macros_of: Callable[[Actor], Sequence[Macro]], game: Game
) -> Request:
    """Turns `macro NAME [n=3] [on=TOKENS]`, or a macro's bare name, into its lines."""
    if len(request.commands) != 1:
        return request
    (command,) = request.commands
    call = parse(command) if isinstance(command, str) else command
    if call.verb in game.verbs:
        return replace(request, commands=[call])
    macros = macros_of(request.actor)
    name = slug(" ".join(call.targets if call.verb == "macro" else (call.verb, *call.targets)))
    # A button sends its macro's id, which no other's label may catch.
    by_name = {slug(each.label): each for each in macros} | {each.id: each for each in macros}
    macro = by_name.get(name)
    if macro is None:
        if call.verb != "macro":
            return request
        raise Refusal(f"There is no macro `{name}`. {suggest(name, (m.id for m in macros))}")
    try:
        press = _Press.model_validate(call.values)
    except ValidationError as error:
        raise Refusal(explain(error, _Press.key_names())) from None
    return replace(
        request,
        commands=macro.lines_with(press.n),
        selected=press.on or request.selected,
        title=macro.label if len(macro.lines) > 1 else request.title,
    )
