"""A campaign as a file for another bridge: gzipped lines of JSON, a heading and then its rows."""

import gzip
import json
import zlib
from collections.abc import Iterator, Mapping
from typing import IO, Annotated, Literal

from pydantic import BaseModel, Field, StrictInt, StrictStr, TypeAdapter, ValidationError

from rules.base import Name, Refusal, explain
from vttbridge import limits
from vttbridge.store import campaign_rows
from vttbridge.store.campaign_rows import Row
from vttbridge.store.campaigns import CampaignRow, new_row
from vttbridge.store.database import FORMAT_VERSION, Database

SUFFIX = ".vttbridge"
_Count = Annotated[StrictInt, Field(ge=0, lt=2**53)]
_ROW: TypeAdapter[Row] = TypeAdapter(tuple[str, dict[str, StrictStr | _Count | None]])
_NOT_ONE = "It is not a campaign that vttbridge exported."


class _Heading(BaseModel):
    vttbridge: Literal["campaign"]
    format: int
    name: Annotated[Name, Field(min_length=1)]
    revision: _Count


def _travels(row: Row) -> bool:
    """Answers belong to this bridge's keys. Notes say how this bridge logs in to a tabletop."""
    table, values = row
    return table != "answers" and "note" not in (values.get("part"), values.get("kind"))


def write(database: Database, row: CampaignRow, file: IO[bytes]) -> None:
    with database.snapshot(), gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as packed:
        revision = campaign_rows.revision_of(database, row.id)
        heading = _Heading(
            vttbridge="campaign", format=FORMAT_VERSION, name=row.name, revision=revision
        )
        packed.write(f"{heading.model_dump_json()}\n".encode())
        for each in filter(_travels, campaign_rows.read(database, row.id)):
            packed.write(f"{json.dumps(each, ensure_ascii=False)}\n".encode())


def read(file: IO[bytes], into: Database, *, most_bytes: float) -> CampaignRow:
    """Only the form of its rows is checked, so give it a store that holds nothing else."""
    lines = _lines(file, most_bytes)
    try:
        heading = _Heading.model_validate_json(next(lines, b""))
    except ValidationError:
        raise Refusal(_NOT_ONE) from None
    if heading.format != FORMAT_VERSION:
        raise Refusal(
            f"It is in format {heading.format}, and this vttbridge reads {FORMAT_VERSION}. "
            "Give both bridges the same version, and export it again."
        )
    row, tables = new_row(heading.name), campaign_rows.tables_of(into)
    rows = (_row(line, number, tables) for number, line in enumerate(lines, start=2))
    campaign_rows.write(into, row, heading.revision, rows)
    return row


def _lines(file: IO[bytes], most_bytes: float) -> Iterator[bytes]:
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            while line := packed.readline(limits.CAMPAIGN_ROW_BYTES + 1):
                if len(line) > limits.CAMPAIGN_ROW_BYTES:
                    raise Refusal(f"A row is over {limits.CAMPAIGN_ROW_BYTES // 2**20} MiB.")
                if packed.tell() > most_bytes:
                    raise Refusal(too_large("It", most_bytes))
                yield line
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        file.seek(0)
        is_gzip = file.read(2) == b"\x1f\x8b"
        raise Refusal(f"It is damaged or cut short ({error})." if is_gzip else _NOT_ONE) from None


def too_large(what: str, most_bytes: float) -> str:
    return (
        f"{what} holds over {most_bytes // 2**20:.0f} MiB. "
        "The bridge's host can import it with: vttbridge campaigns import FILE"
    )


def _row(line: bytes, number: int, tables: Mapping[str, Mapping[str, str]]) -> Row:
    try:
        table, values = row = _ROW.validate_json(line)
    except ValidationError as error:
        raise Refusal(f"Line {number} is not a row. {explain(error)[:200]}") from None
    if table not in tables or not _travels(row):
        raise Refusal(f"Line {number} is a row of `{table[:40]}` that no export holds.")
    if values.keys() != tables[table].keys():
        raise Refusal(f"Line {number} needs just these values: {', '.join(tables[table])}.")
    for column, value in values.items():
        if value is not None and isinstance(value, int) != (tables[table][column] == "INTEGER"):
            raise Refusal(f"Line {number} has the wrong kind of value for `{column}`.")
    return row
