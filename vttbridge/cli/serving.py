"""`serve` and `demo`. They import the server late, as the other commands start faster without."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from rules import game_named
from vttbridge.cli.common import DataOption, PortOption, plain_errors, settings_from


def serve(
    port: PortOption = None,
    data: DataOption = None,
    host: Annotated[
        str | None, typer.Option(help="The address to listen on. Only this computer, by default.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(help="The https address of a proxy in front of the bridge.")
    ] = None,
    tls_cert: Annotated[Path | None, typer.Option(help="A certificate chain, as PEM.")] = None,
    tls_key: Annotated[Path | None, typer.Option(help="Its private key, as PEM.")] = None,
) -> None:
    """Run the bridge, and print a link that opens the console as the GM."""
    from vttbridge.cli.running import run_bridge  # noqa: PLC0415

    settings = settings_from(
        port=port, data=data, host=host, public_url=public_url, tls_cert=tls_cert, tls_key=tls_key
    )
    with plain_errors():
        run_bridge(settings)


def demo(
    system: Annotated[str, typer.Option(help="ffg or d6.")] = "ffg",
    port: PortOption = 0,
    browser: Annotated[bool, typer.Option(help="Open the console in your browser.")] = True,
) -> None:
    """Open the console on a ready fight. Nothing is kept."""
    from vttbridge.cli.running import run_bridge  # noqa: PLC0415

    with plain_errors(), tempfile.TemporaryDirectory(prefix="vttbridge-demo-") as folder:
        game = game_named(system.casefold())
        run_bridge(settings_from(port=port, data=folder), demo=game.id, browser=browser)
