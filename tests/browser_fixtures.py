"""A pytest plugin with Chromium, its pages, and a server for stand-in tabletops.

Sync Playwright holds an event loop in the main thread for the whole session, so a test that
needs asyncio must run it in a thread of its own.
"""

import re
import threading
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import ClassVar

import pytest
from playwright.sync_api import expect, sync_playwright

from tools.chromium import find_chromium, find_headless_shell
from tools.deno import npm_file

TIMEOUT_MS = 30_000
# Firefox reports each failed attempt to reach a bridge that is off as an error of the page.
_FIREFOX_WITHOUT_A_BRIDGE = re.compile(
    r"Firefox can’t establish|The connection to ws"
    r"|.*/health\. \(Reason: CORS request did not succeed"
)
CHROMIUM_ARGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "playwright" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
    # A broken rule should show within seconds, not after the browser's minutes.
    items.sort(key=lambda item: [bool(item.get_closest_marker(m)) for m in ("browser", "slow")])


@pytest.fixture(scope="session")
def playwright():
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def chromium_path(playwright):
    return find_chromium(playwright) or pytest.fail("No Chromium. Run: python -m tools.chromium")


@pytest.fixture(scope="session")
def browser(playwright):
    shell = find_headless_shell()
    with playwright.chromium.launch(executable_path=shell, args=CHROMIUM_ARGS) as chromium:
        yield chromium


@pytest.fixture
def context(browser):
    with watched(browser.new_context()) as fresh:
        yield fresh


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture
def serve():
    """Give `serve(folder)`, which returns the folder's address until the test ends."""
    with ExitStack() as servers:
        yield lambda folder: servers.enter_context(serve_folder(folder))


@contextmanager
def watched(context):
    """Close a browser context on exit, and fail if any of its pages had an uncaught error."""
    errors = []
    context.set_default_timeout(TIMEOUT_MS)

    def note(event):
        if not _FIREFOX_WITHOUT_A_BRIDGE.match(event.error.message):
            errors.append(event.error.stack or event.error.message)

    context.on("weberror", note)
    with context:
        yield context
    if errors:
        pytest.fail("Uncaught in a page:\n" + "\n".join(errors), pytrace=False)


class _QuietHandler(SimpleHTTPRequestHandler):
    # Windows' registry may call .js plain text, which a browser will not run as a module.
    extensions_map: ClassVar = {".js": "text/javascript"}

    def log_message(self, *_):
        pass


@contextmanager
def serve_folder(folder):
    """Serve a folder on loopback, and yield its address with no trailing slash."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@cache
def _axe_source():
    return npm_file("axe-core", "axe.min.js").read_text(encoding="utf-8")


def accessibility_violations(page):
    """Run axe-core on a page or frame, and return a line for each element at fault."""
    if not page.evaluate("'axe' in globalThis"):
        page.evaluate(_axe_source())  # A script tag would be subject to the page's security policy.
    # Describing what passed, and sending it here, would take longer than the audit.
    audit = "axe.run({ resultTypes: ['violations'] }).then((results) => results.violations)"
    return [
        f"{violation['id']}: {violation['help']}: {node['html']}"
        for violation in page.evaluate(audit)
        for node in violation["nodes"]
    ]
