"""Who may ask, and what the browser may do with the answers."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bot.web.site import refusal

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # a link to Wiktionary must not take the secret along
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@dataclass(frozen=True)
class Guard:
    """Refuses other sites' scripts (Origin), names that were pointed at this machine (Host) and a wrong secret."""

    app: ASGIApp
    hosts: Collection[str]
    secret: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope)
        refused = HTTPException(403, "Open the whole address that wordbot printed.")
        await (self.app if self._admits(request) else refusal(request, refused))(scope, receive, send_with_headers)

    def _admits(self, request: Request) -> bool:
        host = request.headers.get("host")
        first_part = request.scope["raw_path"][1:].partition(b"/")[0]
        return (
            host in self.hosts
            and request.headers.get("origin") in (None, f"http://{host}")
            and (not self.secret or secrets.compare_digest(first_part, self.secret.encode()))
        )
