"""The stand-in Foundry's server: it serves the page and keeps one world for all its users."""

import json
import mimetypes
import threading
import time
import zipfile
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response
from websockets.sync.server import serve

from tools.deno import npm_file

PAGE = Path(__file__).parent / "page"
STAMPS = {"create": "createdTime", "update": "modifiedTime"}
# For the pictures of Foundry's own, and of the module that the samples come from.
CORE_ICON = (
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">'
    b'<circle cx="1" cy="1" r="1" fill="teal"/></svg>'
)


class WorldServer:
    """Orders the users' changes. Each page applies them, and replays them all when it loads."""

    def __init__(self, edition, documents):
        self.changes = []
        self.modules = []
        self._edition = edition
        self._world = {
            "id": "outer-reach",
            "system": edition.system,
            "generation": edition.generation,
            "real": edition.folder is not None,
        }
        self._documents = documents
        self._files = {
            f"/{path.relative_to(PAGE).as_posix()}": path.read_bytes() for path in PAGE.rglob("*.*")
        }
        self._users = {}
        self._lock = threading.Lock()
        self._server = serve(
            self._attend, "127.0.0.1", 0, process_request=self._serve_file, max_size=None
        )
        self.url = f"http://127.0.0.1:{self._server.socket.getsockname()[1]}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._server.shutdown()

    def install(self, archive):
        """Unpack a module's zip and enable it, for the pages that load from now on."""
        with zipfile.ZipFile(BytesIO(archive)) as module:
            [manifest_path] = (name for name in module.namelist() if name.endswith("module.json"))
            manifest = json.loads(module.read(manifest_path))
            for name in module.namelist():
                inside = name.removeprefix(manifest_path.removesuffix("module.json"))
                self._files[f"/modules/{manifest['id']}/{inside}"] = module.read(name)
        self.modules = [manifest]

    def upgrade_foundry(self, generation):
        self._world["generation"] = generation

    def uninstall(self):
        self.modules = []
        self._files = {p: body for p, body in self._files.items() if not p.startswith("/modules/")}

    def _serve_file(self, connection, request):
        path = urlsplit(request.path).path
        if path == "/socket":
            return None
        if (body := self._file(unquote(path))) is None:
            return connection.respond(404, f"No file {path}")
        headers = {
            "Content-Type": mimetypes.guess_type(path)[0] or "text/plain",
            "Content-Length": str(len(body)),
            "Connection": "close",
        }
        return Response(200, "OK", Headers(headers), body)

    def _file(self, path):
        if path.startswith(("/icons/", "/ui/", "/modules/ffg-oggdude/")):
            return CORE_ICON
        if path.startswith("/vendor/"):
            return _library(Path(path).stem)
        inside = path.removeprefix(f"/systems/{self._edition.system}/")
        if self._edition.folder and inside != path and path not in self._files:
            file = self._edition.folder / inside
            return file.read_bytes() if file.is_file() else None
        return self._files.get(path)

    def _attend(self, connection):
        [user] = parse_qs(urlsplit(connection.request.path).query)["user"]
        with self._lock:
            self._users[connection] = user
            world = {
                "kind": "world",
                "world": self._world,
                "documents": self._documents,
                "changes": self.changes,
                "modules": self.modules,
                "online": list(self._users.values()),
            }
            _send([connection], world)
            self._announce()
        with suppress(ConnectionClosed):
            for text in connection:
                with self._lock:
                    self._pass_on(connection, json.loads(text))
        with self._lock:
            del self._users[connection]
            self._announce()

    def _announce(self):
        _send(self._users, {"kind": "presence", "online": list(self._users.values())})

    def _pass_on(self, sender, packet):
        if packet["kind"] == "echo":
            _send([sender], packet)
            return
        if packet["kind"] == "change":
            if packet["type"] == "ChatMessage" and (stamp := STAMPS.get(packet["action"])):
                for message in packet["data"]:
                    message["_stats"] = {stamp: time.time_ns() // 1_000_000}
            self.changes.append(packet)
            _send(self._users, packet)
            return
        # A module's socket: the server names the sender, and a broadcast skips the sending tab.
        named = packet.get("recipients")
        recipients = [
            connection
            for connection, user in self._users.items()
            if (connection is not sender if named is None else user in named)
        ]
        _send(recipients, packet | {"sender": self._users[sender]})


@cache
def _library(name):
    """Foundry gives every system jQuery and Handlebars."""
    return npm_file(name, f"dist/{name}.min.js").read_bytes()


def _send(connections, packet):
    for connection in connections:
        with suppress(ConnectionClosed):
            connection.send(json.dumps(packet))
