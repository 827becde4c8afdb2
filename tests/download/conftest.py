import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.bridge import PATIENCE
from tests.desktop import Desktop

# What Windows cannot run a program without, and where each system keeps temporary files.
KEPT = ("SYSTEMROOT", "TEMP", "TMP", "TMPDIR")


@pytest.fixture(scope="session")
def archive():
    folder = os.environ.get("VTTBRIDGE_TEST_DOWNLOAD") or pytest.skip("needs a built download")
    [only] = Path(folder).iterdir()
    return only


@pytest.fixture
def unpack(archive, tmp_path):
    """`unpack(name)` gives the program, in a folder of that name."""

    def into(name):
        shutil.unpack_archive(archive, tmp_path / name)
        [program] = filter(Path.is_file, (tmp_path / name).glob("vttbridge/vttbridge*"))
        if archive.suffix == ".zip":
            program.chmod(0o755)  # Unlike the Finder, Python drops a zip's modes.
        return program

    return into


@pytest.fixture
def desktop(unpack, tmp_path):
    environment = {name: os.environ[name] for name in KEPT if name in os.environ}
    nothing_else = dict.fromkeys(["PATH", "HOME", "USERPROFILE"], str(tmp_path / "empty"))
    with Desktop(tmp_path, [unpack("Jeux de rôle")], environment | nothing_else) as fresh:
        yield fresh


class DownloadedBridge:
    """What the stand-in tabletops need of `RunningBridge`. Its dice are not loaded."""

    def __init__(self, desktop):
        self.desktop, self.port = desktop, 0
        self.start()

    def start(self):
        self.process = self.desktop.double_click(VTTBRIDGE_PORT=self.port)
        self.link = self.desktop.opened()
        self.url, self.port = self.link.partition("/#")[0], urlsplit(self.link).port
        self.gm = self.desktop.console(self.link)

    def quit(self):
        assert self.gm.ask("quit")["ok"]
        assert self.process.wait(PATIENCE) == 0

    def pairing_code(self):
        return self.gm.ask("start-pairing")["reply"]["code"]


@pytest.fixture
def bridge(desktop):
    return DownloadedBridge(desktop)
