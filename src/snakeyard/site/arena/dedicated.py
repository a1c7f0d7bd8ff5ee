"""A process that does nothing but hold rooms for a site."""

import asyncio
import gc
import re
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import httpx
import structlog
from pydantic import AnyHttpUrl, ValidationError

from snakeyard.errors import InputError
from snakeyard.site.arena.directory import ORIGIN_PATTERN
from snakeyard.site.arena.gateway import open_gateway
from snakeyard.site.arena.rooms import Rooms
from snakeyard.site.arena.scorekeeper import Scorekeeper
from snakeyard.site.arena.settings import ArenaSettings
from snakeyard.site.arena.site_link import SiteLink
from snakeyard.site.background import in_background
from snakeyard.site.refusals import Refusal
from snakeyard.site.server import allow_many_sockets


def origin_of(site: str) -> str:
    """As a browser would send it."""
    try:
        url = AnyHttpUrl(site)
    except ValidationError:
        raise InputError(f"--site is {site!r}; give one like https://snakes.example") from None
    is_usual_port = url.port == {"http": 80, "https": 443}[url.scheme]
    return f"{url.scheme}://{url.host}" + ("" if is_usual_port else f":{url.port}")


def public_url(given: str | None, listener: socket.socket, origin: str) -> str:
    host, port = listener.getsockname()[:2]
    if not given and (host == "0.0.0.0" or ":" in host):  # noqa: S104 - naming it, not binding it
        raise InputError("say with --url where browsers reach this server, as ws://NAME:PORT")
    url = (given or f"ws://{host}:{port}").removesuffix("/")
    if not re.fullmatch(ORIGIN_PATTERN, url):
        raise InputError(f"--url is {url!r}; give ws://NAME:PORT or wss://NAME, with no path")
    if origin.startswith("https:") and url.startswith("ws:"):
        raise InputError("a page on https can open only wss://; give such an address with --url")
    return url


def run(
    listener: socket.socket,
    settings: ArenaSettings,
    origin: str,
    url: str,
    announce: Callable[[], None],
) -> None:
    """Serve until interrupted. `announce` is called once the site sends players here."""
    allow_many_sockets()
    structlog.configure(logger_factory=structlog.PrintLoggerFactory(sys.stderr))
    if sys.platform == "win32":
        asyncio.run(_serve(listener, settings, origin, url, announce))
    else:
        import uvloop

        uvloop.run(_serve(listener, settings, origin, url, announce))


async def _serve(
    listener: socket.socket,
    settings: ArenaSettings,
    origin: str,
    url: str,
    announce: Callable[[], None],
) -> None:
    if not settings.token:
        raise InputError("set SNAKEYARD_ARENA_TOKEN to the same secret as on the site")
    token = settings.token.get_secret_value()
    headers = {"Authorization": f"Bearer {token}"}
    async with httpx.AsyncClient(base_url=origin, headers=headers) as client:
        site = SiteLink(client)
        scorekeeper = Scorekeeper(site.post_scores)
        rooms = Rooms(settings, token, scorekeeper)
        try:
            # An empty batch finds a wrong token before the wait for the game to load.
            await site.post_scores({})
            await rooms.get_ready()
            gateway = await open_gateway(listener, rooms, origin)
            await site.beat(rooms, url)
        except Refusal as refusal:
            raise InputError(refusal.detail) from None
        # Collecting over all that start-up loaded would stall a tick.
        gc.freeze()
        try:
            async with in_background(scorekeeper.run, lambda: site.keep_beating(rooms, url)):
                terminated = _on_termination()
                announce()
                await terminated.wait()
        finally:
            gateway.close()
            await site.withdraw(rooms)
            rooms.close()
            await scorekeeper.flush()


def _on_termination() -> asyncio.Event:
    terminated = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has only Ctrl-C.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, terminated.set)
    return terminated
