import socket
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.bridge import PATIENCE
from tests.browser.console.screen import button
from tests.browser_fixtures import accessibility_violations
from tests.desktop import Desktop


def test_the_host_quits_and_the_page_plays_on_after_the_next_start(visit, tmp_path):
    with Desktop(tmp_path) as desktop:
        process = desktop.double_click()
        link = desktop.opened()
        host = visit(link)
        host.click("Quit")
        button(host.dialog, "Quit vttbridge").click()
        expect(host.dialog).to_contain_text("vttbridge has quit")
        assert process.wait(PATIENCE) == 0
        expect(button(host.page, "Quit")).to_be_disabled()

        desktop.double_click(VTTBRIDGE_PORT=urlsplit(link).port)
        expect(host.dialog).to_have_count(0)
        expect(button(host.page, "Quit")).to_be_enabled()


def test_a_guest_has_no_quit_button(gm):
    expect(button(gm.page, "Keys and credits")).to_be_visible()
    expect(button(gm.page, "Quit")).to_have_count(0)


def test_a_failure_to_start_is_a_readable_page(page, tmp_path):
    with Desktop(tmp_path) as desktop, socket.create_server(("127.0.0.1", 0)) as taken:
        desktop.double_click(VTTBRIDGE_PORT=taken.getsockname()[1])
        page.goto(desktop.opened())
        expect(page.get_by_role("main")).to_contain_text("is already in use")
        assert accessibility_violations(page) == []
