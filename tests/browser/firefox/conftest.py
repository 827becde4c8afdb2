from shutil import which

import pytest
from playwright.sync_api import Locator

from tests.browser.console.conftest import _console_built, demo, gm, player_of, visit  # noqa: F401

# Playwright's profile already turns off updates, Safe Browsing, studies and most telemetry.
OFFLINE = {
    "browser.region.update.enabled": False,
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def browser(playwright, downloads):
    program = which("firefox-esr") or which("firefox") or pytest.skip("needs Firefox")
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    with playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=program,
        firefox_user_prefs=OFFLINE | saving,
        downloads_path=downloads,
    ) as firefox:
        yield firefox


@pytest.fixture(autouse=True)
def _fill_replaces_a_number(monkeypatch):
    """Through BiDi, Playwright types after the number that a field already holds."""
    fill = Locator.fill

    def replace(field, value):
        if field.get_attribute("type") == "number":
            field.press("ControlOrMeta+a")
            field.press("Delete")
        fill(field, value)

    monkeypatch.setattr(Locator, "fill", replace)
