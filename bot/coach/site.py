"""The coach's page and routes."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bot.coach.host import MAX_PICTURE_BYTES, Host
from bot.web.site import Site, answer, check_body, json_routes, page_files, read_body

_UPLOADS_AT_ONCE = 2  # the others wait with their bytes unread, which bounds the memory
_PICTURE = "application/octet-stream"


def coach_site(host: Host, is_local: bool) -> Site:
    """Only a page on this computer may follow its screen."""
    uploads = asyncio.Semaphore(_UPLOADS_AT_ONCE)

    async def upload(request: Request) -> Response:
        check_body(request, _PICTURE, MAX_PICTURE_BYTES)
        async with uploads:
            data = await read_body(request, _PICTURE, MAX_PICTURE_BYTES)
            return await answer(lambda: host.upload(data, dict(request.query_params)))

    async def picture(request: Request) -> Response:
        key, is_whole = request.path_params["key"], "whole" in request.query_params
        return await answer(lambda: Response(host.picture(key, is_whole), media_type="image/jpeg"))

    posts = {
        "read": host.read_again,
        "parse": host.parse,
        "solve": host.solve,
        "define": host.define,
        "spell": host.spell,
        "refuse": host.refuse,
        "restore": host.restore,
    }
    routes = json_routes(
        {"choices": lambda: host.choices() | {"isLocal": is_local}},
        posts | ({"follow": host.follow} if is_local else {}),
    )
    pictures = Route("/api/picture", upload, methods=["POST"]), Route("/api/picture/{key}", picture)
    return Site(page_files(__file__), [*routes, *pictures])
