"""Reading memory by RetroArch's network commands, which are lines of text over UDP."""

import re
import socket
import time
from collections.abc import Sequence

from warptable.games.world.snes.memory import Console, ConsoleError, SilenceError, Span

SECONDS_TO_WAIT = 1
LARGEST_REPLY = 4096
COMMANDS = {"READ_CORE_MEMORY": 0x7E0000, "READ_CORE_RAM": 0}
"""With where each has work RAM. A core that gives no map of its memory answers only the second."""

_REPLY = re.compile(rb"(\w+) ([0-9a-f]{1,8}) (-1.*|(?:[0-9a-f]{2}\s*)+)", re.IGNORECASE | re.DOTALL)
_SILENT = "RetroArch is not answering. Start it, and turn on Network Commands in its settings."


class RetroArch(Console):
    name = "RetroArch"

    def __init__(self, host: str, port: int) -> None:
        self._address, self._commands = (host, port), list(COMMANDS)
        self._socket: socket.socket | None = None

    def read(self, spans: Sequence[Span]) -> list[bytes]:
        try:
            while self._commands:
                if found := self._ask(self._commands[0], spans):
                    return found
                del self._commands[0]
        except OSError:
            raise SilenceError(_SILENT) from None
        raise ConsoleError("RetroArch has no game running, or its core does not show its memory.")

    def close(self) -> None:
        if self._socket:
            self._socket.close()

    def _ask(self, command: str, spans: Sequence[Span]) -> list[bytes] | None:
        """RetroArch answers once a frame, so all are asked for at once. None if it refuses."""
        connection = self._socket or self._connect()
        wanted = {COMMANDS[command] + span.start: span.length for span in spans}
        for address, length in wanted.items():
            connection.send(f"{command} {address:x} {length}\n".encode())

        found: dict[int, bytes] = {}
        deadline = time.monotonic() + SECONDS_TO_WAIT
        while len(found) < len(wanted):
            if time.monotonic() > deadline:
                raise TimeoutError
            reply = _REPLY.fullmatch(connection.recv(LARGEST_REPLY))
            if not reply or reply[1].decode() != command:
                continue
            if reply[3].startswith(b"-1"):
                return None
            address, read = int(reply[2], 16), bytes.fromhex(reply[3].decode())
            if wanted.get(address) == len(read):
                found[address] = read
        return [found[address] for address in wanted]

    def _connect(self) -> socket.socket:
        """RetroArch listens on IPv4, so that is preferred where a name has both."""
        known = socket.getaddrinfo(*self._address, type=socket.SOCK_DGRAM)
        family, kind, _, _, address = min(known, key=lambda each: each[0] != socket.AF_INET)
        self._socket = socket.socket(family, kind)
        self._socket.settimeout(SECONDS_TO_WAIT)
        self._socket.connect(address)
        return self._socket
