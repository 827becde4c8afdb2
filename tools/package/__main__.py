"""Builds this system's download: one archive, whose program holds its own Python.

It needs only Python, as it installs the project and PyInstaller into an environment of their own.
So the download has what the wheel has, and none of the development tools.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import venv
from importlib.metadata import distributions
from pathlib import Path

from tools.deno import ROOT, BuildError
from tools.package.licenses import write_licenses

HERE = Path(__file__).parent
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
PACKAGES = ("vttbridge", "rules", "adapters", "manifests")
UNUSED = ("curses", "readline", "setuptools", "tkinter")
"""Dependencies import these only for features that the bridge lacks. Readline is under the GPL."""
OPTIONS = {
    "windows": [f"--icon={HERE / 'vttbridge.ico'}", "--hide-console=minimize-late"],
    # Gatekeeper would ask about each library in a folder.
    "macos": ["--onefile"],
    "linux": ["--strip"],
}


def build(out: Path, source: Path) -> Path:
    """`source` is the project's folder, or its wheel."""
    with tempfile.TemporaryDirectory(prefix="vttbridge-package-") as temporary:
        work = Path(temporary)
        python, libraries = _install(source, work / "venv")
        [version] = [each.version for each in distributions(name="vttbridge", path=[libraries])]
        folder = _freeze(python, version, work)
        shutil.copy(HERE / "README.txt", folder)
        write_licenses(folder, libraries)
        name = f"vttbridge-{version}-{SYSTEM}-{platform.machine().lower()}"
        form = "gztar" if SYSTEM == "linux" else "zip"
        return Path(shutil.make_archive(str(out / name), form, folder.parent, folder.name))


def _install(source: Path, folder: Path) -> tuple[Path, str]:
    """Returns the new environment's Python, and the folder of its libraries."""
    venv.create(folder, with_pip=True)
    paths = sysconfig.get_paths("venv", {"base": str(folder), "platbase": str(folder)})
    python = Path(paths["scripts"], "python")
    _run(python, "pip", "install", "--quiet", "--no-compile", f"{source}[package]", cwd=folder)
    return python, paths["purelib"]


def _freeze(python: Path, version: str, work: Path) -> Path:
    """Returns the folder that holds the program."""
    folder = work / "dist" / "vttbridge"
    _run(
        python,
        "PyInstaller",
        str(HERE / "entry.py"),
        "--name=vttbridge",
        "--log-level=WARN",
        "--noupx",
        f"--distpath={folder if SYSTEM == 'macos' else folder.parent}",
        # Unpacked over an older download, it must meet none of that one's files.
        f"--contents-directory=files-{version}",
        "--copy-metadata=vttbridge",
        # Platforms are found by their files, so no import leads to them.
        *(f"--collect-{part}={name}" for name in PACKAGES for part in ("submodules", "data")),
        *(f"--exclude-module={name}" for name in UNUSED),
        *OPTIONS.get(SYSTEM, []),
        cwd=work,
    )
    return folder


def _run(python: Path, module: str, *arguments: str, cwd: Path) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    command = [str(python), "-m", module, *arguments]
    if subprocess.run(command, cwd=cwd, env=environment, check=False).returncode:
        raise BuildError(f"{module} failed, so there is no download.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.package", description=__doc__)
    parser.add_argument("--out", type=Path, required=True, help="the folder to put the archive in")
    parser.add_argument(
        "--wheel", type=Path, help="a wheel of the project, if one is built already"
    )
    arguments = parser.parse_args()
    try:
        print(f"Built {build(arguments.out.resolve(), (arguments.wheel or ROOT).resolve())}")
    except BuildError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
