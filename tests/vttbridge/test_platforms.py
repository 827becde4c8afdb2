"""The process knows of platforms only through what they declare."""

import re
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

import vttbridge
from adapters.core.addon import addons
from adapters.core.platform import platform_ids
from adapters.core.service import services
from vttbridge.addons import STATIC

SOURCE = Path(vttbridge.__file__).parent


def test_no_file_of_the_process_or_the_console_names_a_platform():
    named = re.compile("|".join(platform_ids()), re.IGNORECASE)
    files = (path for path in SOURCE.rglob("*") if path.is_file() and path.suffix != ".pyc")
    texts = {
        path.relative_to(SOURCE).as_posix(): path.read_text(encoding="utf-8")
        for path in files
        if STATIC not in path.parents
    }
    assert {"console/main.tsx", "server/bridge.py"} <= texts.keys()
    assert [name for name, text in texts.items() if named.search(f"{name} {text}")] == []


@pytest.mark.parametrize("id", platform_ids())
def test_a_platform_has_either_an_addon_or_a_service(id):
    assert (id in addons()) != (id in services())


def test_every_download_that_the_console_offers_is_served(bridge):
    listed = bridge.gm.ask("list-platforms")["reply"]["platforms"]
    guides = [platform["addon"] for platform in listed if platform["addon"]]
    paths = {guide[key] for guide in guides for key in ("manifest", "archive")} - {None}
    assert paths == {
        "/foundry/module.json",
        "/foundry/module.zip",
        "/owlbear/manifest.json",
        "/roll20/extension.zip",
    }
    for path in paths:
        with build_opener(ProxyHandler({})).open(f"{bridge.url}{path}") as response:
            assert response.read()[:1] == (b"P" if path.endswith(".zip") else b"{")


def test_a_slip_in_an_account_is_explained_in_the_terms_of_its_form(bridge):
    account = {"address": "http://127.0.0.1:9", "campaign": "Rim", "username": "bot"}
    error = bridge.gm.ask("connect-planarally", account=account)["error"]
    assert ("password` is missing" in error, "invitation" in error.lower()) == (True, False)
