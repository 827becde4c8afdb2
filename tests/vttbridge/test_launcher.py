"""`vttbridge` with no command, and quitting from the console."""

import socket
import sys

import pytest
from websockets.exceptions import ConnectionClosed

from tests.bridge import PATIENCE, eventually
from tests.desktop import Desktop, fetch, redirect_of
from tests.process import Process, vttbridge
from tests.vttbridge.test_access import ADDON, paired_key
from vttbridge import limits
from vttbridge.cli.launcher import LOG_NAME
from vttbridge.store.database import FILE_NAME
from vttbridge.store.lock import only_bridge

KIRA = "add Kira kind=pc wt=12 st=11"


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path) as fresh:
        yield fresh


def patched(statement):
    """The program, after a statement has changed it."""
    imports = "from vttbridge.cli import launcher, main; from vttbridge.server import live_table"
    return [sys.executable, "-c", f"{imports}; {statement}; main()"]


def failure_shown(desktop, **variables):
    process = desktop.double_click(**variables)
    page = fetch(desktop.opened()).decode()
    assert process.wait(PATIENCE) == 1
    return page


def test_it_starts_the_bridge_finds_it_again_and_is_quit_from_the_console(desktop):
    first = desktop.double_click()
    console = desktop.console()
    console.do(KIRA)

    assert desktop.double_click().wait(PATIENCE) == 0
    again = desktop.console()
    again.do("damage Kira wounds=3")
    assert console.tokens["Kira"]["wounds"] == 3

    assert (again.welcome["is_host"], again.ask("quit")["ok"]) == (True, True)
    assert (first.wait(PATIENCE), [*desktop.data.glob("*-wal")]) == (0, [])
    desktop.double_click()
    assert desktop.console().tokens["Kira"]["wounds"] == 3


def test_impatient_clicks_all_open_the_one_bridge(desktop):
    processes = [desktop.double_click() for _ in range(3)]
    consoles = [desktop.console() for _ in processes]
    consoles[0].do(KIRA)
    assert all("Kira" in console.tokens for console in consoles)
    consoles[0].ask("quit")
    assert [process.wait(PATIENCE) for process in processes] == [0, 0, 0]


def test_quitting_does_not_wait_for_the_browser_to_close(desktop):
    desktop.browser_closed.clear()
    process = desktop.double_click()
    desktop.console().ask("quit")
    assert process.wait(PATIENCE) == 0


def test_no_key_is_in_the_browsers_arguments_or_the_desktops_log(desktop, tmp_path):
    log = tmp_path / "xsession-errors"
    with log.open("wb") as output:
        for _ in ("started", "found"):
            desktop.double_click(output)
            link = desktop.opened()
            assert desktop.console(link).welcome["is_host"]
            assert "vb_" not in desktop.browsers_argument
            assert redirect_of(desktop.browsers_argument) == link.partition("#")[0]
    assert log.read_text().count(link.partition("/#")[0]) == 2
    assert "vb_" not in log.read_text()


def test_whoever_reads_its_output_still_gets_the_link(desktop):
    with Process(env=desktop.environment) as started, Process(env=desktop.environment) as found:
        assert [each.connect().welcome["is_host"] for each in (started, found)] == [True, True]


def test_a_ticket_that_no_browser_has_used_runs_out(bridge, monkeypatch):
    monkeypatch.setattr(limits, "TICKET_SECONDS", 0)
    ticket = bridge.bridge.tickets.issue(bridge.gm_key)
    assert redirect_of(f"{bridge.url}/open/{ticket}") == f"{bridge.url}/"


def test_a_hosts_link_cannot_make_another_that_would_outlive_it(desktop):
    desktop.double_click()
    assert "command line" in desktop.console().ask("open-console")["error"]


def listening_on_ipv6(port):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("needs IPv6")
    return socket.create_server(("::1", port), family=socket.AF_INET6)


def test_its_link_cannot_lead_to_a_program_on_localhosts_other_address(desktop):
    with listening_on_ipv6(0) as taken:
        port = taken.getsockname()[1]
        process = desktop.double_click(VTTBRIDGE_PORT=port)
        assert f"Port {port} is already in use".encode() in fetch(desktop.opened())
        assert process.wait(PATIENCE) == 1
        doctor = vttbridge("doctor", "--port", port, "--data", desktop.data)
        assert f"Port {port} is not free" in doctor.stdout
    desktop.double_click(VTTBRIDGE_PORT=port)
    desktop.opened()
    assert fetch(f"http://[::1]:{port}/health") == b"vttbridge is running\n"


def test_no_key_goes_to_a_program_that_has_since_taken_the_port(bridge):
    bridge.stop()
    with socket.create_server(("127.0.0.1", bridge.port)) as successor:
        assert "not running" in vttbridge("do", "show", "--data", bridge.data).stderr
        successor.setblocking(False)
        with pytest.raises(BlockingIOError):
            successor.accept()


def test_only_the_host_may_quit(bridge):
    guest = bridge.gm.ask("make-key", role="gm", label="Guest")["reply"]["secret"]
    clients = [
        *map(bridge.connect, [bridge.gm_key, guest, bridge.key("player"), bridge.key("viewer")]),
        bridge.connect(paired_key(bridge), addon=ADDON),
    ]
    for client in clients:
        assert (client.welcome["is_host"], client.ask("quit")["ok"]) == (False, False)
    assert not bridge.bridge.quit_asked.is_set()


def test_a_port_in_use_is_shown_in_the_browser(desktop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in failure_shown(desktop, VTTBRIDGE_PORT=port)


def test_a_damaged_file_and_a_wrong_setting_are_shown_in_the_browser(desktop):
    folder = desktop.data / "R&D"
    folder.mkdir(parents=True)
    (folder / FILE_NAME).write_text("Not a database. " * 100)
    page = failure_shown(desktop, VTTBRIDGE_DATA=folder)
    assert "damaged" in page and "Zoë" in page and "R&amp;D" in page
    assert "port" in failure_shown(desktop, VTTBRIDGE_PORT="eighty").partition("<main>")[2]


def test_a_fault_of_its_own_is_shown_in_the_browser(desktop):
    desktop.program = patched("launcher.run_bridge = None")
    assert "TypeError" in failure_shown(desktop)


def test_a_bridge_of_another_version_is_named_and_not_opened_in_its_place(desktop):
    ours, desktop.program = desktop.program, patched("live_table.VERSION = '0.0.9'")
    desktop.double_click()
    link = desktop.opened()
    desktop.program = ours
    page = failure_shown(desktop)
    assert "vttbridge 0.0.9 is already running" in page
    assert f'<a href="{link.partition("/#")[0]}">' in page
    desktop.console(link).do(KIRA)


def test_it_gives_up_on_a_bridge_that_never_answers(desktop):
    desktop.program = patched("launcher.PATIENCE_SECONDS = 0")
    with only_bridge(desktop.data):
        assert "does not answer" in failure_shown(desktop)


def test_with_no_terminal_its_log_is_in_the_data_folder(desktop):
    desktop.program = patched("live_table.LiveTable.save_macros = None")
    desktop.double_click()
    link = desktop.opened()
    with pytest.raises(ConnectionClosed):
        desktop.console(link).ask("save-macros", macros=[])
    log = desktop.data / LOG_NAME
    eventually(lambda: log.exists() and "TypeError" in log.read_text("utf-8"))
    assert link.partition("key=")[2] not in log.read_text("utf-8")


def test_the_launchers_flags_are_not_dropped_before_a_command(tmp_path):
    run = vttbridge("--data", tmp_path, "backups")
    assert (run.returncode, "after `backups`" in run.stderr) == (2, True)
