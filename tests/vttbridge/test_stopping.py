"""Every stop that gives notice leaves one whole file."""

import os
import shutil
import signal
import sys
import threading

import pytest

from tests.bridge import PATIENCE
from tests.process import serving
from tests.vttbridge.test_faults import HIT, WALL, stored
from vttbridge.cli.stopping import windows_handler
from vttbridge.store.database import FILE_NAME

unix_only = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and process limits")


@unix_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGQUIT"])
def test_a_signal_leaves_everything_in_the_one_file(tmp_path, name):
    with serving(tmp_path / "data") as bridge:
        bridge.connect().do(WALL, HIT)
        bridge.process.send_signal(signal.Signals[name])
        bridge.process.communicate(timeout=PATIENCE)
    assert (bridge.process.returncode, [*tmp_path.glob("data/*-wal")]) == (0, [])
    shutil.copy(tmp_path / "data" / FILE_NAME, tmp_path)
    assert stored(tmp_path, "SELECT count(*) FROM entries") == [(2,)]


@unix_only
def test_under_nohup_it_outlives_its_terminal(tmp_path):
    with serving(
        tmp_path, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)
    ) as bridge:
        bridge.process.send_signal(signal.SIGHUP)
        assert bridge.connect().do(WALL, HIT)["entry"] == 2


def test_a_closing_windows_console_is_held_until_the_bridge_has_stopped():
    asked, stopped = threading.Event(), threading.Event()
    handle = windows_handler(asked.set, stopped)
    ctrl_c, console_closed = 0, 2
    assert (handle(ctrl_c), asked.is_set()) == (False, False)
    windows = threading.Thread(target=handle, args=[console_closed])
    windows.start()
    assert asked.wait(PATIENCE)
    windows.join(0.05)
    assert windows.is_alive()
    stopped.set()
    windows.join()


@unix_only
def test_a_full_disk_that_also_holds_the_log_closes_no_socket(tmp_path):
    import resource  # noqa: PLC0415 - Windows has none

    with serving(
        tmp_path, preexec_fn=lambda: os.dup2(os.open("/dev/full", os.O_WRONLY), 2)
    ) as bridge:
        gm = bridge.connect()
        gm.do(WALL)
        resource.prlimit(bridge.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        assert "could not store that" in gm.attempt(HIT)["error"]
        resource.prlimit(bridge.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        gm.do(HIT)
