"""All that is stored of one campaign. It is found from the schema, so no table can be missed."""

from collections.abc import Iterable, Iterator, Mapping

from vttbridge.store import campaigns
from vttbridge.store.campaigns import CampaignRow
from vttbridge.store.database import Database, Statement, StoreError

Row = tuple[str, Mapping[str, object]]
"""A table's name, and a row's values but for its campaign."""

_ACCESS = ("keys", "grants")
"""These belong to the bridge. They never travel with a campaign, and wait for a deleted one."""


def tables_of(database: Database) -> dict[str, dict[str, str]]:
    """Each table that has a `campaign` column, and the type of each of its other columns."""
    tables: dict[str, dict[str, str]] = {}
    for table, column, type_ in database.query(
        "SELECT t.name, c.name, c.type FROM sqlite_schema AS t JOIN pragma_table_info(t.name) AS c "
        "WHERE t.type = 'table'"
    ):
        tables.setdefault(table, {})[column] = type_
    return {
        table: {name: type_ for name, type_ in columns.items() if name != "campaign"}
        for table, columns in tables.items()
        if "campaign" in columns and table not in _ACCESS
    }


def revision_of(database: Database, campaign: str) -> int:
    for (revision,) in database.query("SELECT revision FROM campaigns WHERE id = ?", campaign):
        return int(revision)
    raise StoreError("That campaign has been deleted.")


def read(database: Database, campaign: str) -> Iterator[Row]:
    """In the order of their rowids, which is that of a roster."""
    for table, columns in tables_of(database).items():
        ((definition,),) = database.query("SELECT sql FROM sqlite_schema WHERE name = ?", table)
        order = "" if "WITHOUT ROWID" in definition else "ORDER BY rowid"
        # As bytes, so that one text which is not UTF-8 does not stop the rest.
        wanted = (
            name if kind == "INTEGER" else f"CAST({name} AS BLOB)" for name, kind in columns.items()
        )
        sql = f"SELECT {', '.join(wanted)} FROM {table} WHERE campaign = ? {order}"  # noqa: S608
        for values in database.stream(sql, campaign):
            yield table, dict(zip(columns, map(_decoded, values), strict=True))


def _decoded(value: object) -> object:
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else value


def write(
    database: Database,
    row: CampaignRow,
    revision: int,
    rows: Iterable[Row],
    also: Iterable[Statement] = (),
) -> None:
    """A campaign that is not there yet, in one transaction."""
    tables = tables_of(database)
    inserts = {
        table: f"INSERT INTO {table} (campaign, {', '.join(names)}) VALUES (?{', ?' * len(names)})"  # noqa: S608
        for table, names in tables.items()
    }
    with database.transaction():
        database.execute([campaigns.add(row, revision)])
        database.execute(
            (inserts[table], [row.id, *(values[name] for name in tables[table])])
            for table, values in rows
        )
        database.execute([mark_links_as_restored(row.id), *also])


def copy(
    source: Database,
    campaign: str,
    target: Database,
    row: CampaignRow,
    also: Iterable[Statement] = (),
) -> None:
    with source.snapshot():
        write(target, row, revision_of(source, campaign), read(source, campaign), also)


def delete(database: Database, campaign: str) -> list[Statement]:
    return [
        *((f"DELETE FROM {t} WHERE campaign = ?", (campaign,)) for t in tables_of(database)),  # noqa: S608
        ("DELETE FROM campaigns WHERE id = ?", (campaign,)),
    ]


def mark_links_as_restored(campaign: str | None = None) -> Statement:
    """A copy's sheets may come to hold writes that the copy knows nothing of."""
    sql = (
        "UPDATE parts SET body = json_set(body, '$.restored', json('true')) "
        "WHERE part IN ('link', 'absent-link') AND json_valid(body)"
    )
    return (f"{sql} AND campaign = ?", (campaign,)) if campaign else (sql, ())
