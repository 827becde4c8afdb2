"""The accounts with which the bridge joins tabletops' servers.

They hold passwords, so each is a file that only its owner reads, outside the store and its backups.
The address is in the same file, so that no restored or imported campaign can redirect a password.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from vttbridge.store.database import StoreError

FOLDER_NAME = "accounts"
IN_FORMAT_1 = "FROM parts WHERE part = 'note' AND id LIKE '%-account'"
"""Where that format had them, as the end of a SELECT or a DELETE."""


def _file(data: Path, campaign: str) -> Path:
    return data / FOLDER_NAME / f"{campaign}.json"


def campaigns_with_one(data: Path) -> list[str]:
    return sorted(file.stem for file in (data / FOLDER_NAME).glob("*.json"))


def load(data: Path, campaign: str) -> str:
    """Raises `OSError` or `ValueError`."""
    return _file(data, campaign).read_text(encoding="utf-8")


def save(data: Path, campaign: str, account: str) -> None:
    file = _file(data, campaign)
    try:
        file.parent.mkdir(mode=0o700, exist_ok=True)
        with TemporaryDirectory(dir=file.parent) as scratch:
            partial = Path(scratch, file.name)
            partial.touch(mode=0o600)
            with partial.open("wb") as stream:
                stream.write(account.encode())
                stream.flush()
                os.fsync(stream.fileno())
            partial.replace(file)
    except OSError as error:
        raise StoreError(f"{file} cannot be written: {error.strerror}.") from None


def forget(data: Path, campaign: str) -> None:
    file = _file(data, campaign)
    try:
        file.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"{file} cannot be removed: {error.strerror}.") from None
