"""Serve the practice game on the loopback address, to its own page only."""

import errno
import json
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from bot.errors import WordbotError
from bot.practice.host import Host
from bot.practice.settings import BadSetting
from dictionaries.errors import DictionaryError

MAX_REQUEST_BYTES = 256 * 1024
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".png": "image/png"}
_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'"


class PracticeServer(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share a port

    def __init__(self, host: Host, port: int) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
            raise WordbotError(f"Cannot listen on port {port}: {cause}. Choose another --port, or none.") from error
        self.host = host
        self.files = {f"/{path.name}": path.read_bytes() for path in (Path(__file__).parent / "page").iterdir()}

    def url(self, **settings: object) -> str:
        query = urlencode({key: value for key, value in settings.items() if value is not None})
        return f"http://127.0.0.1:{self.server_port}/" + (f"?{query}" if query else "")

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError | TimeoutError):  # a closed tab is no error
            super().handle_error(request, client_address)


@contextmanager
def serving(host: Host, port: int = 0) -> Iterator[PracticeServer]:
    with PracticeServer(host, port) as server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    server: PracticeServer
    timeout = 10

    def do_GET(self) -> None:
        if not self._is_own_page():
            return
        path = urlsplit(self.path).path
        name = "/index.html" if path == "/" else path
        if name in self.server.files:
            self._send(HTTPStatus.OK, self.server.files[name], _TYPES[Path(name).suffix])
        elif answer := {"/api/choices": self.server.host.choices, "/api/report": self.server.host.report}.get(path):
            self._send_json(HTTPStatus.OK, answer())
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")

    def do_POST(self) -> None:
        if not self._is_own_page():
            return
        host, length = self.server.host, self.headers.get("Content-Length", "")
        routes = {"check": host.check, "start": host.start, "paths": host.receive, "word": host.add_word}
        answer = {f"/api/{name}": route for name, route in routes.items()}.get(self.path)
        if answer is None:
            self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")
        elif not length.isdecimal():
            self._refuse(HTTPStatus.LENGTH_REQUIRED, "Send a Content-Length.")
        elif len(length) > 9 or int(length) > MAX_REQUEST_BYTES:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"Send at most {MAX_REQUEST_BYTES} bytes.")
        elif self.headers.get_content_type() != "application/json":
            self._refuse(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send application/json.")
        else:
            try:
                self._send_json(HTTPStatus.OK, answer(json.loads(self.rfile.read(int(length)))))
            except BadSetting as error:
                self._send_json(HTTPStatus.BAD_REQUEST, {"error": str(error), "setting": error.name})
            except (WordbotError, DictionaryError) as error:
                self._refuse(HTTPStatus.BAD_REQUEST, str(error))
            except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError) as error:
                self._refuse(HTTPStatus.BAD_REQUEST, f"The request is malformed ({error}).")

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal quiet."""

    def _is_own_page(self) -> bool:
        """Refuses other sites' scripts (Origin) and names that were pointed at this machine (Host)."""
        names = [f"{name}:{self.server.server_port}" for name in ("127.0.0.1", "localhost")]
        host = self.headers.get("Host")
        if host in names and self.headers.get("Origin") in (None, f"http://{host}"):
            return True
        self._refuse(HTTPStatus.FORBIDDEN, f"Open the game at {self.server.url()}.")
        return False

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        self._send_json(status, {"error": message})

    def _send_json(self, status: HTTPStatus, data: object) -> None:
        self._send(status, json.dumps(data).encode(), "application/json")

    def _send(self, status: HTTPStatus, body: bytes, kind: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", _POLICY)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)
