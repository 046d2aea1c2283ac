"""Listening, and running the app on uvicorn."""

import errno
import gc
import os
import socket

import uvicorn

from warptable.engine.errors import WarptableError
from warptable.tables.store import Store
from warptable.web.addresses import Network
from warptable.web.app import create_app
from warptable.web.workers import stop_jobs

LARGEST_SOCKET_MESSAGE = 1024
OBJECTS_BETWEEN_COLLECTIONS = 5000
# Caddy reuses a connection for two minutes. If we hung up first, a form could meet a 502.
SECONDS_TO_KEEP_A_CONNECTION = 130


def listen(port: int, *, lan: bool) -> socket.socket:
    """Claim the port before anything is announced, so that a clash gets a plain message."""
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=512)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "is in use, perhaps by another Warptable"
        else:
            cause = f"cannot be used: {os.strerror(error.errno or 0).lower()}"
        raise WarptableError(f"Port {port} {cause}. Choose another with --port.") from error


def run(listener: socket.socket, store: Store, network: Network) -> None:
    # Accepted sockets inherit this. Without it, a small reply can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        create_app(store, network),
        interface="asgi3",
        ws="websockets-sansio",
        ws_max_size=LARGEST_SOCKET_MESSAGE,
        ws_per_message_deflate=False,  # It costs 100 KB a screen, and a home network needs none.
        log_level="warning",
        access_log=False,  # Paths hold join codes.
        server_header=False,
        proxy_headers=bool(network.public_url or network.trusted_proxies),
        forwarded_allow_ips=list(network.trusted_proxies) or None,
        timeout_keep_alive=SECONDS_TO_KEEP_A_CONNECTION,
        timeout_graceful_shutdown=2,
    )
    # The collector would otherwise stop every table to look through all that has been imported.
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    _Server(config).run(sockets=[listener])


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Stop the workers first, or uvicorn would wait for their requests and then break them."""
        stop_jobs()
        await super().shutdown(sockets)
