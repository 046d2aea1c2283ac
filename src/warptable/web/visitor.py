"""Who a request is from."""

import re
from typing import Any

from litestar.connection import ASGIConnection
from litestar.datastructures import Cookie
from msgspec import Struct

from warptable.tables.tokens import new_token

COOKIE = "warptable"
COOKIE_SECONDS = 400 * 24 * 60 * 60  # The longest that browsers allow. Every page renews it.

Connection = ASGIConnection[Any, Any, Any, Any]


class Visitor(Struct, frozen=True):
    client: str
    browser: str
    """The cookie, which names this browser's keyring. The tokens on it never leave the server."""

    @classmethod
    def of(cls, connection: Connection) -> "Visitor":
        cookie = connection.cookies.get(COOKIE, "")
        known = re.fullmatch(r"[\w-]{32}", cookie, re.ASCII)
        client = connection.client.host if connection.client else ""
        return cls(client, cookie if known else new_token())

    @property
    def cookie(self) -> Cookie:
        return Cookie(COOKIE, value=self.browser, max_age=COOKIE_SECONDS, httponly=True)
