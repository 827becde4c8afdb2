"""`import`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from adapters.core.sheets import StatBlock
from adapters.statblocks import Reading, read_files, token_of, too_much
from rules import Config, Table, rulebook_for
from rules.base import GM, Refusal
from rules.views import token_view
from vttbridge.cli.common import DataOption, TableOption, plain_errors
from vttbridge.cli.remote import running_bridge
from vttbridge.protocol.managing import ImportReply

_SUFFIXES = (".json", ".xml", ".txt", ".db")


def import_files(
    paths: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Stat block files, or folders of them.")
    ],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only show what would load. Needs no bridge.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a list of token reports.")] = False,
    table: TableOption = None,
    data: DataOption = None,
) -> None:
    """Read stat blocks into the running bridge's library."""
    with plain_errors():
        files, unopened = _open(paths)
        reading = read_files(files)
        if reading.blocks and not dry_run:
            with running_bridge(data, table) as bridge:
                result = bridge.ask("import", files=[{"name": n, "data": d} for n, d in files])
            if not isinstance(result.reply, ImportReply):
                raise Refusal(result.error or "The bridge did not say what it imported.")
            reading = _as_stored(reading, result.reply)
    if as_json:
        print(json.dumps([_report(block) for block in reading.blocks], ensure_ascii=False))
    else:
        for passage in reading.passed_over if dry_run else ():
            print(f"Not used: {passage}")
        _summarize(reading.blocks, dry_run=dry_run)
    for message in (*reading.warnings, *unopened, *reading.problems):
        print(message, file=sys.stderr)
    raise typer.Exit(1 if unopened or reading.problems else 0)


def read_paths(paths: list[Path]) -> Reading:
    files, unopened = _open(paths)
    reading = read_files(files)
    return Reading(reading.blocks, [*unopened, *reading.problems], reading.warnings)


def _open(paths: list[Path]) -> tuple[list[tuple[str, bytes]], list[str]]:
    """Each file's name and content, and the reason for each that has none."""
    files: list[Path] = []
    for path in paths:
        inside = sorted(path.iterdir()) if path.is_dir() else []
        files += [file for file in inside if file.suffix.lower() in _SUFFIXES] or [path]
    if refusal := too_much(len(files), sum(f.stat().st_size for f in files if f.is_file())):
        raise Refusal(refusal)
    opened, unopened = [], []
    for file in files:
        try:
            opened.append((file.name, file.read_bytes()))
        except OSError as error:
            cause = f"it has no file ending in {', '.join(_SUFFIXES)}" if file.is_dir() else None
            unopened.append(f"{file}: {cause or error.strerror}.")
    return opened, unopened


def _as_stored(reading: Reading, reply: ImportReply) -> Reading:
    """The table takes only the blocks of its own game."""
    stored = set(reply.names)
    blocks = [block for block in reading.blocks if block.name in stored]
    return Reading(blocks, reply.problems, reply.warnings)


def _report(block: StatBlock) -> object:
    token, config = token_of(block), Config(system=block.system)
    table = Table(config=config, tokens={token.id: token})
    view = token_view(table, rulebook_for(config), token, GM)
    return view and view.model_dump(mode="json")


def _summarize(blocks: list[StatBlock], *, dry_run: bool) -> None:
    for block in blocks:
        print(f"{block.name} ({block.statistics['kind']})")
    count = f"{len(blocks):,} stat block{'' if len(blocks) == 1 else 's'}"
    print(f"Read {count}, and stored none." if dry_run else f"Imported {count}.")
