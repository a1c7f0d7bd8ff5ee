"""Listening on a port."""

import errno
import gc
import socket
import sys
from collections.abc import Callable

import structlog
import uvicorn
from fastapi import FastAPI

from snakeyard.errors import InputError
from snakeyard.site.settings import Settings


def listen(settings: Settings) -> socket.socket:
    """Take the port before anything else is started, so that a clash is a one-line error."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=2048)
    except OSError as error:
        where = f"{settings.host} port {settings.port}"
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"{where} is in use; choose another with --port") from None
        raise InputError(f"cannot listen on {where}: {error.strerror}") from None
    except (TypeError, UnicodeError):
        raise InputError(f"{settings.host} is not a host name or address") from None


def run(
    app: FastAPI, listener: socket.socket, settings: Settings, announce: Callable[[str], None]
) -> None:
    """Serve until interrupted. `announce` gets the address once requests will be answered."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            # Collecting over all that start-up loaded would stall every live game.
            gc.freeze()
            # A turn makes no cycles, but its objects live long enough to be promoted, which by
            # default brings a full collection every few seconds.
            gc.set_threshold(100_000, 3, 2)
            if self.started:
                announce(address(listener))

    allow_many_sockets()
    structlog.configure(logger_factory=structlog.PrintLoggerFactory(sys.stderr))
    config = uvicorn.Config(
        app,
        log_level="warning",
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=5,
        ws="websockets-sansio",
        ws_max_size=settings.message_bytes,
        # Deflate more than doubles the cost of a frame, and ours are small.
        ws_per_message_deflate=False,
    )
    Server(config).run([listener])


def allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is 500 duels."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):  # noqa: S104 - naming the address, not binding it
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
