"""Telling someone who double-clicked, and so may have no terminal, why the bridge did not run."""

import re
import secrets
import webbrowser
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Event, Thread

_BROWSER_SECONDS = 20
_ADDRESS = re.compile(r"https?://[\w.:\[\]-]*\w")
_FLAG_ADVICE = (
    "<p>Such a flag goes after the program's name: in a terminal, or in the Target of a Windows "
    "shortcut. For example, <code>vttbridge --port 8478</code>."
)
_PAGE = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<title>vttbridge cannot run</title>
<link rel="icon" href="data:,">
<style>
  html {{ background: #0b0e14; color: #e7ebf3; font: 17px/1.5 system-ui, sans-serif }}
  main {{ max-width: 36em; margin: 20vh auto; padding: 0 20px; overflow-wrap: anywhere }}
  pre {{ font-size: 13px; white-space: pre-wrap }}
  a {{ color: #f5c451 }}
</style>
<main><h1>vttbridge cannot run</h1><p>{message}</p><pre>{details}</pre></main>
"""


def show_failure(message: str, details: str = "") -> None:
    """Serves one page, as the disk may be full, and a browser from Snap opens no temporary file."""
    linked = _ADDRESS.sub(r'<a href="\g<0>">\g<0></a>', escape(message))
    if " --" in message:
        linked += _FLAG_ADVICE
    page = _PAGE.format(message=linked, details=escape(details)).encode(errors="backslashreplace")
    path, is_over = f"/{secrets.token_hex(8)}", Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path != path:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(page)))
            self.end_headers()
            self.wfile.write(page)
            is_over.set()

        def log_message(self, *_: object) -> None:
            pass

    def open_browser(port: int) -> None:
        if not webbrowser.open(f"http://127.0.0.1:{port}{path}"):
            is_over.set()

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        Thread(target=open_browser, args=[server.server_address[1]], daemon=True).start()
        is_over.wait(_BROWSER_SECONDS)
        server.shutdown()
