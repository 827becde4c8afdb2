import shutil
import socket
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.bridge import PATIENCE
from tests.browser.console.screen import Screen, button
from tests.conformance.drivers.foundry import Driver
from tests.conformance.story import Story
from tests.desktop import fetch
from tests.planarally.game import KIRA, Game
from tests.process import vttbridge
from tests.standins.planarally.people import Group
from tests.standins.planarally.server import StandIn
from vttbridge.addons import archives

pytestmark = pytest.mark.slow


@pytest.mark.browser
def test_a_roll_in_foundry_becomes_a_critical_that_outlasts_an_upgrade(
    desktop, bridge, unpack, page, request
):
    foundry = Driver(bridge, "ffg", request)
    foundry.open()
    story = Story(foundry)
    foundry.attack(critical=True)
    story.soon(lambda: len(foundry.shown("Kira").criticals) == 1)
    story.sees(story.script.after_critical_hit)
    [critical] = foundry.shown("Kira").criticals

    console = Screen(page, bridge.link)
    expect(console.log).to_contain_text(critical)
    console.click("Quit")
    button(console.dialog, "Quit vttbridge").click()
    assert bridge.process.wait(PATIENCE) == 0

    shutil.rmtree(desktop.program[0].parent)
    desktop.program = [unpack("Téléchargements (2)")]
    bridge.start()
    story.sees(story.script.after_critical_hit, criticals=[critical])
    bridge.gm.do("undo")
    story.sees(story.script.unhurt, criticals=[])


def test_a_second_start_a_backup_and_a_restore(desktop, bridge, tmp_path):
    backup = tmp_path / "Sauvegarde d’été"
    desktop.type("do", "add", "Ta’ra Vék", "kind=pc", "wt=12", "st=11")
    assert desktop.double_click().wait(PATIENCE) == 0
    desktop.console().do("damage @all wounds=3")
    desktop.type("backup", backup)
    assert "Ta’ra Vék suffers 4 wounds" in desktop.type("do", "damage @all wounds=4")
    bridge.quit()

    bridge.start()
    assert bridge.gm.tokens["Ta’ra Vék"]["wounds"] == 7
    bridge.quit()
    desktop.type("restore", backup)
    bridge.start()
    assert bridge.gm.tokens["Ta’ra Vék"]["wounds"] == 3
    assert "running, and answers" in desktop.type("doctor")


def test_a_port_in_use_is_shown_in_the_browser(desktop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        process = desktop.double_click(VTTBRIDGE_PORT=taken.getsockname()[1])
        assert b"is already in use" in fetch(desktop.opened())
        assert process.wait(PATIENCE) == 1


def test_the_browser_is_not_given_the_downloads_libraries(desktop, bridge):
    assert desktop.browsers_libraries == ""


def test_it_joins_planarally(bridge):
    with StandIn() as server, Group(server.address) as group:
        Game(bridge, group).connect().place("Kira", KIRA)
        bridge.quit()


def test_it_has_every_game_platform_and_add_on(desktop, bridge, tmp_path):
    script = tmp_path / "fight.txt"
    script.write_text(
        "table system=d6\nadd Han kind=character strength=3D\nattack Han damage=5D\nhelp\n"
        "remove Han\ntable system=ffg\nadd Kira kind=pc wt=9 st=9\ncrit Kira\nhelp\n"
    )
    for command in (["schema"], ["--version"], ["run", script, "--seed", 1, "--json"]):
        assert desktop.type(*command) == vttbridge(*command).stdout
    assert "backup" in desktop.type("--help")
    for path in archives():
        assert b"licenses.txt" in fetch(f"{bridge.url}/{path}")


def test_it_carries_the_licenses_of_what_it_holds(desktop):
    folder = Path(desktop.program[0]).parent / "licenses"
    for name, words in [
        ("python.txt", "PYTHON SOFTWARE FOUNDATION"),
        ("pydantic-2*", "MIT License"),
        ("libraries-in-console.txt", "preact"),
        ("icons.txt", "CC BY 3.0"),
    ]:
        assert words in next(folder.glob(name)).read_text("utf-8")
