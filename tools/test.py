"""Installs what the tests need into .venv and runs them: python tools/test.py [pytest args].

With `--install-only` it stops once .venv has the project and its tools.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")


def run(*command: str | Path) -> None:
    environment = os.environ | {"PATH": os.pathsep.join([str(SCRIPTS), *os.get_exec_path()])}
    if status := subprocess.run(command, cwd=ROOT, env=environment, check=False).returncode:
        sys.exit(status)


def install() -> None:
    """Install the project, unless .venv already has it with today's dependencies and version."""
    sources = [ROOT / "pyproject.toml", ROOT / "manifests" / "version.ts"]
    fingerprint = hashlib.sha256(b"".join(file.read_bytes() for file in sources)).digest()
    stamp = VENV / "installed.sha256"
    if stamp.exists() and stamp.read_bytes() == fingerprint:
        return
    if not PYTHON.exists():
        run(sys.executable, "-m", "venv", VENV)
    print(f"Installing the project and its tools into {VENV}", flush=True)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[dev]")
    stamp.write_bytes(fingerprint)


def main() -> None:
    install()
    if sys.argv[1:] == ["--install-only"]:
        return
    run(PYTHON, "-m", "tools.bundle")
    run(PYTHON, "-m", "tools.chromium")
    run(PYTHON, "-m", "pytest", "--numprocesses=2", *sys.argv[1:])


if __name__ == "__main__":
    main()
