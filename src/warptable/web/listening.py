"""The listening socket, and whether the host has chosen to open it to phones."""

import errno
import os
import socket
from pathlib import Path

from warptable.engine.errors import WarptableError
from warptable.web.addresses import LOOPBACK

BACKLOG = 512
CHOICE_FILE = "let-phones-join.txt"


class PortError(WarptableError):
    """The port cannot be listened on."""

    def __init__(self, port: int, error: OSError) -> None:
        if error.errno == errno.EADDRINUSE:
            self.cause = "is in use, perhaps by another Warptable"
        else:
            self.cause = f"cannot be used: {os.strerror(error.errno or 0).lower()}"
        super().__init__(f"Port {port} {self.cause}. Choose another with --port.")


def listen(port: int, *, lan: bool) -> socket.socket:
    """Claim the port, on loopback alone or on every address."""
    try:
        listener = socket.create_server(("0.0.0.0" if lan else LOOPBACK, port), backlog=BACKLOG)
    except OSError as error:
        raise PortError(port, error) from error
    # Accepted sockets inherit this. Without it, a small reply can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def were_phones_let_in(folder: Path) -> bool:
    return os.path.isfile(folder / CHOICE_FILE)  # noqa: PTH113 (pathlib's raises if it may not look)


def remember_choice(folder: Path, *, lan: bool) -> None:
    """Keep the choice for the next start. "Off" is no file, so that a full disk can save it."""
    path = folder / CHOICE_FILE
    try:
        if lan:
            path.write_bytes(b"While this file is here, Warptable lets phones join.\n")
        else:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise WarptableError(
            f"That holds until Warptable stops, but could not be saved in {folder}: "
            f"{str(error.strerror).lower()}."
        ) from error
