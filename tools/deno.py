"""Runs Deno with the project's configuration and locked packages."""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


class BuildError(Exception):
    """A fault in the sources or the tools, worded for whoever ran the build."""


def deno(command: str, *arguments: str | Path, stdin: str = "") -> str:
    """Run a Deno subcommand and return what it printed."""
    # PATH has the build environment's Deno; the scripts folder, an unactivated venv's.
    folders = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    program = shutil.which("deno", path=folders)
    if program is None:
        raise BuildError('Deno is not on PATH. Install it with: pip install -e ".[dev]"')
    result = subprocess.run(
        [program, command, "--quiet", *arguments],
        cwd=ROOT,
        env=os.environ | {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"},
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if result.returncode:
        raise BuildError(f"deno {command} failed:\n{result.stderr}")
    return result.stdout


def npm_folders(entry: Path) -> dict[str, Path]:
    """Where each package is that a script imports, directly or not, by its name and version."""
    graph = json.loads(deno("info", "--json", entry.resolve()))
    packages = graph["npmPackages"]
    wanted = [module["npmPackage"] for module in graph["modules"] if module.get("kind") == "npm"]
    folders = {}
    while wanted:
        if (name := wanted.pop()) not in folders and not name.startswith("@types/"):
            folders[name] = Path(packages[name]["localPath"])
            wanted += packages[name]["dependencies"]
    return folders


def npm_file(package: str, name: str) -> Path:
    """Locate a file of a package in deno.json, downloading the package if need be."""
    script = f"""
        import "{package}";
        import {{ fileURLToPath }} from "node:url";
        console.log(fileURLToPath(import.meta.resolve("{package}/{name}")));
    """
    return Path(deno("eval", script).strip())
