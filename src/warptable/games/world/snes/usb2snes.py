"""Reading memory by usb2snes, the WebSocket protocol of SNI and QUsb2Snes."""

from collections.abc import Sequence
from contextlib import ExitStack

import msgspec
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from warptable.games.world.snes.memory import Console, ConsoleError, SilenceError, Span

SECONDS_TO_WAIT = 3
WORK_RAM = 0xF50000
CARTRIDGE_MENUS = ("/menu.bin", "/m3nu.bin")

_NOT_UNDERSTOOD = "What answered is not SNI or QUsb2Snes."


class _Reply(msgspec.Struct, rename="pascal"):
    results: list[str] | None = None


class Usb2Snes(Console):
    def __init__(self, url: str) -> None:
        self._url, self.name = url, "usb2snes"
        self._socket: ClientConnection | None = None
        self._opened = ExitStack()

    def read(self, spans: Sequence[Span]) -> list[bytes]:
        try:
            connection = self._socket or self._attach()
            return [_get(connection, span) for span in spans]
        except (OSError, WebSocketException):  # It reports any error by hanging up.
            raise SilenceError("SNI or QUsb2Snes is not answering.") from None

    def close(self) -> None:
        self._opened.close()

    def _attach(self) -> ClientConnection:
        connecting = connect(
            self._url,
            proxy=None,
            compression=None,
            ping_interval=None,
            open_timeout=SECONDS_TO_WAIT,
            close_timeout=SECONDS_TO_WAIT,
        )
        connection = self._socket = self._opened.enter_context(connecting)
        if not (devices := _ask(connection, "DeviceList")):
            raise ConsoleError("SNI or QUsb2Snes is running, but has found no console or emulator.")
        self.name = devices[0]
        _send(connection, "Attach", self.name)
        _send(connection, "Name", "Warptable")
        if any(each.endswith(CARTRIDGE_MENUS) for each in _ask(connection, "Info")):
            raise ConsoleError("The cartridge is at its menu. Start the game.")
        return connection


def _send(connection: ClientConnection, opcode: str, *operands: str) -> None:
    request = {"Opcode": opcode, "Space": "SNES", "Operands": operands}
    connection.send(msgspec.json.encode(request).decode())


def _ask(connection: ClientConnection, opcode: str) -> list[str]:
    _send(connection, opcode)
    try:
        return msgspec.json.decode(connection.recv(SECONDS_TO_WAIT), type=_Reply).results or []
    except (msgspec.DecodeError, UnicodeError):
        raise ConsoleError(_NOT_UNDERSTOOD) from None


def _get(connection: ClientConnection, span: Span) -> bytes:
    """The bytes may come in several messages."""
    _send(connection, "GetAddress", f"{WORK_RAM + span.start:X}", f"{span.length:X}")
    read = b""
    while len(read) < span.length:
        part = connection.recv(SECONDS_TO_WAIT)
        if isinstance(part, str) or not 0 < len(part) <= span.length - len(read):
            raise ConsoleError(_NOT_UNDERSTOOD)
        read += part
    return read
