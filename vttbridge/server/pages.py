"""The few things that the bridge serves over plain HTTP, from a fixed list."""

import asyncio
from http import HTTPStatus
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from vttbridge.addons import addon_file, addon_zip, archives, static_files
from vttbridge.server.tickets import TICKET_PATH, Tickets
from vttbridge.settings import Settings, is_loopback

_CONSOLE_ROUTES = ("", "player", "overlay")
# Not `mimetypes`: on Windows it reads the registry, where .js is often text/plain.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".zip": "application/zip",
}
_POLICY = (
    "default-src 'self'; connect-src 'self' ws: wss:; img-src 'self' data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'"
)


class Pages:
    def __init__(self, settings: Settings, tickets: Tickets) -> None:
        self._settings = settings
        self._tickets = tickets
        self._files = static_files()

    async def answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets the request go on to become a websocket."""
        host = next(iter(request.headers.get_all("Host")), "")
        if not self._is_our_name(host):
            refusal = "This bridge does not answer to that name. Behind a proxy, give --public-url."
            return _response(HTTPStatus.MISDIRECTED_REQUEST, refusal.encode())
        path = request.path.partition("?")[0].removeprefix("/")
        if path == "ws":
            return None
        if path == "health":
            response = _response(HTTPStatus.OK, b"vttbridge is running\n")
            # An add-on asks from its tabletop's page.
            response.headers["Access-Control-Allow-Origin"] = "*"
            return response
        if path.startswith(TICKET_PATH):
            key = self._tickets.redeem(path.removeprefix(TICKET_PATH))
            response = _response(HTTPStatus.SEE_OTHER, b"")
            response.headers["Location"] = f"/#key={key}" if key else "/"
            return response
        return await asyncio.to_thread(self._page, path, self._address(host))

    def _is_our_name(self, host: str) -> bool:
        """A page can point a name of its own at 127.0.0.1; only a certificate rules that out."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        public = self._settings.public_url
        return is_loopback(name) or bool(
            self._settings.tls_cert or (public and name == public.host)
        )

    def _address(self, host: str) -> str:
        if self._settings.public_url:
            return str(self._settings.public_url).rstrip("/")
        return f"{'https' if self._settings.tls_cert else 'http'}://{host}"

    def _page(self, path: str, address: str) -> Response:
        if path in _CONSOLE_ROUTES:
            path = "index.html"
        in_console = f"console/{path}" in self._files
        if in_console:
            body = self._files[f"console/{path}"].read_bytes()
        elif platform := archives().get(path):
            body = addon_zip(platform, address)
        elif path in self._files and not path.startswith("console/"):
            body = addon_file(path, address)
        else:
            return _response(HTTPStatus.NOT_FOUND, b"There is no such page.\n")

        response = _response(HTTPStatus.OK, body, PurePosixPath(path).suffix)
        # A tabletop fetches and frames its add-on from another origin, but never the console.
        if in_console:
            response.headers["Content-Security-Policy"] = f"{_POLICY}; frame-ancestors 'none'"
        else:
            response.headers["Content-Security-Policy"] = _POLICY
            response.headers["Access-Control-Allow-Origin"] = "*"
        return response


def _response(status: HTTPStatus, body: bytes, suffix: str = ".txt") -> Response:
    headers = {
        "Content-Type": _TYPES.get(suffix, "application/octet-stream"),
        "Content-Length": str(len(body)),
        "Cache-Control": "no-cache",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Connection": "close",
    }
    return Response(status, status.phrase, Headers(headers), body)
