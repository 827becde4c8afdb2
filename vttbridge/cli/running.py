"""Running the bridge in this process, until it is told to stop."""

import asyncio
import logging
import os
import stat
import sys
import webbrowser
from threading import Thread

import structlog

from vttbridge.cli.stopping import on_notice
from vttbridge.server.garbage import put_off_full_passes
from vttbridge.server.sample import stage_sample
from vttbridge.server.startup import running
from vttbridge.server.tickets import TICKET_PATH
from vttbridge.settings import Settings


def run_bridge(
    settings: Settings,
    *,
    demo: str | None = None,
    browser: bool = False,
    log_file: logging.Handler | None = None,
) -> None:
    _start_logging(log_file)
    put_off_full_passes()
    stop = asyncio.Event()
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        with on_notice(lambda: loop.is_closed() or loop.call_soon_threadsafe(stop.set)):
            runner.run(_serve_until(stop, settings, demo, browser))


def link_to_print(url: str, key: str) -> str:
    """A desktop keeps what a double-clicked program prints, in a file or the system's journal."""
    out = sys.stdout
    if out and (out.isatty() or stat.S_ISFIFO(os.fstat(out.fileno()).st_mode)):
        return f"{url}/#key={key}"
    return f"{url} (for a link with your key, start vttbridge again in a terminal)"


def _start_logging(log_file: logging.Handler | None) -> None:
    # Unlike `print`, this raises nothing when the log's disk is full or its terminal is gone.
    logging.basicConfig(format="%(message)s")
    if log_file:
        logging.getLogger().addHandler(log_file)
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


async def _serve_until(
    stop: asyncio.Event, settings: Settings, demo: str | None, browser: bool
) -> None:
    async with running(settings) as bridge:
        key, row = await bridge.host_key("Demo" if demo else "My campaign", demo or "ffg")
        if demo:
            with bridge.opened(row) as live:
                await stage_sample(live)
        is_launched = browser and not demo
        link = link_to_print(bridge.url, key) if is_launched else f"{bridge.url}/#key={key}"
        print(f"vttbridge is running. Open the console as the GM:\n\n  {link}\n")
        print("Keep that link to yourself, and leave this window open while you play.")
        print("To stop, press Quit in the console, or Ctrl-C here.", flush=True)
        if browser:
            address = f"{bridge.url}/{TICKET_PATH}{bridge.tickets.issue(key)}"
            # Some browsers return only when they are closed, which stopping must not wait for.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        reasons = [asyncio.create_task(event.wait()) for event in (stop, bridge.quit_asked)]
        await asyncio.wait(reasons, return_when=asyncio.FIRST_COMPLETED)
