"""Trying out an exported campaign in a store of its own, before any of it enters the real one."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from pydantic import TypeAdapter, ValidationError

from adapters.core.macros import Macro
from adapters.core.platform import Link, platform_named
from adapters.core.sheets import StatBlock
from rules import Entry, Table, catalog_for, folded
from rules.base import GM, ONLOOKER, Refusal, explain, limits
from rules.views import entry_view, offer_views
from vttbridge.limits import LIBRARY_ENTRIES
from vttbridge.server.updates import token_views, whole_view
from vttbridge.server.world import Binding
from vttbridge.store import campaign_file, tables
from vttbridge.store.campaigns import CampaignRow
from vttbridge.store.database import Database, StoreError


@contextmanager
def scratch_store(data: Path) -> Iterator[Database]:
    with (
        TemporaryDirectory(prefix=".importing-", dir=data) as folder,
        closing(Database(Path(folder))) as scratch,
    ):
        scratch.query("PRAGMA journal_mode = MEMORY")
        scratch.query("PRAGMA synchronous = OFF")
        yield scratch


def load(file: IO[bytes], scratch: Database, most_bytes: float) -> CampaignRow:
    try:
        row = campaign_file.read(file, scratch, most_bytes=most_bytes)
        _check(scratch, row.id)
    except (Refusal, StoreError) as error:
        cause = str(error).replace(str(scratch.path), "It")
        raise Refusal(f"Nothing was imported from that file. {cause}") from None
    return row


def _check(scratch: Database, campaign: str) -> None:
    parts = tables.load_parts(scratch, campaign)
    with _naming("Its table"):
        table = tables.load_table(scratch, campaign, parts)
        _check_table(table)
        TypeAdapter(list[Macro]).validate_json(parts["macros"].get("", "[]"))
    with _naming("Its tabletop"):
        for body in parts["binding"].values():
            platform_named(Binding.model_validate_json(body).platform)
        for body in parts["link"].values():
            Link.model_validate_json(body)
    for number, body in scratch.stream("SELECT number, body FROM entries"):
        with _naming(f"Log entry {number}"):
            entry = Entry.model_validate_json(body)
            entry_view(entry, GM)
            if not entry.number == number <= table.revision:
                raise ValueError("It has the wrong number.")
    for name, body in scratch.stream("SELECT folded_name, body FROM library"):
        with _naming(f"The stat block {name[:60]}"):
            if folded(StatBlock.model_validate_json(body).name) != name:
                raise ValueError("It is filed under another name.")
    if scratch.query("SELECT count(*) FROM library")[0][0] > LIBRARY_ENTRIES:
        raise Refusal(f"A library holds {LIBRARY_ENTRIES} stat blocks at most.")


def _check_table(table: Table) -> None:
    """All that a client is sent on connecting can be built."""
    if len(table.tokens) > limits.TOKENS:
        raise ValueError(f"It has over {limits.TOKENS} tokens.")
    if any(each.id != id for held in (table.tokens, table.offers) for id, each in held.items()):
        raise ValueError("A token or an offer is filed under another's id.")
    catalog_for(table.config)
    for audience in (GM, ONLOOKER):
        whole_view(table, audience)
        token_views(table, table.tokens, audience)
        offer_views(table, audience)


@contextmanager
def _naming(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # noqa: BLE001 - whatever it raises here, it would raise in play
        cause = explain(error) if isinstance(error, ValidationError) else str(error)
        raise Refusal(f"{what} cannot be read: {cause[:400]}") from None
