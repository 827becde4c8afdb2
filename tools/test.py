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
WORKERS = min(2 * (os.cpu_count() or 1), 8)
"""Two a core, as many browser tests wait out an add-on's real timers."""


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
    # Many tests start the program, which must not compile itself each time where Python is told
    # to keep no bytecode.
    run(PYTHON, "-m", "compileall", "-q", "adapters", "rules", "vttbridge")
    run(PYTHON, "-m", "pytest", f"--numprocesses={WORKERS}", *sys.argv[1:])


if __name__ == "__main__":
    main()
