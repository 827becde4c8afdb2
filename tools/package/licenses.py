"""The download's `licenses` folder, with the terms of all that it holds."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

from tools.deno import ROOT, BuildError

_TERMS = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_ONLY_FOR_BUILDING = {"altgraph", "macholib", "pefile", "pip", "setuptools"}

Licensed = tuple[str, list[Path]]
"""A part's name, and the files that hold its terms."""


def write_licenses(download: Path, libraries: str) -> None:
    """`libraries` is the folder of the Python packages that it was built from."""
    parts = [_python(), *_packages(libraries), *_browser_code(libraries), *_system(download)]
    (download / "licenses").mkdir()
    for name, files in parts:
        if not files:
            raise BuildError(f"{name} comes with no license, so it cannot be passed on.")
        terms = b"\n\n".join(file.read_bytes() for file in files)
        (download / "licenses" / f"{name}.txt").write_bytes(terms)
    shutil.copy(ROOT / "docs" / "credits.md", download / "licenses" / "icons.txt")


def _python() -> Licensed:
    folders = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    return "python", [file for folder in folders for file in folder.glob("LICENSE*.txt")]


def _packages(libraries: str) -> Iterator[Licensed]:
    for package in distributions(path=[libraries]):
        if package.name not in _ONLY_FOR_BUILDING:
            about = (file for file in package.files or () if file.parts[0].endswith(".dist-info"))
            terms = [Path(libraries, file) for file in about if _TERMS.search(str(file))]
            yield f"{package.name}-{package.version}", terms


def _browser_code(libraries: str) -> Iterator[Licensed]:
    for surface in Path(libraries, "vttbridge", "static").glob("[!.]*"):
        yield f"libraries-in-{surface.name}", [*surface.glob("licenses.txt")]


def _system(download: Path) -> Iterator[Licensed]:
    """The C libraries that PyInstaller has copied from a system of Debian's kind."""
    copied = [f"*/{file.name}" for file in download.glob("*/lib*.so*")]
    if copied and (query := shutil.which("dpkg-query")):
        found = subprocess.run(
            [query, "--search", *copied], capture_output=True, text=True, check=False
        )
        for name in set(re.findall(r"(?m)^(lib[^:]+|zlib[^:]+):\w+: (?:/usr)?/lib/", found.stdout)):
            yield name, [*Path("/usr/share/doc", name).glob("copyright")]
