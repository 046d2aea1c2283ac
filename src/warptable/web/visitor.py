"""Who a request is from."""

import re
from typing import Any

from litestar.connection import ASGIConnection
from litestar.datastructures import Cookie
from msgspec import Struct

from warptable.tables.tokens import new_token
from warptable.web.addresses import Network

COOKIE = "warptable"
COOKIE_SECONDS = 400 * 24 * 60 * 60  # The longest that browsers allow. Every page renews it.
# A browser that also has the cookie of a Warptable higher up the site sends ours first.
_FIRST_COOKIE = re.compile(rf"(?:^|;) *{COOKIE}=([\w-]{{32}}) *(?:;|$)", re.ASCII)

Connection = ASGIConnection[Any, Any, Any, Any]


class Visitor(Struct, frozen=True):
    client: str
    browser: str
    """The cookie, which names this browser's keyring. The tokens on it never leave the server."""
    cookie_path: str = "/"
    is_on_https: bool = False

    @classmethod
    def of(cls, connection: Connection) -> "Visitor":
        known = _FIRST_COOKIE.search(";".join(connection.headers.getall("cookie", [])))
        client = connection.client.host if connection.client else ""
        network: Network = connection.app.state.network
        scheme, _, site = (network.public_origin or "").partition("://")
        is_forwarded_https = connection.scope["scheme"] == "https"
        # The host's own computer and the LAN come straight here, over http and at the root.
        is_public = is_forwarded_https or connection.headers.get("host") == site
        return cls(
            client,
            known[1] if known else new_token(),
            cookie_path=(is_public and network.sub_path) or "/",
            is_on_https=is_forwarded_https or (is_public and scheme == "https"),
        )

    @property
    def cookie(self) -> Cookie:
        return Cookie(
            COOKIE,
            value=self.browser,
            path=self.cookie_path,
            max_age=COOKIE_SECONDS,
            secure=self.is_on_https,
            httponly=True,
        )
