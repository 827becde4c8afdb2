"""A campaign's file crossing the socket, in pieces, as it may be larger than any message."""

import asyncio
from base64 import b64decode, b64encode
from contextlib import closing
from os import SEEK_END
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from rules.base import Refusal
from vttbridge import limits
from vttbridge.protocol import managing as m
from vttbridge.server import door, moving
from vttbridge.server.managing import campaigns
from vttbridge.server.managing.asker import Asker
from vttbridge.store import campaign_file, campaign_rows
from vttbridge.store.campaigns import CampaignRow, free_name, new_row
from vttbridge.store.database import Database, Statement


def _start(asker: Asker, purpose: str) -> IO[bytes]:
    asker.client.end_transfer()
    file = TemporaryFile(dir=asker.bridge.settings.data)  # noqa: SIM115 - it lasts for many requests
    asker.client.transfer = purpose, file
    return file


def _resume(asker: Asker, purpose: str) -> IO[bytes]:
    if asker.client.transfer is None or asker.client.transfer[0] != purpose:
        raise Refusal(f"The {purpose} was interrupted. Start it again.")
    return asker.client.transfer[1]


async def export(asker: Asker, message: m.ExportCampaign) -> m.ExportReply:
    row = door.campaign_for(asker.bridge, asker.key, message.campaign)
    purpose = f"export of {row.id}"
    if not message.offset:
        await asyncio.to_thread(_write, asker.bridge.settings.data, row, _start(asker, purpose))
    file = _resume(asker, purpose)
    size = file.seek(0, SEEK_END)
    file.seek(message.offset)
    piece = file.read(limits.PIECE_BYTES)
    if file.tell() >= size:
        asker.client.end_transfer()
    return m.ExportReply(data=b64encode(piece).decode(), size=size)


def _write(data: Path, row: CampaignRow, file: IO[bytes]) -> None:
    with closing(Database(data)) as database:
        moving.export(database, row, file)


async def import_piece(asker: Asker, message: m.ImportCampaign) -> m.CampaignsReply | None:
    campaigns.new_owner(asker)
    file = _resume(asker, "import") if message.offset else _start(asker, "import")
    if message.offset != file.tell():
        raise Refusal(f"The next piece starts at {file.tell()}, not at {message.offset}.")
    try:
        piece = b64decode(message.data, validate=True)
    except ValueError:
        raise Refusal("`data` is not base64.") from None
    if message.offset + len(piece) > limits.CAMPAIGN_BYTES:
        raise Refusal(campaign_file.too_large("The file", limits.CAMPAIGN_BYTES))
    await asyncio.to_thread(file.write, piece)
    if message.more:
        return None
    try:
        return await _import(asker, file)
    finally:
        asker.client.end_transfer()


async def _import(asker: Asker, file: IO[bytes]) -> m.CampaignsReply:
    data = asker.bridge.settings.data
    file.seek(0)
    with moving.scratch_store(data) as scratch:
        found = await asyncio.to_thread(moving.load, file, scratch, limits.CAMPAIGN_BYTES)
        async with asker.changing_access():
            name = free_name(found.name, campaigns.names_in_sight(asker))
            row = new_row(name, campaigns.new_owner(asker))
            granted = campaigns.grant_to(asker, row)
            await asyncio.to_thread(_copy, scratch, found.id, data, row, granted)
    return campaigns.listed(asker, row.id)


def _copy(source: Database, id: str, data: Path, row: CampaignRow, also: list[Statement]) -> None:
    with closing(Database(data)) as store:
        campaign_rows.copy(source, id, store, row, also)
