"""Bringing a file of an older format up to the current one."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from pydantic_core import from_json, to_json

from rules import Observation, upgraded_entry, upgraded_offer, upgraded_token
from vttbridge.store import accounts, backups
from vttbridge.store.database import FORMAT_VERSION, Database
from vttbridge.store.history import StoredHistory
from vttbridge.store.parts import Parts
from vttbridge.store.tables import load_table, save_table

Step = Callable[[Database], None]
"""Runs inside the migration's one transaction, so it uses `query` and `execute`."""


def _sql(*statements: str) -> Step:
    return lambda database: database.execute((sql, ()) for sql in statements)


_record_who_made_what = _sql(
    "ALTER TABLE campaigns ADD COLUMN host_name TEXT",
    "UPDATE campaigns SET host_name = name WHERE owner = id",
    "ALTER TABLE keys ADD COLUMN maker TEXT",
    "ALTER TABLE keys ADD COLUMN made_at INTEGER",
    "ALTER TABLE keys ADD COLUMN used_at INTEGER",
    "CREATE INDEX keys_by_maker ON keys (maker)",
    "CREATE TABLE grants (key TEXT NOT NULL, campaign TEXT NOT NULL, PRIMARY KEY (key, campaign))",
    "CREATE INDEX grants_by_campaign ON grants (campaign)",
    # Format 1 does not say which key created a campaign, only from whose first campaign it came.
    "INSERT INTO grants SELECT keys.id, campaigns.id FROM keys "
    "JOIN campaigns ON campaigns.owner = keys.campaign AND campaigns.id != keys.campaign "
    "WHERE role = 'gm' AND use = 'person'",
)

# Format 1 called a game's counters by the name of the only ones that there were.
_rename_counters = _sql(
    "UPDATE parts SET part = 'counters' WHERE part = 'destiny'",
    """UPDATE entries SET body = replace(body, '{"part":"destiny",', '{"part":"counters",') """
    """WHERE instr(body, '{"part":"destiny",')""",
)


def _rewrite(table: str, where: str, upgraded: Callable[[Any], object]) -> Step:
    """A row that cannot be read stays as it is, to be named when its campaign is opened."""
    rows_wanted = f"FROM {table} WHERE {where} AND rowid > ? ORDER BY rowid LIMIT 500"
    page = f"SELECT rowid, CAST(body AS BLOB) {rows_wanted}"
    update = f"UPDATE {table} SET body = ? WHERE rowid = ?"  # noqa: S608

    def step(database: Database) -> None:
        rows = database.query(page, 0)
        while rows:
            for rowid, body in rows:
                with suppress(ValueError, TypeError, LookupError, AttributeError):
                    if (new := upgraded(old := from_json(body))) != old:
                        database.execute([(update, (to_json(new).decode(), rowid))])
            rows = database.query(page, rows[-1][0])

    return step


def _move_accounts_out(database: Database) -> None:
    for campaign, body in database.query(f"SELECT campaign, body {accounts.IN_FORMAT_1}"):
        accounts.save(database.path.parent, campaign, body)
    database.query("PRAGMA secure_delete = ON")
    database.query(f"DELETE {accounts.IN_FORMAT_1}")


_number_answers = _sql(
    "ALTER TABLE answers ADD COLUMN fleeting INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE answers ADD COLUMN serial INTEGER",
    # Format 1 kept no order of them, but their entries have one.
    "UPDATE answers SET serial = "
    "coalesce(CASE WHEN json_valid(body) THEN json_extract(body, '$.entry') END, 0)",
    "CREATE INDEX whole_answers ON answers (campaign, fleeting, serial) WHERE serial IS NOT NULL",
)

_make_room_for_unreadable_rows = _sql(
    "CREATE TABLE set_aside (campaign TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL, "
    "body TEXT NOT NULL, problem TEXT NOT NULL, revision INTEGER NOT NULL, "
    "UNIQUE (campaign, kind, id, body))"
)


def _put_departed_tokens_away(database: Database) -> None:
    sql = "SELECT DISTINCT campaign FROM parts WHERE part = 'token' AND instr(body, ?)"
    for (campaign,) in database.query(sql, '"on-map":false'):
        parts = Parts(database, campaign)
        table = load_table(parts)
        # Any look at the table does it. This one sees nothing, and is no change to the campaign.
        tidied = Observation(table, StoredHistory(parts), Random()).outcome()
        new = replace(tidied.table, revision=table.revision)
        database.execute(save_table(campaign, table, new, tidied.tokens))
    database.query(
        "UPDATE parts SET part = 'absent-link' WHERE part = 'link' AND instr(body, ?)",
        '"present":false',
    )


STEPS: Mapping[int, Sequence[Step]] = {
    2: [
        _record_who_made_what,
        _rewrite("parts", "part = 'token'", upgraded_token),
        _rewrite("parts", "part = 'offer'", upgraded_offer),
        _rewrite("entries", "true", upgraded_entry),
        _rename_counters,
        _move_accounts_out,
        _number_answers,
        _make_room_for_unreadable_rows,
        _put_departed_tokens_away,
    ],
}
"""By the format that they lead to, in order. Together they end at `schema.sql`."""


def migrate(database: Database) -> None:
    """With the folder's lock held, as an older bridge would go on writing its own format."""
    if database.format == FORMAT_VERSION:
        return
    backups.keep(database, "before-upgrade")
    run_steps(database)
    # What an older release deleted, such as a password, may still lie in the file's free pages.
    database.query("VACUUM")
    database.query("PRAGMA wal_checkpoint(TRUNCATE)")


def run_steps(database: Database) -> None:
    with database.transaction():
        for format_ in range(database.format + 1, FORMAT_VERSION + 1):
            for step in STEPS[format_]:
                step(database)
        database.query(f"PRAGMA user_version = {FORMAT_VERSION}")
