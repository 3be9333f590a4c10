"""Serve pages from a thread, for as long as a block lasts."""

import errno
import socket
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from urllib.parse import urlencode

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse
from starlette.routing import BaseRoute, Mount, Route

from bot.errors import WordbotError
from bot.web.guard import Guard
from bot.web.site import Site, refusal

LOOPBACK = "127.0.0.1"
_STOPPING_SECONDS = 3
_WEB_PORT = 80  # which a browser leaves out of Host


@dataclass(frozen=True)
class Server:
    sites: Mapping[str, Site]
    address: str
    port: int
    secret: str

    def url(self, **settings: object) -> str:
        query = urlencode({key: value for key, value in settings.items() if value is not None})
        return f"http://{self.address}:{self.port}/" + (self.secret and f"{self.secret}/") + (query and f"?{query}")


@contextmanager
def serving(sites: Mapping[str, Site], port: int = 0, address: str = LOOPBACK, secret: str = "") -> Iterator[Server]:
    """`sites` are by their folder in the address, such as "" or "/practice". All lie below the secret, if any."""
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(address, port))
        port = listener.getsockname()[1]
        names = [address, "localhost"] if address == LOOPBACK else [address]
        hosts = [name if port == _WEB_PORT else f"{name}:{port}" for name in names]
        app = Starlette(routes=_routes(sites, secret and f"/{secret}"), exception_handlers={HTTPException: refusal})
        config = uvicorn.Config(
            Guard(app, hosts, secret),
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            log_config=None,
            log_level="error",
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        stack.callback(thread.join, _STOPPING_SECONDS)
        stack.callback(setattr, server, "should_exit", True)
        yield Server(sites, address, port, secret)


def _routes(sites: Mapping[str, Site], root: str) -> Sequence[BaseRoute]:
    """A page names its files relative to its folder, so its address needs the closing slash."""
    folders = sorted(sites, reverse=True)
    slashes = [Route(root + name, RedirectResponse(f"{root}{name}/")) for name in folders if root + name]
    return [*slashes, *(Mount(root + name, routes=sites[name].routes()) for name in folders)]


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise WordbotError(f"Cannot listen on port {port}: {cause}. Choose another --port, or none.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a short answer waits 40 ms behind its headers
    return listener
