"""What happens in the instant after the page first shows is not lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.console.screen import Screen

# A page cannot resize itself, so its media queries are ours to answer.
AS_THE_FIGHT_SHOWS = """
const wide = Object.assign(new EventTarget(), { matches: true });
globalThis.matchMedia = () => wide;
new MutationObserver((_, observer) => {
  if (!document.querySelector(".fight")) return;
  observer.disconnect();
  ACT
}).observe(document, { childList: true, subtree: true });
"""


@pytest.fixture
def open_and(page, bridge):
    def open_page(act):
        page.add_init_script(AS_THE_FIGHT_SHOWS.replace("ACT", act))
        return Screen(page, f"{bridge.url}/#key={bridge.gm_key}")

    return open_page


def test_a_narrowed_window(open_and):
    gm = open_and("wide.matches = false; wide.dispatchEvent(new Event('change'))")
    expect(gm.page.locator(".narrow")).to_be_visible()


def test_a_followed_link(open_and):
    gm = open_and("history.pushState(null, '', '#library'); dispatchEvent(new Event('hashchange'))")
    expect(gm.region("Library")).to_be_visible()


def test_a_pressed_shortcut(open_and):
    gm = open_and("dispatchEvent(new KeyboardEvent('keydown', { key: 'n' }))")
    expect(gm.region("Turn tracker")).to_contain_text("Round 2")
