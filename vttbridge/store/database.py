"""Opening the file, and committing to it durably."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

FILE_NAME = "vttbridge.sqlite3"
LOG_NAME = f"{FILE_NAME}-wal"
FORMAT_VERSION = 2
_APPLICATION_ID = int.from_bytes(b"vttb")
_BUSY_SECONDS = 30

Statement = tuple[str, Sequence[object]]


class StoreError(Exception):
    """Worded for the GM."""


class Database:
    """One connection, for one thread at a time. A program's first comes from `opening`."""

    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        self.path = folder / FILE_NAME
        try:
            if not (read_only or self.path.exists()):
                # It holds the GM's secrets, so only its owner reads it.
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
            self._connection = sqlite3.connect(
                self.path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"The data folder {folder} cannot be used: {error}.") from None
        try:
            self._check_format()
            if not read_only:
                self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        with self._worded_errors():
            self._connection.execute("PRAGMA journal_mode = WAL")
            self._connection.execute("PRAGMA synchronous = FULL")
            # On macOS a plain fsync stops at the drive's cache.
            self._connection.execute("PRAGMA fullfsync = ON")
            self._connection.execute("PRAGMA secure_delete = ON")
            if not self.format:
                self._create()

    @property
    def format(self) -> int:
        return int(self.query("PRAGMA user_version")[0][0])

    def _check_format(self) -> None:
        # One statement, as another process may be creating the file.
        (application, version, tables), *_ = self.query(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) "
            "FROM pragma_application_id, pragma_user_version"
        )
        if application != _APPLICATION_ID and (application or version or tables):
            raise StoreError(f"{self.path} is another program's database. It has not been changed.")
        if version > FORMAT_VERSION:
            raise StoreError(
                f"{self.path} was written by a newer vttbridge (format {version}; this one reads "
                f"{FORMAT_VERSION}). Upgrade vttbridge. The file has not been changed."
            )

    def _create(self) -> None:
        schema = (files(__package__) / "schema.sql").read_text(encoding="utf-8")
        with self.transaction():
            if not self.format:
                for statement in schema.split(";\n"):
                    self._connection.execute(statement)
                self._connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                self._connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._worded_errors():
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """What is read inside is of one moment. It holds up no writer."""
        with self._worded_errors():
            self._connection.execute("BEGIN")
            with self._connection:
                yield

    @contextmanager
    def _worded_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorname", "").startswith(
                ("SQLITE_CORRUPT", "SQLITE_NOTADB")
            ):
                raise _damaged(self.path, str(error)) from None
            raise StoreError(f"{self.path} cannot be used: {error}.") from None

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with self._worded_errors():
            return self._connection.execute(sql, parameters).fetchall()

    def stream(self, sql: str, *parameters: object) -> Iterator[Any]:
        with self._worded_errors():
            yield from self._connection.execute(sql, parameters)

    def commit(self, statements: Iterable[Statement]) -> None:
        with self.transaction():
            self.execute(statements)

    def execute(self, statements: Iterable[Statement]) -> None:
        """Within a `transaction`."""
        for sql, parameters in statements:
            self._connection.execute(sql, parameters)

    def check(self, table: str | None = None) -> None:
        """Reads every page of one table, or of the whole file."""
        (verdict,), *_ = self.query(f"PRAGMA quick_check({table or 1})")
        if verdict != "ok":
            raise _damaged(self.path, verdict.splitlines()[-1])

    def meta(self, name: str) -> str | None:
        rows = self.query("SELECT value FROM meta WHERE name = ?", name)
        return str(rows[0][0]) if rows else None

    def interrupt(self) -> None:
        """From any thread: the statement that is running fails. Once closed, there is none."""
        with suppress(sqlite3.ProgrammingError):
            self._connection.interrupt()

    def close(self) -> None:
        self._connection.close()


class MemoryDatabase(Database):
    """A new store that is never on the disk. Past `most_bytes`, a commit fails."""

    def __init__(self, most_bytes: int) -> None:
        self.path = Path("The store in memory")
        self._connection = sqlite3.connect(":memory:", isolation_level=None)
        self._create()
        self.query(f"PRAGMA max_page_count = {most_bytes // self.query('PRAGMA page_size')[0][0]}")


def set_meta(name: str, value: str) -> Statement:
    return "INSERT OR REPLACE INTO meta VALUES (?, ?)", (name, value)


def _damaged(path: Path, cause: str) -> StoreError:
    return StoreError(
        f"{path} is damaged ({cause}). It has not been changed. `vttbridge backups` lists the "
        "backups, and `vttbridge restore FOLDER` puts one in place."
    )
