"""The real server on a network that never leaves this machine. It needs Linux, and no privileges.

Its sockets are tied to the loopback device. So one that listens on every address is reached at
127.0.0.2 as it would be by a phone, and one that listens on 127.0.0.1 is not.
"""

import socket
import sys

import pytest

from tests.serving import Server

LAN_ADDRESS = "127.0.0.2"
SHOWN_ADDRESS = "192.168.1.20"

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="It ties sockets to a device.")


class LanServer(Server):
    program = (sys.executable, "-m", "tests.pretend_lan")

    @property
    def lan_url(self):
        return f"http://{LAN_ADDRESS}:{self.port}"

    @property
    def listens_to_phones(self):
        with socket.socket() as phone:
            return phone.connect_ex((LAN_ADDRESS, self.port)) == 0


def _bind_on_loopback_device(listener, address, bind=socket.socket.bind):
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"lo")
    bind(listener, address)


if __name__ == "__main__":
    from warptable.cli.main import main
    from warptable.web import addresses

    socket.socket.bind = _bind_on_loopback_device
    addresses._adapters = lambda _moment: [("wlan0", SHOWN_ADDRESS)]
    main()
