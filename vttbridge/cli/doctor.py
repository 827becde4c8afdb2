"""`doctor`: what is wrong with this installation, and what to do about it."""

import errno
import socket
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from shutil import disk_usage
from typing import Annotated

import typer

from rules.base import Refusal, counted
from vttbridge.addons import static_files
from vttbridge.cli.common import DataOption, plain_errors, settings_from
from vttbridge.cli.remote import running_bridge
from vttbridge.protocol.tabletop import TabletopStatus
from vttbridge.server.checkup import read_every_row
from vttbridge.settings import Settings
from vttbridge.store import backups, campaigns
from vttbridge.store.database import FILE_NAME, FORMAT_VERSION, StoreError
from vttbridge.store.lock import is_in_use
from vttbridge.store.opening import open_as_it_is
from vttbridge.store.parts import Parts

_LOW_DISK_BYTES = 50 * 2**20


@dataclass(frozen=True, slots=True)
class Finding:
    is_fine: bool
    text: str


def doctor(
    port: Annotated[int | None, typer.Option(help="The port that you give to `serve`.")] = None,
    data: DataOption = None,
) -> None:
    """Check the port, the data folder and each paired tabletop, and say what to fix."""
    with plain_errors():
        findings = list(_examine(settings_from(port=port, data=data)))
    for finding in findings:
        print(f"{'ok ' if finding.is_fine else 'FIX'}  {finding.text}")
    raise typer.Exit(0 if all(finding.is_fine for finding in findings) else 1)


def _examine(settings: Settings) -> Iterator[Finding]:
    if "console/index.html" not in static_files():
        yield Finding(False, "The console's files are missing. Install vttbridge again.")
    if not (settings.data / FILE_NAME).exists():
        yield Finding(
            True, f"No campaigns yet. `vttbridge serve` will keep them in {settings.data}."
        )
        yield _port(settings)
        return
    yield _folder(settings)
    try:
        yield from _store(settings)
    except StoreError as error:
        yield Finding(False, str(error))


def _store(settings: Settings) -> Iterator[Finding]:
    with closing(open_as_it_is(settings.data)) as database:
        database.check()
        if database.format < FORMAT_VERSION:
            yield _older_format(settings)
            return
        rows = campaigns.all_campaigns(database)
        for row in rows:
            yield from _set_aside(row.name, Parts(database, row.id))
        paired = campaigns.campaigns_with_part(database, "binding", "")
    yield Finding(True, f"The data file is sound, with {counted(len(rows), 'campaign')}.")
    for newest in backups.kept(settings.data)[:1]:
        yield Finding(True, f"The newest of the bridge's own backups is {newest}.")

    if not is_in_use(settings.data):
        yield Finding(not paired, "The bridge is not running. Start it with: vttbridge serve")
        yield _port(settings)
        return
    try:
        for row in [row for row in rows if row.id in paired] or rows[:1]:
            with running_bridge(settings.data, row.id) as bridge:
                yield from _tabletop(row.name, bridge.welcome.tabletop)
    except Refusal as refusal:
        yield Finding(False, f"A bridge holds the data folder, but cannot be reached. {refusal}")
    else:
        yield Finding(True, "The bridge is running, and answers.")


def _set_aside(campaign: str, parts: Parts) -> Iterator[Finding]:
    read_every_row(parts)
    advice = "Enter it again, or take it from a backup: vttbridge restore FOLDER --table NAME"
    for problem in parts.set_aside.problems(recent=True):
        yield Finding(False, f"{campaign}: {problem} {advice}")
    for problem in parts.set_aside.problems(recent=False):
        yield Finding(True, f"{campaign}: {problem} Play has since gone on without it.")


def _older_format(settings: Settings) -> Finding:
    if is_in_use(settings.data):
        return Finding(False, "An older vttbridge is running. Stop it, and start this one.")
    return Finding(True, "The data file is sound. The next start backs it up and upgrades it.")


def _folder(settings: Settings) -> Finding:
    try:
        tempfile.TemporaryFile(dir=settings.data).close()
    except OSError as error:
        return Finding(False, f"{settings.data} cannot be written: {error.strerror}. Use --data.")
    if disk_usage(settings.data).free < _LOW_DISK_BYTES:
        return Finding(
            False, f"The disk that holds {settings.data} is nearly full. Free some space."
        )
    return Finding(True, f"The data folder is {settings.data}.")


def _port(settings: Settings) -> Finding:
    for host in filter(None, (settings.host, settings.twin_host)):
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            socket.create_server((host, settings.port), family=family).close()
        except OSError as error:
            if host == settings.host or error.errno == errno.EADDRINUSE:
                fix = "Stop the program that has it, or start with: vttbridge serve --port N"
                return Finding(False, f"Port {settings.port} is not free. {fix}")
    return Finding(True, f"Port {settings.port} is free.")


def _tabletop(campaign: str, status: TabletopStatus | None) -> Iterator[Finding]:
    if status is None:
        yield Finding(True, f"{campaign} has no tabletop. Pair one in the console's settings.")
        return
    where = f"{campaign}: {status.title}" + (f" ({status.world_name})" if status.world_name else "")
    if status.connected:
        yield Finding(True, f"{where} is connected.")
    else:
        usual = "Open it as the GM; if it is open, its vttbridge indicator says why."
        yield Finding(False, f"{where} is not connected. {status.message or usual}")
    yield from (Finding(False, f"{where}: {problem}") for problem in status.problems)
