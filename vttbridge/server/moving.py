"""Moving a campaign between bridges. A file is first tried out in a store of its own."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, TypeVar

from pydantic import ValidationError

from rules import Table, catalog_for, folded
from rules.base import GM, ONLOOKER, Refusal, explain, limits
from rules.views import entry_view, offer_views
from vttbridge.limits import LIBRARY_ENTRIES
from vttbridge.server.checkup import read_every_row
from vttbridge.server.updates import token_views, whole_view
from vttbridge.store import campaign_file, tables
from vttbridge.store.campaigns import CampaignRow
from vttbridge.store.database import Database, StoreError
from vttbridge.store.history import StoredHistory
from vttbridge.store.library import StoredLibrary
from vttbridge.store.parts import Parts
from vttbridge.store.set_aside import SetAside

T = TypeVar("T")
_MISNUMBERED = (
    "SELECT number FROM entries "
    "WHERE number > ? OR (json_valid(body) AND number != json_extract(body, '$.number'))"
)


def export(database: Database, row: CampaignRow, file: IO[bytes]) -> None:
    """What cannot be read goes as set aside, or else the other bridge would refuse the file."""
    read_every_row(parts := Parts(database, row.id))
    database.commit(map(parts.set_aside.copy, parts.set_aside.uncopied))
    campaign_file.write(database, row, file)


class _NothingSetAside(SetAside):
    """Stops at the first row that cannot be read, unless its own bridge had set it aside."""

    def read(self, kind: str, id: str, body: bytes, load: Callable[[bytes], T]) -> T | None:
        loaded = super().read(kind, id, body, load)
        for problem in self.take_news():
            raise StoreError(problem.replace(", and has been set aside", ""))
        return loaded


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
        # Unlike the log, all of this may be held in memory at once.
        if scratch.query("SELECT total(length(body)) FROM parts")[0][0] > most_bytes / 4:
            raise Refusal(campaign_file.too_large("Its table", most_bytes / 4))
        _check(scratch, row.id)
    except (Refusal, StoreError) as error:
        cause = str(error).replace(str(scratch.path), "It")
        raise Refusal(f"Nothing was imported from that file. {cause}") from None
    return row


def _check(scratch: Database, campaign: str) -> None:
    parts = Parts(scratch, campaign)
    parts.set_aside = _NothingSetAside(scratch, campaign)
    read_every_row(parts)
    table = tables.load_table(parts)
    with _naming("Its table"):
        _check_table(table)
    for entry in StoredHistory(parts).everything():
        with _naming(f"Log entry {entry.number}"):
            entry_view(entry, GM)
    for (number,) in scratch.query(_MISNUMBERED, table.revision):
        raise Refusal(f"Log entry {number} has the wrong number.")
    library = StoredLibrary(parts)
    for name in library.names():
        if (block := library.listed_as(name)) and folded(block.name) != name:
            raise Refusal(f"The stat block {name[:60]} is filed under another name.")
    if scratch.query("SELECT count(*) FROM library")[0][0] > LIBRARY_ENTRIES:
        raise Refusal(f"A library holds {LIBRARY_ENTRIES} stat blocks at most.")


def _check_table(table: Table) -> None:
    """All that a client is sent on connecting can be built."""
    if sum(token.on_map for token in table.tokens.values()) > limits.TOKENS:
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
