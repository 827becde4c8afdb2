"""`do` and `run`."""

import sys
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from vttbridge.cli.common import DataOption, TableOption, fail, plain_errors
from vttbridge.cli.importing import read_paths
from vttbridge.cli.remote import running_bridge
from vttbridge.script import Answer, play_script


def do(
    line: Annotated[list[str], typer.Argument(help="A command line, or a macro button's name.")],
    table: TableOption = None,
    data: DataOption = None,
    key: Annotated[
        str | None, typer.Option(envvar="VTTBRIDGE_KEY", help="A key, for another's bridge.")
    ] = None,
    url: Annotated[
        str | None, typer.Option(envvar="VTTBRIDGE_URL", help="That bridge's address.")
    ] = None,
) -> None:
    """Send one line to the running bridge."""
    with plain_errors(), running_bridge(data, table, key=key, url=url) as bridge:
        result = bridge.ask("command", line=line[0] if len(line) == 1 else _requoted(line))
    if not result.ok:
        fail(result.error or "")
    for told in result.lines:
        print(told.text)


def _requoted(words: list[str]) -> str:
    """The shell has taken the quotes off a name that holds a space."""
    return " ".join(f'"{word}"' if " " in word and "=" not in word else word for word in words)


def run(
    file: Annotated[Path, typer.Argument(help="A text file of command lines.")],
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a command.")] = False,
    seed: Annotated[int | None, typer.Option(help="Makes the dice repeatable.")] = None,
    library: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Stat blocks for `add`: a file or a folder. Repeatable."),
    ] = None,
) -> None:
    """Play a file of lines on a fresh table in memory."""
    with plain_errors():
        try:
            text = file.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            fail(f"{file} is not UTF-8 text. Save it again with the encoding UTF-8.")
        reading = read_paths(library or [])
    for message in (*reading.warnings, *reading.problems):
        print(message, file=sys.stderr)
    refusals = 0
    for answer in play_script(text, Random(seed), reading.blocks):
        refusals += not answer.ok
        print(answer.model_dump_json() if as_json else _as_text(answer))
    raise typer.Exit(1 if refusals else 0)


def _as_text(answer: Answer) -> str:
    told = [line.text for line in answer.lines] if answer.ok else [f"Refused: {answer.error}"]
    told += [
        f"Offer: {offer.prompt} ({', '.join(option.label for option in offer.options)})"
        for offer in answer.offers
    ]
    return "\n  ".join([f"> {answer.line}", *told])
