"""Where a console is reached, as people type it."""

import re
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from warptable.engine.errors import WarptableError
from warptable.engine.wording import quote
from warptable.games.world.snes.memory import Console
from warptable.games.world.snes.retroarch import RetroArch

THIS_COMPUTER, RETROARCH_PORT, USB2SNES_PORT = "127.0.0.1", 55355, 23074


class Address(NamedTuple):
    scheme: Literal["udp", "ws", "wss"]
    host: str
    port: int
    path: str = ""

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}:{self.port}{self.path}"

    def open(self) -> Console:
        if self.scheme == "udp":
            return RetroArch(self.host, self.port)
        from warptable.games.world.snes.usb2snes import Usb2Snes  # Late, as it is slow to load.

        return Usb2Snes(str(self))


def retroarch_at(typed: str) -> Address:
    """What is left out of an address is the usual, so a blank one is this computer's."""
    return _read_address(typed, Address("udp", THIS_COMPUTER, RETROARCH_PORT), "RetroArch")


def usb2snes_at(typed: str) -> Address:
    secure = typed.strip().lower().startswith("wss:")
    usual = Address("wss" if secure else "ws", THIS_COMPUTER, USB2SNES_PORT)
    return _read_address(typed, usual, "SNI or QUsb2Snes")


def _read_address(typed: str, usual: Address, program: str) -> Address:
    refusal = WarptableError(
        f"{quote(typed)} is no address for {program}. "
        f"Its usual one is {str(usual).removeprefix('udp://')}."
    )
    text = typed.strip()
    text = f":{text}" if text.isdecimal() else text
    try:
        parts = urlsplit(text if "://" in text else f"{usual.scheme}://{text}")
        host, port = parts.hostname or usual.host, usual.port if parts.port is None else parts.port
        host.encode("idna")
    except ValueError:
        raise refusal from None
    is_plain = re.fullmatch(r"[\w.:%-]+(/[\w./-]*)?", host + parts.path, re.ASCII)
    if parts.scheme != usual.scheme or not port or not is_plain:
        raise refusal
    return usual._replace(host=host, port=port, path=parts.path.rstrip("/"))
