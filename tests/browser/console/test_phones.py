"""The recipe of docs/hosting.md, in the real Caddy, on loopback."""

import os
import re
import socket
import ssl
import subprocess
from base64 import b64encode
from shutil import which

import pytest
from playwright.sync_api import expect

from tests.bridge import RunningBridge, eventually
from tests.browser.console.conftest import DESKTOP, PHONE
from tests.browser.console.screen import Screen
from tests.browser_fixtures import CHROMIUM_ARGS, accessibility_violations, watched
from tools.chromium import find_headless_shell
from tools.deno import ROOT, npm_file

NAME = "bridge.example.org"
# Caddy is its own certificate authority, asks nobody anything and changes nothing on this computer.
ONLY_HERE = """{
  admin off
  auto_https disable_redirects
  default_bind 127.0.0.1
  local_certs
  ocsp_stapling off
  skip_install_trust
}
"""
SCAN = """async (png) => {
  const file = await fetch(`data:image/png;base64,${png}`);
  const picture = await createImageBitmap(await file.blob());
  const { width, height } = picture;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  return jsQR(canvas.getImageData(0, 0, width, height).data, width, height)?.data;
}"""


@pytest.fixture
def hosted(tmp_path):
    caddy = which("caddy") or pytest.skip("needs Caddy")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    recipe = re.search(r"(?s)```caddyfile\n(.*?)```", manual)[1].replace(NAME, f"{NAME}:{port}")
    bridge = RunningBridge(tmp_path / "data", public_url=f"https://{NAME}:{port}")
    (tmp_path / "Caddyfile").write_text(ONLY_HERE + recipe.replace(":8477\n", f":{bridge.port}\n"))
    homes = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
    with subprocess.Popen([caddy, "run"], cwd=tmp_path, env=os.environ | homes) as proxy:
        try:
            eventually(lambda: has_certificate(port))
            yield bridge
        finally:
            proxy.terminate()
            bridge.stop()


def has_certificate(port):
    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    try:
        with socket.create_connection(("127.0.0.1", port)) as line:
            trusting.wrap_socket(line, server_hostname=NAME).close()
    except OSError:
        return False
    return True


@pytest.fixture
def browser_with_the_name(playwright):
    flags = [flag.replace("=MAP *", f"=MAP {NAME} 127.0.0.1, MAP *") for flag in CHROMIUM_ARGS]
    with playwright.chromium.launch(executable_path=find_headless_shell(), args=flags) as chromium:
        yield chromium


def scanned(screenshot, camera):
    camera.evaluate(npm_file("jsqr", "dist/jsQR.js").read_text("utf-8"))
    return camera.evaluate(SCAN, b64encode(screenshot).decode())


@pytest.mark.parametrize("console_is_local", [False, True])
def test_a_player_scans_their_link_and_plays(hosted, browser_with_the_name, console_is_local):
    def device(viewport):
        fresh = browser_with_the_name.new_context(viewport=viewport, ignore_https_errors=True)
        return watched(fresh)

    public = hosted.bridge.url
    hosted.gm.do("add Kira kind=pc wt=12 st=11")
    with device(DESKTOP) as computer, device(PHONE) as phone:
        address = hosted.url if console_is_local else public
        gm = Screen(computer.new_page(), f"{address}/#key={hosted.gm_key}")
        link = gm.make_link("Player", "Kira")
        assert link.startswith(f"{public}/player#key=")
        expect(gm.page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
        assert accessibility_violations(gm.page) == []

        camera = phone.new_page()
        assert scanned(gm.page.screenshot(), camera) == link
        player = Screen(camera, link)
        expect(player.page.get_by_role("main")).to_contain_text("Kira")
        hosted.gm.do("damage Kira wounds=7")
        expect(player.page.get_by_role("main")).to_contain_text("7 wounds")


def test_a_link_that_no_phone_could_open_has_no_qr_code(gm):
    gm.make_link("Player")
    expect(gm.page.get_by_text("It opens on this computer only")).to_be_visible()
    expect(gm.page.get_by_role("img", name="QR code")).to_have_count(0)
