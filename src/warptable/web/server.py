"""Running the app on uvicorn."""

import gc
import socket

import uvicorn

from warptable.tables.store import Store
from warptable.web.addresses import Network
from warptable.web.app import create_app
from warptable.web.instances import Instance
from warptable.web.passphrase import Passphrase
from warptable.web.server_controls import ServerControls
from warptable.web.workers import stop_jobs

LARGEST_SOCKET_MESSAGE = 1024
OBJECTS_BETWEEN_COLLECTIONS = 5000
# Caddy reuses a connection for two minutes. If we hung up first, a form could meet a 502.
SECONDS_TO_KEEP_A_CONNECTION = 130


def run(
    listener: socket.socket,
    store: Store,
    network: Network,
    passphrase: Passphrase | None,
    instance: Instance,
) -> None:
    controls = ServerControls(network)
    config = uvicorn.Config(
        create_app(store, network, passphrase, controls, instance),
        interface="asgi3",
        ws="websockets-sansio",
        ws_max_size=LARGEST_SOCKET_MESSAGE,
        ws_per_message_deflate=False,  # It costs 100 KB a screen, and a home network needs none.
        log_level="warning",
        access_log=False,  # Paths hold join codes.
        server_header=False,
        proxy_headers=network.has_a_proxy,
        forwarded_allow_ips=list(network.trusted_proxies) or None,
        timeout_keep_alive=SECONDS_TO_KEEP_A_CONNECTION,
        timeout_graceful_shutdown=2,
    )
    # The collector would otherwise stop every table to look through all that has been imported.
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    controls.server = _Server(config)
    controls.server.run(sockets=[listener])


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Stop the workers first, or uvicorn would wait for their requests and then break them."""
        stop_jobs()
        await super().shutdown(sockets)
