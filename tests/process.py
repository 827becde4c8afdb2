"""The real `vttbridge` program, as a process of its own."""

import re
import signal
import subprocess
import sys

import pytest

from tests.bridge import PATIENCE, Client

PROGRAM = [sys.executable, "-m", "vttbridge"]


def vttbridge(*arguments, **options):
    command = [*PROGRAM, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=120, check=False, **options
    )


class Process:
    """Runs a command that serves, until it has printed its link."""

    def __init__(self, *arguments, program=PROGRAM, **options):
        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **options,
        )
        self._clients = []
        for line in self.process.stdout:
            if link := re.search(r"\S+:(\d+)/#key=(\S+)", line):
                self.link, self.port, self.key = link[0], int(link[1]), link[2]
                return
        raise AssertionError(self.process.communicate(timeout=PATIENCE)[1])

    def connect(self, key=None):
        self._clients.append(client := Client(self.port, key or self.key))
        return client

    def interrupt(self):
        """Presses Ctrl-C, and returns the exit code and the log."""
        if sys.platform == "win32":
            pytest.skip("Windows cannot send Ctrl-C to one process")
        self.process.send_signal(signal.SIGINT)
        log = self.process.communicate(timeout=PATIENCE)[1]
        return self.process.returncode, log

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.process.kill()
            self.process.communicate()
        for client in self._clients:
            client.close()


def serving(data, **options):
    return Process("serve", "--port", 0, "--data", data, **options)
