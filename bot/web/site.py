"""A page's files and routes, and the limits on what may be sent to them."""

import asyncio
import io
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from bot.errors import BadSetting, WordbotError
from calibration.errors import LayoutError
from dictionaries.errors import DictionaryError

Json = dict[str, Any]
MAX_REQUEST_BYTES = 256 * 1024
_SENDING_SECONDS = 60
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".png": "image/png"}
_MALFORMED = ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError


@dataclass(frozen=True)
class Site:
    files: dict[str, bytes]
    api: Sequence[Route]

    def routes(self) -> list[Route]:
        async def send_file(request: Request) -> Response:
            name = request.path_params["name"] or "index.html"
            if name not in self.files:
                raise HTTPException(404, "There is no such page. Open the address that wordbot printed.")
            return Response(self.files[name], media_type=_TYPES[Path(name).suffix])

        return [*self.api, Route("/{name:path}", send_file)]


def page_files(package_file: str) -> dict[str, bytes]:
    """Those in the `page` folder beside a module, and those that all pages share."""
    folders = (Path(module).parent / "page" for module in (__file__, package_file))
    return {path.name: path.read_bytes() for folder in folders for path in folder.iterdir()}


def json_routes(gets: Mapping[str, Callable[[], Json]], posts: Mapping[str, Callable[[Json], Json]]) -> list[Route]:
    def route(name: str, method: str, work: Callable[..., Json]) -> Route:
        async def respond(request: Request) -> Response:
            if method == "GET":
                return await answer(work)
            body = await read_body(request, "application/json", MAX_REQUEST_BYTES)
            return await answer(lambda: work(json.loads(body)))

        return Route(f"/api/{name}", respond, methods=[method])

    return [route(name, "GET", gets[name]) for name in gets] + [route(name, "POST", posts[name]) for name in posts]


def check_body(request: Request, kind: str, most_bytes: int) -> None:
    """Before any of it is read. A form on another site cannot send either of the kinds that are asked for."""
    if "content-length" not in request.headers or "transfer-encoding" in request.headers:
        raise HTTPException(411, "Send a Content-Length.")
    if int(request.headers["content-length"]) > most_bytes:
        raise HTTPException(413, f"That is too much at once. Send at most {most_bytes:,} bytes.")
    if request.headers.get("content-type", "").partition(";")[0].strip() != kind:
        raise HTTPException(415, f"Send {kind}.")


async def read_body(request: Request, kind: str, most_bytes: int) -> bytes:
    check_body(request, kind, most_bytes)
    body = io.BytesIO()  # which, unlike a list of chunks, is never held twice
    try:
        async with asyncio.timeout(_SENDING_SECONDS):
            async for chunk in request.stream():
                body.write(chunk)
        return body.getvalue()
    except (TimeoutError, ClientDisconnect) as error:
        raise HTTPException(408, f"It did not arrive within {_SENDING_SECONDS} s. Send it again.") from error


async def answer(work: Callable[[], Json | Response]) -> Response:
    """In a thread, so that other requests go on meanwhile."""

    def respond() -> Response:
        try:
            result = work()
            return result if isinstance(result, Response) else _json(result)
        except BadSetting as error:
            return _json({"error": str(error), "setting": error.name}, 400)
        except (WordbotError, DictionaryError, LayoutError) as error:
            return _json({"error": str(error)}, 400)
        except _MALFORMED as error:
            return _json({"error": f"The request is malformed ({error})."}, 400)

    return await run_in_threadpool(respond)


def refusal(request: Request, error: Exception) -> Response:
    """Plain text for a person who opened the address, and JSON for a script."""
    assert isinstance(error, HTTPException)
    if "text/html" in request.headers.get("accept", ""):
        return PlainTextResponse(error.detail, error.status_code)
    return _json({"error": error.detail}, error.status_code)


def _json(data: Json, status: int = 200) -> Response:
    """In ASCII, since a file's name may hold bytes that are no text."""
    return Response(json.dumps(data, separators=(",", ":")), status, media_type=JSONResponse.media_type)
