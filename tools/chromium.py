"""Finds Chromium for the browser tests. Run as a module, installs it if there is none.

The tests use two builds. The headless shell opens a page in a quarter of the time, but only the
whole browser has extensions and site settings.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

PLAYWRIGHT = [sys.executable, "-m", "playwright"]


def _on_path() -> str | None:
    # Not Google Chrome, which refuses to load an extension from the command line.
    return shutil.which("chromium") or shutil.which("chromium-browser")


def find_chromium(playwright: Playwright) -> str | None:
    downloaded = playwright.chromium.executable_path
    return _on_path() or (downloaded if Path(downloaded).exists() else None)


def find_headless_shell() -> str | None:
    """The system's shell, else its whole browser. None stands for Playwright's own shell."""
    return shutil.which("chromium-headless-shell") or _on_path()


def _succeeds(*command: str) -> bool:
    return subprocess.run(command, check=False).returncode == 0


def _download() -> bool:
    """Fetches whichever of Playwright's two builds is missing."""
    return _succeeds(*PLAYWRIGHT, "install", "chromium")


def _install() -> bool:
    has_apt = shutil.which("apt-get") is not None
    if _download():
        return not has_apt or _succeeds(*PLAYWRIGHT, "install-deps", "chromium")
    if sys.platform != "linux" or not has_apt:
        return False
    print("Playwright's download failed, so installing the system's Chromium packages.", flush=True)
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    packages = ["chromium", "chromium-headless-shell", "fonts-dejavu-core", "fonts-liberation"]
    install = ["install", "--yes", "--no-install-recommends", *packages]
    return _succeeds(*apt, "update") and _succeeds(*apt, *install)


def main() -> None:
    if _on_path():
        return
    with sync_playwright() as playwright:
        found = find_chromium(playwright)
    if not (_download() if found else _install()):
        sys.exit("Could not install Chromium. Install it yourself and put `chromium` on PATH.")


if __name__ == "__main__":
    main()
