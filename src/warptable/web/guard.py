"""What every request must pass, and the headers that every response carries."""

from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.enums import MediaType, ScopeType
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from msgspec import json

from warptable.engine.wording import quote
from warptable.web.addresses import Network
from warptable.web.form_replies import wants_a_page

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


class Guard:
    """Wraps the whole app, so that a wrong Host learns nothing, not even a 404.

    Litestar's own host check cannot allow "any IP address", which a laptop on a LAN needs.
    Forgery is stopped by Origin, which browsers send with every POST and WebSocket.
    """

    def __init__(self, app: ASGIApp, network: Network) -> None:
        self._app = app
        self._network = network

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] not in (ScopeType.HTTP, ScopeType.WEBSOCKET):
            return await self._app(scope, receive, send)

        extra = _security_headers(scope["path"])

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableScopeHeaders.from_message(message)
                for name, value in extra.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope)
        if refusal is None:
            return await self._app(scope, receive, send_with_headers)
        if scope["type"] == ScopeType.WEBSOCKET:
            return await send({"type": "websocket.close", "code": 1008, "reason": None})
        status, detail = refusal
        if scope.get("method") in SAFE_METHODS and wants_a_page(scope):
            # A page's stylesheets would be refused as well.
            response = ASGIResponse(body=detail, media_type=MediaType.TEXT, status_code=status)
        else:
            response = ASGIResponse(body=json.encode({"detail": detail}), status_code=status)
        return await response(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers.from_scope(scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._network.answers_to(host):
            return 400, (
                f"Warptable does not answer to the name {quote(host)}. See --lan and "
                "--public-url. A proxy must pass on the Host header as the browser sent it."
            )
        if scope.get("method") in SAFE_METHODS:
            return None
        if origin is None and scope["path"].startswith("/api/"):
            return None  # A program, which proves itself by its token and never by a cookie.
        if origin and origin in (f"http://{host}", f"https://{host}", self._network.public_origin):
            return None
        return 403, (
            f"That request did not come from one of Warptable's own pages, but from "
            f"{quote(origin) if origin else 'a page with no Origin'}. Behind a proxy, give its "
            "address as --public-url, and have it pass on the Host and Origin headers."
        )


def _security_headers(path: str) -> dict[str, str]:
    return {
        "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
        "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'",
        "x-content-type-options": "nosniff",
        "referrer-policy": "same-origin",
        "cache-control": "no-cache" if path.startswith("/static/") else "no-store",
    }
