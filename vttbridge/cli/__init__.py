"""The command line."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from vttbridge.cli import backups, campaigns, doctor, importing, playing, serving, upkeep
from vttbridge.cli.common import DataOption, PortOption

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for command in (
    serving.demo,
    serving.serve,
    playing.do,
    playing.run,
    upkeep.key,
    upkeep.addon,
    backups.backup,
    backups.restore,
    doctor.doctor,
    upkeep.schema,
):
    app.command()(command)
app.command("backups")(backups.list_backups)
app.add_typer(campaigns.app, name="campaigns")
app.command("import")(importing.import_files)


def _print_version(asked: bool) -> None:
    if asked:
        print(version("vttbridge"))
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _options(
    context: typer.Context,
    port: PortOption = None,
    data: DataOption = None,
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Star Wars combat bookkeeping for virtual tabletops.

    With no command, starts the bridge or finds the running one, and opens the console.
    """
    if context.invoked_subcommand is None:
        from vttbridge.cli.launcher import launch  # noqa: PLC0415 - it imports the server

        launch(port, data)
    elif port is not None or data is not None:
        context.fail(f"Put --port and --data after `{context.invoked_subcommand}`.")


def main() -> None:
    # A pipe on Windows defaults to a code page that has no − and no Vék.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    app()
