"""The lock against a second bridge. It is a file of its own, so that `key` can still write."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from vttbridge.store.database import StoreError

LOCK_NAME = "bridge.lock"


class FolderInUse(StoreError):
    pass


@contextmanager
def only_bridge(folder: Path, *, wait_seconds: float = 0) -> Iterator[None]:
    lock = FileLock(folder / LOCK_NAME)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(timeout=wait_seconds)
    except Timeout:
        raise FolderInUse(
            f"Another bridge is already running on {folder}. "
            "Use that one, or stop it, or give this one another folder with --data."
        ) from None
    except OSError as error:
        raise StoreError(f"The data folder {folder} cannot be used: {error}.") from None
    try:
        yield
    finally:
        lock.release()


def is_in_use(folder: Path) -> bool:
    try:
        with only_bridge(folder):
            return False
    except FolderInUse:
        return True
