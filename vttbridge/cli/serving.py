"""`serve` and `demo`."""

import asyncio
import gc
import logging
import tempfile
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import structlog
import typer

from rules import game_named
from rules.base import Refusal, Request
from vttbridge.cli.common import DataOption, plain_errors, settings_from
from vttbridge.cli.stopping import on_notice
from vttbridge.demo import demo_calls
from vttbridge.settings import Settings

if TYPE_CHECKING:
    from vttbridge.server.live_table import LiveTable

PortOption = Annotated[int | None, typer.Option(help="The port to listen on. 0 picks a free one.")]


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
    settings = settings_from(
        port=port, data=data, host=host, public_url=public_url, tls_cert=tls_cert, tls_key=tls_key
    )
    _run(settings)


def demo(
    system: Annotated[str, typer.Option(help="ffg or d6.")] = "ffg",
    port: PortOption = 0,
    browser: Annotated[bool, typer.Option(help="Open the console in your browser.")] = True,
) -> None:
    """Open the console on a ready fight. Nothing is kept."""
    with plain_errors(), tempfile.TemporaryDirectory(prefix="vttbridge-demo-") as folder:
        game = game_named(system.casefold())
        _run(settings_from(port=port, data=folder), demo=game.id, browser=browser)


def _run(settings: Settings, *, demo: str | None = None, browser: bool = False) -> None:
    # Unlike `print`, this raises nothing when the log's disk is full or its terminal is gone.
    logging.basicConfig(format="%(message)s")
    logging.getLogger("vttbridge").setLevel(logging.INFO)
    structlog.configure(
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=lambda: logging.getLogger("vttbridge"),
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="%H:%M:%S", utc=False),
            # The default formatter prints local variables, which hold keys and secret numbers.
            structlog.dev.ConsoleRenderer(
                colors=False, exception_formatter=structlog.dev.plain_traceback
            ),
        ],
    )
    # A port scan or a browser's spare connection is not the GM's problem.
    logging.getLogger("websockets.server").addFilter(
        lambda record: record.msg != "opening handshake failed"
    )
    # A full collection walks every open table, a quarter of a second for a thousand: make it rare.
    gc.set_threshold(700, 3, 1_000)
    stop = asyncio.Event()
    with plain_errors(), asyncio.Runner() as runner:
        loop = runner.get_loop()
        with on_notice(lambda: loop.is_closed() or loop.call_soon_threadsafe(stop.set)):
            runner.run(_serve_until(stop, settings, demo, browser))


async def _serve_until(
    stop: asyncio.Event, settings: Settings, demo: str | None, browser: bool
) -> None:
    # The other commands start faster without the server's imports.
    from vttbridge.server.startup import running  # noqa: PLC0415

    async with running(settings) as bridge:
        key, row = await bridge.host_key("Demo" if demo else "My campaign", demo or "ffg")
        if demo:
            with bridge.opened(row) as live:
                await _stage(live, demo)
        link = f"{bridge.url}/#key={key}"
        print(f"vttbridge is running. Open the console as the GM:\n\n  {link}\n")
        print("Keep that link to yourself. Press Ctrl-C to stop.", flush=True)
        if browser:
            await asyncio.to_thread(webbrowser.open, link)
        await stop.wait()


async def _stage(live: "LiveTable", system: str) -> None:
    for title, calls in demo_calls(system):
        answer = await live.referee.play_own(Request(commands=calls, title=title))
        if not answer.ok:
            raise Refusal(f"The demo cannot be set up: {answer.error}")
