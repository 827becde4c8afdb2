"""The built console and add-ons, and the zips that people install."""

import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from adapters.core.addon import addons

STATIC = Path(__file__).parent / "static"


def static_files() -> dict[str, Path]:
    """Every file that may be served, by its path below `static/`."""
    files = (path for path in STATIC.glob("[!.]*/**/*") if path.is_file())
    return {path.relative_to(STATIC).as_posix(): path for path in files}


def addon_file(path: str, bridge_url: str | None) -> bytes:
    """One of `static_files`. Without an address, it is as it was built."""
    platform, _, name = path.partition("/")
    content, addon = (STATIC / path).read_bytes(), addons().get(platform)
    if addon and bridge_url and name in addon.addressed:
        return addon.addressed[name](content, f"{bridge_url}/{platform}")
    return content


def archives() -> dict[str, str]:
    """The platform of each zip, by the path at which it is served."""
    return {f"{id}/{addon.archive}": id for id, addon in addons().items() if addon.archive}


def addon_zip(platform: str, bridge_url: str | None = None) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for path in sorted(static_files()):
            folder, _, name = path.partition("/")
            if folder == platform:
                archive.writestr(name, addon_file(path, bridge_url))
    return buffer.getvalue()
