"""Changing the server while it runs: where it listens, and stopping it."""

import asyncio
import socket

import uvicorn

from warptable.engine.errors import WarptableError
from warptable.web.addresses import LOOPBACK, Network
from warptable.web.listening import BACKLOG, PortError, listen


class ServerControls:
    server: uvicorn.Server
    """Set once there is one. It is made from the app, which needs these controls first."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._switching = asyncio.Lock()

    def quit(self) -> None:
        """Stop as Ctrl-C does: requests that have begun are answered first."""
        self.server.should_exit = True

    async def set_lan(self, lan: bool) -> None:
        """Listen on every address, or on loopback alone. Connections to loopback stay open."""
        async with self._switching:
            if lan == self._network.lan:
                return
            # Linux lets no two listeners overlap, so the old one closes before the new one opens.
            self.server.servers.pop().close()
            try:
                await self._serve(listen(self._network.port, lan=lan))
            except PortError as error:
                await self._fall_back_to_loopback(error)
                if lan:
                    raise WarptableError(
                        f"Phones cannot join, because on the network port {self._network.port} "
                        f"{error.cause}. Nothing has changed."
                    ) from error
            self._network.lan = lan
            if not lan:
                self._disconnect_phones()

    async def _fall_back_to_loopback(self, error: PortError) -> None:
        try:
            await self._serve(listen(self._network.port, lan=False))
        except PortError:
            self.quit()
            raise WarptableError(
                f"Warptable has stopped, because port {self._network.port} {error.cause}. "
                "Every table is saved. Start it again."
            ) from error

    async def _serve(self, listener: socket.socket) -> None:
        """Hand a socket to uvicorn, which by itself takes them only as it starts."""
        server = self.server

        def connection() -> asyncio.Protocol:
            return server.config.http_protocol_class(  # type: ignore[call-arg]
                config=server.config,
                server_state=server.server_state,
                app_state=server.lifespan.state,
            )

        loop = asyncio.get_running_loop()
        server.servers.append(await loop.create_server(connection, sock=listener, backlog=BACKLOG))

    def _disconnect_phones(self) -> None:
        for connection in list(self.server.server_state.connections):
            own_end = connection.transport.get_extra_info("sockname")
            if not own_end or own_end[0] != LOOPBACK:
                connection.transport.abort()
