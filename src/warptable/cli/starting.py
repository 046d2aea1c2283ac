"""Claims the server's port, unless this data folder has a server already."""

import socket
import time
from pathlib import Path

from msgspec import Struct

from warptable.engine.errors import WarptableError
from warptable.kit.console import complain, say
from warptable.web.addresses import Network
from warptable.web.instances import find_running
from warptable.web.listening import PortError, listen, were_phones_let_in

SECONDS_FOR_A_TWIN_TO_LEAVE_ITS_NOTE = 0.5


class AlreadyRunning(Struct):
    url: str


def claim_port(
    network: Network, folder: Path, fingerprint: str | None, *, is_port_given: bool
) -> socket.socket | AlreadyRunning:
    """Listen, and set `network` to where. Asking for another port starts another server.

    The running one is looked for first: macOS and Windows would let --lan listen beside it.
    """
    port = network.port if is_port_given else None
    if running := _find(network, folder, fingerprint, port):
        return running
    try:
        listener = _listen(network, folder)
    except PortError:
        time.sleep(SECONDS_FOR_A_TWIN_TO_LEAVE_ITS_NOTE)  # A double click can start two at once.
        if running := _find(network, folder, fingerprint, port):
            return running
        raise
    network.port = listener.getsockname()[1]
    return listener


def _listen(network: Network, folder: Path) -> socket.socket:
    # Behind a proxy no page has the switch, so nothing could turn it off again.
    if network.lan or network.has_a_proxy or not were_phones_let_in(folder):
        return listen(network.port, lan=network.lan)
    try:
        listener = listen(network.port, lan=True)
    except PortError as error:
        listener = listen(network.port, lan=False)
        complain(f"Phones cannot join, because on the network port {network.port} {error.cause}.")
    else:
        network.lan = True
    return listener


def _find(
    wanted: Network, folder: Path, fingerprint: str | None, port: int | None
) -> AlreadyRunning | None:
    """Says where the running server is. It must not pass for one with safeguards that it lacks."""
    if not (found := find_running(folder, port)):
        return None
    instance, proof = found
    running = Network(instance.port, proof.lan, instance.public_url, instance.trusted_proxies)
    url = running.local_url
    for what, asked, actual in (
        ("passphrase", fingerprint, instance.passphrase),
        ("public address", wanted.public_url, running.public_url),
        ("trusted proxy", wanted.trusted_proxies, running.trusted_proxies),
    ):
        if asked and asked != actual:
            raise WarptableError(
                f"Warptable is already running at {url}, but not with that {what}. "
                "Stop it first, or choose another port with --port."
            )
    say(f"Warptable is already running at {url}")
    if wanted.lan and not running.lan:
        how = "Stop it first" if running.has_a_proxy else 'Press "Let phones join" on its page'
        say(f"It is not open to the network, and --lan cannot change that from here. {how}.")
    return AlreadyRunning(url)
