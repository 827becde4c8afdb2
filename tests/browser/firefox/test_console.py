"""The console, the player page and the overlay."""

import gzip

import pytest
from playwright.sync_api import expect

from tests.bridge import eventually
from tests.browser.console import test_every_view as every_view
from tests.browser.console import test_whole_fight as whole_fight

pytestmark = pytest.mark.firefox

test_axe_finds_nothing = every_view.test_axe_finds_nothing
test_markup_in_a_name_stays_text = every_view.test_markup_in_a_name_stays_text

COUNT_ATTEMPTS = """() => {
  globalThis.attempts = { construct: 0, apply: 0 };
  const counted = (real, trap) =>
    new Proxy(real, { [trap]: (...call) => (attempts[trap]++, Reflect[trap](...call)) });
  globalThis.WebSocket = counted(WebSocket, "construct");
  globalThis.fetch = counted(fetch, "apply");
}"""


@pytest.mark.parametrize("fight", [whole_fight.test_ffg, whole_fight.test_d6], ids=["ffg", "d6"])
def test_a_whole_fight(fight, bridge, gm, visit, monkeypatch):
    # BiDi does not show a socket's frames, and what the bridge sends is the same for any browser.
    monkeypatch.setattr(whole_fight, "assert_kept_from", lambda *_: None)
    fight(bridge, gm, visit)


def test_an_exported_campaign_is_saved_whole(demo, gm, downloads):
    demo()
    gm.go("Settings", "Campaigns")
    gm.click("Export Test")
    file = downloads / "Test.vttbridge"
    eventually(lambda: file.exists() and file.stat().st_size > 0)
    assert b"Brannoc" in gzip.decompress(file.read_bytes())


def test_no_socket_fails_while_the_bridge_is_off_as_each_would_delay_the_next(bridge, gm):
    expect(gm.log).to_be_visible()
    gm.page.evaluate(COUNT_ATTEMPTS)
    bridge.stop()
    eventually(lambda: sum(gm.page.evaluate("attempts").values()) >= 4)
    assert gm.page.evaluate("attempts.construct") == 0
    bridge.start()
    bridge.gm.do("add Kira kind=pc wt=12 st=11")
    expect(gm.card("Kira")).to_be_visible()
