"""The practice game's page and routes."""

from contextlib import AbstractContextManager

from bot.practice.host import Host
from bot.web import server
from bot.web.site import Site, json_routes, page_files


def practice_site(host: Host) -> Site:
    gets = {"choices": host.choices, "report": host.report}
    posts = {"check": host.check, "start": host.start, "paths": host.receive, "word": host.add_word}
    return Site(page_files(__file__), json_routes(gets, posts))


def serving(host: Host, port: int = 0) -> AbstractContextManager[server.Server]:
    """The game alone, on loopback."""
    return server.serving({"": practice_site(host)}, port)
