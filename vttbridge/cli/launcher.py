"""`vttbridge` with no command, which is also what a double click runs."""

import logging
import time
import traceback
import webbrowser
from contextlib import closing, suppress
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from pathlib import Path

from rules.base import Refusal
from vttbridge.cli.common import Failure, plain_errors, settings_from
from vttbridge.cli.failure_page import show_failure
from vttbridge.cli.remote import running_bridge
from vttbridge.cli.running import link_to_print, run_bridge
from vttbridge.protocol.managing import ConsoleReply
from vttbridge.server.tickets import TICKET_PATH
from vttbridge.settings import Settings
from vttbridge.store import whereabouts
from vttbridge.store.database import StoreError
from vttbridge.store.lock import FolderInUse, is_in_use
from vttbridge.store.opening import open_store

LOG_NAME = "bridge.log"
PATIENCE_SECONDS = 15
"""For a bridge that holds the data folder, and is still starting or stopping."""


def launch(port: int | None, data: Path | None) -> None:
    """Nobody may be looking at a terminal, so a failure is shown in the browser too."""
    try:
        with plain_errors():
            _start_or_find(settings_from(port=port, data=data))
    except Failure as failure:
        show_failure(failure.message)
        raise
    except Exception:
        show_failure("It met a fault of its own. Please report this:", traceback.format_exc())
        raise


def _start_or_find(settings: Settings) -> None:
    log_file, deadline = _log_file(settings.data), time.monotonic() + PATIENCE_SECONDS
    while True:
        if not is_in_use(settings.data):
            # An impatient second click may take the folder first.
            with suppress(FolderInUse):
                return run_bridge(settings, browser=True, log_file=log_file)
        try:
            with running_bridge(settings.data, None) as bridge:
                running_version = bridge.version
        except (Refusal, StoreError) as error:
            if time.monotonic() > deadline:
                raise _unreachable(settings.data, error) from None
            time.sleep(0.25)
        else:
            return _open_console(settings.data, running_version)


def _log_file(data: Path) -> logging.Handler:
    handler = RotatingFileHandler(
        data / LOG_NAME, maxBytes=2**20, backupCount=1, encoding="utf-8", delay=True
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d"))
    return handler


def _unreachable(data: Path, error: Refusal | StoreError) -> Exception:
    if isinstance(error, StoreError):
        return error
    return Refusal(
        f"Another vttbridge is using {data}, but does not answer. "
        "Close its window, or restart the computer, and try again."
    )


def _open_console(data: Path, running_version: str) -> None:
    with closing(open_store(data)) as database:
        here = whereabouts.last_known(database)
    assert here is not None
    if running_version != version("vttbridge"):
        raise Refusal(
            f"vttbridge {running_version} is already running, and this is "
            f"{version('vttbridge')}. Press Quit in its console at {here.url}, "
            "or close its window. Then start this one again."
        )
    with running_bridge(data, None) as bridge:
        result = bridge.ask("open-console")
    if not isinstance(result.reply, ConsoleReply):
        raise Refusal(result.error or "The running bridge gave no link.")
    link = link_to_print(here.url, result.reply.key)
    print(f"vttbridge is already running. Open the console as the GM:\n\n  {link}", flush=True)
    webbrowser.open(f"{here.url}/{TICKET_PATH}{result.reply.ticket}")
