"""Whether a request was made on the computer that the server runs on.

That computer may let phones join, host any table and stop the server. A proxy or tunnel on it
connects from loopback too, so the peer's address alone proves nothing.
"""

import re

from litestar.datastructures import Headers
from litestar.types import Scope

from warptable.web.addresses import LOOPBACK, Network

_ADDED_BY_PROXIES = re.compile(
    r"via|.*forwarded.*|.*-ip|x-original-.*|(cf|cdn|ngrok|tailscale)-.*", re.IGNORECASE
)


def is_host_computer(scope: Scope, network: Network) -> bool:
    """Did a browser on this computer send this straight to the server? In any doubt, no.

    A tunnel that copies bytes unchanged leaves no trace, and a stranger can forge every header
    through it. So a server that was told of a proxy trusts no request at all.
    """
    if network.has_a_proxy or not scope["client"] or scope["client"][0] != LOOPBACK:
        return False

    headers = Headers.from_scope(scope)
    port = "" if network.port == 80 else f":{network.port}"
    host = headers.get("host", "")
    if host not in (f"{LOOPBACK}{port}", f"localhost{port}"):
        return False
    if any(_ADDED_BY_PROXIES.fullmatch(name) for name in headers):
        return False

    # By default nginx writes our own Host and adds no header. But it speaks HTTP/1.0, or else
    # replaces the Connection header, in which every browser asks for keep-alive.
    method = scope.get("method")
    wanted = "keep-alive" if method else "upgrade"
    if scope["http_version"] != "1.1" or wanted not in headers.get("connection", "").lower():
        return False

    own_origin = f"http://{host}"
    return headers.get("origin", own_origin if method == "GET" else None) == own_origin
