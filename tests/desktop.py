"""A computer on which someone double-clicks `vttbridge`, and its stand-in for a browser."""

import os
import queue
import shlex
import subprocess
import sys
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from socketserver import StreamRequestHandler, TCPServer
from urllib.parse import urljoin, urlsplit
from urllib.request import ProxyHandler, build_opener

from tests.bridge import PATIENCE, Client
from tests.process import PROGRAM

# As some browsers do, it returns only once it is closed: here, when the desktop hangs up.
_BROWSER = """import os, socket, sys
with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as desktop:
    desktop.sendall(f"{sys.argv[2]} {os.environ.get('LD_LIBRARY_PATH', '')}\\n".encode())
    desktop.recv(1)
"""


def fetch(address):
    with build_opener(ProxyHandler({})).open(address, timeout=PATIENCE) as response:
        return response.read()


def redirect_of(address):
    parts = urlsplit(address)
    with closing(HTTPConnection(parts.netloc, timeout=PATIENCE)) as connection:
        connection.request("GET", parts.path)
        return urljoin(address, connection.getresponse().headers["Location"])


class Desktop(ExitStack):
    """Programs get no terminal. Each page that one opens comes from `opened`."""

    def __init__(self, folder, program=PROGRAM, environment=os.environ):
        super().__init__()
        self.program, self.data = program, folder / "Données de Zoë"
        self.browser_closed = threading.Event()
        self.browser_closed.set()
        self.browsers_argument = self.browsers_libraries = None
        self._opened = queue.Queue()
        script = folder / "browser.py"
        script.write_text(_BROWSER)
        browser = shlex.join([sys.executable, str(script), str(self._listen())])
        self.environment = {
            **environment,
            "BROWSER": f"{browser} %s",
            "VTTBRIDGE_DATA": str(self.data),
            "VTTBRIDGE_PORT": "0",
        }

    def _listen(self):
        desktop = self

        class Tab(StreamRequestHandler):
            def handle(self):
                address, _, libraries = self.rfile.readline().decode().partition(" ")
                desktop.browsers_libraries = libraries.strip()
                desktop._opened.put(address)
                desktop.browser_closed.wait()

        server = self.enter_context(TCPServer(("127.0.0.1", 0), Tab))
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        self.callback(server.shutdown)
        self.callback(self.browser_closed.set)
        return server.server_address[1]

    def double_click(self, output=subprocess.DEVNULL, **variables):
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        environment = self.environment | {name: str(value) for name, value in variables.items()}
        process = self.enter_context(subprocess.Popen(self.program, env=environment, **streams))
        # Not `kill`, which a packager's outer program could not pass on.
        self.callback(process.terminate)
        return process

    def type(self, *arguments):
        """Runs a command, sees it succeed, and returns what it printed."""
        command = [*self.program, *map(str, arguments)]
        run = subprocess.run(
            command, env=self.environment, capture_output=True, encoding="utf-8", check=False
        )
        assert run.returncode == 0, run.stderr + run.stdout
        return run.stdout

    def opened(self):
        """Where the next tab ends up."""
        address = self.browsers_argument = self._opened.get(timeout=2 * PATIENCE)
        return redirect_of(address) if "/open/" in address else address

    def console(self, link=None):
        """A client with the key of that link, or of the next that is opened."""
        parts = urlsplit(link or self.opened())
        client = Client(parts.port, parts.fragment.removeprefix("key="))
        self.callback(client.close)
        return client
